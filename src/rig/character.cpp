#include "rig/character.hpp"

#include "rig/figure.hpp"

namespace rig {
namespace figure {
namespace {

struct Place {
  const char* name;
  int parent;
  ik::Vec3 position;
};

// Elbows and knees are slightly bent, so that a solver knows which way they fold.
const std::array<Place, toe + 1> places{{
    {"hips", -1, {0, 0.93, 0}},
    {"spine", hips, {0, 1.05, 0}},
    {"chest", spine, {0, 1.21, 0}},
    {"neck", chest, {0, 1.40, 0}},
    {"head", neck, {0, 1.48, 0}},
    {"upperarm", chest, {0.19, 1.35, 0}},
    {"forearm", upperarm, {0.245, 1.09, -0.025}},
    {"hand", forearm, {0.295, 0.85, 0.015}},
    {"thigh", hips, {0.09, 0.89, 0}},
    {"shin", thigh, {0.09, 0.49, 0.025}},
    {"foot", shin, {0.09, 0.08, 0}},
    {"toe", foot, {0.09, 0.025, 0.11}},
}};

}  // namespace

ik::Vec3 rest_position(int joint, int side) { return places.at(joint).position * ik::Vec3(side, 1, 1); }

}  // namespace figure

Rig make_character() {
  using namespace figure;
  Rig rig{.clips = make_clips(), .meshes = make_body()};
  for (int node = 0; node < joint_count; ++node) {
    const int side = node > toe ? -1 : 1, joint = node > toe ? node - side_joints : node;
    const Place& place = places.at(joint);
    const std::string suffix = joint <= head ? "" : side > 0 ? ".l" : ".r";
    const ik::Vec3 origin = place.parent < 0 ? ik::Vec3(0) : rest_position(place.parent, side);
    rig.skeleton.nodes.push_back(
        {place.name + suffix, on_side(place.parent, side), {rest_position(joint, side) - origin}});
    rig.joints.push_back(node);
    Bone bone{node};
    bone.inverse_bind[3] = {-rest_position(joint, side), 1};
    for (Mesh& mesh : rig.meshes) mesh.bones.push_back(bone);
  }
  return rig;
}

}  // namespace rig
