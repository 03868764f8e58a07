#include "bake/bake.hpp"

#include "character/support.hpp"
#include "play/lap.hpp"
#include "support/failure.hpp"
#include "support/scratch.hpp"

namespace support {
namespace {

scene::RigUse baked(const World& world, const std::string& name = "") {
  const Scratch scratch;
  os::write_file(scratch / "baked.glb", base::finish(bake::bake(world, name)));
  const auto rig = store::load_rig(os::to_text(scratch / "baked.glb"));
  return {.clip = rig->clips.back().name, .data = rig};
}

TEST(Bake, ARigPlaysAsItWasSolvedAndKeepsItsOwnClips) {
  World creature = built_in(IKLAB_SOURCE_DIR "/tests/engines/rig.json", {"rig.scale=1.1"}).world;
  for (const World& world : {creature, built_in("character").world}) {
    const scene::RigUse again = baked(world);
    EXPECT_EQ(again.clip, "walk-ik");
    EXPECT_EQ(again.data->meshes.size(), world.rig->data->meshes.size());
    play::Lap lap(world);
    for (int k = 0; k < play::frame_count(world); ++k) {
      const play::Frame& frame = lap.at(k);
      const auto played = ik::world_matrices(scaled_skeleton(again), clip_locals(again, frame.time));
      for (const int joint : world.rig->data->joints)
        ASSERT_LT(
            glm::distance(played[find_joint(*again.data, world.rig->data->skeleton.nodes[joint].name)][3],
                          frame.matrices[joint][3]),
            1e-5);
    }
  }
  EXPECT_EQ(baked(creature, "mine").data->clips[0].name, "walk");
  EXPECT_THAT(error_of([&] { baked(creature, "walk"); }), testing::HasSubstr("already has a clip"));
}

TEST(Bake, PlainChainsTreesAndLegsGetASkeleton) {
  for (const char* name : {"demo", "double", "feet"}) {
    const World world = built_in(name, {"duration=1"}).world;
    const scene::RigUse again = baked(world);
    for_each_frame(world, [&](const play::Frame& frame) {
      const auto played = ik::world_matrices(again.data->skeleton, clip_locals(again, frame.time));
      for (std::size_t i = 0; i < world.chains.size(); ++i) {
        const std::vector<Vec3>& joints = frame.chains[i].shown.joints;
        for (std::size_t j = 1; j < joints.size(); ++j)
          ASSERT_LT(
              glm::distance(
                  Vec3(played[find_joint(*again.data, world.chains[i].name + '_' + std::to_string(j))][3]),
                  joints[j]),
              1e-5)
              << name;
      }
    });
  }
}

}  // namespace
}  // namespace support
