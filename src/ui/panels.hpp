#pragma once

// The parts of the window, each in a source of its own. Private to this folder.

#include "edit/panels/panels.hpp"
#include "ui/widgets.hpp"

namespace ui {

using edit::AdviceAnswer, edit::Answer, edit::Capture, edit::Dialog, edit::Preferences, edit::Question,
    edit::Session, edit::Tab, edit::members_of;

void menu_bar(Session& session, const Rect& area);
void transport_bar(Session& session, const Rect& area);
double key_strip_height(const Session& session);
void key_strip(Session& session, const Rect& area);
void viewport(Session& session, const Rect& area, const picture::Projection& projection,
              double points_per_unit);
void dialogs(Session& session);
void file_browser(Session& session, edit::Dialog purpose, bool just_opened);

void controls_tab(Session& session);
void lesson_tab(Session& session);
void lesson_navigation(Session& session);
void build_tab(Session& session);
void rig_tab(Session& session);
void tune_tab(Session& session);
void figure_tab(Session& session);

// editors.cpp

/// The control that suits the field.
bool edit_field(Session& session, const scene::Field& field);
bool edit_field(Session& session, std::string_view path);
/// Of the open scene.
scene::Field field_at(Session& session, std::string_view path);
/// The switches of `show` under headings, without those in `but`.
void overlay_groups(Session& session, std::span<const std::string_view> but = {});

/// A labelled number that is no field of the scene.
bool edit_number(const scene::Info& info, double& value, bool whole = false);

/// A row of numbers, such as a point, with no label.
bool edit_numbers(scene::Info info, const scene::Numbers& numbers, double width);

/// What stands over a table of those.
void column_headings(const scene::Info& info, const scene::Numbers& numbers, double width);

// sweep_card.cpp

void sweep_card(Session& session);

// advice_section.cpp, export_section.cpp, slider_curve.cpp: parts of the Tune tab.

void advice_section(Session& session, const std::string& chain);
/// For the slider that has just been drawn.
void slider_curve(Session& session, std::size_t chain, std::string_view key);
void export_section(Session& session, const scene::Chain& chain);

// style_editor.cpp, note_editor.cpp: parts of the Figure tab.

void edit_style(Session& session);
void edit_notes(Session& session);

// script_editor.cpp

/// The code, its errors and its grade.
void edit_script(Session& session, std::size_t chain);
bool shows_script(const Session& session);

// page_editor.cpp

void edit_page(Session& session);

/// A tick for each control of a chain that a page can offer.
void choose_controls(Session& session, std::vector<std::string>& controls);

/// An author's text, with its formulas and live values checked as it is typed.
void edit_authored(Session& session, std::string_view name, std::string& text, int lines = 1);

// world_editors.cpp

void edit_ground(Session& session);
void edit_props(Session& session);

// target_editors.cpp

/// A new motion begins at `near`, and suits something `size` metres long.
void edit_target(Session& session, scene::Target& target, const scene::Field& field, const ik::Vec3& near,
                 double size);

// chain_editors.cpp

/// The editor of a chain's key that only the window has. False if there is none.
bool edit_in_window(Session& session, std::size_t chain, std::string_view key);

// These put the shared panels' controls in the window.
void edit_chain(Session& session, std::size_t chain, std::string_view key);
void edit_chain(Session& session, std::size_t chain, std::initializer_list<std::string_view> keys);
void chain_status(Session& session, std::size_t chain);
void chain_remarks(Session& session, std::size_t chain);
/// The solver and the variant, on one line.
void edit_solver(Session& session, std::size_t chain);

std::optional<std::size_t> choose_chain(Session& session);
void edit_map(Session& session, bool detailed);

}  // namespace ui
