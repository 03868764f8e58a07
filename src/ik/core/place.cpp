#include <algorithm>
#include <cmath>

#include "ik/core/from_points.hpp"
#include "ik/core/state.hpp"
#include "ik/tasks/tasks.hpp"

namespace ik::detail {
namespace {

/// Replaces the rigid positions by the true ones, and the offsets by those that give them.
void apply_stretches(State& state) {
  state.axes_before.resize(state.links.size());
  state.axes_after.resize(state.links.size());
  for (int j = 0; j <= last_joint(state); ++j) {
    Link& link = state.links[j];
    state.axes_before[j] =
        j == 0 ? state.body.stretches[0] : state.axes_after[link.parent] * state.body.stretches[j];
    state.axes_after[j] = state.axes_before[j] * glm::mat3_cast(state.pose[j].rotation);
    if (j == 0) continue;
    const Vec3 bone = state.axes_after[link.parent] * link.offset;
    state.positions[j] = state.positions[link.parent] + bone;
    link.offset = glm::conjugate(state.frames[link.parent]) * bone;
    state.lengths[j - 1] = glm::length(bone);
  }
}

/// The shortest turn from the input's that puts a joint's only child where it is.
Quat rotation_toward_child(const State& state, int joint, const Quat& parent) {
  const Link& link = state.links[joint];
  const Quat& input = link.context.input.rotation;
  const Vec3 bone = glm::conjugate(parent) * (state.positions[link.child] - state.positions[joint]);
  return turn_between(input * state.links[link.child].offset, bone) * input;
}

/// Whether a joint may roll into `frame`, with everything below it left where it is.
bool may_roll(const State& state, int joint, const Quat& frame) {
  const int child = state.links[joint].child;
  const Link& link = state.links[child];
  if (link.child == none && !link.roll_matters) return !std::holds_alternative<Slide>(*link.type);
  if (link.mobility.kind != Turning::ball) return false;
  const JointPose kept{glm::conjugate(frame) * state.frames[child], state.pose[child].shift};
  const Vec3& bone = link.context.bone;
  return squared(project(*link.type, link.context, kept).rotation * bone - kept.rotation * bone) <=
         rounding * rounding * squared(bone);
}

}  // namespace

void place(State& state) {
  for (int j = 0; state.geared && j <= last_joint(state); ++j) {
    const auto& [leader, multiplier, offset] = state.body.joints[j].mimic;
    if (leader != none)
      state.pose[j] = pose_at(*state.links[j].type,
                              value_of(*state.links[leader].type, state.pose[leader]) * multiplier + offset);
  }
  for (int j = 0; j <= last_joint(state); ++j) {
    Link& link = state.links[j];
    JointPose& pose = state.pose[j];
    const Quat parent = parent_frame(state, j);
    if (link.holds) pose.rotation = glm::normalize(glm::conjugate(parent) * orientation_asked(state, j));
    link.offset = j == 0 ? pose.shift : state.body.joints[j].offset + pose.shift;
    state.positions[j] = j == 0 ? pose.shift : state.positions[link.parent] + turned(parent, link.offset);
    state.frames[j] = j == 0 ? pose.rotation : product(parent, pose.rotation);
  }
  if (stretches(state)) apply_stretches(state);
  state.rolled_as_input = false;
  measure(state);
}

void measure(State& state) {
  state.cost = state.error = 0;
  state.arrived = true;
  for (const Task& task : state.tasks) {
    if (task.weight == 0 || !is_goal(task.kind)) continue;
    const Miss miss = miss_of(state, task);
    state.cost += task.weight * task.weight * miss.cost;
    state.error = std::max(state.error, miss.distance);
    state.arrived = state.arrived && miss.met;
  }
}

void restore(State& state, const Poses& saved) {
  state.pose = saved;
  place(state);
}

void blend_from(State& state, const Poses& saved, double weight) {
  for (int j = 0; j <= last_joint(state); ++j)
    state.pose[j] =
        blend_joint(*state.links[j].type, state.links[j].context, saved[j], state.pose[j], weight);
  place(state);
}

void measure_points(State& state) {
  const EndEffector& effector = state.effectors[0];
  const Task& task = state.tasks[effector.task];
  const double miss2 = squared(effector.target - state.positions.back());
  state.cost = task.weight * task.weight * miss2;
  state.error = std::sqrt(miss2);
  state.arrived = state.error <= *task.tolerance;
}

void end_move_on_points(State& state) {
  rotations_from_points(
      state.positions, [&](std::size_t i) { return state.links[i + 1].offset; },
      [&](std::size_t i) { return state.links[i].context.input.rotation; },
      [&](std::size_t i, const Quat& rotation, const Quat& frame) {
        state.pose[i].rotation = rotation;
        state.frames[i] = frame;
      });
  state.frames.back() = product(parent_frame(state, last_joint(state)), state.pose.back().rotation);
  state.rolled_as_input = true;
  if (!stretches(state)) return measure_points(state);
  place(state);
  amend_record(state);
}

void take_roll_from_input(State& state) {
  if (state.rolled_as_input) return;
  state.saved.step = state.pose;
  const bool was_arrived = state.arrived;
  const double cost = state.cost;
  for (int j = 0; j <= last_joint(state); ++j) {
    const Link& link = state.links[j];
    if (link.mobility.kind != Turning::ball || (link.child == none && !link.roll_matters)) continue;
    const Quat parent = parent_frame(state, j);
    Quat rotation = glm::normalize(glm::conjugate(parent) * state.frames[j]);
    if (!link.roll_matters && !is_hub(state, j)) {
      const Quat unrolled = rotation_toward_child(state, j, parent);
      if (may_roll(state, j, parent * unrolled)) rotation = unrolled;
    }
    set_joint(state, j, {rotation, state.pose[j].shift});
    state.frames[j] = parent * state.pose[j].rotation;
  }
  place(state);
  if (!stretches(state)) return;
  // Under an uneven scale a roll moves the joints below it, which only a move that is recorded may do.
  const bool harmless = was_arrived ? state.arrived : state.cost <= cost * (1 + invisible);
  if (harmless && state.outcome.iterations > 0) {
    amend_record(state);
  } else {
    restore(state, state.saved.step);
  }
}

bool is_flat(const State& state) {
  if (stretches(state)) return false;
  const auto about_z = [](const Quat& turn) { return turn.x == 0 && turn.y == 0; };
  const auto keeps_plane = [&](const Quat& turn) { return about_z(turn) || (turn.w == 0 && turn.z == 0); };
  for (int j = 0; j <= last_joint(state); ++j) {
    const Link& link = state.links[j];
    const auto* slide = std::get_if<Slide>(link.type);
    if (state.positions[j].z != 0 || !keeps_plane(state.frames[j]) || !about_z(link.context.input.rotation) ||
        link.mobility.kind == Turning::swing || link.mobility.axis.x != 0 || link.mobility.axis.y != 0 ||
        (slide && slide->axis.z != 0)) {
      return false;
    }
  }
  return std::ranges::all_of(state.tasks,
                             [](const Task& task) { return task.weight == 0 || is_flat(task.kind); });
}

}  // namespace ik::detail
