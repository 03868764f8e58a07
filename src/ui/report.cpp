#include "ui/report.hpp"

#include <fmt/format.h>

#include <cmath>

#include "play/frame_json.hpp"
#include "scene/json.hpp"
#include "ui/drawing.hpp"

namespace ui {

std::string report(const edit::Session& session, const Backdrop& backdrop, double pixels_per_point) {
  constexpr std::string_view kinds[]{"column",
                                     "solution",
                                     "chain",
                                     "orbit",
                                     "timeline",
                                     "landscape",
                                     "root",
                                     "prop",
                                     "rig-joint",
                                     "input-joint",
                                     "rest-joint",
                                     "path-point",
                                     "turn-axis",
                                     "move-axis",
                                     "pole-axis",
                                     "limit-min",
                                     "limit-max",
                                     "limit-swing",
                                     "limit-side-swing",
                                     "limit-axis",
                                     "ground",
                                     "obstacle",
                                     "note",
                                     "goal",
                                     "aim",
                                     "pole",
                                     "target"};
  static_assert(std::size(kinds) == static_cast<std::size_t>(picture::Handle::Kind::target) + 1);
  std::string places;
  const auto place = [&](std::string_view name, const Vec2& low, const Vec2& high) {
    if (!std::isfinite(glm::distance(low, high))) return;  // A solver has broken down.
    places += fmt::format("{}{}: [{:.0f}, {:.0f}, {:.0f}, {:.0f}]", places.empty() ? "" : ",\n",
                          scene::quote(name), low.x, low.y, high.x, high.y);
  };
  for (const auto& [name, area] : marks())
    place(name, area.low * pixels_per_point, area.high * pixels_per_point);
  for (const picture::Hotspot& spot : backdrop.picture.hotspots) {
    const double scale = pixels_per_point * backdrop.points_per_unit;
    place(fmt::format("{}:{}:{}", kinds[static_cast<int>(spot.handle.kind)], spot.handle.owner,
                      spot.handle.part),
          spot.from * scale, spot.to * scale);
  }
  std::string frame;
  if (session.open.shot)
    play::write_frame_json(session.open.shot->frame, false, [&](std::string_view part) { frame += part; });
  scene::Scene scene = session.scene();
  return fmt::format(
      R"({{"places": {{{}}},{}"pointer": [{:.0f}, {:.0f}], "pressed": {}, "unsaved": {}, "notice": {}, "busy": {}, "previews": {}, "selected": {}, "scale": {}, "frame": {}, "scene": {}}})",
      places, '\n', pointer().x * pixels_per_point, pointer().y * pixels_per_point, pointer_state().second,
      session.open.document.unsaved(),
      scene::quote(session.notice.seconds_left > 0 ? session.notice.text : ""),
      session.open.solving || session.progress || session.open.advice_asked,
      session.open.editing.touches.size(), current_chain(session).value_or(0), pixels_per_point,
      session.open.shot ? frame : "null", scene::write_json(scene::field_of(scene)));
}

}  // namespace ui
