#include "play/planting.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>

#include "play/compile.hpp"
#include "play/footwork.hpp"
#include "play/planter.hpp"
#include "play/posing.hpp"
#include "play/strides.hpp"
#include "scene/ground.hpp"
#include "scene/rigging.hpp"
#include "scene/tracks.hpp"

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

/// What the ground does to each foot. With the easing off, that is only what lies under it now.
std::vector<Placing> place_feet(Frame& frame) {
  const World& world = *frame.world;
  const Strides& strides = *frame.strides;
  std::vector<Placing> placings(strides.feet.size());
  if (world.ground.empty()) return placings;
  std::vector<Vec3> asides;
  for (const FootTrack& foot : strides.feet) {
    const Chain& chain = world.chains[foot.chain];
    const auto* follow = chain.target.as<scene::Follow>();
    asides.push_back(follow ? (follow->offset - chain.end.value_or(Vec3(0))) * Vec3(1, 0, 1) : Vec3(0));
  }
  const double lap = strides.lap > 0 ? std::floor(frame.motion_time / strides.lap) : 0;
  if (world.rig->stages.ease && (!frame.footwork || frame.footwork->lap != lap ||
                                 frame.footwork->asides != asides || is_keyed(world, "ground")))
    frame.footwork = std::make_shared<Footwork>(plan_footwork(world.ground, strides, lap, asides));
  for (std::size_t f = 0; f < placings.size(); ++f) {
    if (world.rig->stages.ease) {
      placings[f] = placing_at(*frame.footwork, f, frame.motion_time);
      continue;
    }
    const Sole clip = sole_at(strides, strides.feet[f], frame.motion_time);
    const Sole sole{clip.at + asides[f], clip.heel + asides[f], clip.toe + asides[f]};
    const Vec3 gradient = gradient_under(world.ground, sole, strides.feet[f].leg);
    const double height = clear_height(world.ground, sole, gradient);
    placings[f] = {{0, height, 0}, gradient, height};
  }
  for (Placing& placing : placings) {
    placing.offset.y -= strides.floor;
    placing.support -= strides.floor;
  }
  return placings;
}

/// Moves the rig to the mean height of its feet's supports, and returns that. On more than two legs it also
/// leans as they do.
double stand_over_ground(int pelvis, std::span<const Placing> placings, Frame& frame) {
  const scene::RigUse& use = *frame.world->rig;
  const Strides& strides = *frame.strides;
  const Vec3 travel = travel_at(strides, frame.motion_time);
  std::vector<Vec3> under_hips;
  Vec3 middle(0);
  for (std::size_t f = 0; f < placings.size(); ++f) {
    Vec3& point =
        under_hips.emplace_back(node_position(frame, frame.chains[strides.feet[f].chain].limb.nodes[0]));
    point.y = placings[f].support;
    middle += point / static_cast<double>(placings.size());
  }
  frame.travel = travel + Vec3(0, middle.y, 0);
  move_node(frame, scene::top_joint(*use.data, pelvis), frame.travel);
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
  const std::vector<Placing> placings = place_feet(frame);
  const double floor = pelvis < 0 ? 0 : stand_over_ground(pelvis, placings, frame);
  double drop = 0;
  for (std::size_t f = 0; f < placings.size(); ++f) {
    const FootTrack& foot = strides.feet[f];
    const Chain& chain = world.chains[foot.chain];
    ChainFrame& leg = frame.chains[foot.chain];
    const double length = limb_length(frame, leg.limb);
    if (!use.stages.solve) leg.weight = 0;
    if (chain.target.held || !chain.target.as<scene::Follow>()) continue;

    leg.goal.target += travel_at(strides, frame.motion_time) + hold_at(strides, foot, frame.motion_time);
    // The leg may straighten part of the way, and the pelvis does the rest.
    const Vec3 hip = node_position(frame, leg.limb.nodes[0]);
    const double in_clip = glm::distance(hip, node_position(frame, leg.limb.nodes.back()));
    const double longest = std::max(in_clip, glm::mix(in_clip, most_extension * length, 0.6));
    const Footing footing{placings[f].offset, tilt_of(placings[f].gradient, ik::radians(use.max_tilt))};
    drop = std::max(drop, plant_foot(use.stages, floor, {leg, footing, length, hip, longest}) * leg.weight);
    if (use.stages.probe) leg.goal.target.y += placings[f].lift;
  }
  if (pelvis >= 0) move_node(frame, pelvis, {0, -drop, 0});
}

}  // namespace play
