#include "ui/window.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <utility>

#include "edit/actions.hpp"
#include "edit/commands.hpp"
#include "edit/timeline.hpp"
#include "lesson/pages.hpp"
#include "picture/pointer.hpp"
#include "ui/drawing.hpp"
#include "ui/panels.hpp"

namespace ui {
namespace {

/// In points, but for `scene` and `plots`, which are in the picture's units.
struct Layout {
  Rect menus;
  Rect side;
  Rect transport;
  Rect keys;
  Rect middle;
  Rect scene;
  std::optional<Rect> plots;
  bool framed = false;  ///< The scene is shown as the figure will be.
  double points_per_unit = 1;
};

Layout layout_of(const Session& session, const Vec2& size) {
  const scene::Scene& scene = session.scene();
  const bool lesson = scene.lesson && (session.presenting || session.open.tab == Tab::controls);
  const double top = session.presenting ? 0 : 32;
  const double transport = size.y - (session.presenting && !lesson ? 0 : 48);
  const double bottom = transport - key_strip_height(session);
  const double side = shows_script(session)
                          ? std::clamp((session.presenting ? 0.5 : 0.46) * size.x, 330.0, 560.0)
                      : lesson             ? std::clamp(0.3 * size.x, 330.0, 400.0)
                      : session.presenting ? 0
                                           : 330;
  const double right = std::floor(size.x - side);
  Layout layout{{{0, 0}, {size.x, top}},
                {{right, top}, {size.x, bottom}},
                {{0, transport}, size},
                {{0, bottom}, {size.x, transport}},
                {{0, top}, {right, bottom}}};
  layout.scene = layout.middle;
  const scene::Figure& figure = scene.figure;
  if (session.open.tab == Tab::figure && !session.presenting && !figure.ui) {
    const Vec2 units = Vec2(figure.width, figure.height) / picture::figure_scale(scene);
    const Vec2 fit = glm::max(layout.middle.inset(16).size(), 1.0) / units;
    layout.framed = true;
    layout.points_per_unit = std::clamp(std::min(fit.x, fit.y), 0.05, 8.0);
    const Vec2 center = layout.middle.center() / layout.points_per_unit;
    layout.scene = {center - units / 2.0, center + units / 2.0};
  } else if ((scene.show.plots || session.open.tab == Tab::tune) && !scene.world.chains.empty() &&
             (bottom == transport || bottom - top >= 480)) {  // In a low window, they make way for the keys.
    const bool two_rows = session.open.tab == Tab::tune && !session.presenting && size.y >= 720;
    layout.scene.high.y -= two_rows ? 300 : std::min(164.0, size.y / 4.5);
    layout.plots = {{0, layout.scene.high.y}, layout.middle.high};
  }
  return layout;
}

picture::Projection projection_of(const Session& session, const Layout& layout, const Vec2& pointer) {
  return picture::scene_projection(
      session.scene(),
      layout.framed ? picture::scene_area(session.scene().figure, layout.scene) : layout.scene,
      session.open.drag ? session.open.drag->pressed_at : pointer / layout.points_per_unit,
      !layout.framed && !session.presenting);
}

void tab_buttons(Session& session) {
  struct Entry {
    Tab tab;
    std::string_view name;
    std::string_view help;
  };
  std::vector<Entry> tabs{
      {Tab::controls, session.scene().lesson ? "Lesson" : "Solve", "The controls that matter most."},
      {Tab::build, "Build", "Add and shape chains."},
      {Tab::tune, "Tune", "Plots, comparison, advice and export."},
      {Tab::figure, "Figure", "Frame, annotate and capture."}};
  if (session.scene().world.rig)
    tabs.insert(tabs.begin() + 1, {Tab::rig, "Rig", "The character, its clips and its joints."});
  const Scope scope("tab");
  const double width = room() / static_cast<double>(tabs.size());
  for (const Entry& entry : tabs) {
    if (&entry != tabs.data()) ImGui::SameLine(0, 0);
    const bool chosen = session.open.tab == entry.tab;
    if (button(entry.name, entry.help,
               {.width = width, .flat = true, .color = chosen ? theme().text : theme().muted})) {
      session.open.tab = entry.tab;
      session.open.editing.tool = picture::Tool::move;
    }
    const Rect face = item_box();
    fill({{face.low.x, face.high.y + 2}, {face.high.x, face.high.y + (chosen ? 4 : 3)}},
         chosen ? theme().accent : theme().control, 0);
  }
}

void side_panel(Session& session, const Rect& area) {
  begin_panel("side", area, {0, 0});
  fill({area.low, {area.low.x + 1, area.high.y}}, theme().control, 0);
  if (session.open.tab == Tab::rig && !session.scene().world.rig) session.open.tab = Tab::controls;
  if (!session.presenting) {
    ImGui::SetCursorPos({1, 4});
    tab_buttons(session);
  }
  const Tab tab = session.presenting ? Tab::controls : session.open.tab;
  const bool lesson = tab == Tab::controls && lesson::open_page(session.scene());
  constexpr double navigation = 46;
  constexpr const char* ids[]{"controls", "build", "rig", "tune", "figure"};
  const std::string page =
      lesson ? fmt::format("{} {}", session.scene().title.size(), session.scene().lesson->page) : "";
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {16, session.presenting ? 22.0F : 10.0F});
  begin_scroll((ids[static_cast<int>(tab)] + page).c_str(), {0, lesson ? -navigation : 0}, true);
  ImGui::PopStyleVar();
  const auto& sweep = session.scene().sweep;
  if (sweep && !session.presenting && (!lesson || session.open.document.authored_page().sweep != sweep))
    sweep_card(session);
  switch (tab) {
    case Tab::controls: lesson ? lesson_tab(session) : controls_tab(session); break;
    case Tab::build: build_tab(session); break;
    case Tab::rig: rig_tab(session); break;
    case Tab::tune: tune_tab(session); break;
    case Tab::figure: figure_tab(session); break;
  }
  ImGui::EndChild();
  if (lesson) {
    ImGui::SetCursorPos(im({16, area.size().y - navigation + 8}));
    begin_scroll("navigation", {area.size().x - 32, row_height});
    lesson_navigation(session);
    ImGui::EndChild();
  }
  end_panel();
}

void notice(Session& session, const Rect& area) {
  if (session.notice.seconds_left <= 0) return;
  const double width = std::min(width_of(session.notice.text) + 30, std::min(area.size().x - 24, 640.0));
  ImGui::SetNextWindowPos(im({area.center().x, area.high.y - 12}), ImGuiCond_Always, {0.5F, 1});
  ImGui::SetNextWindowSizeConstraints(im({width, 0}), im({width, area.size().y}));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, rounding);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
  ImGui::PushStyleColor(ImGuiCol_Border, packed(session.notice.error ? theme().miss : theme().target));
  ImGui::Begin("notice", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize |
                   ImGuiWindowFlags_NoFocusOnAppearing);
  paragraph(session.notice.text, theme().text);
  if (ImGui::IsWindowHovered() && ImGui::IsMouseClicked(0)) session.notice = {};
  ImGui::End();
  ImGui::PopStyleColor();
  ImGui::PopStyleVar(2);
}

