#pragma once

// What the tests of every rig format measure.

#include <gmock/gmock.h>

#include <random>

#include "ik/cut.hpp"
#include "ik/problem.hpp"
#include "rig/import/import.hpp"
#include "rig/skin.hpp"
#include "support/failure.hpp"

namespace rig {

using support::error_of;
using testing::AllOf, testing::ElementsAre, testing::HasSubstr, testing::IsEmpty;

inline std::vector<ik::Mat4> rest_world(const Rig& rig) {
  return ik::world_matrices(rig.skeleton, ik::rest_locals(rig.skeleton));
}

inline std::vector<ik::Mat4> world_at(const Rig& rig, std::string_view clip, double time) {
  return ik::world_matrices(rig.skeleton, sample(rig, find_clip(rig, clip), time));
}

inline double miss(const ik::Mat4& world, const ik::Vec3& point) {
  return glm::distance(ik::Vec3(world[3]), point);
}

inline std::vector<std::string> joint_names(const Rig& rig) {
  std::vector<std::string> names;
  names.reserve(rig.joints.size());
  for (const int joint : rig.joints) names.push_back(rig.skeleton.nodes[joint].name);
  return names;
}

inline std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  return std::string(text).replace(text.find(from), from.size(), to);
}

/// At rest, or in the first clip.
inline double joint_miss(const Rig& rig, std::string_view joint, const ik::Vec3& point,
                         std::optional<double> time = {}) {
  return miss((time ? world_at(rig, rig.clips.at(0).name, *time) : rest_world(rig))[find_joint(rig, joint)],
              point);
}

/// Every limb of two real bones is solved, written back, and judged by the rig's own hierarchy.
inline void expect_limbs_reach(const Rig& rig) {
  int tried = 0;
  for (const auto& locals : {ik::rest_locals(rig.skeleton), sample(rig, rig.clips.at(0), 0.4)}) {
    const std::vector<ik::Mat4> world = ik::world_matrices(rig.skeleton, locals);
    for (const int tip : rig.joints) {
      const int middle = parent_joint(rig, tip), root = middle < 0 ? -1 : parent_joint(rig, middle);
      if (root < 0) continue;
      const double upper = miss(world[root], world[middle][3]), lower = miss(world[middle], world[tip][3]);
      if (std::min(upper, lower) <= 0.05 * std::max(upper, lower)) continue;
      const ik::Vec3 target = ik::Vec3(world[root][3]) + std::max(upper, lower) * ik::Vec3(0.36, 0.48, 0.8);
      ik::Cut cut = ik::cut_body(rig.skeleton, root, {&tip, 1});
      ik::read_pose(rig.skeleton, locals, cut);
      std::vector<ik::JointPose> pose = cut.input;
      const ik::Task task{ik::Position{cut.joint_of(tip), target}};
      ik::Workspace workspace;
      ik::solve({cut.body(), {&task, 1}, cut.input, {ik::Solver::robust, 1e-6 * upper, 200}}, pose,
                workspace);
      std::vector<ik::Transform> solved = locals;
      ik::write_pose(cut, pose, solved);
      EXPECT_LT(miss(ik::world_matrices(rig.skeleton, solved)[tip], target), 1e-4 * (upper + lower))
          << rig.skeleton.nodes[tip].name;
      ++tried;
    }
  }
  EXPECT_GT(tried, 0);
}

/// With one byte changed, or cut short, the file is refused or gives a rig that can be posed.
inline void expect_damage_is_survived(const os::Path& path, std::string_view whole) {
  std::mt19937 random(1);
  for (int round = 0; round < 1000; ++round) {
    std::string bytes(whole);
    bytes[random() % bytes.size()] = "0123456789-x\xff"[random() % 14];
    if (round % 10 == 0) bytes.resize(random() % bytes.size());
    error_of([&] {
      const Rig rig = parse_rig(path, bytes);
      for (const Clip& clip : rig.clips)
        EXPECT_TRUE(std::isfinite(world_at(rig, clip.name, 0.3).back()[3].x));
      for (const Mesh& mesh : rig.meshes) EXPECT_FALSE(pose_mesh(mesh, rest_world(rig)).empty());
    });
  }
}

}  // namespace rig
