#pragma once

// Opening, saving and leaving a scene without losing work.

#include "edit/session.hpp"

namespace edit {

/// Takes the theme from the open scene, and shows its rig's warnings.
void greet(Session& session);

/// Asks nothing. `back_to_previous` can still undo it, until `forget_previous`.
void replace_document(Session& session, const scene::Scene& written, const std::string& source);
void back_to_previous(Session& session);
void forget_previous(Session& session);

/// Goes back to the built-in lesson that was last left with changes.
void resume_lesson(Session& session);

/// Whether leaving the open scene would lose changes. A built-in lesson is set aside with its own.
bool has_work_to_lose(const Session& session);

/// Every document with changes that are in no file, the open one last.
std::vector<const OpenDocument*> unsaved_documents(const Session& session);

/// These ask first if there is unsaved work. A source that cannot be read leaves the open scene as it is.
void open_source(Session& session, const std::string& source);
void new_scene(Session& session);
void new_robot(Session& session);
void quit(Session& session);

/// Asks for a file name if the scene has none, and before it writes over what another program has saved.
void save(Session& session);
void save_as(Session& session, const std::string& file);

/// Call every so often: reloads the scene if another program has saved its file. True if one has.
bool watch_file(Session& session);

}  // namespace edit
