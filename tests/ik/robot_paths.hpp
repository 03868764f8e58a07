#pragma once

#include "workloads.hpp"

// Robot arms in motion, shared by the tests and the benchmark.

namespace ik::test {

struct Arm {
  std::string name;
  std::vector<Joint> joints;  ///< The hinges, and then the tip.

  int axes() const { return static_cast<int>(joints.size()) - 1; }
  const Hinge& hinge(int j) const { return std::get<Hinge>(joints[j].type); }

  /// `fraction(j)` is of joint j's range.
  template <class Fraction>
  std::vector<JointPose> pose(const Fraction& fraction) const {
    std::vector<JointPose> made(joints.size());
    for (int j = 0; j < axes(); ++j)
      made[j] = pose_at(hinge(j), std::lerp(hinge(j).min, hinge(j).max, fraction(j)));
    return made;
  }
  std::vector<JointPose> random_pose(Random& random) const {
    return pose([&](int) { return random.between(0, 1); });
  }
  std::vector<Task> goals_of(const std::vector<JointPose>& posed) const {
    std::vector<PlacedJoint> placed(joints.size());
    forward_kinematics({joints}, posed, placed);
    return {{Position{axes(), placed.back().position}}, {Orientation{axes(), placed.back().frame}}};
  }
};

inline Arm arm_of(std::string name, const Chain& chain) {
  Arm arm{std::move(name)};
  for (std::size_t j = 0; j < chain.rest.size(); ++j)
    arm.joints.push_back({static_cast<int>(j) - 1, j > 0 ? chain.rest[j] - chain.rest[j - 1] : Vec3(0),
                          j < chain.limits.size() ? joint_type(chain.limits[j]) : Fixed{}});
  return arm;
}

/// A small five-axis arm, and then those of `robot_arms`.
inline std::vector<Arm> arms() {
  const auto hinge = [](const Vec3& axis, double most) { return Hinge{axis, -radians(most), radians(most)}; };
  const Vec3 x(1, 0, 0), y(0, 1, 0), z(0, 0, 1);
  std::vector<Arm> all{arm_of(
      "5 hinges", {.rest = {{0, 0, 0},
                            {0.03, 0.12, 0},
                            {0.06, 0.23, 0},
                            {0.195, 0.235, 0},
                            {0.256, 0.235, 0},
                            {0.354, 0.235, 0.008}},
                   .limits = {hinge(y, 110), hinge(z, 100), hinge(z, 97), hinge(z, 95), hinge(x, 160)}})};
  for (const auto& [name, chain] : robot_arms()) all.push_back(arm_of(name, chain));
  return all;
}

struct Following {
  double paths_met = 0;  ///< Wholly, with no joint over 360 degrees a second.
  double frames_met = 0;
};

/// Follows the tip's path for 8 s, while each joint swings over 90% of its range with a period of 5 to 12 s.
inline Following follow_paths(const Arm& arm, int paths, std::optional<double> max_speed = std::nullopt) {
  constexpr int frames = 480;
  const Settings settings{.solver = Solver::robust, .iterations = 100, .max_speed = max_speed};
  Random random(7);
  Workspace workspace;
  Following result;
  for (int path = 0; path < paths; ++path) {
    std::vector<double> periods, phases;
    for (int j = 0; j < arm.axes(); ++j) {
      periods.push_back(random.between(5, 12));
      phases.push_back(random.between(-pi, pi));
    }
    const auto at = [&](int frame) {
      return arm.pose(
          [&](int j) { return 0.5 + 0.45 * std::sin(2 * pi * frame / 60 / periods[j] + phases[j]); });
    };
    const std::vector<JointPose> input = at(0);
    std::vector<JointPose> pose = input;
    History history(pose.size(), 2);
    bool whole = true;
    for (int frame = 0; frame < frames; ++frame) {
      const std::vector<JointPose> last = pose;
      const std::vector<Task> goals = arm.goals_of(at(frame));
      const bool met =
          solve({{arm.joints}, goals, input, settings}, pose, workspace, {.history = &history}).reached;
      result.frames_met += met ? 1.0 / frames / paths : 0;
      for (int j = 0; j < arm.axes(); ++j)
        whole = whole && met && rotation_between(last[j], pose[j]) <= radians(6);
    }
    result.paths_met += whole ? 1.0 / paths : 0;
  }
  return result;
}

/// The share of reachable positions that a cold start meets, when each comes with a random orientation.
inline double positions_met(const Arm& arm, int count, bool position_first) {
  const Settings settings{.solver = Solver::robust, .iterations = 300, .position_first = position_first};
  const std::vector<JointPose> input = arm.pose([](int) { return 0.5; });
  Random random(8);
  Workspace workspace;
  int met = 0;
  for (int i = 0; i < count; ++i) {
    std::vector<Task> goals = arm.goals_of(arm.random_pose(random));
    std::get<Orientation>(goals[1].kind).target = random.rotation();
    std::vector<JointPose> pose = input;
    solve({{arm.joints}, goals, input, settings}, pose, workspace);
    met += glm::distance(std::get<Position>(arm.goals_of(pose)[0].kind).target,
                         std::get<Position>(goals[0].kind).target) <= 1e-3;
  }
  return static_cast<double>(met) / count;
}

}  // namespace ik::test
