#include "scene/clip_fit.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <tuple>

#include "ik/cut.hpp"
#include "scene/limb_shape.hpp"
#include "scene/rigging.hpp"

namespace scene {
namespace {

constexpr double margin = 2;  // Degrees. A turn between two keys can pass both.

Vec3 rounded(const Vec3& direction) { return glm::round(direction * 1e4) / 1e4 + 0.0; }

/// The line that the vectors keep nearest to, pointing as most of them do; zero if they are all short.
Vec3 main_direction(const std::vector<Vec3>& vectors, double least) {
  Vec3 direction = std::ranges::max(vectors, {}, ik::squared);
  if (glm::length(direction) < least) return Vec3(0);
  for (int round = 0; round < 20; ++round) {
    Vec3 sum(0);
    for (const Vec3& v : vectors) sum += v * glm::dot(v, direction);
    direction = glm::normalize(sum);
  }
  double lean = 0;
  for (const Vec3& v : vectors) lean += glm::dot(v, direction) * glm::length(v);
  return lean < 0 ? -direction : direction;
}

/// One joint of a chain, with the directions of the bones on both sides of it at rest.
struct Observed {
  std::vector<Quat> turns;
  Vec3 before;
  Vec3 bone;

  Observed(const RigUse& use, const Chain& chain, std::size_t joint)
      : turns(turns_in_clips(use, limb_nodes(*use.data, chain)[joint])) {
    const std::vector<Vec3> points = rest_points(use, chain);
    bone = ik::direction_or(points[joint + 1] - points[joint], {0, 1, 0});
    before = joint == 0 ? bone : ik::direction_or(points[joint] - points[joint - 1], bone);
  }

  /// What the bone leans about from a direction, if it ever leans clearly.
  Vec3 axis_from(const Vec3& straight, double clear_sine = 0.14) const {
    std::vector<Vec3> normals;
    normals.reserve(turns.size());
    for (const Quat& turn : turns) normals.push_back(glm::cross(straight, turn * bone));
    return main_direction(normals, clear_sine);
  }

