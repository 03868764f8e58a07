#pragma once

// What the user can do to a session, whether by menu, key or button.

#include "ui/session.hpp"

namespace ui {

/// Readies a session for the document that it has just been given.
void adopt(Session& session);

/// Playing with a built-in lesson is not work to be saved.
bool has_work_to_lose(const Session& session);

/// These ask first if there is unsaved work. A source that cannot be read leaves the open scene as it is.
void open(Session& session, const std::string& source);
void new_scene(Session& session);
void quit(Session& session);

/// Asks for a file name if the scene has none.
void save(Session& session);
void save_as(Session& session, const base::Path& path);

/// The scene's file has changed on disk.
void reload(Session& session);

void ask(Session& session, Question question);

/// Closes the dialog, and drops whatever was waiting on it.
void dismiss(Session& session);

void toggle_play(Session& session);
void seek(Session& session, double time);

/// To the start of the timeline, with dragged targets back on their paths.
void reset(Session& session);

void toggle_stepper(Session& session);

/// Opens the stepper if need be. False at either end of the solve.
bool step(Session& session, scene::Stride stride, int direction);

/// What a clicker does: the page's solver moves, then the next page, then the next lesson.
void go_on(Session& session, int direction);

void frame_all(Session& session);
void look_from(Session& session, double yaw, double pitch);
void set_theme(Session& session, bool light);

void select(Session& session, std::size_t chain);

/// The first pick is a new chain's root, and the second its tip.
void pick_joint(Session& session, int node);

/// Starts a capture, or ends the live recording that is running.
void capture(Session& session, Capture kind, std::optional<scene::Content> content = std::nullopt);

/// Where a capture with this extension goes: never onto an earlier one.
base::Path capture_path(const Session& session, std::string_view extension);

}  // namespace ui
