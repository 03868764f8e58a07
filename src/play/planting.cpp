#include "play/planting.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>

#include "play/compile.hpp"
#include "play/planter.hpp"
#include "play/posing.hpp"
#include "play/strides.hpp"
#include "scene/ground.hpp"
#include "scene/rigging.hpp"

namespace play {
namespace {

/// The rise for each metre along X and Z of the plane that fits the points best.
Vec3 fitted_gradient(const std::vector<Vec3>& points, const Vec3& middle) {
  glm::dmat2 spread(0);
  glm::dvec2 rise(0);
  for (const Vec3& point : points) {
    const glm::dvec2 offset(point.x - middle.x, point.z - middle.z);
    spread += glm::outerProduct(offset, offset);
    rise += offset * (point.y - middle.y);
  }
  // So that feet in a narrow line do not roll the body.
  const double doubt = 0.1 * (spread[0][0] + spread[1][1]) + 1e-12;
  const glm::dvec2 gradient = glm::inverse(spread + glm::dmat2(doubt)) * rise;
  return {gradient.x, 0, gradient.y};
}

/// Moves the rig to the mean height of the ground under its feet, and returns that. On more than two legs it
/// also leans as that ground does.
double stand_over_ground(int pelvis, Frame& frame) {
  const scene::RigUse& use = *frame.world->rig;
  const Strides& strides = *frame.strides;
  const Vec3 travel = travel_at(strides, frame.motion_time);
  std::vector<Vec3> under_hips;
  Vec3 middle(0);
  for (const FootTrack& foot : strides.feet) {
    const auto path = [&](double later) {
      return sole_at(strides, foot, frame.motion_time + (use.stages.ease ? later : 0)).at;
    };
    Vec3& point = under_hips.emplace_back(node_position(frame, frame.chains[foot.chain].limb.nodes[0]));
    point.y = mean_height(frame.world->ground, path);
    middle += point / static_cast<double>(strides.feet.size());
  }
  move_node(frame, scene::top_joint(*use.data, pelvis), travel + Vec3(0, middle.y, 0));
  if (under_hips.size() > 2 && use.stages.pelvis && use.stages.probe) {
    const Quat lean = tilt_of(fitted_gradient(under_hips, middle), ik::radians(use.max_tilt));
    const Vec3 arm = (node_position(frame, pelvis) - travel - middle) * Vec3(1, 0, 1);
    turn_node(frame, pelvis, lean);
    move_node(frame, pelvis, lean * arm - arm);
  }
  return middle.y;
}

}  // namespace

void stand_rig(Frame& frame) {
  const World& world = *frame.world;
  const scene::RigUse& use = *world.rig;
  if ((world.ground.empty() && !use.travel) || std::ranges::none_of(world.chains, &Chain::plant)) return;
  if (!frame.strides) frame.strides = std::make_shared<Strides>(find_strides(frame));
  const Strides& strides = *frame.strides;
  const int pelvis = frame.compiled->pelvis;
  const double floor = pelvis < 0 ? 0 : stand_over_ground(pelvis, frame);

  double drop = 0;
  for (const FootTrack& foot : strides.feet) {
    const Chain& chain = world.chains[foot.chain];
    ChainFrame& leg = frame.chains[foot.chain];
    const double length = limb_length(frame, leg.limb);
    if (!use.stages.solve) leg.weight = 0;
    if (chain.target.held || !chain.target.as<scene::Follow>()) continue;

    leg.goal.target += travel_at(strides, frame.motion_time) + hold_at(strides, foot, frame.motion_time);
    const Vec3 aside = leg.goal.target - sole_at(strides, foot, frame.motion_time).at;
    const SolePath path = [&](double later) {
      const Sole sole = sole_at(strides, foot, frame.motion_time + later);
      return Sole{sole.at + aside, sole.heel + aside, sole.toe + aside};
    };
    // The leg may straighten part of the way, and the pelvis does the rest.
    const Vec3 hip = node_position(frame, leg.limb.nodes[0]);
    const double in_clip = glm::distance(hip, node_position(frame, leg.limb.nodes.back()));
    const double longest = std::max(in_clip, glm::mix(in_clip, most_extension * length, 0.6));
    const FootingRules rules{length, ik::radians(use.max_tilt), use.stages.ease ? 1.0 : 0.0};
    drop = std::max(
        drop, plant_foot(world.ground, use.stages, floor, {leg, path, rules, hip, longest}) * leg.weight);
  }
  if (pelvis >= 0) move_node(frame, pelvis, {0, -drop, 0});
}

}  // namespace play