  template <class Angle>
  void set_range(Limit& limit, const Angle& angle) const {
    std::vector<double> angles;
    angles.reserve(turns.size());
    for (const Quat& turn : turns) angles.push_back(ik::degrees(angle(turn)));
    limit.min = std::floor(std::ranges::min(angles) - margin);
    limit.max = std::ceil(std::ranges::max(angles) + margin);
  }
};

Limit fit_hinge(const Observed& joint, const Vec3& side, double clear_sine = 0.14) {
  const Vec3 guess = ik::direction_or(glm::cross(side, joint.before), ik::perpendicular(joint.before));
  Limit limit{.axis = rounded(ik::direction_or(joint.axis_from(joint.before, clear_sine), guess)),
              .over_clip = true};
  // Angles are taken on the lap of a joint that is half folded.
  const ik::Hinge lap{limit.axis, -ik::pi / 2, ik::pi};
  joint.set_range(limit, [&](const Quat& turn) { return ik::hinge_angle(lap, turn); });
  return limit;
}

Limit fit_swing_twist(const Observed& joint) {
  Vec3 sum(0);
  for (const Quat& turn : joint.turns) sum += turn * joint.bone;
  const Vec3 center = rounded(ik::direction_or(sum, joint.bone));
  const Vec3 axis = ik::direction_or(joint.axis_from(glm::normalize(center)), ik::perpendicular(center));
  Limit limit{.type = LimitType::swing_twist,
              .axis = rounded(axis),
              .center = center,
              .swing = margin,
              .side_swing = margin};
  joint.set_range(limit, [&](const Quat& turn) { return ik::twist_angle({center, axis}, joint.bone, turn); });
  // A box round the leans, then the ellipse of that shape which holds them all.
  std::vector<Pair> leans;
  for (const Quat& turn : joint.turns) {
    const Vec3 lean = ik::turn_vector(ik::turn_between(center, turn * joint.bone)) * ik::degrees(1);
    const Pair& parts =
        leans.emplace_back(Pair{std::abs(glm::dot(lean, axis)), glm::length(ik::across(lean, axis))});
    limit.swing = std::max(limit.swing, parts[0]);
    limit.side_swing = std::max(limit.side_swing, parts[1]);
  }
  double growth = 1;
  for (const auto& [about, aside] : leans)
    growth = std::max(growth, std::hypot(about / limit.swing, aside / limit.side_swing));
  for (double* half : {&limit.swing, &limit.side_swing})
    *half = std::min(180.0, std::ceil(*half * growth + margin));
  return limit;
}

Vec3 reflected(const Vec3& v, const Vec3& normal) { return v - 2 * glm::dot(v, normal) * normal; }

/// The plane between two limbs has this normal.
Vec3 mirror_normal(const std::vector<Vec3>& own, const std::vector<Vec3>& other) {
  return ik::direction_or(other.front() + other.back() - own.front() - own.back(), {1, 0, 0});
}

}  // namespace

std::vector<Quat> turns_in_clips(const RigUse& use, int node) {
  const ik::Skeleton& skeleton = use.data->skeleton;
  const ik::Mat3 axes(ik::carrier_of(skeleton, ik::rest_locals(skeleton), node).at_rest);
  const Quat basis = glm::quat_cast(axes / std::cbrt(glm::determinant(axes)));
  const Quat from_rest = glm::conjugate(basis * skeleton.nodes[node].rest.rotation);
  std::vector<Quat> turns;
  for (const rig::Clip& clip : use.data->clips) {
    for (const rig::Track& track : clip.tracks) {
      if (track.node != node) continue;
      for (const base::Keyframe<Quat>& key : track.rotations) turns.push_back(basis * key.value * from_rest);
    }
  }
  if (turns.empty()) turns.push_back(ik::no_turn);
  return turns;
}

Limit fit_limit(const RigUse& use, const Chain& chain, std::size_t joint, LimitType type, const Vec3& side) {
  const Observed observed(use, chain, joint);
  if (type == LimitType::hinge) return fit_hinge(observed, side);
  if (type != LimitType::cone) return fit_swing_twist(observed);
  Limit leans;
  observed.set_range(
      leans, [&](const Quat& turn) { return ik::angle_between(observed.bone, turn * observed.bone); });
  return {.type = type, .angle = std::min(180.0, leans.max)};
}

Limit fit_elbow(const RigUse& use, const Chain& chain, std::size_t joint, const Vec3& side, bool is_knee) {
  constexpr double tightest_fold = 155;
  const Observed observed(use, chain, joint);
  Limit limit = is_knee ? fit_hinge(observed, side, std::sin(ik::radians(25))) : fit_hinge(observed, side);
  const double straight =
      ik::degrees(ik::angle_around(glm::normalize(limit.axis), observed.bone, observed.before));
  limit.min = std::min(limit.min, std::floor(straight));
  limit.max = std::max(limit.max, std::round(straight + tightest_fold));
  return limit;
}

std::optional<std::size_t> mirror_chain(const World& world, std::size_t chain) {
  if (!on_rig(world.chains[chain])) return std::nullopt;
  const std::vector<Vec3> own = rest_points(*world.rig, world.chains[chain]);
  std::optional<std::size_t> best;
  double least = 0.05 * glm::distance(own.front(), own.back());
  for (std::size_t i = 0; i < world.chains.size(); ++i) {
    if (!on_rig(world.chains[i]) || world.chains[i].root == world.chains[chain].root) continue;
    const std::vector<Vec3> other = rest_points(*world.rig, world.chains[i]);
    if (other.size() != own.size()) continue;
    const Vec3 normal = mirror_normal(own, other);
    double gap = glm::length(ik::across(other[0] - own[0], normal));
    for (std::size_t j = 1; j < own.size(); ++j)
      gap = std::max(gap, glm::distance(reflected(own[j] - own[0], normal), other[j] - other[0]));
    if (gap < least) std::tie(least, best) = std::pair(gap, i);
  }
  return best;
}

void mirror_limits(World& world, std::size_t chain) {
  const Chain& own = world.chains[chain];
  Chain& other = world.chains[mirror_chain(world, chain).value()];
  const Vec3 normal = mirror_normal(rest_points(*world.rig, own), rest_points(*world.rig, other));
  other.tuning.limits = own.tuning.limits;
  for (std::optional<Limit>& limit : other.tuning.limits) {
    if (!limit || limit->type == LimitType::cone || limit->type == LimitType::fixed) continue;
    // A mirror reverses the sense of a turn.
    limit->axis = rounded(reflected(glm::normalize(limit->axis), normal) *
                          (limit->type == LimitType::slide ? 1.0 : -1.0));
    if (limit->center) limit->center = rounded(reflected(glm::normalize(*limit->center), normal));
    if (limit->type == LimitType::swing_twist)
      std::tie(limit->min, limit->max) = std::pair(-limit->max, -limit->min);
  }
}

}  // namespace scene
