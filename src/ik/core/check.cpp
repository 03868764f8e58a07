#include <iterator>
#include <span>
#include <variant>

#include "ik/core/overloaded.hpp"
#include "ik/core/state.hpp"

namespace ik::detail {
namespace {

bool is_below(std::span<const Joint> joints, int joint, int ancestor) {
  while (joint > ancestor) joint = joints[joint].parent;
  return joint == ancestor;
}

Misuse check_task(std::span<const Joint> joints, const TaskKind& kind) {
  const auto exists = [&](int joint) { return joint >= 0 && joint < std::ssize(joints); };
  const auto unless = [](bool fits) { return fits ? Misuse::none : Misuse::no_such_joint; };
  return std::visit(
      Overloaded{
          [&](const Loop& loop) { return unless(exists(loop.joint) && exists(loop.other)); },
          [&](const Pole& pole) {
            return unless(exists(pole.root) && exists(pole.tip) && is_below(joints, pole.tip, pole.root));
          },
          [&](const Stay& stay) {
            return stay.pose.empty() || stay.pose.size() == joints.size() ? Misuse::none : Misuse::wrong_size;
          },
          [&](const Avoid&) { return Misuse::none; },
          [&](const auto& goal) { return unless(exists(goal.joint)); },
      },
      kind);
}

}  // namespace

Misuse check_problem(const State& state, const Problem& problem, std::size_t poses, const Extras& extras) {
  const std::span<const Joint> joints = problem.body.joints;
  const std::size_t tasks = problem.tasks.size();
  if (joints.empty() || joints[0].parent != none || joints[0].mimic.joint >= 0) return Misuse::malformed_body;
  for (int j = 1; j < std::ssize(joints); ++j) {
    if (joints[j].parent < 0 || joints[j].parent >= j || joints[j].mimic.joint >= j)
      return Misuse::malformed_body;
  }
  const History* history = extras.history;
  const Armature* armature = problem.armature;
  if (poses != joints.size() || problem.input.size() != joints.size() ||
      (!problem.body.stretches.empty() && problem.body.stretches.size() != joints.size()) ||
      (!extras.results.empty() && extras.results.size() != tasks) ||
      (history && (history->pose.size() != joints.size() || history->targets.size() != tasks)) ||
      (armature && (armature->binds.size() != joints.size() || armature->bases.size() != joints.size()))) {
    return Misuse::wrong_size;
  }
  if (joints.size() > state.joint_room || tasks > state.task_room) return Misuse::small_workspace;
  if (problem.settings.free_joint < 0 || problem.settings.free_joint >= std::ssize(joints))
    return Misuse::no_such_joint;
  for (const Task& task : problem.tasks) {
    if (const Misuse misuse = check_task(joints, task.kind); misuse != Misuse::none) return misuse;
  }
  return Misuse::none;
}

}  // namespace ik::detail