void sample_take(Session& session) {
  constexpr double longest_take = 599.9;  // Seconds.
  if (session.open.pointed_at) session.open.pointed_at->down = ImGui::GetIO().MouseDown[0];
  session.open.take->sample(session.scene(), session.open.pointed_at);
  if (session.open.take->seconds() >= longest_take) toggle_take(session);
}

/// Over the panels too, where it finds its controls.
void draw_take_pointer(const Session& session, const Layout& layout) {
  if (!session.open.shot || session.open.drag || session.dialog != Dialog::none) return;
  const auto drawn = picture::pointer_of(session.scene(), session.open.shot->frame,
                                         projection_of(session, layout, pointer()), control_place);
  if (!drawn) return;
  ImDrawList* list = ImGui::GetForegroundDrawList();
  std::vector<ImVec2> outline;
  for (const Vec2& point : picture::pointer_outline) outline.push_back(im(drawn->tip + point));
  const int corners = static_cast<int>(outline.size()) - 1;
  if (drawn->down)
    list->AddCircleFilled(im(drawn->tip), picture::click_radius, packed(faded(theme().accent, 0.35)), 32);
  list->AddConvexPolyFilled(outline.data(), corners, IM_COL32_WHITE);
  list->AddPolyline(outline.data(), corners, IM_COL32_BLACK, ImDrawFlags_Closed, 1.3F);
}

scene::ThemeName window_theme(const Session& session) {
  return session.preferences.light ? scene::ThemeName::light : scene::ThemeName::dark;
}

