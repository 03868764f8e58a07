#include "picture/pointer.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "scene/patch.hpp"

namespace picture {
namespace {

/// Of the target or the pole at that path.
std::optional<Vec3> handle_place(const play::Frame& frame, const std::string& path) {
  const auto inside = scene::into_chain(*frame.world, path);
  if (!inside) return std::nullopt;
  const play::ChainFrame& state = frame.chains[inside->first];
  if (inside->second == "pole") return play::effective_pole(state);
  return inside->second == "target" ? std::optional(state.goal.target) : std::nullopt;
}

}  // namespace

std::optional<DrawnPointer> pointer_of(const scene::Scene& scene, const play::Frame& frame,
                                       const Projection& projection, const FindControl& find_control) {
  if (scene.pointer.empty() || !scene.show.pointer) return std::nullopt;
  const auto place = [&](const scene::Pointer& pointer) -> std::optional<Vec2> {
    if (pointer.on.empty()) return projection(pointer.at);
    const auto handle = handle_place(frame, pointer.on);
    return handle ? projection(*handle) : find_control(pointer.on);
  };
  const auto [key, fraction] = locate(scene.pointer, scene.view.time);
  const std::optional<Vec2> from = place(scene.pointer[key].value);
  const std::optional<Vec2> to = fraction > 0 ? place(scene.pointer[key + 1].value) : from;
  if (!from || !to) return std::nullopt;
  return DrawnPointer{glm::mix(*from, *to, fraction), scene.pointer[key].value.down};
}

double pointer_presence(const scene::Scene& scene, const std::function<bool(const std::string&)>& is_meant) {
  const auto& keys = scene.pointer;
  const double time = scene.view.time;
  if (keys.empty()) return 0;
  double presence = 0;
  double since = HUGE_VAL;
  for (std::size_t k = locate(keys, time - fade_out - fade_in).key; k < keys.size() && keys[k].time <= time;
       ++k) {
    if (!is_meant(keys[k].value.on)) {
      since = HUGE_VAL;
      continue;
    }
    since = std::min(since, keys[k].time);
    const bool stays =
        k + 1 == keys.size() || keys[k].ease == base::Ease::hold || is_meant(keys[k + 1].value.on);
    const double until = !stays                ? keys[k].time
                         : k + 1 < keys.size() ? std::min(time, keys[k + 1].time)
                                               : time;
    presence = std::max(presence, std::min(1.0, (until - since) / fade_in) - (time - until) / fade_out);
  }
  return presence;
}

void draw_pointer(Picture& picture, const Theme& theme, const DrawnPointer& pointer) {
  std::vector<Vec2> outline;
  for (const Vec2& point : pointer_outline) outline.push_back(pointer.tip + point);
  add(picture, Group{"pointer"});
  if (pointer.down) add(picture, Capsule{pointer.tip, pointer.tip, click_radius, faded(theme.accent, 0.35)});
  add(picture, Polygon{outline, rgb(0xffffff)});
  add(picture, Line{outline, 1.3, rgb(0x000000)});
}

}  // namespace picture
