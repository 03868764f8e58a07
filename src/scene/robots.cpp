#include "scene/robots.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

#include "base/error.hpp"
#include "rig/robot.hpp"
#include "scene/rigging.hpp"

namespace scene {
namespace {

/// Exact at right angles, so that a planar table gives a flat chain.
Pair cosine_and_sine(double degrees) {
  const double radians = ik::radians(degrees);
  return std::fmod(degrees, 90) == 0 ? Pair{std::round(std::cos(radians)), std::round(std::sin(radians))}
                                     : Pair{std::cos(radians), std::sin(radians)};
}

/// Moves a frame along one of its own axes, and turns it about that.
void screw(Vec3& origin, ik::Mat3& axes, int axis, double length, double degrees) {
  const auto [cosine, sine] = cosine_and_sine(degrees);
  Vec3& u = axes[(axis + 1) % 3];
  Vec3& v = axes[(axis + 2) % 3];
  origin += axes[axis] * length;
  std::tie(u, v) = std::pair(u * cosine + v * sine, v * cosine - u * sine);
}

/// Each joint stands where the link before it meets its axis.
Robot robot_of(const DhTable& table, std::vector<Vec3>& joints) {
  if (table.rows.empty()) base::fail("dh.rows: needs at least one row");
  const bool modified = table.convention == DhConvention::modified;
  Robot robot;
  Vec3 origin = table.base;
  ik::Mat3 axes(1);
  joints.clear();
  for (const DhRow& row : table.rows) {
    const auto [min, max] = range_of(row);
    if (min > max) base::fail("dh.rows.{}.min: {} is above max, {}", joints.size(), min, max);
    if (modified) screw(origin, axes, 0, row.a, row.alpha);
    joints.push_back(origin);
    robot.limits.emplace_back(
        Limit{row.type == DhType::slide ? LimitType::slide : LimitType::hinge, axes[2], min, max});
    screw(origin, axes, 2, row.d, row.theta);
    if (!modified) screw(origin, axes, 0, row.a, row.alpha);
    robot.frames.push_back({origin, glm::quat_cast(axes)});
  }
  joints.push_back(origin);
  return robot;
}

/// A link's joint is the one above it, so the root link's is no part of the chain.
Robot robot_of(const RigUse& use, const Chain& chain) {
  const rig::Rig& rig = *use.data;
  const std::vector<ik::Mat4> at_rest = ik::world_matrices(rig.skeleton, ik::rest_locals(rig.skeleton));
  Robot robot;
  for (const int node : limb_nodes(rig, chain)) {
    const ik::Mat3 axes(at_rest[node]);
    Limit limit{.type = LimitType::fixed};
    const ik::JointType type = robot.frames.empty() ? ik::Fixed{} : rig.robot[node].type;
    if (const auto* hinge = std::get_if<ik::Hinge>(&type))
      limit = {LimitType::hinge, axes * hinge->axis, ik::degrees(hinge->min), ik::degrees(hinge->max)};
    if (const auto* slide = std::get_if<ik::Slide>(&type))
      limit = {LimitType::slide, axes * slide->axis, slide->min * use.scale, slide->max * use.scale};
    robot.limits.emplace_back(limit);
    robot.frames.push_back({Vec3(at_rest[node][3]) * use.scale, glm::quat_cast(axes)});
  }
  return robot;
}

void derive(const World& world, Chain& chain) {
  const bool in_file = on_rig(chain) && world.rig && rig::is_robot(*world.rig->data);
  if (chain.dh && (on_rig(chain) || (!chain.robot && !chain.joints.empty())))
    base::fail("dh: a chain has either a table, or joints, or a root and a tip");
  if (chain.dh || in_file) {
    const auto& limits = chain.tuning.limits;
    if (!limits.empty() && (!chain.robot || limits != chain.robot->limits))
      base::fail("limits: a robot's come from its {}",
                 chain.dh ? "table: give a row its min and max" : "file");
    try {
      chain.robot = chain.dh ? robot_of(*chain.dh, chain.joints) : robot_of(*world.rig, chain);
    } catch (const base::Error& error) {
      base::fail("{}{}", chain.dh ? "" : "tip: ", error.what());
    }
  } else {
    chain.robot.reset();
  }
  for (Tuning* tuning : {&chain.tuning, chain.pinned ? &*chain.pinned : &chain.tuning}) {
    tuning->limits_are_derived = is_robot(chain);
    if (chain.robot) tuning->limits = chain.robot->limits;
  }
}

}  // namespace

Quat from_rpy(const RollPitchYaw& rpy) { return {rpy.degrees * ik::radians(1)}; }

RollPitchYaw to_rpy(const Quat& rotation) {
  const ik::Mat3 m = glm::mat3_cast(rotation);
  const double level = std::hypot(m[0].x, m[0].y);
  // Pitched straight up or down, roll and yaw are about one axis.
  const double yaw = level > 1e-9 ? std::atan2(m[0].y, m[0].x) : 0;
  const double roll = level > 1e-9 ? std::atan2(m[1].z, m[2].z) : std::atan2(-m[2].y, m[1].y);
  return {Vec3(roll, std::atan2(-m[0].z, level), yaw) * ik::degrees(1) + 0.0};
}

void derive_robots(World& world) {
  for (std::size_t i = 0; i < world.chains.size(); ++i) {
    try {
      derive(world, world.chains[i]);
    } catch (const base::Error& error) {
      base::fail("chains.{}.{}", i, error.what());
    }
  }
}

void forget_robots(World& world) {
  for (Chain& chain : world.chains) {
    if (!std::exchange(chain.robot, std::nullopt)) continue;
    chain.joints.clear();
    chain.tuning.limits.clear();
  }
}

Pair range_of(const DhRow& row) {
  const double most = row.type == DhType::slide ? 1 : 180;
  return {row.min.value_or(-most), row.max.value_or(most)};
}

std::vector<std::size_t> valued_joints(const Chain& chain) {
  std::vector<std::size_t> joints;
  for (std::size_t j = chain.attach ? 1 : 0; j < chain.tuning.limits.size(); ++j) {
    const Limit* limit = limit_of(chain.tuning, j);
    if (limit && (limit->type == LimitType::hinge || limit->type == LimitType::slide)) joints.push_back(j);
  }
  return joints;
}

Chain arm_of(const RigUse& use, int root, int tip) {
  const rig::Rig& rig = *use.data;
  return {.name = "arm",
          .kind = ChainKind::on_rig,
          .root = rig.skeleton.nodes[root].name,
          .tip = rig.skeleton.nodes[tip].name,
          .target = {.held = Vec3(ik::world_matrices(scaled_skeleton(use), rig::home_locals(rig))[tip][3])},
          .tuning = {.solver = ik::Solver::robust, .iterations = 100}};
}

}  // namespace scene
