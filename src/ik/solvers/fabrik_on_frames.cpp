#include <utility>

#include "ik/solvers/solvers.hpp"
#include "ik/tasks/tasks.hpp"

// FABRIK for a body with limits or branches: each joint carries a frame, and turns as one rigid piece toward
// its children. With one free child that is the step of classic/fabrik.hpp.

namespace ik::detail {
namespace {

bool leads_to_effector(const Link& link) { return link.moves_effector || link.effector != none; }

/// From where a joint's frame would put its children to where they are.
void gather_pulls(State& state, int joint) {
  state.sweep.pulls.clear();
  for (int child = state.links[joint].child; child != none; child = state.links[child].sibling) {
    if (!leads_to_effector(state.links[child])) continue;
    state.sweep.pulls.push_back(
        {state.frames[joint] * state.links[child].offset, state.positions[child] - state.positions[joint]});
  }
}

void turn_toward_children(State& state, int joint) {
  turn_joint(state, joint,
             turn_by(best_turn(state, joint, state.sweep.pulls) * state.links[joint].compliance));
}

/// A joint's frame once turned toward its children. Its own limit is kept against its parent, which has yet
/// to move, and then an only child's against that child, which has moved already.
Quat frame_from_below(State& state, int joint) {
  turn_toward_children(state, joint);
  const Quat frame = parent_frame(state, joint) * state.pose[joint].rotation;
  const int child = state.links[joint].child;
  if (child == none || is_hub(state, joint) || !state.links[child].moves_effector) return frame;
  const Link& link = state.links[child];
  JointPose between = state.pose[child];
  const Quat asked = glm::normalize(glm::conjugate(frame) * state.frames[child]);
  between.rotation =
      link.compliance < 1 ? joints::shortest_arc(between.rotation, asked, link.compliance) : asked;
  return state.frames[child] * glm::conjugate(project(*link.type, link.context, between).rotation);
}

/// The record of a joint's move away from a place, with its bones turned by `turn`.
Step inward_step(const State& state, int joint, const Vec3& from, const Quat& turn) {
  Step step{.pass = Pass::tip_to_root, .joint = joint};
  if (!is_hub(state, joint)) return step;
  for (const Pull& pull : state.sweep.pulls) step.asked.push_back(from + pull.to - turn * pull.from);
  return step;
}

/// Each joint moves to the weighted mean of what its children and its own targets ask.
void tip_to_root(State& state) {
  for (int j = last_joint(state); j >= 0; --j) {
    if (!leads_to_effector(state.links[j])) continue;
    gather_pulls(state, j);
    const Quat frame = frame_from_below(state, j);
    const Quat turn = glm::normalize(frame * glm::conjugate(state.frames[j]));
    state.frames[j] = frame;
    Vec3 move(0);
    for (const Pull& pull : state.sweep.pulls) move += pull.to - turn * pull.from;
    auto weight = static_cast<double>(state.sweep.pulls.size());
    for (int e = state.links[j].effector; e != none; e = state.effectors[e].next) {
      const Task& task = state.tasks[state.effectors[e].task];
      const auto& position = std::get<Position>(task.kind);
      if (position.joint != j) {  // This is a wrist, and the hand goes first.
        state.positions[position.joint] = position.target;
        record(state, Pass::tip_to_root, position.joint);
      }
      move += (state.effectors[e].target - state.positions[j]) * (task.weight * task.weight);
      weight += task.weight * task.weight;
    }
    const Vec3 from = std::exchange(state.positions[j], state.positions[j] + move / weight);
    if (recording(state)) record(state, inward_step(state, j, from, turn));
  }
}

/// Puts a joint where its parent has it, having slid toward where it is.
void seat(State& state, int joint) {
  const Link& link = state.links[joint];
  const Vec3 parent = joint == 0 ? Vec3(0) : state.positions[link.parent];
  const Vec3 seated = parent + parent_frame(state, joint) * link.offset;
  const Vec3 away = leads_to_effector(link) ? state.positions[joint] - seated : Vec3(0);
  state.positions[joint] = seated + slide_joint(state, joint, away * link.compliance);
  record(state, Pass::root_to_tip, joint);
}

/// Each joint turns toward its children as far as its limit allows, and places them.
void root_to_tip(State& state) {
  seat(state, 0);
  for (int j = 0; j <= last_joint(state); ++j) {
    state.frames[j] = parent_frame(state, j) * state.pose[j].rotation;
    gather_pulls(state, j);
    if (!state.sweep.pulls.empty()) turn_toward_children(state, j);
    state.frames[j] =
        state.links[j].holds ? orientation_asked(state, j) : parent_frame(state, j) * state.pose[j].rotation;
    for (int child = state.links[j].child; child != none; child = state.links[child].sibling)
      seat(state, child);
  }
}

}  // namespace

void fabrik_on_frames(State& state) {
  tip_to_root(state);
  root_to_tip(state);
  place(state);
  amend_record(state);
}

}  // namespace ik::detail
