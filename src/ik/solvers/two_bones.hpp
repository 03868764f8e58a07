#pragma once

#include "ik/core/state.hpp"
#include "ik/two_bone.hpp"

// Two bones with an input pose: the side to bend to, the elbow's hinge, and the roll that goes with them. The
// limb is a root, a middle and an end. Any joints between those are fixed, as twist bones are. Positions are
// from the root.

namespace ik::detail {

/// The limb as if it had three joints and no more:  end = shoulder * (upper + elbow * lower).
struct TwoBones {
  int middle = 1;
  int end = 2;
  Vec3 upper{0};
  Vec3 lower{0};
  Quat shoulder = no_turn;  ///< The input pose.
  Quat elbow = no_turn;
  std::optional<Hinge> hinge;  ///< The elbow's, if it has one.
  bool may_be_flat = true;     ///< No joint's type takes the limb out of the XY plane.

  /// The elbow's rotation is  before * q * after⁻¹,  where q is the middle joint's own.
  Quat before = no_turn;
  Quat after = no_turn;
  Quat elbow_of(const Quat& own) const { return product(product(before, own), glm::conjugate(after)); }
  Quat own_of(const Quat& turn) const { return product(product(glm::conjugate(before), turn), after); }
};

/// What is asked of the limb.
struct TwoBonePlan {
  Vec3 axis{0};  ///< The unit vector toward the target.
  Vec3 side{0};  ///< Square to it, toward the elbow.
  double distance = 0;
  Vec3 normal{0};  ///< The unit axis, in the upper bone's frame, that the input's elbow is bent about.
  /// 1 where that bend is plain to see, so that the limb rolls to keep it; 0 where it is too slight to mean
  /// anything.
  double hinge_share = 0;
  bool flipped = false;
  bool flat = false;
};

/// The one joint between the root and `end` that can move, or none.
int middle_joint(const State& state, int end);

TwoBones two_bones_of(const State& state);
TwoBonePlan plan_two_bones(const State& state, const TwoBones& bones, double soften);

/// The way that the elbow bends for a plan. A limb that cannot roll changes sides by bending the other way.
Vec3 bend_axis(const TwoBones& bones, const TwoBonePlan& plan, const Vec3& normal, bool rolls);

/// Takes back the roll that a slight bend does not justify. The joints stay where they are.
void unroll(const TwoBones& bones, double hinge_share, const Vec3& lower_now, TwoBoneRotations& turns);

/// The rotations of a limb without limits.
TwoBoneRotations pose_free_two_bones(const TwoBones& bones, const TwoBonePlan& plan);

}  // namespace ik::detail
