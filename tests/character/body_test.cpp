#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>

#include "character/support.hpp"
#include "scene/json.hpp"
#include "support/failure.hpp"

namespace support {
namespace {

const scene::Ground slope{.origin = {-10, -10}, .spacing = 20, .heights = {{-4, -2}, {2, 4}}};

TEST(Ground, IsBilinearAndHeldBeyondItsEdges) {
  scene::Scene scene =
      scene_with("", R"("ground": {"origin": [1, 2], "spacing": 2, "heights": [[0, 1], [2, 7]]}, )");
  EXPECT_EQ(ground_height(scene.world.ground, {2, 0, 3}), 2.5);
  EXPECT_EQ(ground_height(scene.world.ground, {9, 0, -9}), 1);
  EXPECT_EQ(store::read_scene(write_json(field_of(scene))), scene);
  EXPECT_THAT(error_of([] { scene_with("", R"("ground": {"heights": [[0, 1], [2]]}, )"); }),
              testing::HasSubstr("ground.heights.1"));
  EXPECT_TRUE(built_in("feet", {"ground=null"}).world.ground.empty());
  EXPECT_EQ(built_in("feet", {"ground.0.1=5"}).world.ground.points[0][1], 5);
}

TEST(Feet, KeepTheirHeightAndTiltOnASlope) {
  World world = figure();
  world.ground = slope;
  const ik::Mat4 tilt = glm::mat4_cast(ik::turn_between({0, 1, 0}, {-0.1, 1, -0.3}));
  for_each_frame(world, [&](const play::Frame& frame) {
    for (const char* foot : {"foot.l", "foot.r"}) {
      const Vec3 at = solved(frame, foot)[3];
      ASSERT_LT(glm::distance(at - Vec3(0, 0.1 * at.x + 0.3 * at.z, 0), Vec3(in_clip(frame, foot)[3])), 1e-6);
      ASSERT_LT(degrees_apart(solved(frame, foot), tilt * in_clip(frame, foot)), 0.01);
    }
  });
  world.rig->max_tilt = 5;
  const play::Frame limited = play::frame_of(world, 0);
  EXPECT_NEAR(degrees_apart(solved(limited, "foot.l"), in_clip(limited, "foot.l")), 5, 0.1);
}

TEST(Feet, EachStageHasItsEffect) {
  World world = figure();
  world.ground = make_ground(scene::Terrain::bumps, Vec3(0), {0, 0, 1}, 1.7);
  world.rig->travel = true;
  for (bool scene::Stages::*stage : {&scene::Stages::probe, &scene::Stages::pelvis, &scene::Stages::solve,
                                     &scene::Stages::align, &scene::Stages::ease}) {
    World without = world;
    without.rig->stages.*stage = false;
    double change = 0;
    for (const double time : {0.3, 0.8, 1.1, 1.5, 1.9}) {
      for (const char* joint : {"toe.l", "hips"})
        change = std::max(change, glm::distance(solved(play::frame_of(world, time), joint)[3],
                                                solved(play::frame_of(without, time), joint)[3]));
    }
    EXPECT_GT(change, 0.003);
  }
}

TEST(Feet, ClimbStepsWithoutSlidingSinkingOrPopping) {
  for (const double tread_offset : {0.0, 0.12, 0.24, 0.36}) {
    World world = figure();
    world.duration = 3.5;
    world.ground = make_ground(scene::Terrain::steps, {0, 0, tread_offset}, {0, 0, 1}, 1.7);
    world.rig->travel = true;
    std::optional<play::Frame> last;
    for_each_frame(world, [&](const play::Frame& frame) {
      for (const std::string side : {".l", ".r"}) {
        const Vec3 toe = solved(frame, "toe" + side)[3];
        EXPECT_GT(toe.y, ground_height(world.ground, toe) - 0.005) << frame.time;
        if (!last) continue;
        const Vec3 move = toe - Vec3(solved(*last, "toe" + side)[3]);
        EXPECT_LT(std::abs(move.y), 0.045) << frame.time;
        const bool planted =
            std::max(in_clip(frame, "toe" + side)[3].y, in_clip(*last, "toe" + side)[3].y) < 0.02501;
        EXPECT_LT(planted ? std::hypot(move.x, move.z) : 0, 0.001) << frame.time;
      }
      ASSERT_LT(last ? std::abs(solved(frame, "hips")[3].y - solved(*last, "hips")[3].y) : 0, 0.035)
          << frame.time;
      for (const play::ChainFrame& limb : frame.chains)
        ASSERT_EQ(limb.result.status, ik::Status::reached) << frame.time;
      last = frame;
    });
    EXPECT_NEAR(solved(*last, "hips")[3].z, 0.95 * last->time, 0.01);
    EXPECT_GT(solved(*last, "hips")[3].y, 1.6);
  }
}

TEST(Feet, LongToesStayOutOfTheSteps) {
  for (int offset = 0; offset < 40; offset += 5) {
    World world = figure();
    auto rig = std::make_shared<rig::Rig>(*world.rig->data);
    for (const std::string side : {".l", ".r"}) {
      rig->joints.push_back(static_cast<int>(rig->skeleton.nodes.size()));
      rig->skeleton.nodes.push_back({"toe-end" + side, rig::find_joint(*rig, "toe" + side), {{0, 0, 0.11}}});
    }
    world.rig->data = rig;
    world.duration = 2;
    world.ground = make_ground(scene::Terrain::steps, {0, 0, offset / 100.0}, {0, 0, 1}, 1.7);
    world.rig->travel = true;
    for_each_frame(world, [&](const play::Frame& frame) {
      for (const std::string side : {".l", ".r"}) {
        const Vec3 end = solved(frame, "toe-end" + side)[3];
        const double in_flat_walk = std::min(0.0, in_clip(frame, "toe-end" + side)[3].y);
        ASSERT_GT(end.y - ground_height(world.ground, end), in_flat_walk - 0.005)
            << offset << " at " << frame.time;
      }
    });
  }
}

TEST(Body, ComesAlongWithAHandWhileTheFeetStay) {
  World world = figure("idle");
  chain(world, "left-arm").target = {
      .motion = scene::Keys{{0, {0.3, 1.1, 0.2}}, {1, {0.3, 1.1, 0.85}}, {2, {0.3, 1.1, 3}}}};
  for_each_frame(world, [](const play::Frame& frame) {
    for (const char* foot : {"foot.l", "foot.r"})
      ASSERT_LT(glm::distance(solved(frame, foot)[3], in_clip(frame, foot)[3]), 1e-3) << frame.time;
    const bool on_target =
        glm::distance(Vec3(solved(frame, "hand.l")[3]), frame.chains[2].goal.target) <= 1e-3;
    ASSERT_EQ(frame.chains[2].result.status == ik::Status::reached, on_target);
    ASSERT_TRUE(on_target || frame.time > 1) << frame.time;
  });
  EXPECT_EQ(pops_in(world, 2), 0);
  const play::Frame pulled = play::frame_of(world, 1);
  EXPECT_GT(glm::distance(solved(pulled, "hips")[3], in_clip(pulled, "hips")[3]), 0.02);

  world.rig->stiffness = {{"hips", 1}};
  const play::Frame stiff = play::frame_of(world, 1);
  EXPECT_EQ(solved(stiff, "hips"), in_clip(stiff, "hips"));
  EXPECT_GT(degrees_apart(solved(stiff, "spine"), in_clip(stiff, "spine")), 5);
}

TEST(Body, ALegWithAFreeRootStaysOnItsPelvis) {
  World world = figure("");
  world.chains = {{.root = "thigh.l",
                   .tip = "foot.l",
                   .target = {.held = Vec3(0.1, 0.1, 2)},
                   .tuning = {.solver = ik::Solver::two_bone, .free_root = true}}};
  const play::Frame frame = play::frame_of(completed(world), 0);
  EXPECT_EQ(frame.chains[0].result.status, ik::Status::reached);
  EXPECT_NEAR(glm::distance(solved(frame, "hips")[3], solved(frame, "thigh.l")[3]), std::hypot(0.09, 0.04),
              1e-9);
}

TEST(Targets, AHandKeepsItsRotationOrTakesTheTargets) {
  World world = figure();
  chain(world, "left-leg").target.as<scene::Follow>()->offset.y = 0.2;
  chain(world, "left-arm").target = {.held = Vec3(0.3, 1.2, 0.3)};
  chain(world, "left-arm").rotation = scene::Turn{{0, 0, 90}};
  const play::Frame frame = play::frame_of(world, 0.3);
  EXPECT_LT(degrees_apart(solved(frame, "foot.l"), in_clip(frame, "foot.l")), 1e-6);
  EXPECT_LT(degrees_apart(solved(frame, "hand.l"), glm::mat4_cast(ik::turn_about({0, 0, 1}, ik::pi / 2))),
            1e-6);
}

TEST(Targets, OneHandRidesOnTheOtherAsItIsSolved) {
  World world = figure();
  chain(world, "left-arm").target = {.motion = scene::Ride{.joint = "hand.r", .offset = {0.2, 0, 0}}};
  chain(world, "left-arm").rotation = scene::Turn{};
  chain(world, "right-arm").target = {.motion = scene::Orbit{{-0.1, 1.2, 0.45}, 0.1}};
  chain(world, "right-arm").rotation = scene::Turn{{0, 20, 10}};
  for_each_frame(completed(world), [](const play::Frame& frame) {
    ASSERT_LT(glm::distance(ik::transform_point(solved(frame, "hand.r"), {0.2, 0, 0}),
                            Vec3(solved(frame, "hand.l")[3])),
              1e-3);
    ASSERT_LT(degrees_apart(solved(frame, "hand.l"), solved(frame, "hand.r")), 0.01);
  });
  chain(world, "left-arm").target.as<scene::Ride>()->joint = "hand.l";
  EXPECT_THAT(error_of([&] { completed(world); }), testing::HasSubstr("own tip"));
}

TEST(Targets, ATargetThatTheBodyCarriesDoesNotPullIt) {
  World world = figure();
  world.props = {{.name = "tray", .joint = "spine", .at = {.held = Vec3(0, 0.2, 0.9)}}};
  for (const scene::Ride& ride :
       {scene::Ride{.prop = "tray"}, scene::Ride{.joint = "hand.r", .offset = {-0.3, 0, 0}}}) {
    chain(world, "left-arm").target = {.motion = ride};
    for_each_frame(completed(world), [](const play::Frame& frame) {
      ASSERT_LT(glm::distance(solved(frame, "head")[3], in_clip(frame, "head")[3]), 1e-4) << frame.time;
      ASSERT_EQ(frame.chains[2].result.status, ik::Status::too_far);
    });
  }
}

TEST(Targets, TakingAnEndAwayAgainGivesBackTheChain) {
  World world = figure();
  scene::Chain& arm = chain(world, "left-arm");
  arm.swivel = 20;
  const scene::Chain before = arm;
  scene::set_end(*world.rig, arm, true);
  EXPECT_EQ(arm.tuning.solver, ik::Solver::fabrik);
  scene::set_end(*world.rig, arm, false);
  EXPECT_TRUE(arm == before);
}

TEST(Targets, TheCharacterHoldsItsLogAllTheWayUp) {
  for_each_frame(built_in("character").world, [](const play::Frame& frame) {
    const ik::Mat4 into_chest = glm::inverse(solved(frame, "chest"));
    ASSERT_LT(glm::distance(ik::transform_point(into_chest, solved(frame, "hand.l")[3]) * Vec3(-1, 1, 1),
                            ik::transform_point(into_chest, solved(frame, "hand.r")[3])),
              1e-6);
    for (const play::ChainFrame& limb : frame.chains)
      ASSERT_EQ(limb.result.status, ik::Status::reached) << frame.time;
  });
}

TEST(Targets, TheFaceLooksAndAnEndReaches) {
  World world = figure();
  const Vec3 seen(1, 1.2, 1);
  chain(world, "head").target = {.held = seen};
  const play::Frame frame = play::frame_of(world, 0.4);
  const ik::Mat4 head = solved(frame, "head");
  EXPECT_LT(ik::angle_between(head[2], seen - ik::transform_point(head, *chain(world, "head").end)), 1e-3);

  world.chains = {{.name = "hand.l",
                   .root = "upperarm.l",
                   .tip = "hand.l",
                   .end = Vec3(0, -0.1, 0),
                   .target = {.held = Vec3(0.3, 1.3, 0.4)}}};
  scene::Scene scene{.world = completed(world)};
  scene::set_field(scene, "chains.hand.l.iterations", "100");
  EXPECT_LT(glm::distance(ik::transform_point(solved(play::frame_of(scene.world, 0), "hand.l"), {0, -0.1, 0}),
                          Vec3(0.3, 1.3, 0.4)),
            1e-3);
}

}  // namespace
}  // namespace support
