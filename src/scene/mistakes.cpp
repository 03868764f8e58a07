#include "scene/mistakes.hpp"

#include <cmath>
#include <glm/matrix.hpp>

#include "scene/solving.hpp"

namespace scene {
namespace {

Vec3 local_target(const ChainFrame& frame) {
  return ik::transform_point(glm::inverse(frame.limb.to_world), frame.goal.target);
}

/// Gives the pose the rotations that put its joints at `points`.
void point_bones(const ik::Chain& chain, const std::vector<Vec3>& points, ik::Pose& pose) {
  Quat above = ik::no_turn;
  for (std::size_t i = 0; i + 1 < points.size(); ++i) {
    pose.rotations[i] = ik::turn_between(chain.rest[i + 1] - chain.rest[i],
                                         glm::conjugate(above) * (points[i + 1] - points[i]));
    above *= pose.rotations[i];
  }
  ik::forward_kinematics(chain, pose);
}

/// The law of cosines with no clamp: past full reach the cosine exceeds 1, and NaN spreads to every joint.
void solve_unclamped(const Chain& chain, ChainFrame& frame, ik::Trace* trace) {
  frame.result = solve_carried(frame.limb, frame.goal, settings_of(chain.tuning), frame.solved, trace);
  const auto& rest = frame.limb.chain.rest;
  auto& joints = frame.solved.joints;
  const Vec3 target = local_target(frame);
  const double a = glm::distance(rest[0], rest[1]);
  const double b = glm::distance(rest[1], rest[2]);
  const double d = glm::distance(joints[0], target);
  const double shoulder = std::acos((a * a + d * d - b * b) / (2 * a * d));
  const Vec3 along = (target - joints[0]) / d;
  const Vec3 upper = joints[1] - joints[0];
  const Vec3 side = ik::direction_or(ik::across(upper, along), ik::perpendicular(along));
  joints[1] = joints[0] + a * (std::cos(shoulder) * along + std::sin(shoulder) * side);
  joints[2] = joints[1] + b * glm::normalize(target - joints[1]);
}

/// With no pole, the bend comes from the world's up, and changes side as the target passes the vertical.
void solve_without_pole(const Chain& chain, ChainFrame& frame, ik::Trace* trace) {
  ik::Goal goal = frame.goal;
  goal.pole = ik::transform_point(frame.limb.to_world, frame.solved.joints[0]) + Vec3{0, 1, 0};
  frame.goal.pole.reset();
  frame.result = solve_carried(frame.limb, goal, settings_of(chain.tuning), frame.solved, trace);
}

/// FABRIK with nothing to get it off a straight line.
void solve_deadlocked(const Chain& chain, ChainFrame& frame, ik::Trace* trace) {
  const auto& rest = frame.limb.chain.rest;
  const Vec3 target = local_target(frame);
  std::vector<Vec3> points = frame.solved.joints;
  const std::size_t tip = points.size() - 1;
  ik::Result& result = frame.result = {};
  const auto put = [&](std::size_t joint, const Vec3& at, ik::Pass pass) {
    points[joint] = at;
    if (trace && trace->steps.size() < trace->max_steps) {
      trace->steps.push_back({result.iterations, pass, static_cast<int>(joint), points});
    }
  };
  const auto pull = [&](std::size_t joint, std::size_t anchor, ik::Pass pass) {
    const Vec3 bone = rest[joint] - rest[anchor];
    const Vec3 toward = ik::direction_or(points[joint] - points[anchor], ik::direction_or(bone, Vec3{0}));
    put(joint, points[anchor] + toward * glm::length(bone), pass);
  };
  while (true) {
    result.error = glm::distance(points[tip], target);
    if (trace) trace->errors.push_back(result.error);
    if (result.error <= chain.tuning.tolerance || result.iterations == chain.tuning.iterations) break;
    ++result.iterations;
    put(tip, target, ik::Pass::tip_to_root);
    for (std::size_t i = tip; i > 0; --i) pull(i - 1, i, ik::Pass::tip_to_root);
    put(0, frame.solved.joints[0], ik::Pass::root_to_tip);
    for (std::size_t i = 0; i < tip; ++i) pull(i + 1, i, ik::Pass::root_to_tip);
  }
  const bool too_far = glm::distance(points[0], target) > ik::reach(frame.limb.chain).outer;
  if (result.error > chain.tuning.tolerance)
    result.status = too_far ? ik::Status::too_far : ik::Status::out_of_iterations;
  point_bones(frame.limb.chain, points, frame.solved);
}

}  // namespace

bool solve_wrongly(const Chain& chain, ChainFrame& frame, ik::Trace* trace) {
  switch (chain.broken ? chain.mistake : Mistake::none) {
    case Mistake::unclamped_acos: solve_unclamped(chain, frame, trace); return true;
    case Mistake::no_pole: solve_without_pole(chain, frame, trace); return true;
    case Mistake::deadlock: solve_deadlocked(chain, frame, trace); return true;
    default: return false;
  }
}

void write_world_as_local(const ik::Chain& chain, ik::Pose& pose) {
  for (std::size_t i = 1; i < pose.rotations.size(); ++i)
    pose.rotations[i] = pose.rotations[i - 1] * pose.rotations[i];
  ik::forward_kinematics(chain, pose);
}

}  // namespace scene
