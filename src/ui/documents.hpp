#pragma once

// Opening, saving and leaving a scene without losing work.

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

}  // namespace ui
