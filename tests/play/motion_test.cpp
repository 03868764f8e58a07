#include <glm/gtc/quaternion.hpp>
#include <nlohmann/json.hpp>

#include "play/frame_json.hpp"
#include "play/joint_values.hpp"
#include "play/readout.hpp"
#include "rig/rig.hpp"
#include "scene/rigging.hpp"
#include "support/scenes.hpp"
#include "tune/survey.hpp"

// What plays is what the named solver gives: no miss on purpose, no jump in roll, and a word for anything
// else.

namespace play {
namespace {

using Json = nlohmann::json;
using support::for_each_frame;
using support::scene_with;

constexpr auto character = R"("duration": 3, "rig": {"file": "builtin:character", "clip": "walk"}, )";

Json printed(const Frame& frame, std::size_t chain = 0) {
  std::string text;
  write_frame_json(frame, false, [&](std::string_view part) { text += part; });
  return Json::parse(text)["chains"][chain];
}

/// The most degrees that any of the first chain's joints rotates in one frame.
double largest_step(const World& world) {
  double most = 0;
  std::vector<ik::JointPose> last;
  for_each_frame(world, [&](const Frame& frame) {
    const std::vector<ik::JointPose> now = shown_joints(frame, 0);
    for (std::size_t j = 0; j < last.size(); ++j)
      most = std::max(
          most,
          ik::degrees(glm::length(ik::turn_vector(now[j].rotation * glm::conjugate(last[j].rotation)))));
    last = now;
  });
  return most;
}

/// A flat arm whose pole changes sides as its target goes round.
World flipping_arm(std::string_view more) {
  return scene_with(
             fmt::format(
                 R"({{"name": "a", "solver": "two-bone", "joints": [[0, 0], [1, 0], [2, 0]], "pole": [0, 3],
      "target": {{"orbit": {{"center": [0, 0], "radius": 1.3, "period": 4}}}}{}}})",
                 more),
             R"("duration": 4, )")
      .world;
}

TEST(Motion, AFlatLimbNeverRolls) {
  const World world =
      scene_with(R"({"name": "leg", "solver": "two-bone", "joints": [[0, 0], [0.6, 0], [1, 0.2]],
      "limits": [null, {"type": "hinge", "min": -140, "max": 0}], "target": {"keys": [[0, 0.6, 0], [2, 1.03, 0]]}})")
          .world;
  for_each_frame(world, [](const Frame& frame) {
    ASSERT_EQ(frame.chains[0].result.status, ik::Status::reached);
    for (const Quat& turn : frame.chains[0].shown.rotations) ASSERT_EQ(std::hypot(turn.x, turn.y), 0);
  });
}

TEST(Motion, ABoneThatPassesBehindItsInputRollsGradually) {
  for (const char* variant : {"iklab", "textbook"}) {
    const World world =
        scene_with(fmt::format(R"({{"name": "a", "variant": "{}", "joints": [[0, 0], [0, 1], [0, 2], [0, 3]],
        "target": {{"orbit": {{"center": [0, 0, 0.08], "radius": 2.6, "period": 4}}}}}})",
                               variant))
            .world;
    EXPECT_LT(largest_step(world), 16) << variant;
  }
}

TEST(Motion, AnArmOverheadSwivelsGraduallyAndKeepsItsTarget) {
  for (const char* warm : {"true", "false"}) {
    const World world =
        scene_with(
            fmt::format(R"({{"name": "arm", "solver": "two-bone", "root": "upperarm.r", "tip": "hand.r",
        "warm_start": {}, "keep_rotation": true, "target": {{"keys": [[0, -0.35, 1.72, -0.06], [3, 0, 1.72, -0.06]]}},
        "limits": [null, {{"type": "hinge", "axis": [-0.9779, 0.2084, -0.0156], "min": -15, "max": 140, "over_clip": true}}]}})",
                        warm),
            character)
            .world;
    EXPECT_LT(largest_step(world), 15) << warm;
    for_each_frame(world, [](const Frame& frame) { ASSERT_LT(frame.chains[0].result.error, 1e-6); });
  }
}

