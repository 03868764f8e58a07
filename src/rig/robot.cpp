#include "rig/robot.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace rig {
namespace {

/// With the node as its own leader, if it has no other.
ik::Mimic leader_of(const Rig& rig, int node) {
  return rig.robot[node].mimic.joint >= 0 ? rig.robot[node].mimic : ik::Mimic{node};
}

}  // namespace

std::pair<double, double> range_of(const ik::JointType& type) {
  if (const auto* hinge = std::get_if<ik::Hinge>(&type)) return {hinge->min, hinge->max};
  const auto* slide = std::get_if<ik::Slide>(&type);
  return slide ? std::pair(slide->min, slide->max) : std::pair(0.0, 0.0);
}

double home_value(const Rig& rig, int node) {
  const auto [leader, multiplier, offset] = leader_of(rig, node);
  const auto [min, max] = range_of(rig.robot[leader].type);
  return std::clamp(0.0, min, max) * multiplier + offset;
}

ik::Transform local_at(const Rig& rig, int node, double value) {
  const ik::Transform& rest = rig.skeleton.nodes[node].rest;
  const ik::JointPose pose = ik::pose_at(rig.robot[node].type, value);
  return {rest.translation + rest.rotation * pose.shift, rest.rotation * pose.rotation};
}

double value_in(const Rig& rig, int node, const ik::Transform& local) {
  const ik::Transform& rest = rig.skeleton.nodes[node].rest;
  const ik::Quat back = glm::conjugate(rest.rotation);
  return ik::value_of(rig.robot[node].type,
                      {back * local.rotation, back * (local.translation - rest.translation)});
}

std::vector<ik::Transform> home_locals(const Rig& rig) {
  std::vector<ik::Transform> locals;
  locals.reserve(rig.robot.size());
  for (int node = 0; node < std::ssize(rig.robot); ++node)
    locals.push_back(local_at(rig, node, home_value(rig, node)));
  return locals;
}

std::optional<ik::Mimic> gearing(const Rig& rig, int node, int other) {
  const ik::Mimic own = leader_of(rig, node);
  const ik::Mimic theirs = leader_of(rig, other);
  if (node == other || own.joint != theirs.joint || theirs.multiplier == 0) return std::nullopt;
  const double multiplier = own.multiplier / theirs.multiplier;
  return ik::Mimic{-1, multiplier, own.offset - multiplier * theirs.offset};
}

void move_geared(const Rig& rig, int node, std::span<ik::Transform> locals) {
  for (int other = 0; other < std::ssize(rig.robot); ++other) {
    if (const auto gear = gearing(rig, other, node))
      locals[other] =
          local_at(rig, other, value_in(rig, node, locals[node]) * gear->multiplier + gear->offset);
  }
}

int likely_tip(const Rig& rig) {
  static constexpr std::string_view ends[]{"tcp",      "tool",          "_ee",    "ee_",
                                           "effector", "gripper_frame", "flange", "foot"};
  static constexpr std::string_view others[]{"finger", "jaw",    "knuckle", "wheel",
                                             "caster", "camera", "optical", "rotor"};
  std::vector<int> moving;  // Joints from the root down to each link, until a finger or the like.
  std::vector<bool> is_other;
  const auto rank_in = [&](std::span<const std::string_view> words, int node) {
    const std::string name = base::lower(rig.skeleton.nodes[node].name);
    return words.end() - std::ranges::find_if(words, [&](std::string_view word) {
             return name.find(word) != std::string::npos;
           });
  };
  for (int node = 0; node < std::ssize(rig.robot); ++node) {
    const int parent = rig.skeleton.nodes[node].parent;
    is_other.push_back(parent >= 0 && (is_other[parent] || rank_in(others, node) > 0));
    moving.push_back(parent < 0 ? 0 : moving[parent] + ik::has_value(rig.robot[node].type));
  }
  const auto score = [&](int node) {
    const auto rank = rank_in(ends, node);
    // A named tool wins over a jaw that has one joint more. Otherwise the last link on a branch does.
    const bool is_leaf = node + 1 == std::ssize(rig.robot) || rig.skeleton.nodes[node + 1].parent != node;
    return std::tuple(moving[node] > 0, !is_other[node], moving[node] + (rank > 0), rank, is_leaf);
  };
  return std::ranges::max(rig.joints, {}, score);
}

}  // namespace rig
