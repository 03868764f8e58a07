#include <algorithm>
#include <cmath>

#include "ik/core/state.hpp"
#include "ik/tasks/tasks.hpp"

namespace ik::detail {

void set_joint(State& state, int joint, const JointPose& pose) {
  const Link& link = state.links[joint];
  // A hinge that winds goes the short way from where it is.
  JointPose legal = project(*link.type, link.context,
                            {pose.rotation, pose.shift, pose.angle ? pose.angle : state.pose[joint].angle});
  if (joint == state.free_joint) legal.shift = pose.shift;
  state.pose[joint] = legal;
}

void turn_joint(State& state, int joint, const Quat& turn) {
  const Quat local(turn.w, glm::conjugate(parent_frame(state, joint)) * Vec3(turn.x, turn.y, turn.z));
  set_joint(state, joint, {glm::normalize(local * state.pose[joint].rotation), state.pose[joint].shift});
}

Vec3 slide_joint(State& state, int joint, const Vec3& move) {
  Link& link = state.links[joint];
  if (!std::holds_alternative<Slide>(*link.type)) return Vec3(0);
  const Quat parent = parent_frame(state, joint);
  const JointPose before = state.pose[joint];
  set_joint(state, joint, {before.rotation, before.shift + glm::conjugate(parent) * move});
  const Vec3 made = state.pose[joint].shift - before.shift;
  link.offset += made;
  return parent * made;
}

// The turn θ about a unit axis that maximises the sum of (turned from) · to has
// tan θ = Σ axis · (from × to) / Σ (from across the axis) · to.
Vec3 best_turn(const State& state, int joint, std::span<const Pull> pulls) {
  constexpr double no_leverage = 1e-14;  // Of the size squared.
  const joints::Mobility& mobility = state.links[joint].mobility;
  if (mobility.kind == Turning::none) return Vec3(0);
  Vec3 torque(0);
  for (const Pull& pull : pulls) torque += glm::cross(pull.from, pull.to);
  const Vec3 axis = mobility.kind == Turning::one_axis ? parent_frame(state, joint) * mobility.axis
                    : pulls.size() == 1                ? turn_axis(pulls[0].from, pulls[0].to)
                                                       : direction_or(torque, {0, 0, 1});
  const double sine = glm::dot(axis, torque);
  double cosine = 0;
  for (const Pull& pull : pulls) cosine += glm::dot(across(pull.from, axis), pull.to);
  if (std::abs(sine) + std::abs(cosine) <= no_leverage * state.size * state.size) return Vec3(0);
  return axis * std::atan2(sine, cosine);
}

void aim_joint(State& state, int joint, const Vec3& from, const Vec3& to) {
  const Pull pull{from, to};
  turn_joint(state, joint, turn_by(best_turn(state, joint, {&pull, 1})));
}

void orient_joints(State& state, Guard guard) {
  if (!is_asked(state, Feature::orientation)) return;
  int last_turned = none;
  for (int j = 0; j <= last_joint(state); ++j) {
    const Quat parent = parent_frame(state, j);
    if (state.links[j].orientation != none) {
      const Quat before = state.pose[j].rotation;
      set_joint(state, j,
                {glm::normalize(glm::conjugate(parent) * orientation_asked(state, j)), state.pose[j].shift});
      if (squared(turn_vector(state.pose[j].rotation * glm::conjugate(before))) > rounding * rounding)
        last_turned = j;
    }
    state.frames[j] = parent * state.pose[j].rotation;
  }
  place(state);
  if (last_turned != none) record(state, Pass::orient, last_turned, guard);
}

void turn_free_tips(State& state) {
  for (const int task : state.tip_tasks) {
    const auto& [joint, target] = std::get<Orientation>(state.tasks[task].kind);
    state.pose[joint].rotation = glm::normalize(glm::conjugate(parent_frame(state, joint)) * target);
    state.frames[joint] = parent_frame(state, joint) * state.pose[joint].rotation;
  }
}

int start_of_limb(const State& state, int joint, int highest) {
  while (joint > highest && !is_hub(state, state.links[joint].parent)) joint = state.links[joint].parent;
  return joint;
}

void choose_path(State& state, int first, int last) {
  state.path.joints.assign(1, last);
  while (state.path.joints.back() != first)
    state.path.joints.push_back(state.links[state.path.joints.back()].parent);
  std::ranges::reverse(state.path.joints);
}

void save_path(State& state) {
  state.path.pose.clear();
  for (const int joint : state.path.joints) state.path.pose.push_back(state.pose[joint]);
}

void restore_path(State& state) {
  for (std::size_t i = 0; i < state.path.joints.size(); ++i)
    state.pose[state.path.joints[i]] = state.path.pose[i];
  place_path(state);
}

void place_path(State& state) {
  for (const int joint : state.path.joints) {
    const Link& link = state.links[joint];
    const Quat parent = parent_frame(state, joint);
    if (joint != state.path.joints[0])
      state.positions[joint] = state.positions[link.parent] + parent * link.offset;
    state.frames[joint] = parent * state.pose[joint].rotation;
  }
}

}  // namespace ik::detail
