#pragma once

#include <cmath>
#include <cstdint>
#include <glm/gtc/quaternion.hpp>
#include <random>
#include <string>
#include <vector>

#include "ik/problem.hpp"
#include "ik/solve.hpp"

// Seeded chains and targets, shared by the tests and the benchmark.

namespace ik::test {

/// Draws the same numbers with every standard library.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(engine_() >> 11U) * 0x1p-53;
  }
  int below(int count) { return static_cast<int>(between(0, count)); }
  bool one_in(int count) { return below(count) == 0; }

  Vec3 direction(bool flat = false) {
    const double z = flat ? 0 : between(-1, 1);
    const double angle = between(-pi, pi);
    const double radius = std::sqrt(1 - z * z);
    return {radius * std::cos(angle), radius * std::sin(angle), z};
  }
  Quat rotation() {
    const Vec3 axis = direction();
    return turn_about(axis, between(-pi, pi));
  }

 private:
  std::mt19937_64 engine_;
};

/// Equal bones along +X, of length 1 in all.
inline Chain straight_chain(int bones) {
  Chain chain;
  for (int i = 0; i <= bones; ++i) chain.rest.emplace_back(static_cast<double>(i) / bones, 0, 0);
  return chain;
}

/// Unequal bones that wander, of length about 1 in all.
inline Chain crooked_chain(Random& random, int bones, bool flat = false) {
  Chain chain{.rest = {Vec3(0)}};
  for (int i = 0; i < bones; ++i) {
    const Vec3 way = glm::normalize(Vec3(1, 0, 0) + 0.8 * random.direction(flat));
    chain.rest.push_back(chain.rest.back() + way * random.between(0.7, 1.3) / static_cast<double>(bones));
  }
  return chain;
}

inline Pose random_legal_pose(Random& random, const Chain& chain) {
  Pose pose = rest_pose(chain);
  for (std::size_t i = 0; i < pose.rotations.size(); ++i) {
    const Limit limit = chain.limits.empty() ? Free{} : chain.limits[i];
    if (const auto* hinge = std::get_if<Hinge>(&limit)) {
      pose.rotations[i] = turn_about(glm::normalize(hinge->axis), random.between(hinge->min, hinge->max));
    } else if (const auto* cone = std::get_if<Cone>(&limit)) {
      const Vec3 axis = turn_axis(chain.rest[i + 1] - chain.rest[i], random.direction());
      pose.rotations[i] = turn_about(axis, std::acos(random.between(std::cos(cone->angle), 1)));
    } else {
      pose.rotations[i] = random.rotation();
    }
  }
  forward_kinematics(chain, pose);
  return pose;
}

/// Targets for cold solves of one chain.
struct Workload {
  std::string name;
  Chain chain;
  int iterations = 0;
  std::vector<Vec3> targets;
};

/// Cones and hinges, with targets that some legal pose reaches.
inline std::vector<Workload> limited_workloads(int targets) {
  struct Kind {
    const char* name;
    Limit even, odd;
  };
  const Vec3 y(0, 1, 0);
  const Vec3 z(0, 0, 1);
  const std::vector<Kind> kinds{
      {"cones 45", Cone{pi / 4}, Cone{pi / 4}},
      {"hinges -90..90, planar", Hinge{z, -pi / 2, pi / 2}, Hinge{z, -pi / 2, pi / 2}},
      {"hinges 0..150, planar", Hinge{z, 0, radians(150)}, Hinge{z, 0, radians(150)}},
      {"hinges -90..90, alternating", Hinge{z, -pi / 2, pi / 2}, Hinge{y, -pi / 2, pi / 2}},
      {"hinges 0..150, alternating", Hinge{z, 0, radians(150)}, Hinge{y, 0, radians(150)}}};
  Random random(3);
  std::vector<Workload> workloads;
  for (const int bones : {4, 7}) {
    for (const Kind& kind : kinds) {
      Workload work{std::to_string(bones) + " bones, " + kind.name, straight_chain(bones), 100};
      for (int i = 0; i < bones; ++i) work.chain.limits.push_back(i % 2 == 0 ? kind.even : kind.odd);
      for (int i = 0; i < targets; ++i)
        work.targets.push_back(random_legal_pose(random, work.chain).joints.back());
      workloads.push_back(work);
    }
  }
  return workloads;
}

/// No limits, with targets from `near` to `far` of the reach.
inline Workload shell_workload(int bones, double near, double far, int targets) {
  Random random(4);
  Workload work{std::to_string(bones) + " bones, no limits", straight_chain(bones), 10};
  for (int i = 0; i < targets; ++i) {
    const Vec3 way = random.direction();
    work.targets.push_back(way * random.between(near, far));
  }
  return work;
}

