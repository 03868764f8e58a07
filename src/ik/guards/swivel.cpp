#include <algorithm>
#include <cmath>

#include "ik/guards/guards.hpp"
#include "ik/tasks/bend.hpp"
#include "ik/tasks/tasks.hpp"

// The two moves that change a limb's side and leave both of its ends exactly where they are.

namespace ik::detail {
namespace {

bool swivel(State& state, const Bend& bend, double weight) {
  constexpr int bisections = 16;
  const int first = state.path.joints[0];
  const Link& link = state.links[first];
  const double angle = std::min(weight, 1.0) * angle_around(bend.axis, bend.bulge, bend.side);
  const Vec3 axis = glm::conjugate(parent_frame(state, first)) * bend.axis;
  const JointPose from = state.path.pose[0];
  const auto fits = [&](double share) {
    const JointPose pose{turn_about(axis, share * angle) * from.rotation, from.shift};
    if (!joints::turns_legally(*link.type, link.context, pose)) return false;
    set_joint(state, first, pose);
    place_path(state);
    return true;
  };
  if (std::abs(angle) < least_turn) return false;
  if (fits(1)) return true;
  double low = 0;
  double high = 1;
  for (int i = 0; i < bisections; ++i) (fits((low + high) / 2) ? low : high) = (low + high) / 2;
  if (low * std::abs(angle) >= least_turn && fits(low)) return true;
  restore_path(state);
  return false;
}

/// Bends every joint from index `first` on the other way, for a limb that cannot roll.
bool mirror(State& state, std::size_t first, const Bend& bend) {
  const auto position = [&](std::size_t i) { return state.positions[state.path.joints[i]]; };
  const std::size_t last = state.path.joints.size() - 1;
  const auto lean = [&] {
    double sum = 0;
    for (std::size_t i = 1; i < last; ++i)
      sum += state.path.sides[i] * glm::dot(position(i) - position(0), bend.side);
    return sum;
  };
  const Vec3 tip = position(last);
  const Vec3 axis = direction_or(tip - position(first), bend.axis);
  const double before = lean();
  state.path.bones.clear();
  for (std::size_t i = 0; i < last; ++i) {
    const Vec3 bone = position(i + 1) - position(i);
    state.path.bones.push_back(bone - 2.0 * across(bone, axis));
  }
  for (std::size_t i = first; i < last; ++i) {
    const int joint = state.path.joints[i];
    const Vec3 bone = parent_frame(state, joint) * state.pose[joint].rotation *
                      state.links[state.path.joints[i + 1]].offset;
    aim_joint(state, joint, bone, state.path.bones[i]);
    state.frames[joint] = parent_frame(state, joint) * state.pose[joint].rotation;
  }
  place_path(state);
  if (glm::distance(tip, position(last)) <= negligible * state.size &&
      lean() > before + invisible * state.size) {
    return true;
  }
  restore_path(state);
  return false;
}

bool face_pole(State& state, const Pole& pole, double weight) {
  // A turntable, and a shoulder with no length, may come before the arm.
  constexpr std::size_t most_mirrors = 3;
  const Bend bend = read_bend(state, pole);
  if (squared(bend.bulge) == 0 || !bend.alone) return false;
  save_path(state);
  const bool flat = bend.side.z == 0 && std::ranges::all_of(state.path.joints, [&](int joint) {
                      return state.positions[joint].z == 0;
                    });
  if (!flat && swivel(state, bend, weight)) return true;
  // In motion, a limb that is only just on the wrong side would be mirrored to and fro.
  const bool is_wrong = bend.lean < (state.continues ? -least_lean : 0);
  for (std::size_t first = 0; is_wrong && first < most_mirrors && first + 2 < state.path.joints.size();
       ++first) {
    if (mirror(state, first, bend)) return true;
  }
  return false;
}

}  // namespace

bool swivel_to_poles(State& state) {
  const double cost = state.cost;
  const double intrusion = cost_of(state, Feature::avoid);
  const double wrong_side = cost_of(state, Feature::pole);
  const bool was_arrived = state.arrived;
  state.saved.step = state.pose;
  bool moved = false;
  for (const Task& task : state.tasks) {
    if (const auto* pole = std::get_if<Pole>(&task.kind); pole && task.weight > 0)
      moved = face_pole(state, *pole, task.weight) || moved;
  }
  if (moved) {
    place(state);
    const Unrecorded same_move(state);
    orient_joints(state, Guard::pole);
    const double slack = invisible * state.size;
    const bool goals_hold = was_arrived ? state.arrived : std::sqrt(state.cost) <= std::sqrt(cost) + slack;
    // Or a swivel and a null-space step could undo each other without end.
    const bool helps = cost_of(state, Feature::pole) <= wrong_side + slack * slack;
    if (goals_hold && helps && cost_of(state, Feature::avoid) <= intrusion + slack * slack) return true;
  }
  restore(state, state.saved.step);
  return false;
}

}  // namespace ik::detail
