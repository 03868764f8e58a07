// Turns the pointer over the scene and the plots into gestures.

#include <cmath>

#include "edit/gestures.hpp"
#include "ui/drawing.hpp"
#include "ui/panels.hpp"

namespace ui {
namespace {

using Kind = picture::Handle::Kind;

/// A click on the map puts the target there.
void click_on_nothing(Session& session, const picture::Projection& projection, const Vec2& at) {
  const scene::Scene& scene = session.scene();
  const auto map = session.open.findings.map;
  const auto chain = map && scene.map && in_step(session)
                         ? scene::find_named(scene.world.chains, scene.map->chain)
                         : std::nullopt;
  const ik::Vec3 offset = chain ? projection.in_world(at - projection(map->request.center)) : ik::Vec3{0};
  if (chain && glm::length(offset) <= glm::length(map->request.right))
    return put_target(session, *chain, map->request.center + offset);
  if (session.open.tab == Tab::controls) session.open.editing = {};
}

void move_camera(Session& session, const picture::Projection& projection, double points_per_unit) {
  const ImGuiIO& io = ImGui::GetIO();
  const Vec2 move = vec(io.MouseDelta);
  scene::Camera& camera = *session.scene().view.camera;
  if (ImGui::IsItemActivated()) return;
  if (io.MouseDown[1] || io.KeyAlt) {
    edit::orbit(camera, move);
  } else {
    edit::pan(camera, projection, move / points_per_unit);
  }
  if (ImGui::IsMouseDragging(0) || !io.MouseDown[0]) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
}

/// On a handle it has the handle's depth, so that it stays on it from any side.
scene::Pointer pointer_in_scene(const Session& session, const picture::Projection& projection,
                                const picture::Hotspot* spot, const Vec2& at) {
  const auto& chains = session.scene().world.chains;
  if (!spot) return {projection.under(at)};
  const auto [kind, owner, part] = spot->handle;
  if ((kind == Kind::target || kind == Kind::pole) && owner < chains.size())
    return {.on = "chains." + chains[owner].name + (kind == Kind::target ? ".target" : ".pole")};
  return {spot->place + projection.in_world(at - projection(spot->place))};
}

}  // namespace

void viewport(Session& session, const Rect& area, const picture::Projection& projection,
              double points_per_unit) {
  begin_panel("scene", area, {0, 0}, false);
  ImGui::InvisibleButton("scene", im(area.size()),
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  mark("Scene");
  const ImGuiIO& io = ImGui::GetIO();
  const bool hovered = ImGui::IsItemHovered();
  const Vec2 at = pointer() / points_per_unit;
  const auto spot = hovered && in_step(session) ? picture::pick(session.open.hotspots, at) : std::nullopt;
  const bool over_plot =
      spot && (spot->handle.kind == Kind::timeline || spot->handle.kind == Kind::landscape);

  if (ImGui::IsItemActivated() && io.MouseDown[0] && !io.KeyAlt && spot) begin_drag(session, *spot, at);
  if (session.open.drag) continue_drag(session, projection, at);
  if (session.open.drag && !ImGui::IsItemActive()) {
    end_drag(session);
  } else if (ImGui::IsItemActive() && !session.open.drag) {
    move_camera(session, projection, points_per_unit);
  } else if (ImGui::IsItemDeactivated() && !spot && ImGui::IsMouseReleased(0) &&
             io.MouseDragMaxDistanceSqr[0] < 9) {
    click_on_nothing(session, projection, at);
  }
  if (hovered && !over_plot && !session.open.drag && io.MouseWheel != 0)
    edit::zoom(*session.scene().view.camera, projection, at, std::pow(1.15, io.MouseWheel));

  const auto held = session.open.drag       ? std::optional(session.open.drag->spot)
                    : ImGui::IsItemActive() ? std::nullopt
                                            : spot;
  session.open.editing.hover = held ? std::optional(held->handle) : std::nullopt;
  if (session.open.take && (hovered || ImGui::IsItemActive()) && !over_plot)
    session.open.pointed_at = pointer_in_scene(session, projection,
                                               session.open.drag ? &session.open.drag->spot
                                               : spot && held    ? &*spot
                                                                 : nullptr,
                                               at);
  session.open.plot_pointer = hovered ? std::optional(at) : std::nullopt;
  if (held) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  if (spot && !session.presenting && in_step(session)) tooltip(describe(session, spot->handle));
  end_panel();
}

}  // namespace ui
