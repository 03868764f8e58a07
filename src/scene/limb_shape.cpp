#include "scene/limb_shape.hpp"

#include <algorithm>

#include "rig/joint_names.hpp"
#include "rig/skin.hpp"
#include "scene/rigging.hpp"

namespace scene {
namespace {

bool is_in_line(const std::vector<Vec3>& points, std::size_t joint) {
  constexpr double slight = ik::radians(3);
  return ik::angle_between(points[joint] - points[joint - 1], points[joint + 1] - points[joint]) < slight;
}

/// The inner joints whose names say so, and that lie in line.
std::vector<std::size_t> named_twists(const RigUse& use, const Chain& chain, const std::vector<int>& nodes) {
  std::vector<std::size_t> found;
  for (std::size_t j = 1; j + 1 < nodes.size() + chain.end.has_value(); ++j) {
    if (rig::hint_of(use.data->skeleton.nodes[nodes[j]].name).part == rig::BodyPart::twist &&
        is_in_line(rest_points(use, chain), j))
      found.push_back(j);
  }
  return found;
}

}  // namespace

std::vector<Vec3> rest_points(const RigUse& use, const Chain& chain) {
  const std::vector<Vec3> places = rest_places(use);
  std::vector<Vec3> points;
  for (const int node : limb_nodes(*use.data, chain)) points.push_back(places[node]);
  if (chain.end) points.push_back(points.back() + *chain.end);
  return points;
}

std::optional<std::size_t> elbow_of(const RigUse& use, const Chain& chain, const Tuning& tuning) {
  const std::vector<Vec3> points = rest_points(use, chain);
  if (points.size() == 3) return 1;
  const std::vector<std::size_t> twists = named_twists(use, chain, limb_nodes(*use.data, chain));
  std::vector<std::size_t> bent;
  std::vector<std::size_t> straight;
  for (std::size_t j = 1; j + 1 < points.size(); ++j) {
    const Limit* limit = limit_of(tuning, j);
    if (limit ? limit->type == LimitType::fixed : std::ranges::count(twists, j) > 0) continue;
    (limit || !is_in_line(points, j) ? bent : straight).push_back(j);
  }
  if (!bent.empty()) return bent.size() == 1 ? std::optional(bent[0]) : std::nullopt;
  if (straight.empty()) return std::nullopt;
  const Vec3 middle = (points.front() + points.back()) / 2.0;
  return std::ranges::min(straight, {}, [&](std::size_t j) { return glm::distance(points[j], middle); });
}

std::vector<std::size_t> twist_joints(const RigUse& use, const Chain& chain) {
  const std::vector<int> nodes = limb_nodes(*use.data, chain);
  const std::size_t bones = nodes.size() - (chain.end ? 0 : 1);
  if (bones <= 2 || is_robot(chain)) return {};
  std::vector<std::size_t> joints = named_twists(use, chain, nodes);
  if (chain.tuning.solver == ik::Solver::two_bone && !(bones == 3 && chain.orientation)) {
    const std::optional<std::size_t> elbow = elbow_of(use, chain, chain.tuning);
    joints.clear();
    for (std::size_t j = 1; j < bones; ++j) {
      if (j != elbow) joints.push_back(j);
    }
  }
  std::erase_if(joints, [&](std::size_t j) { return limit_of(chain.tuning, j) != nullptr; });
  return joints;
}

Vec3 visible_end(const RigUse& use, int joint) {
  const rig::Rig& rig = *use.data;
  const std::vector<Vec3> places = rest_places(use);
  Vec3 end(0);
  for (int node = joint + 1; node < std::ssize(places); ++node) {
    const Vec3 offset = places[node] - places[joint];
    if (rig.skeleton.nodes[node].parent == joint && ik::squared(offset) > ik::squared(end)) end = offset;
  }
  const int parent = rig.skeleton.nodes[joint].parent;
  const Vec3 bone =
      parent < 0 || places[parent] == places[joint] ? Vec3(0, 0.1, 0) : places[joint] - places[parent];
  if (glm::length(end) > 0.05 * glm::length(bone)) return end;

  // The skin that it holds runs toward its own middle, as far as its furthest vertex.
  std::vector<Vec3> skin;
  Vec3 sum(0);
  const auto matrices = ik::world_matrices(scaled_skeleton(use), ik::rest_locals(rig.skeleton));
  for (const rig::Mesh& mesh : rig.meshes) {
    if (std::ranges::count(mesh.bones, joint, &rig::Bone::node) == 0) continue;
    const std::vector<rig::PosedVertex> posed = rig::pose_mesh(mesh, matrices);
    for (std::size_t i = 0; i < posed.size(); ++i) {
      for (int k = 0; k < 4; ++k) {
        if (mesh.vertices[i].weights[k] > 0.5F && mesh.bones[mesh.vertices[i].bones[k]].node == joint)
          sum += skin.emplace_back(Vec3(posed[i].position) - places[joint]);
      }
    }
  }
  const Vec3 way = ik::direction_or(sum, Vec3(0));
  double far = 0;
  for (const Vec3& vertex : skin) far = std::max(far, glm::dot(vertex, way));
  return far > 0 ? way * far : bone;
}

}  // namespace scene
