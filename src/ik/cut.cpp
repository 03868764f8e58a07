#include "ik/cut.hpp"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>
#include <stdexcept>
#include <string>

#include "ik/core/stretch.hpp"

namespace ik {
namespace {

/// Appends the nodes from `tip` up to `root`.
void add_path(const Skeleton& skeleton, int root, int tip, std::vector<int>& nodes) {
  const int count = static_cast<int>(skeleton.nodes.size());
  if (root < 0 || root >= count || tip < 0 || tip >= count) {
    throw std::invalid_argument("the skeleton lacks node " + std::to_string(root) + " or " +
                                std::to_string(tip));
  }
  nodes.push_back(tip);
  while (nodes.back() > root && skeleton.nodes[nodes.back()].parent < nodes.back())
    nodes.push_back(skeleton.nodes[nodes.back()].parent);
  if (tip == root || nodes.back() != root) {
    throw std::invalid_argument("the tip \"" + skeleton.nodes[tip].name + "\" is not below the root \"" +
                                skeleton.nodes[root].name + "\"");
  }
}

}  // namespace

int Cut::joint_of(int node) const noexcept {
  const auto found = std::ranges::lower_bound(nodes, node);
  return found != nodes.end() && *found == node ? static_cast<int>(found - nodes.begin()) : -1;
}

Cut cut_body(const Skeleton& skeleton, int root, std::span<const int> tips) {
  if (tips.empty()) throw std::invalid_argument("a cut needs at least one tip");
  Cut cut;
  for (const int tip : tips) add_path(skeleton, root, tip, cut.nodes);
  std::ranges::sort(cut.nodes);
  cut.nodes.erase(std::unique(cut.nodes.begin(), cut.nodes.end()), cut.nodes.end());
  for (const int node : cut.nodes) {
    const int parent = cut.joint_of(skeleton.nodes[node].parent);
    cut.joints.push_back({.parent = parent, .type = Fixed{}});
    if (parent >= 0) cut.joints[parent].type = Free{};
  }
  const auto size_all = [&](auto&... lists) { (lists.resize(cut.nodes.size()), ...); };
  size_all(cut.input, cut.stretches, cut.binds, cut.rest_axes, cut.bases, cut.scales, cut.shift_axes);
  return cut;
}

Carrier carrier_of(const Skeleton& skeleton, std::span<const Transform> locals, int node) noexcept {
  Mat4 rest(1);
  Mat4 posed(1);
  for (int above = skeleton.nodes[node].parent; above >= 0; above = skeleton.nodes[above].parent) {
    rest = detail::matrix_of(skeleton.nodes[above].rest) * rest;
    posed = detail::matrix_of(locals[above]) * posed;
  }
  return carrier_of(skeleton.placement * rest, skeleton.placement * posed);
}

Carrier carrier_of(const Mat4& at_rest, const Mat4& posed) noexcept {
  const double scale = detail::mean_scale(Mat3(at_rest));
  return {
      detail::matrix_of({Vec3(at_rest[3]), detail::rotation_of(Mat3(at_rest)), Vec3(scale == 0 ? 1 : scale)}),
      posed};
}

void read_pose(const Skeleton& skeleton, std::span<const Transform> locals, Cut& cut) noexcept {
  read_pose(skeleton, locals, carrier_of(skeleton, locals, cut.nodes[0]), cut);
}

void read_pose(const Skeleton& skeleton, std::span<const Transform> locals, const Carrier& carrier,
               Cut& cut) noexcept {
  for (std::size_t j = 0; j < cut.nodes.size(); ++j) {
    // A clip may move or scale the nodes as well as turn them, so only the rotations are taken from rest.
    const Transform& local = locals[cut.nodes[j]];
    const int parent = cut.joints[j].parent;
    cut.binds[j] = {local.translation, glm::normalize(skeleton.nodes[cut.nodes[j]].rest.rotation),
                    local.scale};
    cut.rest_axes[j] =
        j == 0 ? Mat3(carrier.at_rest) : cut.rest_axes[parent] * Mat3(detail::matrix_of(cut.binds[parent]));
    cut.bases[j] = detail::rotation_of(cut.rest_axes[j]);
    cut.input[j] = {detail::joint_rotation(cut.bases[j], cut.binds[j].rotation, local.rotation)};
  }
  detail::shape_cut(cut, carrier.posed);
}

void write_pose(const Cut& cut, std::span<const JointPose> pose, std::span<Transform> locals) noexcept {
  for (std::size_t j = 0; j < cut.nodes.size(); ++j) {
    Transform& local = locals[cut.nodes[j]];
    if (pose[j].rotation != cut.input[j].rotation)
      local.rotation =
          glm::normalize(detail::node_rotation(cut.bases[j], cut.binds[j].rotation, pose[j].rotation));
    if (pose[j].shift != Vec3(0) && detail::mean_scale(cut.shift_axes[j]) != 0)
      local.translation = cut.binds[j].translation + glm::inverse(cut.shift_axes[j]) * pose[j].shift;
  }
}

}  // namespace ik
