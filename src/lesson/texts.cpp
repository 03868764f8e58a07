#include "lesson/texts.hpp"

#include "base/error.hpp"
#include "base/markup.hpp"
#include "lesson/pages.hpp"
#include "play/quantities.hpp"
#include "rig/rig.hpp"

namespace lesson {
namespace {

void check_formulas_in(bool maths, std::string_view place, std::string_view text) {
  try {
    base::check_formulas(base::marked(text, maths));
  } catch (const base::Error& error) {
    base::fail("{}: {}", place, error.what());
  }
}

}  // namespace

std::vector<std::pair<std::string, std::string>> texts_of(const scene::Scene& scene,
                                                          const scene::Page& page) {
  const scene::Exercise exercise = page.exercise.value_or(scene::Exercise());
  std::vector<std::pair<std::string, std::string>> texts{{"title", page.title},
                                                         {"text", page.text},
                                                         {"try", page.task},
                                                         {"speaker_notes", page.speaker_notes},
                                                         {"exercise.ask", exercise.ask},
                                                         {"exercise.hint", exercise.hint},
                                                         {"exercise.explanation", exercise.explanation}};
  for (std::size_t i = 0; i < exercise.choices.size(); ++i)
    texts.emplace_back(fmt::format("exercise.choices.{}", i), exercise.choices[i]);
  for (std::size_t i = 0; i < scene.notes.size(); ++i)
    texts.emplace_back(fmt::format("notes.{}.text", i), scene.notes[i].text);
  for (std::size_t i = 0; i < scene.strip.captions.size(); ++i)
    texts.emplace_back(fmt::format("strip.captions.{}", i), scene.strip.captions[i]);
  for (std::size_t i = 0; i < scene.world.chains.size(); ++i) {
    if (const std::string& title = scene.world.chains[i].title; !title.empty())
      texts.emplace_back(fmt::format("chains.{}.title", i), title);
  }
  return texts;
}

void check_text(const scene::Scene& scene, std::string_view place, std::string_view text) {
  for (const std::string& name : play::placeholders(scene.world, text)) {
    try {
      play::check_quantity(scene.world, name);
    } catch (const base::Error& error) {
      base::fail("{}: {{{}}}: {}", place, name, error.what());
    }
  }
  check_formulas_in(scene.maths, place, text);
}

void check_formulas(const scene::Scene& scene) {
  for (const auto& [place, text] : texts_of(scene)) check_formulas_in(scene.maths, place, text);
}

std::vector<std::string> warnings_of(const scene::Scene& scene) {
  std::vector<std::string> warnings =
      scene.world.rig ? scene.world.rig->data->warnings : std::vector<std::string>();
  const double end = scene.world.duration;
  for (std::size_t i = 0; i < scene.world.tracks.size(); ++i) {
    const auto& keys = scene.world.tracks[i].keys;
    if (!keys.empty() && keys.back().time > end + 1e-6)
      warnings.push_back(fmt::format("tracks.{}: its key at {:g} s is after the duration, {:g} s.", i,
                                     keys.back().time, end));
  }
  for (std::size_t i = 0; i < scene.notes.size(); ++i) {
    const scene::Note& note = scene.notes[i];
    if (note.from >= end)
      warnings.push_back(fmt::format("notes.{}: it begins after the duration, {:g} s.", i, end));
    if (note.type == scene::NoteType::caption && note.to != scene::Note().to)
      warnings.push_back(fmt::format(R"(notes.{}: "to" is a joint. A caption ends at its "until".)", i));
  }
  if (const scene::Page* page = open_page(scene);
      page && page->exercise && page->exercise->number &&
      !play::placeholders(scene.world, page->text + page->exercise->ask).empty())
    warnings.emplace_back(
        R"(exercise: the page has live values, but its "number" is fixed. A "measure" follows the scene.)");
  for (const auto& [place, text] : texts_of(scene, open_page(scene) ? *open_page(scene) : scene::Page())) {
    const std::string doubtful = scene.maths ? "" : base::doubtful_formula(text);
    try {
      check_text(scene, place, text);
      check_formulas_in(true, place, doubtful);
      if (!doubtful.empty())
        warnings.push_back(
            fmt::format(R"({}: {:.80} is shown as it is typed. Set "maths" to true if it is a formula.)",
                        place, doubtful));
    } catch (const base::Error& error) {
      warnings.push_back(fmt::format("{}. It is shown as it is typed.", error.what()));
    }
  }
  return warnings;
}

}  // namespace lesson
