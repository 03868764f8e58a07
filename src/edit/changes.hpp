#pragma once

// Edits that touch more than one field.

#include "play/frame.hpp"
#include "scene/scene.hpp"

namespace edit {

using play::Frame;
using scene::Chain, scene::InputKey, scene::Scene, scene::Vec3, scene::World;

/// Writes the poses of `frame` into the chains that move with this one, as their starting pose at `time`.
void keep_pose(World& world, const Frame& frame, std::size_t chain, double time);
void keep_gait(World& world, const Frame& frame, std::size_t body, double time);

/// Puts a held target back on its motion.
void release_target(World& world, std::size_t chain);

/// At the end of a lap: what a drag has left standing starts the next lap as it stands now.
void carry_over(World& world, const Frame& frame);

/// Moves the joints, the pole and the branches.
void move_chain(World& world, std::size_t chain, const Vec3& offset);

/// After a change of solver: a title that named the one `before` names the new one.
void retitle(Chain& chain, ik::Solver before);

/// Gives the chain these settings, and retitles it.
void retune(Chain& chain, scene::Tuning tuning);

/// After a control for `key` has changed: an end of a limit that has passed the other end pushes it along.
void push_limit_ends(Chain& chain, std::string_view key);

void set_bone_length(Chain& chain, std::size_t bone, double length);

/// Keeps the chain's length and its shape.
void set_bone_count(Chain& chain, std::size_t count);

/// Halves that bone, or adds one at the tip if `bone` is past the last.
void split_bone(Chain& chain, std::size_t bone);
void remove_joint(Chain& chain, std::size_t joint);

/// The input key at `time`, made if need be. A pose that is not animated has just one.
InputKey& input_key(Chain& chain, double time);

/// These return the new chain's index. It stands clear of the others.
std::size_t add_chain(World& world);
std::size_t duplicate_chain(World& world, std::size_t chain);

/// After a change in the number of bones: resizes whatever has an entry for each.
void fit_to_bones(Scene& scene);

}  // namespace edit
