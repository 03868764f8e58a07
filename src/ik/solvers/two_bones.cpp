#include "ik/solvers/two_bones.hpp"

namespace ik::detail {

TwoBones two_bones_of(const State& state) {
  const Link& shoulder = state.links[0];
  const Link& elbow = state.links[1];
  const auto keeps_flat = [](const Link& link) {
    return link.mobility.axis.x == 0 && link.mobility.axis.y == 0;
  };
  // Under an uneven scale the offsets change with the pose. Those at rest give an answer that has no past.
  const auto bone = [&](int joint) { return state.body.joints[joint].offset + state.pose[joint].shift; };
  return {bone(1),
          bone(2),
          shoulder.context.input.rotation,
          elbow.context.input.rotation,
          std::get_if<Hinge>(elbow.type),
          keeps_flat(shoulder) && keeps_flat(elbow)};
}

Pole pole_of(const State& state) {
  const Pole* pole = first_asked<Pole>(state);
  return pole ? *pole : Pole{};
}

TwoBonePlan plan_two_bones(const State& state, const TwoBones& bones, double soften) {
  const Vec3 root = state.positions[0];
  Pole pole = pole_of(state);
  if (pole.point) *pole.point -= root;
  return plan_two_bones(bones, state.effectors[0].target - root, pole.point, pole.bend, soften,
                        [&](const Vec3& axis) { return side_of_elbow(state.positions[1] - root, axis); });
}

}  // namespace ik::detail
