#include <algorithm>
#include <cmath>

#include "ik/joints/types.hpp"

// One degree of freedom: the travel along the axis, counted from the joint's place at rest.

namespace ik::joints {
namespace {

Vec3 rail(const Slide& slide) { return direction_or(slide.axis, {1, 0, 0}); }

double travel(const Slide& slide, const JointPose& pose) { return glm::dot(rail(slide), pose.shift); }

}  // namespace

Mobility mobility(const Slide&) { return {Mobility::Kind::none}; }

JointPose project(const Slide& type, const JointContext& joint, const JointPose& pose) {
  return {joint.input.rotation, rail(type) * std::max(type.min, std::min(travel(type, pose), type.max))};
}

bool at_limit(const Slide& type, const JointContext&, const JointPose& pose) {
  const double slack = detail::invisible * (type.max - type.min);
  return travel(type, pose) <= type.min + slack || travel(type, pose) >= type.max - slack;
}

JointPose blend(const Slide&, const JointContext& joint, const JointPose& from, const JointPose& to,
                double weight) {
  return blend(Free{}, joint, from, to, weight);
}

LocalDofs dofs(const Slide& type, const JointContext&, const JointPose& pose) {
  return {{{{rail(type), type.min - travel(type, pose), type.max - travel(type, pose), true}}}, 1};
}

JointPose sample(const Slide& type, const JointContext& joint, const Vec3& random) {
  return {joint.input.rotation, rail(type) * std::lerp(type.min, type.max, (random.z + 1) / 2)};
}

}  // namespace ik::joints

double ik::slide_value(const Slide& slide, const JointPose& pose) noexcept {
  return joints::travel(slide, pose);
}
