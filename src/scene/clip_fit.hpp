#pragma once

// What a rig's clips show about its joints.

#include "scene/world.hpp"

namespace scene {

/// A node's turns from rest, in rest-pose coordinates, at the keys of every clip. With no keys it is the one
/// turn of the rest pose.
std::vector<Quat> turns_in_clips(const RigUse& use, int node);

/// The narrowest limit of a type that allows all that the clips do to one of a chain's joints. Where they
/// leave it still, a hinge takes its axis from the rest pose, or failing that bends toward `side`.
Limit fit_limit(const RigUse& use, const Chain& chain, std::size_t joint, LimitType type,
                const Vec3& side = {0, 0, 1});

/// The same hinge for an elbow or a knee, which must also straighten and fold. A biped's knee bends toward
/// `side` unless it is plainly bent another way, as a bird's is.
Limit fit_elbow(const RigUse& use, const Chain& chain, std::size_t joint, const Vec3& side,
                bool is_knee = false);

/// The chain that is this one's mirror image at rest, if there is one.
std::optional<std::size_t> mirror_chain(const World& world, std::size_t chain);

/// Gives that chain the mirror image of this one's limits.
void mirror_limits(World& world, std::size_t chain);

}  // namespace scene
