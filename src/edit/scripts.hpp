#pragma once

// A chain's script: choosing it, reloading it and trying it on a case.

#include "edit/session.hpp"

namespace edit {

/// Whether it is a file of the user's own, not a starter or code kept in the scene.
bool is_own_file(const scene::Script& script);

/// The script that the open exercise asks for, or else the current chain's, if it is to be graded.
std::optional<std::size_t> graded_chain(const Session& session);

/// The line that failed, or that made the move in the stepper; 0 for none.
int marked_line(const Session& session, std::size_t chain);

/// Has the chain solved by a .lua file or a starter. Throws base::Error if that cannot be read.
void use_script_file(Session& session, std::size_t chain, const std::string& name);

/// For a chain that has just been given the `script` solver: a starter, unless it has a script already.
void begin_script(Session& session, std::size_t chain);

/// Takes up any script that has been saved since it was read. True if there was one.
bool watch_scripts(Session& session);

/// Gives the chain the pose and the target of case `number`, from 1. Undo takes it back.
void show_case(Session& session, std::size_t chain, int number);

}  // namespace edit
