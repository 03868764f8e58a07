#include "ik/solvers/solvers.hpp"

// CCD for a body with limits or branches: from the tips to the root, each joint makes the one move that best
// serves all the end effectors below it. A move changes nothing above its joint, so only they need be
// followed.

namespace ik::detail {
namespace {

/// Calls `visit(effector, position, weight)` for each end effector that a joint carries.
template <class Visit>
void for_each_carried(State& state, int joint, Visit visit) {
  for (int e = state.sweep.first_carried[joint]; e != none; e = state.sweep.carried[e].next)
    visit(state.effectors[e], state.sweep.carried[e].position, state.tasks[state.effectors[e].task].weight);
}

void turn_toward_targets(State& state, int joint, double max_turn) {
  const Vec3 pivot = state.positions[joint];
  state.sweep.pulls.clear();
  for_each_carried(state, joint, [&](const EndEffector& effector, const Vec3& position, double weight) {
    if (effector.joint != joint)
      state.sweep.pulls.push_back({(position - pivot) * weight, (effector.target - pivot) * weight});
  });
  Vec3 turn = best_turn(state, joint, state.sweep.pulls) * state.links[joint].compliance;
  if (const double angle = glm::length(turn); angle > max_turn && angle > 0) turn *= max_turn / angle;
  turn_joint(state, joint, turn_by(turn));

  const Quat made = glm::normalize(parent_frame(state, joint) * state.pose[joint].rotation *
                                   glm::conjugate(state.frames[joint]));
  for_each_carried(state, joint, [&](const EndEffector&, Vec3& position, double) {
    position = pivot + made * (position - pivot);
  });
}

void slide_toward_targets(State& state, int joint) {
  Vec3 miss(0);
  double total = 0;
  for_each_carried(state, joint, [&](const EndEffector& effector, const Vec3& position, double weight) {
    miss += (effector.target - position) * (weight * weight);
    total += weight * weight;
  });
  const Vec3 made = slide_joint(state, joint, miss / total * state.links[joint].compliance);
  for_each_carried(state, joint, [&](const EndEffector&, Vec3& position, double) { position += made; });
}

void hand_to_parent(State& state, int joint) {
  int last = state.sweep.first_carried[joint];
  while (state.sweep.carried[last].next != none) last = state.sweep.carried[last].next;
  int& parents_first = state.sweep.first_carried[state.links[joint].parent];
  state.sweep.carried[last].next = parents_first;
  parents_first = state.sweep.first_carried[joint];
}

}  // namespace

void ccd_on_frames(State& state, double max_turn) {
  state.sweep.carried.clear();
  for (const EndEffector& effector : state.effectors)
    state.sweep.carried.push_back({state.positions[effector.joint], effector.next});
  state.sweep.first_carried.clear();
  for (const Link& link : state.links) state.sweep.first_carried.push_back(link.effector);

  for (int j = last_joint(state); j >= 0; --j) {
    if (state.sweep.first_carried[j] == none) continue;
    const Link& link = state.links[j];
    const bool slides = std::holds_alternative<Slide>(*link.type);
    const bool turns = link.moves_effector && link.mobility.kind != Turning::none;
    if (slides) slide_toward_targets(state, j);
    if (turns) turn_toward_targets(state, j, max_turn);
    if (slides || turns) record_unplaced(state, Pass::turn, j);
    if (j > 0) hand_to_parent(state, j);
  }
  place(state);
}

}  // namespace ik::detail
