#pragma once

// Going through a lesson: its pages, its exercises, and what the student has done.

#include "edit/session.hpp"

namespace edit {

/// Opens a page, with whatever has been edited on it and the student's own scripts.
void turn_to(Session& session, int page);

/// Puts the open page back as its author set it. The student's scripts stay.
void restart_page(Session& session);

/// Forgets what belonged to the visit to the page before.
void begin_page(Session& session);

/// Brings in what has been done in another window or tab: see `merge_records`.
void take_records(Session& session, std::span<const Record> before, std::span<const Record> changed);

/// The student's script for a chain of the open page or, if they have none, the page's.
scene::Script own_script(const Session& session, std::size_t chain);

/// What a clicker does: the page's solver moves, then the next page, then the next lesson.
void go_on(Session& session, int direction);

bool is_done(const Session& session, std::string_view lesson, std::string_view ask);

/// Ticks off the open exercise if its state has come about or its script passes.
void watch_exercise(Session& session);

/// Judges the number or the choice in `session.open.attempt`.
void hand_in(Session& session);

}  // namespace edit
