#pragma once

// Where along a branch a limb begins and ends.

#include "scene/anatomy.hpp"
#include "scene/limb_pairs.hpp"

namespace scene {

/// From the hip to the ankle.
FoundLimb leg_on(const BodyTree& tree, const BranchPair& pair, std::size_t which);

/// From the shoulder to the wrist.
FoundLimb arm_on(const BodyTree& tree, const BranchPair& pair, std::size_t which);

/// The share of a branch that its two long bones make up. A lock of hair has many short ones.
double long_bone_share(const Branch& branch);

}  // namespace scene