/// Serial arms with the proportions and ranges of well-known industrial robots. Each row is a hinge: its
/// axis, its range in degrees, and the bone that it turns.
inline std::vector<std::pair<std::string, Chain>> robot_arms() {
  struct Link {
    Vec3 axis;
    double min, max;
    Vec3 bone;
  };
  const auto arm = [](std::initializer_list<Link> links) {
    Chain chain{.rest = {Vec3(0)}};
    for (const Link& link : links) {
      chain.rest.push_back(chain.rest.back() + link.bone);
      chain.limits.emplace_back(Hinge{link.axis, radians(link.min), radians(link.max)});
    }
    return chain;
  };
  const Vec3 x(1, 0, 0), y(0, 1, 0), z(0, 0, 1);
  // clang-format off
  return {
      {"6 hinges, spherical wrist", arm({{y, -165, 165, 0.29 * y}, {z, -110, 110, 0.27 * y}, {z, -110, 70, {0.13, 0.07, 0}},
                                         {x, -160, 160, 0.17 * x}, {z, -120, 120, 0.04 * x}, {x, -180, 180, 0.04 * x}})},
      {"6 hinges, offset shoulder", arm({{y, -160, 160, {0, 0.67, 0.15}}, {z, -45, 225, 0.43 * x}, {z, -225, 45, {0.02, 0.2, 0}},
                                         {y, -110, 170, 0.23 * y}, {z, -100, 100, 0.03 * y}, {y, -266, 266, 0.03 * y}})},
      {"6 hinges, offset wrist", arm({{y, -180, 180, {0, 0.09, 0.14}}, {z, -180, 180, {0.425, 0, -0.12}}, {z, -160, 160, 0.39 * x},
                                      {z, -180, 180, 0.09 * z}, {y, -180, 180, -0.095 * y}, {z, -180, 180, 0.08 * z}})},
      {"7 hinges, in line", arm({{y, -170, 170, 0.34 * y}, {z, -120, 120, 0.2 * y}, {y, -170, 170, 0.2 * y}, {z, -120, 120, 0.2 * y},
                                 {y, -170, 170, 0.2 * y}, {z, -120, 120, 0.08 * y}, {y, -175, 175, 0.05 * y}})},
      {"7 hinges, offset elbow", arm({{y, -166, 166, 0.333 * y}, {-z, -101, 101, 0.316 * y}, {y, -166, 166, 0.0825 * x},
                                      {z, -176, -4, {-0.0825, 0.384, 0}}, {y, -166, 166, Vec3(0)}, {z, -1, 215, 0.088 * x},
                                      {-y, -166, 166, -0.107 * y}})}};
  // clang-format on
}

/// The last bone's whole turn from rest.
inline Quat last_frame(const Pose& pose) {
  Quat frame = no_turn;
  for (const Quat& rotation : pose.rotations) frame *= rotation;
  return frame;
}

/// Positions and orientations that some legal pose has.
inline std::vector<Goal> pose_goals(const Chain& chain, int count) {
  Random random(5);
  std::vector<Goal> goals;
  for (int i = 0; i < count; ++i) {
    const Pose pose = random_legal_pose(random, chain);
    goals.push_back({.target = pose.joints.back(), .orientation = last_frame(pose)});
  }
  return goals;
}

/// Whether a pose is legal and, by its own forward kinematics, within 1 mm and 0.1 degrees of a goal.
inline bool meets(const Chain& chain, Pose pose, const Goal& goal) {
  forward_kinematics(chain, pose);
  for (std::size_t i = 0; i < chain.limits.size(); ++i) {
    if (!is_legal(joint_type(chain.limits[i]), {chain.rest[i + 1] - chain.rest[i]}, {pose.rotations[i]}))
      return false;
  }
  const Quat turn = goal.orientation.value_or(last_frame(pose)) * glm::conjugate(last_frame(pose));
  return glm::distance(pose.joints.back(), goal.target) <= 1e-3 &&
         glm::length(turn_vector(turn)) <= radians(0.1);
}

/// The share of the targets that a solver reaches, by forward kinematics and with no limit broken.
inline double share_reached(const Workload& work, Solver solver) {
  const Pose input = rest_pose(work.chain);
  const Settings settings{.solver = solver, .iterations = work.iterations};
  double reached = 0;
  for (const Vec3& target : work.targets) {
    Pose pose = input;
    solve(work.chain, {.target = target}, settings, input, pose);
    reached += meets(work.chain, pose, {.target = target}) ? 1 : 0;
  }
  return reached / static_cast<double>(work.targets.size());
}

/// A spine of three bones with branches of three bones each round its top, and a target near each tip.
inline std::pair<std::vector<Joint>, std::vector<Task>> bush(int branches) {
  Random random(6);
  std::vector<Joint> joints{{-1, {0, 0, 0}}, {0, {0, 0.3, 0}}, {1, {0, 0.3, 0}}};
  std::vector<Task> tasks;
  for (int branch = 0; branch < branches; ++branch) {
    const Vec3 way = random.direction();
    Vec3 tip(0, 0.6, 0);
    for (int bone = 0; bone < 3; ++bone) {
      const int parent = bone == 0 ? 2 : static_cast<int>(joints.size()) - 1;
      joints.push_back({parent, 0.2 * glm::normalize(way + 0.8 * random.direction())});
      tip += joints.back().offset;
    }
    tasks.push_back({Position{static_cast<int>(joints.size()) - 1, tip + 0.05 * random.direction()}});
  }
  return {joints, tasks};
}

}  // namespace ik::test
