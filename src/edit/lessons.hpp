#pragma once

// Going through a lesson: its pages, its exercises, and what the student has done.

#include "edit/session.hpp"

namespace edit {

/// Opens a page as its author wrote it, but for a script that the student has begun there.
void turn_to(Session& session, int page);

/// Puts back the script that the student had written for the open page, if there is one.
void restore_script(Session& session);

/// What a clicker does: the page's solver moves, then the next page, then the next lesson.
void go_on(Session& session, int direction);

bool is_done(const Session& session, std::string_view lesson, std::string_view ask);

/// Ticks off the open exercise if its state has come about or its script passes.
void watch_exercise(Session& session);

/// Judges the number or the choice in `session.open.attempt`.
void hand_in(Session& session);

}  // namespace edit
