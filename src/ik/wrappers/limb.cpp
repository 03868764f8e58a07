#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>
#include <stdexcept>

#include "ik/core/per_thread.hpp"
#include "ik/core/stretch.hpp"
#include "ik/trace.hpp"
#include "ik/wrappers/scratch.hpp"

namespace ik {
namespace {

bool is_uneven(const Vec3& scale) {
  constexpr double noticeable = 1.0001;
  const Vec3 size = glm::abs(scale);
  return std::max({size.x, size.y, size.z}) > noticeable * std::min({size.x, size.y, size.z});
}

/// The local rotation of a bone's node that gives the bone this rotation in the chain.
Quat local_rotation(const Limb& limb, std::size_t bone, const Quat& rotation) {
  return glm::normalize(detail::node_rotation(limb.bases[bone], limb.bind[bone].rotation, rotation));
}

/// This thread's cut, shaped as the limb is. A limb with no nodes is given some that do nothing but hold its
/// bones.
const Cut& cut_of(const Limb& limb, const std::vector<Joint>& joints) {
  auto& cut = detail::per_thread<Cut>();
  const std::size_t count = joints.size();
  cut.joints = joints;
  cut.stretches.resize(count);
  cut.scales.resize(count);
  cut.shift_axes.resize(count);
  cut.binds.resize(count);
  cut.bases.assign(count, no_turn);
  for (std::size_t j = 0; j < count; ++j) {
    cut.binds[j] =
        !limb.nodes.empty() ? limb.bind[j] : Transform{j == 0 ? limb.input.joints[0] : joints[j].offset};
    if (!limb.nodes.empty())
      cut.bases[j] = j + 1 < count ? limb.bases[j] : limb.bases[j - 1] * limb.bind[j - 1].rotation;
  }
  detail::shape_cut(cut, limb.nodes.empty() ? limb.to_world : limb.to_world * limb.from_parent);
  return cut;
}

void take_to_limb(const Mat4& to_limb, std::span<Step> steps) {
  for (Step& step : steps) {
    for (Vec3& joint : step.joints) joint = transform_point(to_limb, joint);
    for (Vec3& column : step.columns) column = Mat3(to_limb) * column;
  }
}

}  // namespace

Limb cut_limb(const Skeleton& skeleton, std::span<const Transform> locals, int root, int tip) {
  if (locals.size() != skeleton.nodes.size())
    throw std::invalid_argument("a skeleton needs one transform a node");
  Cut cut = cut_body(skeleton, root, {&tip, 1});
  read_pose(skeleton, locals, cut);
  const Carrier carrier = carrier_of(skeleton, locals, root);
  Limb limb{.nodes = cut.nodes,
            .to_world = carrier.posed * glm::inverse(carrier.at_rest),
            .from_parent = carrier.at_rest,
            .bind = cut.binds,
            .bases = cut.bases};
  limb.bases.pop_back();
  Vec3 position(carrier.at_rest[3]);
  for (std::size_t j = 0; j < cut.nodes.size(); ++j) {
    limb.chain.rest.push_back(position += cut.rest_axes[j] * cut.binds[j].translation);
    if (j + 1 < cut.nodes.size()) limb.input.rotations.push_back(cut.input[j].rotation);
    limb.stretches = limb.stretches || (j + 2 < cut.nodes.size() && is_uneven(cut.binds[j].scale));
  }
  limb.input.joints = limb.chain.rest;
  forward_kinematics(limb.chain, limb.input);
  return limb;
}

Result solve_limb(const Limb& limb, const Goal& goal, const Settings& settings, Pose& pose, Trace* trace) {
  detail::require_fit(limb.chain, limb.input, pose);
  detail::Scratch& scratch = detail::thread_scratch(limb.chain.rest.size());
  detail::load_chain(scratch, limb.chain, limb.input, pose);
  const Cut& cut = cut_of(limb, scratch.joints);
  const std::size_t first_step = trace ? trace->steps.size() : 0;
  const Result result = detail::solve_goal(scratch, cut.body(), goal, settings, pose, trace);

  const Mat4 to_limb = detail::mean_scale(Mat3(limb.to_world)) != 0 ? glm::inverse(limb.to_world) : Mat4(1);
  pose.joints.assign(1, limb.input.joints[0] + Mat3(to_limb) * (cut.rotation * scratch.pose[0].shift));
  forward_kinematics(limb.chain, pose);
  if (trace) take_to_limb(to_limb, std::span(trace->steps).subspan(first_step));
  return result;
}

void place_limb(const Limb& limb, Pose& pose) {
  Mat3 axes(limb.from_parent);
  for (std::size_t bone = 0; bone < limb.bases.size(); ++bone) {
    axes *= Mat3(detail::matrix_of(
        {.rotation = local_rotation(limb, bone, pose.rotations.at(bone)), .scale = limb.bind[bone].scale}));
    pose.joints.at(bone + 1) = pose.joints[bone] + axes * limb.bind[bone + 1].translation;
  }
}

void write_limb(const Limb& limb, const Pose& pose, std::span<Transform> locals) {
  if (limb.nodes.empty()) return;
  if (pose.joints.empty() || pose.rotations.size() != limb.bases.size() ||
      static_cast<std::size_t>(limb.nodes.back()) >= locals.size()) {
    throw std::invalid_argument("the pose or the transforms do not fit the limb");
  }
  for (std::size_t bone = 0; bone < limb.bases.size(); ++bone)
    locals[limb.nodes[bone]].rotation = local_rotation(limb, bone, pose.rotations[bone]);
  if (pose.joints[0] != limb.input.joints[0])
    locals[limb.nodes[0]].translation = transform_point(glm::inverse(limb.from_parent), pose.joints[0]);
}

}  // namespace ik
