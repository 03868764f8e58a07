// Clips from another file, feet on hard ground, and bakes of both.

#include <gmock/gmock.h>

#include "bake/bake.hpp"
#include "bake/glb.hpp"
#include "character/support.hpp"
#include "rig/character.hpp"
#include "rig/import/gltf_document.hpp"
#include "rig/retarget.hpp"
#include "scene/ground.hpp"
#include "support/failure.hpp"
#include "support/scratch.hpp"

namespace support {
namespace {

double lowest_ankle(const rig::Rig& rig, double time) {
  const auto matrices = ik::world_matrices(rig.skeleton, rig::sample(rig, rig::find_clip(rig, "walk"), time));
  return std::min(matrices[find_joint(rig, "foot.l")][3].y, matrices[find_joint(rig, "foot.r")][3].y);
}

TEST(Clips, FitOtherProportionsUnitsAndPrefixes) {
  const rig::Rig own = rig::make_character();
  rig::Rig source = rescaled(own, 100);
  for (ik::Node& node : source.skeleton.nodes) node.name = "mixamorig1:" + node.name;
  source.skeleton.nodes[find_joint(own, "neck")].name = "other";
  rig::Rig stocky = own;
  stocky.clips.clear();
  for (const char* name : {"shin.l", "shin.r"})
    stocky.skeleton.nodes[find_joint(own, name)].rest.translation.y += 0.15;
  stocky.skeleton.nodes[find_joint(own, "hips")].rest.translation.y -= 0.15;
  const rig::Rig played = with_clips_of(stocky, source);
  for (int k = 0; k < 20; ++k)
    EXPECT_NEAR(lowest_ankle(played, k / 20.0), lowest_ankle(own, k / 20.0), 0.015) << k;
  for (ik::Node& node : source.skeleton.nodes) node.name += "x";
  EXPECT_THAT(error_of([&] { with_clips_of(own, source); }), testing::HasSubstr("another skeleton"));
}

TEST(Clips, StandOnTheFloorThoughTheirFileRestsInMidStride) {
  const rig::Rig own = rig::make_character();
  rig::Rig source = own;
  source.skeleton.nodes[find_joint(own, "shin.l")].rest.rotation = ik::turn_about({1, 0, 0}, 0.8);
  const rig::Rig played = with_clips_of(own, source);
  for (int k = 0; k < 20; ++k)
    EXPECT_NEAR(lowest_ankle(played, k / 20.0), lowest_ankle(own, k / 20.0), 0.005) << k;
}

/// The figure's legs, with a clip that only moves the hips.
World with_hip_path(const std::vector<Vec3>& path, const scene::Ground& ground) {
  rig::Rig rig = rig::make_character();
  rig::Track track{find_joint(rig, "hips")};
  for (const Vec3& point : path)
    track.translations.push_back({0.25 * static_cast<double>(track.translations.size()),
                                  rig.skeleton.nodes[track.node].rest.translation + point});
  rig.clips = {{"move", track.translations.back().time, {track}}};
  World world{.duration = rig.clips[0].duration,
              .rig = scene::RigUse{.clip = "move", .data = std::make_shared<rig::Rig>(rig)},
              .ground = ground};
  scene::set_up(world);
  return world;
}

TEST(Feet, AJumpKeepsItsArcOverADitch) {
  const scene::Ground ditch{.origin = {0, 0.3}, .spacing = 0.3, .heights = {{0}, {-1}, {-1}, {0}}};
  expect_clip_unchanged(
      with_hip_path({{0, 0, 0}, {0, 0, 0}, {0, 0.4, 0.75}, {0, 0, 1.5}, {0, 0, 1.5}}, ditch));
}

TEST(Feet, OneHangsOverALedge) {
  expect_clip_unchanged(with_hip_path({Vec3(0), Vec3(0)}, {.points = {{0, 0}, {0.01, -3}}}));
}

TEST(Feet, TheClipsFloorIsFound) {
  const World world = with_hip_path({{0, -0.9, 0}, {0, -0.9, 0}}, {.points = {{0, 0}}});
  EXPECT_NEAR(solved(play::frame_of(world, 0), "foot.l")[3].y,
              solved(play::frame_of(figure(""), 0), "foot.l")[3].y, 0.02);
}

TEST(Feet, StayOnRealStairsUpAndDown) {
  World level = figure();
  level.rig->travel = true;
  std::vector<Vec3> flat;
  for_each_frame(level, [&](const play::Frame& frame) { flat.emplace_back(solved(frame, "foot.l")[3]); });
  for (const double rise : {0.155, -0.155}) {
    for (const double start : {0.2, 0.3, 0.4}) {
      World world = level;
      world.ground = {.origin = {0, start}, .steps = scene::Steps{rise, 0.31, 30}};
      int planted = 0;
      for_each_frame(world, [&](const play::Frame& frame) {
        if (frame.index == 0 || glm::distance(flat[frame.index], flat[frame.index - 1]) > 1e-3) return;
        const Vec3 ankle = solved(frame, "foot.l")[3];
        EXPECT_NEAR(ankle.y - ground_height(world.ground, ankle), flat[frame.index].y, 0.02)
            << rise << ' ' << frame.time;
        ++planted;
      });
      EXPECT_GT(planted, 20);
    }
  }
}

rig::Rig baked_rig(const World& world, const Scratch& scratch,
                   bake::Travel travel = bake::Travel::root_motion) {
  os::write_file(scratch / "out.glb", base::finish(bake::bake(world, "baked", travel)));
  return *store::load_rig(os::to_text(scratch / "out.glb"));
}

Vec3 hips_at(const rig::Rig& rig, double share) {
  const rig::Clip& clip = rig::find_clip(rig, "baked");
  return ik::world_matrices(rig.skeleton,
                            rig::sample(rig, clip, clip.duration * share))[find_joint(rig, "hips")][3];
}

TEST(Bake, IsInMetresAndEndsOnTheLastPose) {
  const Scratch scratch;
  World world = with_hip_path({Vec3(0), {0, 0, 1}}, {});
  const Vec3 first = solved(play::frame_of(world, 0), "hips")[3];
  world.rig->data = std::make_shared<rig::Rig>(rescaled(*world.rig->data, 100));
  world.rig->scale = 0.01;
  world.duration += 1e-7;
  const rig::Rig rig = baked_rig(world, scratch);
  EXPECT_LT(glm::distance(hips_at(rig, 1 - 1e-9), first + Vec3(0, 0, 1)), 1e-4);
  EXPECT_EQ(rig::find_clip(rig, "baked").tracks[0].translations.size(), 16U);
  EXPECT_LT(glm::distance(hips_at(baked_rig(world, scratch, bake::Travel::left_out), 0.7), first), 1e-4);
}

TEST(Bake, KeepsAMorphChannel) {
  const Scratch scratch;
  const World world = figure("wave");
  os::write_file(scratch / "in.glb", base::finish(bake::bake(world, "wave")));
  bake::Glb glb = bake::read_whole(scratch / "in.glb");
  const std::size_t input = add_accessor(glb, std::vector<float>{0, 2}, 1);
  const std::size_t output = add_accessor(glb, std::vector<float>{0, 1, 1, 0}, 1);
  bake::Json& animation = glb.json["animations"][0];
  animation["channels"].push_back(
      {{"sampler", animation["samplers"].size()}, {"target", {{"node", 0}, {"path", "weights"}}}});
  animation["samplers"].push_back({{"input", input}, {"output", output}});
  os::write_file(scratch / "in.glb", glb_bytes(glb));
  World smiling = store::scene_of_rig(os::to_text(scratch / "in.glb")).world;
  std::tie(smiling.rig->clip, smiling.duration, smiling.rate) = std::tuple("wave", 2, 1);
  const rig::gltf::Document out = rig::gltf::parse(base::finish(bake::bake(smiling, "")), {});
  EXPECT_THAT(read_accessor(out, out.json["animations"][1]["samplers"].back()["output"], 1),
              testing::Pointwise(testing::DoubleNear(1e-6), {0.0, 1.0, 0.5, 0.5, 1.0, 0.0}));
}

}  // namespace
}  // namespace support
