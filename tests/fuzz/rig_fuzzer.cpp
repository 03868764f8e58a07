// Feeds any bytes to the reader of each rig format. docs/architecture.md says how to run it.

#include "base/error.hpp"
#include "rig/import/import.hpp"
#include "rig/robot.hpp"
#include "rig/skin.hpp"

namespace {

/// A rig that is accepted must be posed and skinned.
void exercise(const rig::Rig& rig) {
  std::vector<ik::Transform> locals = ik::rest_locals(rig.skeleton);
  if (rig::is_robot(rig)) locals = rig::home_locals(rig);
  for (const rig::Clip& clip : rig.clips) locals = rig::sample(rig, clip, clip.duration / 3);
  const std::vector<ik::Mat4> world = ik::world_matrices(rig.skeleton, locals);
  for (const rig::Mesh& mesh : rig.meshes) rig::pose_mesh(mesh, world);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  for (const char* path : {"absent/rig.glb", "absent/rig.fbx", "absent/rig.bvh", "absent/rig.urdf"}) {
    try {
      exercise(rig::parse_rig(path, {reinterpret_cast<const char*>(data), size}));
    } catch (const base::Error&) {
      // A refusal is the right answer to most inputs.
    }
  }
  return 0;
}
