#include "web/player/handles.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/markup.hpp"
#include "edit/gestures.hpp"
#include "scene/xml.hpp"

namespace web {
namespace {

std::string label_of(const edit::Session& session, const picture::Handle& handle) {
  const auto& chains = session.scene().world.chains;
  if (handle.kind == HandleKind::column) return fmt::format("Column {} of the Jacobian.", handle.part + 1);
  if (handle.kind == HandleKind::solution) return fmt::format("Take solution {}.", handle.part + 1);
  const bool named = (handle.kind == HandleKind::target || handle.kind == HandleKind::pole ||
                      handle.kind == HandleKind::input_joint || handle.kind == HandleKind::root) &&
                     handle.owner < chains.size();
  const std::string help = describe(session, handle);
  return fmt::format(
      "{}{} The arrow keys move it.",
      named ? base::plain_text(base::marked(title_of(chains[handle.owner]), session.scene().maths)) + ": "
            : "",
      help.empty() ? "A handle." : help);
}

picture::Rect button_box(const picture::Hotspot& spot, double scale) {
  const picture::Rect ends{glm::min(spot.from, spot.to) * scale, glm::max(spot.from, spot.to) * scale};
  if (spot.handle.kind == HandleKind::landscape) return ends;
  const bool is_whole = spot.handle.kind == HandleKind::prop || spot.handle.kind == HandleKind::column;
  return (is_whole ? ends : picture::Rect{ends.center(), ends.center()})
      .inset(-std::max(finger_radius, spot.radius * scale));
}

}  // namespace

bool is_main(HandleKind kind) { return kind == HandleKind::landscape || kind > HandleKind::root; }

std::optional<picture::Hotspot> spot_of(const edit::Session& session, const picture::Handle& handle) {
  std::vector<picture::Hotspot> own = session.open.hotspots;
  std::erase_if(own, [&](const picture::Hotspot& spot) { return spot.handle != handle; });
  return own.empty() ? std::nullopt : std::optional(own[own.size() / 2]);
}

std::string handles_html(const edit::Session& session, double scale) {
  constexpr std::size_t most_handles = 64;
  std::vector<picture::Handle> handles;
  for (const picture::Hotspot& spot : session.open.hotspots) {
    // The controls select a chain, and the transport bar has the timeline.
    if (spot.handle.kind != HandleKind::chain && spot.handle.kind != HandleKind::timeline &&
        handles.size() < 8 * most_handles && std::ranges::count(handles, spot.handle) == 0)
      handles.push_back(spot.handle);
  }
  std::ranges::stable_sort(handles, std::greater(), &picture::Handle::kind);
  handles.resize(std::min(handles.size(), most_handles));
  std::string html;
  for (const picture::Handle& handle : handles) {
    const picture::Rect box = button_box(*spot_of(session, handle), scale);
    html += fmt::format(
        R"(<button type="button" class="{}" data-id="{}:{}:{}" aria-label="{}" data-style="left:{:.0f}px;top:{:.0f}px;width:{:.0f}px;height:{:.0f}px"></button>)",
        is_main(handle.kind) ? "main" : "", static_cast<int>(handle.kind), handle.owner, handle.part,
        scene::escape_xml(label_of(session, handle)), box.low.x, box.low.y, box.size().x, box.size().y);
  }
  return html;
}

std::string invitation(const std::set<HandleKind>& kinds, bool can_orbit) {
  using enum picture::Handle::Kind;
  constexpr std::pair<HandleKind, std::string_view> names[]{
      {target, "a green target"}, {goal, "the green goal"}, {pole, "the diamond"},
      {aim, "the look-at point"}, {input_joint, "a joint"}, {obstacle, "the sphere"},
      {prop, "the prop"},         {ground, "the ground"},   {landscape, "in the map"}};
  std::vector<std::string_view> things;
  for (const auto& [kind, name] : names) {
    if (kinds.contains(kind)) things.push_back(name);
  }
  std::string text;
  for (std::size_t i = 0; i < things.size(); ++i)
    text += fmt::format("{}{}{}",
                        i == 0                   ? "Drag "
                        : i + 1 == things.size() ? " or "
                                                 : ", ",
                        things[i], i + 1 == things.size() ? ". " : "");
  if (kinds.contains(solution)) text += "Pick a ghost to take that solution. ";
  return text + (can_orbit ? "Drag the background to turn the view." : "");
}

}  // namespace web
