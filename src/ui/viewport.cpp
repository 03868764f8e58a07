// Turns the pointer over the scene and the plots into gestures.

#include <cmath>

#include "ui/gestures.hpp"
#include "ui/ink.hpp"
#include "ui/panels.hpp"

namespace ui {
namespace {

using Kind = picture::Handle::Kind;

/// A click on the map puts the target there.
void click_on_nothing(Session& session, const picture::Lens& lens, const Vec2& at) {
  const scene::Scene& scene = session.scene();
  const auto map = session.findings.map;
  const auto chain = map && scene.map && in_step(session)
                         ? scene::find_named(scene.world.chains, scene.map->chain)
                         : std::nullopt;
  const ik::Vec3 offset = chain ? lens.in_world(at - lens(map->request.center)) : ik::Vec3{0};
  if (chain && glm::length(offset) <= glm::length(map->request.right))
    return put_target(session, *chain, map->request.center + offset);
  if (session.tab == Tab::controls) session.editing = {};
}

void move_camera(Session& session, const picture::Lens& lens, double points_per_unit) {
  const ImGuiIO& io = ImGui::GetIO();
  const Vec2 move = vec(io.MouseDelta);
  scene::Camera& camera = *session.scene().view.camera;
  if (ImGui::IsItemActivated()) return;
  if (io.MouseDown[1] || io.KeyAlt) {
    orbit(camera, move);
  } else {
    pan(camera, lens, move / points_per_unit);
  }
  if (ImGui::IsMouseDragging(0) || !io.MouseDown[0]) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
}

}  // namespace

void viewport(Session& session, const Rect& area, const picture::Lens& lens, double points_per_unit) {
  begin_panel("scene", area, {0, 0}, false);
  ImGui::InvisibleButton("scene", im(area.size()),
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  mark("Scene");
  const ImGuiIO& io = ImGui::GetIO();
  const bool hovered = ImGui::IsItemHovered();
  const Vec2 at = pointer() / points_per_unit;
  const auto spot = hovered && in_step(session) ? picture::pick(session.hotspots, at) : std::nullopt;
  const bool over_plot = spot && spot->handle.kind == Kind::timeline;

  if (ImGui::IsItemActivated() && io.MouseDown[0] && !io.KeyAlt && spot) begin_drag(session, *spot, at);
  if (session.drag) continue_drag(session, lens, at);
  if (session.drag && !ImGui::IsItemActive()) {
    end_drag(session);
  } else if (ImGui::IsItemActive() && !session.drag) {
    move_camera(session, lens, points_per_unit);
  } else if (ImGui::IsItemDeactivated() && !spot && ImGui::IsMouseReleased(0) &&
             io.MouseDragMaxDistanceSqr[0] < 9) {
    click_on_nothing(session, lens, at);
  }
  if (hovered && !over_plot && !session.drag && io.MouseWheel != 0)
    zoom(*session.scene().view.camera, lens, at, std::pow(1.15, io.MouseWheel));

  const auto held = session.drag            ? std::optional(session.drag->spot)
                    : ImGui::IsItemActive() ? std::nullopt
                                            : spot;
  session.editing.hover = held ? std::optional(held->handle) : std::nullopt;
  session.plot_pointer = hovered ? std::optional(at) : std::nullopt;
  if (held) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  if (spot && !session.presenting && in_step(session)) tooltip(describe(session, spot->handle));
  end_panel();
}

}  // namespace ui
