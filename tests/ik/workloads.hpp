#pragma once

#include <cmath>
#include <cstdint>
#include <glm/gtc/quaternion.hpp>
#include <random>
#include <string>
#include <vector>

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

/// The share of the targets that a solver reaches, by forward kinematics and with no limit broken.
inline double share_reached(const Workload& work, Solver solver) {
  const Pose input = rest_pose(work.chain);
  const Settings settings{.solver = solver, .iterations = work.iterations};
  double reached = 0;
  for (const Vec3& target : work.targets) {
    Pose pose = input;
    solve(work.chain, {.target = target}, settings, input, pose);
    forward_kinematics(work.chain, pose);
    bool good = glm::distance(pose.joints.back(), target) <= settings.tolerance;
    for (std::size_t i = 0; i < work.chain.limits.size(); ++i) {
      good = good &&
             allows(work.chain.limits[i], work.chain.rest[i + 1] - work.chain.rest[i], pose.rotations[i]);
    }
    reached += good ? 1 : 0;
  }
  return reached / static_cast<double>(work.targets.size());
}

}  // namespace ik::test
