#include "scene/rigging.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/matrix.hpp>

#include "base/error.hpp"
#include "rig/character.hpp"
#include "rig/robot.hpp"
#include "rig/skin.hpp"

namespace scene {

std::shared_ptr<const rig::Rig> load_built_in_rig(const std::string& file) {
  if (file != builtin_rig) base::fail("{}: no file can be opened here", file);
  return std::make_shared<rig::Rig>(rig::make_character());
}

std::vector<int> limb_nodes(const rig::Rig& rig, const Chain& chain) {
  const int root = rig::find_joint(rig, chain.root);
  std::vector<int> nodes{rig::find_joint(rig, chain.tip)};
  if (nodes[0] == root && !chain.end)
    base::fail("the tip \"{}\" is the root itself; choose a joint below it", chain.tip);
  while (nodes.back() != root) {
    nodes.push_back(rig.skeleton.nodes[nodes.back()].parent);
    if (nodes.back() >= 0) continue;
    const int parent = rig.skeleton.nodes[root].parent;
    const bool siblings = parent >= 0 && parent == rig.skeleton.nodes[nodes[0]].parent;
    base::fail(
        R"(the tip "{}" is not below the root "{}"{})", chain.tip, chain.root,
        siblings
            ? ": they are side by side in the skeleton, so turning one does not move the other. If they are "
              "the deform bones of a control rig, make each the child of the one before, and export it again"
            : "");
  }
  std::reverse(nodes.begin(), nodes.end());
  return nodes;
}

bool has_end(const rig::Rig& rig, const Chain& chain) { return chain.end || rig::is_robot(rig); }

int common_ancestor(const ik::Skeleton& skeleton, int a, int b) {
  while (a != b && a >= 0 && b >= 0) {
    int& later = a > b ? a : b;
    later = skeleton.nodes[later].parent;
  }
  return a == b ? a : -1;
}

bool is_at_or_below(const ik::Skeleton& skeleton, int node, int above) {
  return common_ancestor(skeleton, node, above) == above;
}

int top_joint(const rig::Rig& rig, int joint) {
  while (rig::parent_joint(rig, joint) >= 0) joint = rig::parent_joint(rig, joint);
  return joint;
}

ik::Skeleton scaled_skeleton(const RigUse& use) {
  ik::Skeleton skeleton = use.data->skeleton;
  ik::Mat4 scale(use.scale);
  scale[3][3] = 1;
  skeleton.placement = scale * skeleton.placement;
  return skeleton;
}

std::vector<Vec3> rest_places(const RigUse& use) {
  std::vector<Vec3> places;
  for (const ik::Mat4& matrix : ik::world_matrices(use.data->skeleton, ik::rest_locals(use.data->skeleton)))
    places.push_back(Vec3(matrix[3]) * use.scale);
  return places;
}

std::vector<ik::Transform> clip_locals(const RigUse& use, double time) {
  if (rig::is_robot(*use.data)) return rig::home_locals(*use.data);
  if (use.clip.empty()) return ik::rest_locals(use.data->skeleton);
  return rig::sample(*use.data, rig::find_clip(*use.data, use.clip), time);
}

Bounds rig_bounds(const RigUse& use, double time) {
  const auto matrices = ik::world_matrices(scaled_skeleton(use), clip_locals(use, time));
  Bounds bounds{Vec3{HUGE_VAL}, Vec3{-HUGE_VAL}};
  const auto add = [&](const Vec3& point) {
    bounds = {glm::min(bounds.low, point), glm::max(bounds.high, point)};
  };
  for (const int joint : use.data->joints) add(matrices[joint][3]);
  for (const rig::Mesh& mesh : use.data->meshes) {
    for (const rig::PosedVertex& vertex : rig::pose_mesh(mesh, matrices)) add(vertex.position);
  }
  return bounds;
}

std::vector<std::size_t> shown_meshes(const RigUse& use) {
  std::vector<std::size_t> shown;
  for (std::size_t i = 0; i < use.data->meshes.size(); ++i) {
    const int node = use.data->meshes[i].node;
    if (node < 0 || std::ranges::count(use.hidden, use.data->skeleton.nodes[node].name) == 0)
      shown.push_back(i);
  }
  return shown;
}

std::optional<double> suggested_scale(const RigUse& use) {
  if (rig::is_robot(*use.data)) return std::nullopt;
  const Bounds bounds = rig_bounds(use, 0);
  const Vec3 size = bounds.high - bounds.low;
  const double metres = std::max({size.x, size.y, size.z});
  const double stated = use.data->unit.value_or(0) * metres / use.scale;
  if (stated > 0.02 && stated < 50)
    return use.scale == 1 && use.data->unit != 1 ? use.data->unit : std::nullopt;
  if (metres == 0 || (metres > 0.1 && metres < 10)) return std::nullopt;
  // The unit that brings it nearest to a person's height; 0.0564 m is that of common motion capture files.
  std::vector<double> units{0.001, 0.01, 0.1, 1, 10, 100, 1000};
  if (use.data->file_nodes.empty()) units.insert(units.end(), {0.0254, 0.0564});
  return std::ranges::min(units, {},
                          [&](double unit) { return std::abs(std::log(metres / use.scale * unit / 1.7)); });
}

}  // namespace scene
