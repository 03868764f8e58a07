// A keyed setting as a small slider under the scene, while it changes.

#include <algorithm>

#include "picture/canvas.hpp"
#include "picture/pointer.hpp"
#include "scene/json.hpp"
#include "scene/patch.hpp"
#include "scene/sweep.hpp"
#include "scene/tracks.hpp"
#include "scene/units.hpp"

namespace picture {
namespace {

/// Only for one number, switch or choice that decides motion. The picture itself shows the others.
bool has_readout(const scene::FieldTrack& track) {
  const auto is_plain = [](const auto& key) { return key.value.json[0] != '[' && key.value.json[0] != '{'; };
  const char last = track.field.back();
  return scene::is_of_world(track.field) && track.keys.size() > 1 &&
         (last < '0' || last > '9' || track.field.find(".stiffness.") != std::string::npos) &&
         std::ranges::all_of(track.keys, is_plain);
}

/// From 0 to 1: it comes before its value changes, and goes after.
double strength_of(const scene::Scene& scene, const scene::FieldTrack& track) {
  constexpr double stay = 0.7;  // Seconds.
  const auto& keys = track.keys;
  const double time = scene.view.time;
  double strength = pointer_presence(scene, [&](const std::string& on) { return on == track.field; });
  for (std::size_t k = locate(keys, time - stay - fade_out).key;
       k + 1 < keys.size() && keys[k].time < time + stay + fade_out; ++k) {
    if (keys[k].value == keys[k + 1].value) continue;
    const bool glides = keys[k].ease != base::Ease::hold && scene::number_in(keys[k].value);
    const double away = std::max((glides ? keys[k] : keys[k + 1]).time - time, time - keys[k + 1].time);
    strength =
        std::max(strength, std::min(1.0, 1 - (away - (time > keys[k + 1].time ? stay : 0)) / fade_out));
  }
  return strength;
}

struct Readout {
  std::string field;
  std::string label;
  std::string value;
  std::optional<double> fraction;  ///< Along its slider.
  Color color;
  double strength = 0;
};

Readout readout_of(const Canvas& canvas, const scene::FieldTrack& track) {
  scene::Scene moment{.world = canvas.world()};
  const scene::FieldKind kind = scene::kind_at(moment, track.field);
  const scene::Value value{write_json(find_field(field_of(moment), track.field))};
  const auto number = scene::number_in(value);
  const auto inside = scene::into_chain(moment.world, track.field);
  Readout readout{
      track.field,
      std::string(kind.info.label),
      scene::value_label(kind, value),
      std::nullopt,
      inside ? chain_color(canvas.theme, moment.world.chains[inside->first]) : canvas.theme.accent,
      strength_of(canvas.scene, track)};
  if (kind.info.key == "bend") {
    readout.value = number < 0 ? "flipped" : "normal";
  } else if (number) {
    readout.value = scene::slider_text(kind.info, *number, kind.whole);
    if (kind.info.slider) readout.fraction = scene::slider_fraction(kind.info, *number);
  }
  return readout;
}

/// Returns where a pointer would hold it.
Vec2 draw_readout(const Canvas& canvas, const Readout& readout, const Rect& box) {
  constexpr Font font{14};
  const Theme& theme = canvas.theme;
  const auto shade = [&](Color color) { return faded(color, readout.strength); };
  const double y = box.center().y;
  const Vec2 left{box.low.x + 0.37 * box.size().x, y};
  const Vec2 right{box.high.x - 0.24 * box.size().x, y};
  const Vec2 knob = left + (right - left) * readout.fraction.value_or(0.5);
  if (readout.strength <= 0) return knob;
  canvas.add(Capsule{{box.low.x + 16, y}, {box.high.x - 16, y}, 16, shade(theme.panel)});
  canvas.write({box.low.x + 16, y}, readout.label,
               shrink_to_fit(readout.label, font, left.x - box.low.x - 26), shade(theme.text));
  canvas.write({box.high.x - 16, y}, readout.value, {14, true}, shade(readout.color), Align::right);
  if (!readout.fraction) return knob;
  canvas.add(Capsule{left, right, 2.5, shade(theme.control)});
  canvas.add(Capsule{left, knob, 2.5, shade(readout.color)});
  canvas.disc(knob, 7, shade(readout.color));
  return knob;
}

}  // namespace

double readouts_height(const scene::Scene& scene) {
  return scene.show.readouts && std::ranges::any_of(scene.world.tracks, has_readout) ? 44 : 0;
}

void draw_take(const Canvas& canvas, const Rect& band) {
  constexpr double widest = 340;
  constexpr double narrowest = 250;
  std::vector<Readout> shown;
  std::vector<Readout> waiting;  // The pointer may be on its way to one.
  const auto is_next = [&](const std::string& field) {
    const auto& keys = canvas.scene.pointer;
    const std::size_t key = keys.empty() ? 0 : locate(keys, canvas.scene.view.time).key;
    return !keys.empty() &&
           (keys[key].value.on == field || keys[std::min(key + 1, keys.size() - 1)].value.on == field);
  };
  for (const scene::FieldTrack& track : canvas.scene.world.tracks) {
    // The frame may be from before an edit.
    if (!canvas.scene.show.readouts || !has_readout(track) ||
        std::ranges::count(canvas.frame.world.source()->tracks, track.field, &scene::FieldTrack::field) == 0)
      continue;
    if (strength_of(canvas.scene, track) > 0) {
      shown.push_back(readout_of(canvas, track));
    } else if (is_next(track.field)) {
      waiting.push_back(readout_of(canvas, track));
    }
  }
  shown.resize(std::min(shown.size(), static_cast<std::size_t>(std::max(1.0, band.size().x / narrowest))));
  const double count = std::max<double>(1, std::ssize(shown));
  const Vec2 size{std::min(widest, band.size().x / count - 8), band.size().y};
  std::vector<std::pair<std::string, Vec2>> knobs;
  canvas.group("readout");
  Vec2 corner{band.center().x - count * (size.x + 8) / 2 + 4, band.low.y};
  for (const Readout& readout : shown) {
    knobs.emplace_back(readout.field, draw_readout(canvas, readout, {corner, corner + size}));
    corner.x += size.x + 8;
  }
  corner.x = band.center().x - size.x / 2;
  for (const Readout& readout : waiting)
    knobs.emplace_back(readout.field, draw_readout(canvas, readout, {corner, corner + size}));
  const auto find_knob = [&](const std::string& field) -> std::optional<Vec2> {
    const auto found = std::ranges::find(knobs, field, &std::pair<std::string, Vec2>::first);
    return found == knobs.end() ? std::nullopt : std::optional(found->second);
  };
  if (const auto pointer = pointer_of(canvas.scene, canvas.frame, canvas.projection, find_knob))
    draw_pointer(canvas.picture, canvas.theme, *pointer);
}

}  // namespace picture
