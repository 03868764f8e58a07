#pragma once

// New chains on a rig. None changes the clip until its target, or the ground, is moved.

#include "scene/world.hpp"

namespace scene {

enum class Role { leg, arm, head };

/// Its target follows the tip, which keeps its rotation. Two bones get that solver, and a hinge.
Chain chain_on_rig(const World& world, const std::string& root, const std::string& tip);

/// Gives a chain an end beyond its tip, or takes that away, and keeps its target where the chain then ends.
void set_end(const RigUse& use, Chain& chain, bool has_end);

/// Makes a chain look where the rig's face does, within a neck's limits.
void look_ahead(const RigUse& use, Chain& chain);

/// What a chain on a character is set up as, if anything.
std::optional<Role> role_of(const Chain& chain);

/// The chain as Set up would make it for that role. Its name says the role, and may be taken.
Chain in_role(const RigUse& use, const Chain& chain, Role role);

/// Turns the rig's `facing` round, and with it each knee, elbow and head that follows from it.
void flip_facing(World& world);

/// Adds a chain for each leg, each arm and the head that has none yet. Returns a sentence for each part that
/// it cannot find, and for each doubt.
std::vector<std::string> set_up(World& world);

/// Makes the timeline a whole number of the clip's laps, of at least 4 s.
void fit_duration(World& world);

}  // namespace scene
