#include "play/walking.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <tuple>

#include "play/assembly.hpp"
#include "play/limbs.hpp"
#include "play/planter.hpp"
#include "play/play.hpp"
#include "scene/ground.hpp"
#include "scene/target.hpp"

namespace play {
namespace {

constexpr double response_time = 0.15;  // Seconds in which the speed follows what is wanted.

Quat facing(double heading) { return ik::turn_about({0, 1, 0}, ik::radians(heading)); }
Vec3 on_floor(const Stance& stance) { return {stance.x, 0, stance.z}; }
double shortest(double degrees) { return std::remainder(degrees, 360); }

/// Where the leg's tip would rest with the body at `stance`.
Stance home(const Body& body, const Chain& leg, const Stance& stance) {
  const Vec3 offset = facing(stance.heading) * (leg.joints.back() - body.center);
  return {stance.x + offset.x, stance.z + offset.z, stance.heading};
}

Stance ahead(const Stance& stance, double distance) {
  const Vec3 step = facing(stance.heading) * Vec3{distance, 0, 0};
  return {stance.x + step.x, stance.z + step.z, stance.heading};
}

/// Turns toward the goal and walks as far as it faces it. Returns the distance left.
double approach(const Body& body, const Vec3& goal, double dt, Gait& gait) {
  const Vec3 way = Vec3{goal.x, 0, goal.z} - on_floor(gait.at);
  const double left = std::max(0.0, glm::length(way) - 0.1 * body.speed * body.period);
  const double turn = left > 0 ? shortest(ik::degrees(std::atan2(-way.z, way.x)) - gait.at.heading) : 0;
  const double settle = 1 - std::exp(-dt / response_time);
  gait.at.heading =
      shortest(gait.at.heading + std::clamp(turn * settle, -body.turn_rate * dt, body.turn_rate * dt));
  const double wanted = std::min(body.speed, left / (3 * response_time)) *
                        std::pow(std::max(0.0, std::cos(ik::radians(turn))), 4);
  gait.speed += (wanted - gait.speed) * settle;
  gait.at = ahead(gait.at, gait.speed * dt);
  return left;
}

/// Lifts, carries and plants one foot. Returns how far through its swing it is, or 0 while it is planted.
double move_foot(const Body& body, const Chain& leg, const Gait& gait, double distance_left, double dt,
                 Foot& foot, Stance& landing) {
  const auto swing_at = [&](double time) {
    return (glm::fract(time / body.period + leg.target.as<scene::Footstep>()->phase + 1e-9) - body.duty) /
           (1 - body.duty);
  };
  const double swing = swing_at(gait.time);
  if (swing < 0) {
    foot.lifted_from.reset();
    return 0;
  }
  // It lands where its home will be in the middle of the next stance.
  const double lead = body.period * ((1 - swing) * (1 - body.duty) + body.duty / 2);
  landing = home(body, leg, ahead(gait.at, std::min(gait.speed * lead, distance_left)));
  const double stride = glm::distance(on_floor(landing), on_floor(foot.at));
  const bool needed = stride > 0.02 * glm::distance(leg.joints.front(), leg.joints.back()) ||
                      std::abs(shortest(landing.heading - foot.at.heading)) > 5;
  if (swing_at(gait.time - dt) < 0 && needed) foot.lifted_from = foot.at;
  if (!foot.lifted_from) return 0;
  const Stance& from = *foot.lifted_from;
  const double share = smooth(swing);
  // Measured by way of the foot, so that a turn that grows past half a lap keeps its direction.
  const double turn = foot.at.heading - from.heading + shortest(landing.heading - foot.at.heading);
  foot.at = {glm::mix(from.x, landing.x, share), glm::mix(from.z, landing.z, share),
             from.heading + turn * share};
  return swing;
}

bool has_foot(const Limb& leg) { return leg.rest.size() == 4; }

/// Where a foot's sole goes, when `landing` is the end of its swing. A planted one has only its place.
SolePath sole_path(const World& world, const Body& body, const Limb& leg, const Foot& foot,
                   const Stance& landing, double swing) {
  const auto path_of = [=, swing_time = (1 - body.duty) * body.period](double sole) -> SolePath {
    return [=](double later) {
      Stance toe = foot.at;
      if (foot.lifted_from) {
        const Vec3 place =
            glm::mix(on_floor(*foot.lifted_from), on_floor(landing), smooth(swing + later / swing_time));
        toe = {place.x, place.z, toe.heading};
      }
      return Sole{on_floor(toe), on_floor(ahead(toe, -sole)), on_floor(toe)};
    };
  };
  const double sole = has_foot(leg) ? leg.rest[3].x - leg.rest[2].x : 0;
  // Seen from above, a tilted sole is shorter.
  const Quat tilt =
      footing_on(world.ground, path_of(sole), {.leg = ik::reach({leg.rest}).outer, .ease = 0}).tilt;
  return path_of(sole * (tilt * Vec3{0, 1, 0}).y);
}

double swing_weight(const Body& body, const Chain& leg, double swing) {
  if (swing == 0) return 1;
  const double from_ground = std::min(swing, 1 - swing) * (1 - body.duty) * body.period;
  return glm::mix(1.0, body.swing_weight,
                  body.stages.ease && leg.ease > 0 ? smooth(from_ground / leg.ease) : 1);
}

}  // namespace

void walk(std::size_t index, std::span<const std::size_t> legs, Frame& frame) {
  const World& world = *frame.world;
  const Body& body = world.bodies[index];
  BodyFrame& state = frame.bodies[index];
  Gait& gait = state.gait;
  const double dt = frame.motion_step;

  if (body.start && starts_at(frame, body.start->time)) gait = *body.start;
  if (gait.feet.size() != legs.size()) {
    gait.feet.clear();
    for (const std::size_t leg : legs) gait.feet.push_back({home(body, world.chains[leg], gait.at)});
  }
  gait.time = frame.motion_time;
  state.before = gait;
  state.goal = point_at(body.goal, frame.motion_time);
  state.goal.y = ground_height(world.ground, state.goal);
  const double distance_left = approach(body, state.goal, dt, gait);

  const double floor = mean_height(world.ground, [&](double later) {
    return on_floor(ahead(gait.at, body.stages.ease ? gait.speed * later : 0));
  });
  const Quat turn = facing(gait.at.heading);
  state.to_world = glm::mat4_cast(turn);
  state.to_world[3] = {Vec3{gait.at.x, floor, gait.at.z} - turn * Vec3{body.center.x, 0, body.center.z}, 1};
  state.drop = 0;

  for (std::size_t i = 0; i < legs.size(); ++i) {
    const Chain& chain = world.chains[legs[i]];
    ChainFrame& leg = frame.chains[legs[i]];
    Stance landing;
    const double swing = move_foot(body, chain, gait, distance_left, dt, gait.feet[i], landing);
    const Stance& foot = gait.feet[i].at;
    const double height = chain.joints.back().y + body.lift * std::sin(ik::pi * swing);
    carry(leg.limb, state.to_world);
    leg.goal.target = {foot.x, floor + height, foot.z};
    if (chain.pole) leg.goal.pole = ik::transform_point(state.to_world, *chain.pole);
    if (has_foot(leg.limb))
      std::tie(leg.goal.orientation, leg.goal.oriented_joint) = std::pair(facing(foot.heading), 2);

    // The input pose is the walk as it would be animated on a flat floor.
    leg.limb.input = solve_alone(leg.limb, leg.goal, chain.tuning);

    leg.goal.target.y = height;
    // Easing fades out toward both ends of the swing, since a planted foot has none.
    const double ease = body.stages.ease ? smooth(4 * std::min(swing, 1 - swing)) : 0;
    const double length = ik::reach({leg.limb.rest}).outer;
    const Vec3 toe = has_foot(leg.limb) ? rest_bone(leg.limb, 2) : Vec3(0);
    state.drop = std::max(
        state.drop,
        plant_foot(
            body.stages, floor,
            {leg,
             footing_on(world.ground, sole_path(world, body, leg.limb, gait.feet[i], landing, swing),
                        {.leg = length, .ease = ease}),
             length, leg.limb.origin, most_extension * (length - glm::length(toe)), toe, chain.target.held}));
    leg.weight *= body.stages.solve ? swing_weight(body, chain, swing) : 0;
  }
  state.to_world[3].y -= state.drop;
  for (const std::size_t leg : legs) carry(frame.chains[leg].limb, state.to_world);
}

Vec3 heel_of(const Limb& leg, const Pose& pose) {
  return pose.joints[2] + whole_turn(leg, pose, 2) * Vec3{0, rest_bone(leg, 2).y, 0};
}

}  // namespace play
