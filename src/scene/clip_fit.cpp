#include "scene/clip_fit.hpp"

#include <glm/gtc/quaternion.hpp>

#include "ik/cut.hpp"
#include "rig/rig.hpp"

namespace scene {

std::vector<Quat> turns_in_clips(const RigUse& use, int node) {
  const ik::Skeleton& skeleton = use.data->skeleton;
  const ik::Mat3 axes(ik::carrier_of(skeleton, ik::rest_locals(skeleton), node).at_rest);
  const Quat basis = glm::quat_cast(axes / std::cbrt(glm::determinant(axes)));
  const Quat from_rest = glm::conjugate(basis * skeleton.nodes[node].rest.rotation);
  std::vector<Quat> turns;
  for (const rig::Clip& clip : use.data->clips) {
    if (!use.clip.empty() && clip.name != use.clip) continue;
    for (const rig::Track& track : clip.tracks) {
      if (track.node != node) continue;
      for (const rig::Key<Quat>& key : track.rotations) turns.push_back(basis * key.value * from_rest);
    }
  }
  if (turns.empty()) turns.push_back(ik::no_turn);
  return turns;
}

}  // namespace scene
