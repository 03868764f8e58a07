#include "lesson/exercises.hpp"

#include <algorithm>
#include <cmath>

#include "base/checksum.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "lesson/pages.hpp"
#include "play/quantities.hpp"
#include "scene/json.hpp"
#include "scene/names.hpp"

namespace lesson {
namespace {

/// The scene is a copy, since looking for a field may create it.
std::string json_at(scene::Scene scene, std::string_view path) {
  return write_json(scene::find_field(scene::field_of(scene), path));
}

double setting_at(const scene::Scene& scene, std::string_view path) {
  const std::string json = json_at(scene, path);
  if (json == "true" || json == "false") return json == "true";
  const std::optional<double> number = typed_number(json);
  if (!number) base::fail("\"{}\" is neither a number nor a switch", path);
  return *number;
}

void check_value(const scene::Scene& scene, const std::string& name) {
  if (scene::find_named(scene.world.chains, name.substr(0, name.rfind('.'))))
    return play::check_quantity(scene.world, name);
  setting_at(scene, name);
}

}  // namespace

std::string id_of(const scene::Scene& lesson) {
  if (lesson.lesson && !lesson.lesson->id.empty()) return lesson.lesson->id;
  if (!lesson.lesson || !lesson.title.empty()) return lesson.title;
  const scene::Page& first = lesson.lesson->pages[0];
  return std::string(untitled_prefix) + base::fingerprint(first.title + '\n' + first.text);
}

const std::string& id_of(const scene::Exercise& exercise) {
  return exercise.id.empty() ? exercise.ask : exercise.id;
}

Asks kind_of(const scene::Exercise& exercise) {
  if (exercise.withheld) return *exercise.withheld;
  if (!exercise.until.empty()) return Asks::state;
  if (!exercise.choices.empty()) return Asks::choice;
  return exercise.grade.empty() ? Asks::number : Asks::script;
}

void check_exercise(const scene::Scene& scene, const scene::Exercise& exercise) {
  if (exercise.withheld) return;
  std::string place;
  try {
    const std::array kinds{!exercise.until.empty(), exercise.number.has_value(), !exercise.measure.empty(),
                           !exercise.choices.empty(), !exercise.grade.empty()};
    if (std::ranges::count(kinds, true) != 1)
      base::fail("needs exactly one of until, number, measure, choices and grade");
    for (std::size_t i = 0; i < exercise.until.size(); ++i) {
      place = fmt::format(".until.{}", i);
      check_value(scene, exercise.until[i].value);
      if (!exercise.until[i].min && !exercise.until[i].max) base::fail("needs a min or a max");
    }
    place = ".keep";
    for (const std::string& path : exercise.keep) json_at(scene, path);
    place = ".measure";
    if (!exercise.measure.empty()) play::check_quantity(scene.world, exercise.measure);
    place = ".answer";
    if (!exercise.choices.empty() && (exercise.answer < 1 || exercise.answer > std::ssize(exercise.choices)))
      base::fail("must be from 1 to {}", exercise.choices.size());
    place = ".grade";
    if (exercise.grade.empty()) return;
    const scene::Tuning& tuning = scene.world.chains[scene::chain_named(scene.world, exercise.grade)].tuning;
    if (!is_scripted(tuning) || !tuning.script->as)
      base::fail(R"("{}" needs a script, with "as")", exercise.grade);
  } catch (const base::Error& error) {
    base::fail("exercise{}: {}", place, error.what());
  }
}

std::string first_changed(const scene::Scene& scene, const scene::Scene& authored) {
  for (const std::string& path : open_page(scene)->exercise->keep) {
    try {
      if (json_at(scene, path) != json_at(authored, path)) return path;
    } catch (const base::Error&) {  // The student has removed it.
      return path;
    }
  }
  return "";
}

bool is_brought_about(const scene::Scene& scene, const scene::Scene& authored, const play::Frame& frame) {
  const auto holds = [&](const scene::Condition& condition) {
    const std::optional<play::Quantity> live = play::quantity(frame, condition.value);
    try {
      const double value = live ? live->value : setting_at(scene, condition.value);
      return value >= condition.min.value_or(-HUGE_VAL) && value <= condition.max.value_or(HUGE_VAL);
    } catch (const base::Error&) {
      return false;
    }
  };
  const std::vector<scene::Condition>& until = open_page(scene)->exercise->until;
  return !until.empty() && std::ranges::all_of(until, holds) && first_changed(scene, authored).empty();
}

std::optional<double> typed_number(std::string_view typed) {
  std::u32string letters = base::code_points(base::lower(typed));
  std::erase_if(letters, [](char32_t letter) { return letter <= ' ' || letter == U'\u00A0'; });
  std::ranges::replace(letters, U',', U'.');
  std::ranges::replace(letters, U'−', U'-');
  const std::string text = base::to_utf8(letters);
  for (const auto& [unit, scale] : {std::pair<std::string_view, double>("mm", 0.001),
                                    {"cm", 0.01},
                                    {"m", 1},
                                    {"°", 1},
                                    {"degrees", 1},
                                    {"deg", 1},
                                    {"s", 1},
                                    {"", 1}}) {
    if (!text.ends_with(unit)) continue;
    const std::optional<double> number =
        base::to_number(std::string_view(text).substr(0, text.size() - unit.size()));
    return number ? std::optional(*number * scale) : std::nullopt;
  }
  return std::nullopt;
}

bool is_right_number(const scene::Exercise& exercise, const play::Frame& frame, double answer) {
  const std::optional<play::Quantity> live = play::quantity(frame, exercise.measure);
  return std::abs(answer - (live ? live->value : exercise.number.value_or(HUGE_VAL))) <=
         exercise.within * (1 + 1e-9);
}

}  // namespace lesson
