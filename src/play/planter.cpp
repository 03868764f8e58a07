#include "play/planter.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

namespace play {
namespace {

void align(const Quat& tilt, Goal& goal) {
  if (std::optional<Quat>& turn = goal.orientation ? goal.orientation : goal.tip_turn) turn = tilt * *turn;
}

/// How far the hip must come down for the leg to reach its goal.
double drop_to_reach(const FootToPlant& foot) {
  const Goal& goal = foot.leg.goal;
  const Vec3 way = foot.hip - (goal.target - goal.orientation.value_or(ik::no_turn) * foot.foot);
  if (glm::length(way) <= foot.longest) return 0;
  const double highest =
      std::sqrt(std::max(0.0, foot.longest * foot.longest - way.x * way.x - way.z * way.z));
  return std::clamp(way.y - highest, 0.0, foot.length);
}

}  // namespace

double plant_foot(const scene::Stages& stages, double floor, const FootToPlant& foot) {
  Goal& goal = foot.leg.goal;
  const Footing footing = stages.probe ? foot.footing : Footing{{0, floor, 0}};
  goal.target = foot.held.value_or(goal.target + footing.offset);
  if (stages.align) align(footing.tilt, goal);
  return stages.pelvis ? drop_to_reach(foot) : 0;
}

}  // namespace play
