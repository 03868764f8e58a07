#pragma once

#include "ik/core/state.hpp"

// Which side a limb bends to, and which it should.

namespace ik::detail {

/// A limb in the input pose.
struct InputShape {
  Vec3 tip{0};           ///< From its first joint.
  Vec3 normal{0, 0, 1};  ///< The unit axis that it curls right-handedly about.
};

/// A direction square to the unit vector `axis`, from the limb's root to its tip, that the limb should bulge
/// toward. `pole` is from the root. `present()` gives the unit side that it has now, or zero.
template <class Present>
Vec3 wanted_side(const std::optional<Vec3>& pole, int bend, const Vec3& axis, const InputShape& input,
                 const Present& present) {
  const double way = bend < 0 ? -1 : 1;
  if (pole) {
    const Vec3 side = across(*pole, axis);
    if (squared(side) > on_line * on_line * squared(*pole)) return side * way;
    if (const Vec3 last = present(); squared(last) > 0) return last;
  }
  // The input's side is carried along by the shortest turn of the input's tip onto the axis.
  const Vec3 halfway = direction_or(input.tip, axis) + axis;
  Vec3 normal = input.normal;
  if (squared(halfway) > invisible * invisible) {
    normal -= halfway * (2 * glm::dot(normal, halfway) / squared(halfway));
  } else if (const Vec3 last = present();
             squared(last) > 0 && (axis.z != 0 || last.z != 0 || normal.z == 0)) {
    return last;  // Straight behind, every turn is as short: go on as the last solve did, or else stay flat.
  }
  const Vec3 side = glm::cross(axis, normal);
  return (squared(side) > on_line * on_line ? side : -perpendicular(axis)) * way;
}

/// How the limb of a Pole stands. Its joints are left in `state.path.joints`, and in `state.path.sides` the
/// weight with which each should be on the pole's side: negative for one that zigzags back, as a
/// digitigrade's ankle does.
struct Bend {
  Vec3 axis{0};       ///< The unit vector from the limb's first joint to its last.
  Vec3 bulge{0};      ///< The unit vector, square to that, that it bends toward; zero if it is straight.
  Vec3 side{0};       ///< The one that it should bend toward.
  double lean = 1;    ///< 1 with every joint on its side, 0 with as much off it as on, -1 with all opposite.
  bool alone = true;  ///< No other branch hangs from the limb.
};
Bend read_bend(State& state, const Pole& pole);

/// A limb that leans less than this is in an S, and is not bending toward the pole.
inline constexpr double least_lean = 0.5;

/// The input's shape of the joints in `state.path.joints` from index `first` on, in the frame of that joint.
/// Needs `state.path.sides`.
InputShape input_shape(State& state, std::size_t first = 0);

/// Fills `state.path.sides`.
void weigh_sides(State& state);

}  // namespace ik::detail
