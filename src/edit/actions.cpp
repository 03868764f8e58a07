#include "edit/actions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "edit/authoring.hpp"
#include "edit/changes.hpp"
#include "edit/commands.hpp"
#include "edit/documents.hpp"
#include "edit/lessons.hpp"
#include "edit/references.hpp"
#include "edit/timeline.hpp"
#include "scene/tracks.hpp"

namespace edit {
namespace {

using scene::Stride;

bool has_chain(const Session& s) { return current_chain(s).has_value(); }

/// A move in the stepper, a page when presenting, and otherwise a frame.
void arrow(Session& s, int direction) {
  if (s.presenting && s.scene().lesson) return go_on(s, direction);
  if (in_stepper(s.scene())) {
    step(s, Stride::move, direction);
    return;
  }
  const scene::World& world = s.scene().world;
  s.scene().view.paused = true;
  seek(s, (play::frame_at(world, s.scene().view.time) + direction) / world.rate);
}

void escape(Session& s) {
  if (s.progress) {
    s.progress->cancel_asked = true;
  } else if (s.open.take) {
    s.open.take.reset();
    notify(s, "Cancelled. No take was kept.");
  } else if (s.presenting) {
    s.presenting = false;
  } else if (in_stepper(s.scene())) {
    toggle_stepper(s);
  } else {
    s.open.editing = {};
    s.open.path.reset();
    s.open.selected_key.reset();
    s.notice = {};
  }
}

void remove_selection(Session& s) {
  if (s.open.selected_key) return remove_selected(s);
  remove_chain(s.scene(), *current_chain(s));
  s.open.editing = {};
  s.open.drag.reset();
}

void toggle_map(Session& s) {
  auto& map = s.scene().map;
  map = map ? std::nullopt : std::optional(scene::MapOverlay{s.scene().world.chains[*current_chain(s)].name});
}

void toggle_ik(Session& s) {
  auto& chains = s.scene().world.chains;
  const bool on = !chains[*current_chain(s)].enabled;
  for (std::size_t i = 0; i < chains.size(); ++i) {
    if (s.open.editing.selected.value_or(i) == i) chains[i].enabled = on;
  }
}

void toggle_broken(Session& s) {
  for (scene::Chain& chain : s.scene().world.chains) chain.broken ^= chain.mistake != scene::Mistake::none;
}

void zoom_panels(Session& s, double change) {
  s.preferences.zoom = std::clamp(s.preferences.zoom + change, 0.75, 3.0);
  notify(s, fmt::format("Interface size: {:.0f}%, or less in a small window.", s.preferences.zoom * 100));
}

/// The camera is no part of the history, but a rig in another unit would leave the view.
void travel(Session& s, void (Document::*way)()) {
  const auto unit = [&] { return s.scene().world.rig ? s.scene().world.rig->scale : 1; };
  const auto page = [&] { return s.scene().lesson ? s.scene().lesson->page : 0; };
  const double unit_before = unit();
  const int page_before = page();
  (s.open.document.*way)();
  s.open.selected_key.reset();
  if (page() != page_before) begin_page(s);
  if (unit() != unit_before) frame_all(s);
}

void undo(Session& s) {
  if (s.open.document.can_undo()) return travel(s, &Document::undo);
  resume_lesson(s);
}

bool in_lesson(const Session& s) { return s.scene().lesson.has_value(); }

void toggle_authoring(Session& s) {
  s.open.document.set_authoring(!s.open.document.authoring());
  s.open.tab = Tab::controls;
}

bool can_undo(const Session& s) {
  return !s.open.drag && (s.open.document.can_undo() || (!s.set_aside.empty() && !has_work_to_lose(s)));
}

void show_new_chain(Session& s, std::size_t chain) {
  select(s, chain);
  s.open.tab = Tab::build;
  frame_all(s);
}

// clang-format off
constexpr Action table[]{
    {"File", "New", "Ctrl+N", new_scene},
    {"File", "New robot, from a DH table", "", new_robot},
    {"File", "Open…", "Ctrl+O", [](Session& s) { s.dialog = Dialog::open; }},
    {"File", "Save", "Ctrl+S", save},
    {"File", "Save as…", "Ctrl+Shift+S", [](Session& s) { s.dialog = Dialog::save; }},
    {"File"},
    {"File", "Screenshot", "F12", [](Session& s) { request_capture(s, Capture::still); }},
    {"File", "Record", "F9", [](Session& s) { request_capture(s, Capture::lap); }},
    {"File", "Record a take, or stop", "F10", toggle_take},
    {"File", "Size, theme and format…", "F8", [](Session& s) { s.open.tab = Tab::figure; }},
    {"File"},
    {"File", "Bake a clip…", "", [](Session& s) { s.dialog = Dialog::bake; }, [](const Session& s) { return s.storage.bake && !s.open.evaluator.bake_job; }},
    {"File"},
    {"File", "Quit", "Ctrl+Q", quit},
    {"Edit", "Undo", "Ctrl+Z", undo, can_undo},
    {"Edit", "Redo", "Ctrl+Shift+Z", [](Session& s) { travel(s, &Document::redo); }, [](const Session& s) { return s.open.document.can_redo() && !s.open.drag; }},
    {"", "", "Ctrl+Y", [](Session& s) { press(s, "Ctrl+Shift+Z"); }},
    {"Edit"},
    {"Edit", "Add a chain", "", [](Session& s) { show_new_chain(s, add_chain(s.scene().world)); }},
    {"Edit", "Duplicate the chain", "Ctrl+D", [](Session& s) { show_new_chain(s, duplicate_chain(s.scene().world, *current_chain(s))); }, has_chain},
    {"Edit", "Remove the chain or key", "Delete", remove_selection, [](const Session& s) { return s.open.selected_key || (s.open.editing.selected && has_chain(s)); }},
    {"Edit", "IK on or off", "I", toggle_ik, has_chain},
    {"Edit"},
    {"Edit", "Add a lesson page", "", add_page},
    {"Edit", "Edit the page", "", toggle_authoring, in_lesson, [](const Session& s) { return s.open.document.authoring(); }},
    {"Edit", "Apply my edits to every page", "", apply_edits_to_every_page, in_lesson},
    {"", "Broken or fixed", "B", toggle_broken},
    {"View", "Play or pause", "Space", toggle_play},
    {"View", "Reset", "Home", reset},
    {"View", "Step inside the solve", "S", toggle_stepper, has_chain, [](const Session& s) { return s.scene().view.step.has_value(); }},
    {"View"},
    {"View", "Frame all", "F", [](Session& s) { frame_all(s); }},
    {"View", "Front view", "1", [](Session& s) { frame_all(s, {{0, 0}}); }},
    {"View", "Side view", "2", [](Session& s) { frame_all(s, {{90, 0}}); }},
    {"View", "3D view", "3", [](Session& s) { frame_all(s, {{35, 20}}); }},
    {"View", "Top view", "4", [](Session& s) { frame_all(s, {{0, 90}}); }},
    {"View", "Follow the chain", "", toggle_following, has_chain, [](const Session& s) { return s.scene().view.camera->follow.has_value(); }},
    {"View", "Key the camera", "K", [](Session& s) { put_key(s.scene(), "camera", s.scene().view.time); }},
    {"View"},
    {"View", "Iteration map", "M", toggle_map, has_chain, [](const Session& s) { return s.scene().map.has_value(); }},
    {"View", "Jacobian", "J", [](Session& s) { s.scene().show.ellipse = s.scene().show.jacobian ^= true; }, has_chain, [](const Session& s) { return s.scene().show.jacobian; }},
    {"View", "Loupe on the tip", "L", [](Session& s) { s.scene().show.loupe ^= true; }, has_chain, [](const Session& s) { return s.scene().show.loupe; }},
    {"View", "Plots", "P", [](Session& s) { s.scene().show.plots ^= true; }, nullptr, [](const Session& s) { return s.scene().show.plots; }},
    {"View"},
    {"View", "Light theme", "T", [](Session& s) { set_theme(s, !s.preferences.light); }, nullptr, [](const Session& s) { return s.preferences.light; }},
    {"View", "Larger interface", "Ctrl+=", [](Session& s) { zoom_panels(s, 0.25); }},
    {"View", "Smaller interface", "Ctrl+-", [](Session& s) { zoom_panels(s, -0.25); }},
    {"", "", "Ctrl++", [](Session& s) { press(s, "Ctrl+="); }},
    {"", "", "Ctrl+Shift+0", [](Session& s) { press(s, "Ctrl+="); }},  // Where a German keyboard has it.
    {"", "", "Ctrl+Shift+=", [](Session& s) { press(s, "Ctrl+="); }},
    {"", "", "Ctrl+Keypad +", [](Session& s) { press(s, "Ctrl+="); }},
    {"", "", "Ctrl+Keypad -", [](Session& s) { press(s, "Ctrl+-"); }},
    {"View"},
    {"View", "Presenter mode", "F5", [](Session& s) { s.presenting ^= true; }},
    {"", "", "Shift+F5", [](Session& s) { s.presenting = true; }},
    {"", "Next frame or move", "Right", [](Session& s) { arrow(s, 1); }},
    {"", "Previous frame or move", "Left", [](Session& s) { arrow(s, -1); }},
    {"", "Next pass", "Shift+Right", [](Session& s) { step(s, Stride::pass, 1); }},
    {"", "Previous pass", "Shift+Left", [](Session& s) { step(s, Stride::pass, -1); }},
    {"", "Next iteration", "Ctrl+Right", [](Session& s) { step(s, Stride::iteration, 1); }},
    {"", "Previous iteration", "Ctrl+Left", [](Session& s) { step(s, Stride::iteration, -1); }},
    {"", "Next page", "PageDown", [](Session& s) { go_on(s, 1); }},
    {"", "Previous page", "PageUp", [](Session& s) { go_on(s, -1); }},
    {"", "Cancel or leave", "Escape", escape},
    {"Help", "Start with lesson 1", "", [](Session& s) { open_source(s, "lesson-01-forward-inverse"); }},
    {"Help", "The manual", "", [](Session& s) { attempt(s, [&] { notify(s, s.storage.open_manual()); }); }},
    {"Help", "Keys and gestures", "F1", [](Session& s) { s.dialog = Dialog::help; }},
};
// clang-format on

}  // namespace

std::span<const Action> actions() { return table; }

void take_key(Session& session, std::string_view key, bool typing) {
  const bool in_dialog = session.dialog != Dialog::none;
  if (!in_dialog && session.menu_open && key == "Escape") {
    session.waiting_key = "";
  } else if (in_dialog || !typing) {
    press(session, key);
  } else if (const auto* action = std::ranges::find(table, key, &Action::key);
             action != std::end(table) && action->menu == "File") {
    session.waiting_key = key;
  }
}

void press(Session& session, std::string_view key) {
  if (session.dialog != Dialog::none) {
    session.enter_pressed = session.dialog != Dialog::help && (key == "Return" || key == "Keypad Enter");
    if (key == "Escape" || (key == "F1" && session.dialog == Dialog::help)) dismiss(session);
    return;
  }
  const auto* action = std::ranges::find(table, key, &Action::key);
  if (action == std::end(table) || key.empty() || (action->enabled && !action->enabled(session))) return;
  action->run(session);
  attempt(session, [&] { session.open.document.settle(session.open.drag.has_value()); });
}

}  // namespace edit