/// The panels keep iklab's colours, so that no style can make them unreadable. Only a chain's dot follows it.
picture::Theme panel_theme(const Session& session) {
  picture::Theme theme = picture::theme_of(window_theme(session));
  theme.solvers = picture::styled_theme(window_theme(session), session.scene().style).solvers;
  return theme;
}

}  // namespace

void lay_out(Session& session, const Vec2& size) {
  // After each part, since the next one relies on a valid scene.
  const auto settle = [&](bool in_gesture) {
    attempt(session, [&] { session.open.document.settle(in_gesture); });
    picture::ensure_camera(session.scene());
  };
  use_theme(panel_theme(session));
  if (session.waiting_key) ImGui::SetWindowFocus(nullptr);
  if (ImGui::IsMouseClicked(0) && !ImGui::IsMouseDoubleClicked(0))
    session.open.steps_at_click = session.open.document.steps();
  const Layout layout = layout_of(session, size);
  session.open.pointed_at.reset();
  viewport(session, layout.middle, projection_of(session, layout, pointer()), layout.points_per_unit);
  settle(true);
  session.open.editing.shapes_ground = session.open.editing.shows_roles = false;
  session.open.document.composing = session.open.editing.places_notes =
      session.open.tab == Tab::figure || session.open.document.authoring();
  bind_controls(session);
  if (layout.side.size().x > 1) side_panel(session, layout.side);
  if (std::string complaint = take_complaint(); !complaint.empty())
    notify(session, std::move(complaint), true);
  if (const auto work = std::exchange(session.after_panel, nullptr)) attempt(session, [&] { work(session); });
  // The first click of the two has moved the slider.
  if (began_typing() && session.open.document.steps() > session.open.steps_at_click)
    session.open.document.retract();
  settle(true);
  if (!session.presenting) menu_bar(session, layout.menus);
  if (layout.transport.size().y > 0) {
    settle(true);
    transport_bar(session, layout.transport);
    if (const auto work = std::exchange(session.after_panel, nullptr))
      attempt(session, [&] { work(session); });
    settle(true);
    if (layout.keys.size().y > 0) key_strip(session, layout.keys);
  }
  dialogs(session);
  notice(session, layout.plots ? layout.scene : layout.middle);
  settle(ImGui::IsAnyItemActive());
  if (session.open.take) sample_take(session);
  if (!layout.framed && !session.presenting) draw_take_pointer(session, layout);
  session.menu_open = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
  if (const auto key = std::exchange(session.waiting_key, std::nullopt)) press(session, *key);
}

Backdrop backdrop(const Session& session, const Vec2& size) {
  const Layout layout = layout_of(session, size);
  const scene::Scene& scene = session.scene();
  const picture::Theme colors = layout.framed ? picture::figure_theme(scene)
                                              : picture::styled_theme(window_theme(session), scene.style);
  Backdrop made{
      {size / layout.points_per_unit, layout.framed ? panel_theme(session).control : colors.background},
      layout.points_per_unit};
  if (!session.open.shot) return made;
  const play::Shot& shot = *session.open.shot;
  picture::Subject subject = subject_of(scene, shot, colors, session.open.findings, &session.open.editing);
  subject.beside_panels = !layout.framed && !session.presenting;
  const auto chain = current_chain(session);
  const bool plotted = chain && *chain < shot.frame.chains.size();
  picture::Plots plots{chain.value_or(0), session.open.findings.surveys.get(), session.open.tab == Tab::tune,
                       session.open.plot_pointer};
  if (layout.framed) {
    add(made.picture, picture::Pane{layout.scene, subject.theme.background});
    picture::draw_figure(made.picture, layout.scene, subject, plotted ? std::optional(plots) : std::nullopt);
    return made;
  }
  picture::draw_scene(made.picture, layout.scene, subject);
  if (layout.plots) {
    const Rect& area = *layout.plots;
    add(made.picture, picture::Pane{area, colors.panel});
    add(made.picture,
        picture::Line{{area.low + Vec2{0, 0.5}, {area.high.x, area.low.y + 0.5}}, 1, colors.control});
    std::erase_if(made.picture.hotspots,
                  [&](const picture::Hotspot& spot) { return area.contains(spot.from); });
    if (plotted) picture::draw_plots(made.picture, area, subject, plots);
  }
  return made;
}

std::pair<Vec2, bool> pointer_state() { return {pointer(), ImGui::GetIO().MouseDown[0]}; }

}  // namespace ui
