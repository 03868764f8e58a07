#pragma once

// The body of a group of chains, before it has any task.

#include "ik/cut.hpp"
#include "play/assembly.hpp"
#include "play/groups.hpp"

namespace play {

/// From chains that are given by their joints. It seats each branch's input pose on its trunk's.
Assembly assemble_plain(const Group& group, const ChainIndex& index, Frame& frame);

/// The part of the rig that the chains turn, in the pose of `frame.locals`.
ik::Cut cut_rig(const Group& group, const ik::Skeleton& skeleton, const Frame& frame);

/// From that cut. It gives each chain its limb. Where two put a limit on one joint, the first has its way.
Assembly assemble_rig(const Group& group, const ik::Cut& cut, const ik::Skeleton& skeleton, Frame& frame);

/// Whether the body lacks a limit that this member asks for, since another chain has that joint.
bool limit_was_overruled(const Assembly& assembly, const Group& group, std::size_t member,
                         const World& world);

}  // namespace play