TEST(Motion, AStillTargetFollowsAnInputThatRollsTwoJointsOppositeWays) {
  const World world =
      scene_with(R"({"name": "a", "joints": [[0, 0], [1, 0], [2, 0], [3, 0]], "target": [3, 0],
      "input": [{"time": 0, "angles": [0, 0, 0]}, {"time": 1, "angles": [[60, 0, 0], [-60, 0, 0], 0]}]})",
                 R"("duration": 1, )")
          .world;
  for_each_frame(world, [](const Frame& frame) {
    ASSERT_NEAR(ik::degrees(ik::turn_vector(frame.chains[0].shown.rotations[0]).x), 60 * frame.time, 1e-6);
  });
}

TEST(Motion, AJumpIsShownAndMarkedUnlessASpeedIsSet) {
  const World free = flipping_arm("");
  for_each_frame(free, [](const Frame& frame) { ASSERT_EQ(printed(frame)["status"], "reached"); });
  EXPECT_GT(largest_step(free), 90);
  EXPECT_EQ(tune::pops_of(base::finish(tune::survey(free, "a")), 4).size(), 2);

  for (const char* more :
       {"", R"(, "warm_start": false)", R"(, "weight": 0.5)", R"(, "variant": "textbook")"}) {
    const World limited = flipping_arm(std::string(R"(, "max_speed": 300)") + more);
    EXPECT_NEAR(largest_step(limited), 5, 1e-6) << more;
    int held_back = 0;
    for_each_frame(limited, [&](const Frame& frame) {
      const Json out = printed(frame);
      const ChainFrame& state = frame.chains[0];
      held_back += out.contains("gliding");
      ASSERT_TRUE(out.contains("gliding") || out["status"] == "reached");
      ASSERT_EQ(out.contains("gliding"), result_text(state).ends_with("max-speed"));
      ASSERT_NEAR(out["error"], glm::distance(state.solved.joints[2], state.goal.target), 1e-9);
    });
    EXPECT_GT(held_back, 20);
    EXPECT_LT(held_back, 150);
  }
}

TEST(Motion, ABodyThatIsPulledAlongKeepsToTheSpeedAndItsPopsAreMarked) {
  const auto reaching = [](std::string_view more) {
    return scene_with(
               fmt::format(
                   R"({{"name": "arm", "solver": "two-bone", "root": "upperarm.l", "tip": "hand.l", "free_root": true,
        "target": {{"jumps": {{"points": [[0.3, 1.2, 0.3], [0.3, 1.0, 0.9]], "every": 1}}}}{}}})",
                   more),
               R"("duration": 3, "rig": {"file": "builtin:character"}, )")
        .world;
  };
  std::vector<ik::Transform> last;
  double leant = 0;
  for_each_frame(reaching(R"(, "max_speed": 90)"), [&](const Frame& frame) {
    for (std::size_t node = 0; node < last.size(); ++node)
      ASSERT_LE(ik::degrees(ik::rotation_between({last[node].rotation}, {frame.locals[node].rotation})),
                1.5 + 1e-6);
    last = frame.locals;
    leant = std::max(leant, ik::degrees(ik::rotation_between({}, frame.torso_pull.back())));
  });
  EXPECT_GT(leant, 5);
  EXPECT_EQ(tune::pops_of(base::finish(tune::survey(reaching(""), "arm")), 3).size(), 2);
}

TEST(Motion, ALookStaysUprightOverAClipThatRolls) {
  const World world =
      scene_with(R"({"name": "a", "solver": "look-at", "joints": [[0, 0], [0, 1], [0, 2]], "up": [0, 1, 0],
      "input": [{"angles": [0, [30, 0, 0]]}], "limits": [null, {"type": "hinge", "axis": [0, 0, 1], "over_clip": true}],
      "target": [5, 2, 1], "iterations": 50})")
          .world;
  const ChainFrame state = frame_of(world, 0).chains[0];
  const Quat head = whole_turn(state.limb, state.shown, 1);
  const double roll =
      ik::degrees(ik::angle_between(head * Vec3(0, 1, 0), ik::across({0, 1, 0}, head * Vec3(1, 0, 0))));
  EXPECT_NEAR(state.result.tasks[0].angle_error, roll, 1e-6);
  EXPECT_EQ(state.result.status == ik::Status::reached, roll <= 0.1);
}

