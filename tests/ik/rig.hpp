#pragma once

#include <vector>

#include "ik/problem.hpp"
#include "ik/trace.hpp"
#include "workloads.hpp"

namespace ik::test {

/// A problem that owns its parts, and judges its pose by forward kinematics of its own.
struct Rig {
  std::vector<Joint> joints;
  std::vector<Task> tasks;
  Settings settings;
  std::vector<JointPose> input = std::vector<JointPose>(joints.size());
  std::vector<JointPose> pose = input;
  std::vector<TaskResult> results;
  History history;

  /// With `remember`, as one frame of many.
  Outcome solve(bool remember = false, Trace* trace = nullptr) {
    thread_local Workspace workspace;
    workspace.reserve(joints.size(), tasks.size());
    results.resize(tasks.size());
    if (history.targets.size() != tasks.size()) history = {joints.size(), tasks.size()};
    const Problem problem{{joints}, tasks, input, settings};
    const Extras extras{.results = results, .history = remember ? &history : nullptr};
    return trace ? ik::solve(problem, pose, workspace, extras, *trace)
                 : ik::solve(problem, pose, workspace, extras);
  }

  Quat frame(int joint) const {
    return joint < 0 ? no_turn : frame(joints[joint].parent) * pose[joint].rotation;
  }
  Vec3 position(int joint) const {
    if (joint < 0) return Vec3(0);
    const int parent = joints[joint].parent;
    return position(parent) + frame(parent) * (joints[joint].offset + pose[joint].shift);
  }
  std::vector<Vec3> positions() const {
    std::vector<Vec3> all(joints.size());
    for (std::size_t j = 0; j < all.size(); ++j) all[j] = position(static_cast<int>(j));
    return all;
  }
  int tip() const { return static_cast<int>(joints.size()) - 1; }
};

inline Rig rig_of(const Chain& chain, const Settings& settings = {}) {
  std::vector<Joint> joints;
  for (std::size_t j = 0; j < chain.rest.size(); ++j) {
    joints.push_back({static_cast<int>(j) - 1, chain.rest[j] - (j == 0 ? Vec3(0) : chain.rest[j - 1])});
    if (j < chain.limits.size())
      std::visit([&](const auto& limit) { joints.back().type = limit; }, chain.limits[j]);
  }
  joints.back().type = Fixed{};
  return {.joints = joints, .settings = settings};
}

/// The tip of a chain as it goes from one random legal pose to the next, easing in and out.
inline std::vector<Vec3> smooth_path(Random& random, const Chain& chain, int legs, int frames_a_leg) {
  std::vector<Vec3> path;
  Pose from = random_legal_pose(random, chain);
  for (int leg = 0; leg < legs; ++leg) {
    const Pose to = random_legal_pose(random, chain);
    for (int frame = 0; frame < frames_a_leg; ++frame)
      path.push_back(blend(chain, from, to, (1 - std::cos(pi * frame / frames_a_leg)) / 2).joints.back());
    from = to;
  }
  return path;
}

struct Tally {
  int pops = 0;
  int reached = 0;
  int frames = 0;
};

/// Follows a path with the first task's target. A pop is a joint that moves more than ten times the target's
/// step and more than 5% of the length.
inline Tally follow(Rig& rig, const std::vector<Vec3>& path, double length) {
  Tally run;
  std::vector<Vec3> last;
  for (const Vec3& target : path) {
    std::get<Position>(rig.tasks[0].kind).target = target;
    rig.solve(true);
    const std::vector<Vec3> now = rig.positions();
    double moved = 0;
    for (std::size_t j = 0; j < last.size(); ++j) moved = std::max(moved, glm::distance(now[j], last[j]));
    run.pops +=
        !last.empty() && moved > 10 * glm::distance(target, path[run.frames - 1]) && moved > 0.05 * length;
    run.reached += glm::distance(now.back(), target) <= rig.settings.tolerance;
    ++run.frames;
    last = now;
  }
  return run;
}

/// Two bones with each kind of limit that a leg or an arm might have.
inline std::vector<Workload> limb_workloads() {
  const Hinge knee{.min = 0, .max = radians(150)};
  const std::vector<Vec3> rest{{0, 0, 0}, {0.55, 0, 0}, {1, 0, 0}};
  return {{"no limits", {rest}},
          {"a knee", {rest, {Free{}, knee}}},
          {"a cone and a knee", {rest, {Cone{radians(100)}, knee}}},
          {"two cones", {rest, {Cone{1}, Cone{2}}}},
          {"two hinges", {rest, {Hinge{.min = -2, .max = 2}, Hinge{.min = -2.5, .max = 2.5}}}}};
}

}  // namespace ik::test
