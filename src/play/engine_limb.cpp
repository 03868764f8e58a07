#include "play/engine_limb.hpp"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

#include "play/compile.hpp"
#include "rig/rig.hpp"
#include "scene/clip_fit.hpp"
#include "scene/rigging.hpp"

namespace play {
namespace {

/// An engine's skeleton stands in the place of the nodes above the topmost joint.
void hang_from(const rig::Rig& rig, const ik::Skeleton& skeleton, const Frame& frame, int root,
               ik::Armature& armature) {
  const int top = scene::top_joint(rig, root);
  armature.to_world = ik::carrier_of(skeleton, frame.locals, top).posed;
  for (int node = root; node != top;)
    armature.above.push_back(frame.locals[node = skeleton.nodes[node].parent]);
  std::ranges::reverse(armature.above);
}

/// What the elbow bends about. An engine is given one axis for good, so this is chosen on the first frame:
/// the hinge's, or what the clips show, or the input pose's, or else as iklab would bend the limb.
Vec3 choose_bend_axis(const World& world, const Chain& chain, const ChainFrame& state) {
  constexpr double clear_sine = 0.05;
  const Limb& limb = state.limb;
  const auto normal = [&](const Quat& elbow) {
    return glm::cross(glm::conjugate(elbow) * ik::direction_or(rest_bone(limb, 0), Vec3(0)),
                      ik::direction_or(rest_bone(limb, 1), Vec3(0)));
  };
  if (const Limit* limit = limit_of(chain.tuning, 1); limit && limit->type == LimitType::hinge) {
    const Vec3 axis = glm::normalize(limit->axis);
    const Vec3 bent = normal(ik::turn_about(axis, ik::radians(limit->min + limit->max) / 2));
    return glm::dot(bent, axis) < 0 ? -axis : axis;
  }
  const std::vector<Quat> turns =
      on_rig(chain) ? scene::turns_in_clips(*world.rig, limb.nodes[1]) : std::vector{limb.input.rotations[1]};
  Vec3 sum(0);
  for (const Quat& turn : turns) sum += normal(turn);
  if (glm::length(sum) > clear_sine * static_cast<double>(turns.size())) return glm::normalize(sum);

  const ik::Reach reach = reach_of(state);
  const Vec3 way = ik::direction_or(state.goal.target - limb.origin, {1, 0, 0});
  const Goal within_reach{.target = limb.origin + way * ((reach.inner + reach.outer) / 2),
                          .pole = state.goal.pole,
                          .bend = state.goal.pole ? state.goal.bend : 1};
  const Pose bent = solve_alone(limb, within_reach, {.solver = ik::Solver::two_bone});
  return ik::direction_or(normal(bent.rotations[1]), {0, 0, 1});
}

}  // namespace

void set_armature(const Chain& chain, const ik::Cut* cut, const Frame& frame, ChainFrame& state) {
  Limb& limb = state.limb;
  ik::Armature armature{.to_world = limb.to_world};
  if (cut) {
    hang_from(*frame.world->rig->data, frame.compiled->skeleton, frame, limb.nodes[0], armature);
    armature.binds = cut->binds;
    armature.bases = cut->bases;
  } else {
    for (std::size_t j = 0; j < limb.rest.size(); ++j)
      armature.binds.push_back({j == 0 ? limb.rest[0] : rest_bone(limb, j - 1)});
    armature.bases.assign(limb.rest.size(), ik::no_turn);
  }
  if (chain.tuning.solver == ik::Solver::two_bone && !state.bend_axis)
    state.bend_axis = choose_bend_axis(*frame.world, chain, state);
  armature.bend_axis = state.bend_axis.value_or(armature.bend_axis);
  limb.armature = std::make_shared<ik::Armature>(std::move(armature));
  limb.cones_on_input = takes(chain.tuning, ik::Feature::cone_on_input);
}

}  // namespace play