TEST(Motion, AFreeRootInALoopLeavesTheOtherRootWhereItIs) {
  const World world = scene_with(R"({"name": "a", "solver": "dls", "free_root": true, "iterations": 60,
      "joints": [[0, 0], [0, 1], [1, 1]], "target": [3.5, 0.5]},
      {"name": "b", "joints": [[2, 0], [2, 1], [1, 1]], "target": {"loop": {"chain": "a", "joint": 2}}})")
                          .world;
  const Frame frame = frame_of(world, 1);
  EXPECT_EQ(frame.chains[1].shown.joints[0], Vec3(2, 0, 0));
  EXPECT_GT(glm::length(frame.chains[0].shown.joints[0]), 1.5);
  EXPECT_EQ(frame.chains[0].shown.joints[0], frame.chains[0].shown.shifts[0]);
  for (const ChainFrame& state : frame.chains) EXPECT_EQ(state.result.status, ik::Status::reached);
}

TEST(Output, AStretchedLimbListsItsTranslations) {
  const World world =
      scene_with(R"({"name": "arm", "solver": "two-bone", "root": "upperarm.r", "tip": "hand.r",
      "stretch": [1.2, 0.9], "target": {"follow": {"joint": "hand.r"}}})",
                 character)
          .world;
  const Json out = printed(frame_of(world, 0.3));
  const rig::Rig& rig = *world.rig->data;
  std::vector<ik::Transform> locals = clip_locals(*world.rig, 0.3);
  for (const auto& [name, q] : out["local_rotations"].items())
    locals[rig::find_joint(rig, name)].rotation =
        Quat(q[3].get<double>(), q[0].get<double>(), q[1].get<double>(), q[2].get<double>());
  for (const auto& [name, v] : out["local_translations"].items())
    locals[rig::find_joint(rig, name)].translation =
        Vec3(v[0].get<double>(), v[1].get<double>(), v[2].get<double>());
  const Vec3 hand = ik::world_matrices(rig.skeleton, locals)[rig::find_joint(rig, "hand.r")][3];
  for (int axis = 0; axis < 3; ++axis) EXPECT_NEAR(hand[axis], out["joints"][2][axis], 1e-9);
}

TEST(Output, NamesTheSolverThatRanItsGuardsAndTheValuesOfHinges) {
  const World world =
      scene_with(R"({"name": "a", "solver": "ccd", "joints": [[0, 0], [1, 0], [2, 0]], "target": [1.2, 0],
      "limits": [{"type": "hinge"}, {"type": "hinge", "min": 0, "max": 170}]},
      {"name": "b", "solver": "fabrik", "joints": [[4, 0], [4, 1], [4, 2]], "target": [5, 1]},
      {"name": "c", "solver": "ccd", "attach": {"chain": "b", "joint": 1}, "joints": [[4, 1], [3, 1], [3, 2]], "target": [3, 2]})")
          .world;
  const Frame frame = frame_of(world, 0);
  const Json hinged = printed(frame);
  EXPECT_EQ(hinged["solver"], "ccd");
  EXPECT_EQ(hinged["guards"], Json({"unlock"}));
  EXPECT_NEAR(hinged["values"][0], -ik::degrees(std::acos(0.6)), 0.1);
  EXPECT_NEAR(hinged["values"][1], 2 * ik::degrees(std::acos(0.6)), 0.1);
  EXPECT_TRUE(result_text(frame.chains[0]).ends_with("with unlock"));
  EXPECT_EQ(printed(frame, 2)["solver"], "fabrik");
  EXPECT_FALSE(printed(frame, 2).contains("values"));
  EXPECT_TRUE(result_text(frame.chains[2]).starts_with("by FABRIK"));
}

TEST(Output, AMissSaysWhetherRobustWouldReach) {
  for (const auto& [target, reachable] : {std::pair("[0.2, -1.2]", true), {"[-1.4, -0.2]", false}}) {
    World world =
        scene_with(
            fmt::format(R"({{"name": "a", "iterations": 1, "joints": [[0, 0], [1, 0], [2, 0]], "target": {},
        "limits": [{{"type": "hinge", "min": -140, "max": 10}}, {{"type": "hinge", "min": 0, "max": 120}}]}})",
                        target))
            .world;
    const Result result = frame_of(world, 0, {.asks_robust = true}).chains[0].result;
    ASSERT_NE(result.status, ik::Status::reached);
    ASSERT_EQ(result.robust_iterations.has_value(), reachable);
    world.chains[0].tuning.solver = ik::Solver::robust;
    world.chains[0].tuning.iterations = result.robust_iterations.value_or(1000);
    EXPECT_EQ(frame_of(world, 0).chains[0].result.status == ik::Status::reached, reachable);
  }
}

}  // namespace
}  // namespace play
