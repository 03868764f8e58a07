#pragma once

// What the user can do within the open scene, whether by menu, key or button.

#include "edit/session.hpp"

namespace edit {

void toggle_play(Session& session);
void seek(Session& session, double time);

/// To the start of the timeline, with dragged targets back on their paths.
void reset(Session& session);

void toggle_stepper(Session& session);

/// Opens the stepper if need be. False at either end of the solve.
bool step(Session& session, scene::Stride stride, int direction);

/// From that yaw and pitch, if they are given.
void frame_all(Session& session, const std::optional<scene::Pair>& angles = std::nullopt);
void toggle_following(Session& session);

/// Begins recording what the user does, or ends that and records the result.
void toggle_take(Session& session);

void select(Session& session, std::size_t chain);

/// The first pick is a new chain's root, and the second its tip.
void pick_joint(Session& session, int node);

/// Gives the chain, or the trunk that solves it, settings that were advised.
void apply_advice(Session& session, const std::string& chain, const tune::Setting& setting);

/// During a take, asking for a recording ends it.
void request_capture(Session& session, Capture kind, std::optional<scene::Content> content = std::nullopt);

}  // namespace edit
