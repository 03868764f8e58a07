#pragma once

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <vector>

#include "ik/math.hpp"

// The algorithms as they are usually printed, with no guards: the tests' oracle and the benchmark's baseline.
// `moved(joint)` is called after each move.

namespace ik::textbook {

template <class Moved>
void fabrik_iteration(std::vector<Vec3>& joints, const std::vector<double>& lengths, const Vec3& target,
                      Moved moved) {
  const int tip = static_cast<int>(lengths.size());
  const Vec3 root = joints[0];
  joints[tip] = target;
  moved(tip);
  for (int i = tip - 1; i >= 0; --i) {
    const double share = lengths[i] / glm::distance(joints[i + 1], joints[i]);
    joints[i] = (1 - share) * joints[i + 1] + share * joints[i];
    moved(i);
  }
  joints[0] = root;
  moved(0);
  for (int i = 0; i < tip; ++i) {
    const double share = lengths[i] / glm::distance(joints[i + 1], joints[i]);
    joints[i + 1] = (1 - share) * joints[i] + share * joints[i + 1];
    moved(i + 1);
  }
}

template <class Moved>
void ccd_iteration(std::vector<Vec3>& joints, const Vec3& target, Moved moved) {
  for (int i = static_cast<int>(joints.size()) - 2; i >= 0; --i) {
    const Vec3 to_tip = glm::normalize(joints.back() - joints[i]);
    const Vec3 to_target = glm::normalize(target - joints[i]);
    const Vec3 axis = glm::cross(to_tip, to_target);
    const Quat turn =
        glm::angleAxis(std::atan2(glm::length(axis), glm::dot(to_tip, to_target)), glm::normalize(axis));
    for (std::size_t k = i + 1; k < joints.size(); ++k)
      joints[k] = joints[i] + turn * (joints[k] - joints[i]);
    moved(i);
  }
}

struct Limb {
  Vec3 elbow;
  Vec3 tip;
};

/// The planar acos and atan2 formula, from angles to positions.
inline Limb two_bone(double upper, double lower, double x, double y) {
  const auto angle = [](double cosine) { return std::acos(std::clamp(cosine, -1.0, 1.0)); };
  const double distance2 = x * x + y * y;
  const double elbow = angle((distance2 - upper * upper - lower * lower) / (2 * upper * lower));
  const double inner =
      angle((distance2 + upper * upper - lower * lower) / (2 * upper * std::sqrt(distance2)));
  const double shoulder = std::atan2(y, x) - inner;
  const Vec3 middle(upper * std::cos(shoulder), upper * std::sin(shoulder), 0);
  return {middle, middle + Vec3(lower * std::cos(shoulder + elbow), lower * std::sin(shoulder + elbow), 0)};
}

}  // namespace ik::textbook
