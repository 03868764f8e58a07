#pragma once

// Edits of the timeline as a whole, and takes.

#include "edit/session.hpp"

namespace edit {

/// Whether the user is in the stepper. A keyed one is part of the timeline.
bool in_stepper(const scene::Scene& scene);

/// The present time becomes the first, or the last. What lies beyond it goes.
void cut_before(Session& session);
void cut_after(scene::Scene& scene);

/// Everything takes `factor` times as long, the motion included.
void retime(scene::Scene& scene, double factor);

/// Makes room at the present time, in which the motion holds still and the stepper walks through its solve.
void insert_steps(Session& session);

/// From the present time. Returns its index among the notes.
std::size_t add_caption(scene::Scene& scene);

/// Removes the key or the note that is selected in the strip. A track goes with its last key.
void remove_selected(Session& session);

/// Leaves the scene as it stands now, with nothing keyed or timed.
void drop_timeline(scene::Scene& scene);

/// Asks first if the scene has tracks, which the take replaces.
void begin_take(Session& session);
void end_take(Session& session);

/// Finds the fields whose controls show keys, or are visited by a take's pointer.
void bind_controls(Session& session);

}  // namespace edit
