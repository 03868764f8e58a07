#pragma once

// Drags that move or turn what a chain reaches for.

#include "edit/session.hpp"

namespace edit {

/// To `place`, which is `move` from where the drag last had it. A target that goes with the rig keeps doing
/// so, with another offset; any other is held there.
void drag_target(Session& session, std::size_t chain, const ik::Vec3& place, const ik::Vec3& move);

/// For the selected target's arrows and rings. The pointer has come from `last`.
void drag_about_axis(Session& session, const Vec2& last, const Vec2& pointer);

/// Turns a limb's bend as its diamond goes from one place to another.
void drag_swivel(scene::Chain& chain, const play::ChainFrame& state, const ik::Vec3& from,
                 const ik::Vec3& to);

void drag_prop(scene::Prop& prop, const play::Placement& placed, const ik::Vec3& move);

/// The offset with which a point would ride where the frame has it.
ik::Vec3 offset_from(const scene::Ride& ride, const play::Frame& frame, const ik::Vec3& point);

/// The joint or the prop that a target rides on, in that frame.
play::Placement mount_of(const scene::Ride& ride, const play::Frame& frame);

}  // namespace edit
