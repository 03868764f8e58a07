#include <fmt/format.h>

#include <glm/gtc/quaternion.hpp>
#include <nlohmann/json.hpp>

#include "lesson/stepping.hpp"
#include "play/frame_json.hpp"
#include "play/readout.hpp"
#include "rig/rig.hpp"
#include "support/scenes.hpp"
#include "support/scratch.hpp"

// Scenes in which two features meet, and solvers are known to go wrong.

namespace play {
namespace {

using namespace scene;
using namespace lesson;
using namespace store;

using support::built_in;
using support::for_each_frame;
using support::pops_in;
using support::scene_with;
using testing::HasSubstr;
using enum ik::Status;

constexpr std::array guarded_solvers{"fabrik", "ccd", "transpose", "pseudoinverse", "dls", "robust"};

World world_of(const std::string& members, std::string_view solver = "fabrik") {
  return scene_with(fmt::format(R"({{"solver": "{}", {}}})", solver, members)).world;
}

ChainFrame first_frame(const World& world, std::size_t chain = 0) { return frame_of(world, 0).chains[chain]; }

std::string hinge(std::string_view axis, int min, int max) {
  return fmt::format(R"({{"type": "hinge", "axis": [{}], "min": {}, "max": {}}})", axis, min, max);
}
std::string cone(int angle) { return fmt::format(R"({{"type": "cone", "angle": {}}})", angle); }

double degrees_of(const Quat& turn) { return ik::degrees(glm::length(ik::turn_vector(turn))); }

/// The degrees by which a rotation turns a bone about its own length.
double roll_of(const Quat& turn, const Vec3& bone) {
  return degrees_of(glm::conjugate(ik::turn_between(bone, turn * bone)) * turn);
}

nlohmann::json output_of(const Frame& frame, bool with_trace = false) {
  std::string text;
  write_frame_json(frame, with_trace, [&](std::string_view part) { text += part; });
  return nlohmann::json::parse(text)["chains"];
}

/// A scene on a glTF skeleton of these nodes, each the child of the one before.
World on_skeleton(const std::vector<std::string>& nodes, const std::string& chains) {
  const support::Scratch scratch;
  nlohmann::json gltf =
      nlohmann::json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "skins": [{}]})");
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    gltf["nodes"][i] = nlohmann::json::parse('{' + nodes[i] + '}');
    gltf["nodes"][i]["name"] = fmt::format("n{}", i);
    if (i + 1 < nodes.size()) gltf["nodes"][i]["children"] = {i + 1};
    gltf["skins"][0]["joints"].push_back(i);
  }
  os::write_file(scratch / "rig.gltf", gltf.dump());
  return read_scene(R"({"version": 1, "rig": {"file": "rig.gltf"}, "chains": [)" + chains + "]}",
                    scratch.path())
      .world;
}

const std::string torso = R"("joints": [[0, 0], [0, 0.3], [0, 0.6], [0, 0.8]], "name": "spine")";
std::string arm(double side, const std::string& members) {
  return fmt::format(
      R"(, {{"attach": {{"chain": "spine", "joint": 2}}, "joints": [[0, 0.6], [{}, 0.6], [{}, 0.6], [{}, 0.6]], {}}})",
      0.2 * side, 0.5 * side, 0.8 * side, members);
}

TEST(Faults, APoleOrABendSideDoesNotFlicker) {
  for (const std::string solver : guarded_solvers) {
    const World flipped = built_in("demo", {"chains.tail.bend=-1", "chains.tail.solver=" + solver}).world;
    EXPECT_LE(pops_in(flipped, 1), solver == "ccd" ? 15 : 0) << solver;  // CCD jumps through a folded joint.
    for (const char* plane : {"xy", "xz"}) {
      const World world =
          world_of(fmt::format(R"("joints": [[0, 0], [1, 0], [2, 0], [3, 0], [4, 0], [5, 0]], "pole": [1, 9],
          "target": {{"orbit": {{"center": [2.6, 0], "radius": 1, "period": 3, "plane": "{}"}}}})",
                               plane),
                   solver);
      EXPECT_EQ(pops_in(world), 0) << solver << " " << plane;
      int facing = 0;
      for_each_frame(world,
                     [&](const Frame& frame) { facing += find_task(frame.chains[0].result, "pole")->met; });
      EXPECT_GT(facing, 440) << solver << " " << plane;
    }
  }
}

TEST(Faults, ATargetInLineBehindTheRootIsReached) {
  for (const char* solver : guarded_solvers) {
    for (int bones = 3; bones <= 6; ++bones) {
      for (int percent = 5; percent < 100; percent += 5) {
        std::string joints = "[0, 0]";
        for (int i = 1; i <= bones; ++i) joints += fmt::format(", [0, {}]", 2.0 * i / bones);
        const World world = world_of(
            fmt::format(R"("joints": [{}], "target": [0, {}], "iterations": 300)", joints, -percent / 50.0),
            solver);
        ASSERT_EQ(first_frame(world).result.status, reached)
            << solver << ", " << bones << " bones, " << percent << "%";
      }
    }
  }
}

TEST(Faults, AStraightArmOnATurntableAndAFoldedLegAreReached) {
  const std::string turntable =
      fmt::format(R"("joints": [[0, 0], [0, 0.5], [0.8, 0.5], [1.5, 0.5]], "target": [0.5, 0.5, -0.7],
      "limits": [{}, {}, {}], "iterations": 500)",
                  hinge("0, 1, 0", -160, 160), hinge("0, 0, 1", -100, 100), hinge("0, 0, 1", -140, 140));
  const std::string leg = fmt::format(
      R"("joints": [[0, 0], [0.5, 0], [0.95, 0]], "target": [-0.25, 0.16, 0.02], "limits": [{}, {}],
      "iterations": 100)",
      cone(105), hinge("0, 0, 1", 0, 155));
  for (const char* solver : {"ccd", "transpose", "dls", "robust"}) {
    EXPECT_EQ(first_frame(world_of(turntable, solver)).result.status, reached) << solver;
    EXPECT_EQ(first_frame(world_of(leg, solver)).result.status, reached) << solver;
  }
}

TEST(Faults, ASolverThatStopsEarlyIsNotOutOfIterations) {
  const std::string members =
      fmt::format(R"("joints": [[0, 0], [1, 0], [2, 0]], "limits": [{0}, {0}], "target": [1, 0.5, 0.5],
      "iterations": 900)",
                  hinge("0, 0, 1", -180, 180));
  for (const char* solver : {"fabrik", "ccd", "transpose", "pseudoinverse", "dls"}) {
    const World world = world_of(members, solver);
    const Frame frame = frame_of(world, 0);
    EXPECT_EQ(frame.chains[0].result.status, stalled) << solver;
    EXPECT_LT(frame.chains[0].result.iterations, 900);
    EXPECT_EQ(diagnosis(frame, 0), "The solver gets no closer: 0.50 m off.");
  }
}

TEST(Faults, AnOrientationIsMetOrTheChainHasNotReached) {
  const std::string z = hinge("0, 0, 1", -120, 120);
  const std::string x = hinge("1, 0, 0", -180, 180);
  const World six = world_of(
      fmt::format(R"("joints": [[0, 0], [0, 0.3], [0, 0.6], [0.1, 0.6], [0.3, 0.6], [0.35, 0.6], [0.4, 0.6]],
      "limits": [{0}, {1}, {1}, {2}, {1}, {2}], "target": [0.2, 0.5, 0.25], "orientation": {{"direction": [0, -1, 0], "roll": 25}},
      "iterations": 200, "angle_tolerance": 0.02)",
                  hinge("0, 1, 0", -170, 170), z, x),
      "robust");
  const ChainFrame arm = first_frame(six);
  const Quat wanted = ik::turn_about({0, -1, 0}, ik::radians(25)) * ik::turn_about({0, 0, 1}, -ik::pi / 2);
  EXPECT_EQ(arm.result.status, reached);
  EXPECT_LE(degrees_of(whole_turn(arm.limb, arm.shown, 5) * glm::conjugate(wanted)), 0.02);

  for (const char* solver : guarded_solvers) {
    const World flat = world_of(
        fmt::format(
            R"("joints": [[0, 0], [1, 0], [2, 0], [2.4, 0]], "limits": [{0}, {0}, {0}], "target": [1.6, 1],
        "orientation": {{"direction": [1, 0], "roll": 70}}, "iterations": 100)",
            z),
        solver);
    const nlohmann::json chain = output_of(frame_of(flat, 0))[0];
    EXPECT_NE(chain["status"], "reached") << solver;
    EXPECT_NEAR(chain["angle_error"], 70, 3) << solver;
  }
}

TEST(Faults, ChainsThatShareASpineAreSolvedTogether) {
  for (const char* solver : {"fabrik", "dls", "robust"}) {
    const auto hand = [&](std::string_view side, double x) {
      return fmt::format(
          R"({{"solver": "{}", "iterations": 100, "root": "spine", "tip": "hand.{}", "target": [{}, 1.1, 0.35]}})",
          solver, side, x);
    };
    const World world =
        scene_with(
            hand("l", 0.6) + ", " + hand("r", -0.65) +
                R"(, {"solver": "look-at", "root": "chest", "tip": "head", "forward": [0, 0, 1], "target": [1, 2, 3], "enabled": false})",
            R"("rig": {"file": "builtin:character"}, )")
            .world;
    const Frame frame = frame_of(world, 0);
    for (const std::size_t i : {0, 1}) {
      const Vec3 real(frame.matrices[rig::find_joint(*world.rig->data, world.chains[i].tip)][3]);
      EXPECT_EQ(frame.chains[i].result.status, reached) << solver;
      EXPECT_NEAR(glm::distance(real, frame.chains[i].goal.target), frame.chains[i].result.error, 1e-12);
    }
    EXPECT_EQ(frame.chains[1].lead, 0);
    EXPECT_EQ(frame.chains[2].lead, 2);
  }
}

TEST(Faults, ATreeMeetsAPoleAndAnOrientation) {
  for (const char* solver : guarded_solvers) {
    const World world =
        scene_with(
            fmt::format(R"({{{}, "solver": "{}", "iterations": 10000, "target": [0.02, 0.75]}})", torso,
                        solver) +
            arm(1, R"("target": [0.6, 0.6], "pole": [0.4, 0.6, -2])") +
            arm(-1, R"("target": [-0.44, 0.9, 0.18], "orientation": {"direction": [0, 1, 0], "roll": 20})"))
            .world;
    const Frame frame = frame_of(world, 0);
    for (const ChainFrame& chain : frame.chains) EXPECT_EQ(chain.result.status, reached) << solver;
    const auto& right = frame.chains[1].shown.joints;
    const Vec3 axis = glm::normalize(right[3] - right[1]);
    EXPECT_LT(ik::angle_between(ik::across(right[2] - right[1], axis),
                                ik::across(*world.chains[1].pole - right[1], axis)),
              0.002)
        << solver;
    const auto& left = frame.chains[2].shown.joints;
    EXPECT_LT(ik::angle_between(left[3] - left[2], {0, 1, 0}), ik::radians(0.1)) << solver;
  }
}

TEST(Faults, ABranchThatAnotherHoldsBackIsNotTooFarAndComesToRest) {
  for (const char* solver : guarded_solvers) {
    const World world =
        scene_with(fmt::format(R"({{{}, "solver": "{}", "target": [-0.3, 0.1, 0.1]}})", torso, solver) +
                   arm(1, R"("target": [0.8, 0.5, 0.6])") + arm(-1, R"("target": [-0.8, 1, -0.2])"))
            .world;
    const Frame before = frame_of(world, 7);
    const Frame after = frame_of(world, 7.5);
    for (std::size_t i = 0; i < 3; ++i) {
      EXPECT_FALSE(out_of_reach(after.chains[i].result)) << solver;
      EXPECT_LT(support::largest_move(before.chains[i].shown.joints, after.chains[i].shown.joints), 1e-6)
          << solver;
    }
  }
}

TEST(Faults, OnAnUnevenlyScaledRigEveryStepIsCountedAndTraced) {
  const std::vector<std::string> nodes{R"("scale": [1.3, 1, 0.9])",
                                       R"("translation": [0.1, -0.5, 0], "scale": [1, 1.002, 1])",
                                       R"("translation": [-0.1, -0.5, 0])"};
  for (const char* solver : {"two-bone", "fabrik", "ccd", "dls"}) {
    for (const int budget : {0, 1, 100}) {
      const World world = on_skeleton(
          nodes,
          fmt::format(
              R"({{"solver": "{}", "iterations": {}, "root": "n0", "tip": "n2", "target": [0.2, -0.6, 0.1]}})",
              solver, budget));
      const Frame frame = frame_of(world, 0, {.errors = true, .steps = 10'000});
      const ChainFrame& state = frame.chains[0];
      SCOPED_TRACE(fmt::format("{} with {}", solver, budget));
      EXPECT_LE(state.result.iterations, budget);
      EXPECT_EQ(state.result.status == reached, budget == 100);
      EXPECT_EQ(state.trace.errors.size(), state.result.iterations + 1);
      EXPECT_EQ(state.trace.steps.empty() ? 0 : state.trace.steps.back().iteration, state.result.iterations);
      EXPECT_LT(
          glm::distance(joints_at(state, 1'000'000).back(), Vec3(frame.matrices[state.limb.nodes[2]][3])),
          1e-12);
      EXPECT_NEAR(glm::distance(state.shown.joints.back(), state.goal.target), state.result.error, 1e-12);
    }
  }
}

TEST(Faults, LimitedLimbsDoNotPop) {
  const std::string leg = cone(100) + ", " + hinge("0, 0, 1", 0, 150);
  for (const double x : {0.35, 0.36, 0.37, 0.38}) {
    EXPECT_EQ(pops_in(world_of(fmt::format(R"("joints": [[0, 0], [0.55, 0], [1, 0]], "limits": [{}],
        "target": {{"orbit": {{"center": [{}, 0.21], "radius": 0.2, "period": 5, "plane": "xz"}}}})",
                                           leg, x),
                               "two-bone")),
              0)
        << x;
  }
  const World free_root = world_of(
      fmt::format(
          R"("joints": [[0, 0], [0.3, 0], [0.55, 0], [0.8, 0], [1, 0]], "limits": [{0}, {0}, {0}, {0}],
      "free_root": true, "target": {{"orbit": {{"center": [0.3, 0.1, 0.05], "radius": 0.15, "period": 4, "plane": "xz"}}}})",
          cone(55)),
      "robust");
  const World returning =
      world_of(fmt::format(R"("joints": [[0, 0], [0.4, 0], [0.8, 0], [1, 0]], "limits": [{}, {}],
      "target": {{"keys": [[0, 0.65, 0.1, 0.15], [2, 1.4, 0.1, 0.15], [4, 0.65, 0.1, 0.15]]}})",
                           leg, cone(50)),
               "robust");
  for (const World& world : {free_root, returning}) {
    EXPECT_EQ(pops_in(world), 0);
    for_each_frame(world, [](const Frame& frame) {
      const Result& result = frame.chains[0].result;
      ASSERT_TRUE(result.status == reached || result.status == too_far) << frame.index;
      ASSERT_FALSE(frame.index > 0 && result.restarted) << frame.index;
    });
  }
}

TEST(Faults, ASlightBendDoesNotRollTheLeg) {
  for (const double off : {0.001, -0.004, 0.015}) {
    const World world = on_skeleton(
        {R"("translation": [0, 0.9, 0])", fmt::format(R"("translation": [{}, -0.45, 0])", off),
         fmt::format(R"("translation": [{}, -0.45, 0])", -off)},
        R"({"solver": "two-bone", "root": "n0", "tip": "n2", "target": [0, 0.25, 0], "pole": [0, 0.5, 1]})");
    const ChainFrame leg = first_frame(world);
    EXPECT_EQ(leg.result.status, reached);
    EXPECT_GT(leg.shown.joints[1].z, 0.3);
    EXPECT_LT(roll_of(leg.shown.rotations[0], rest_bone(leg.limb, 0)), 1e-6) << off;
  }
}

TEST(Faults, ADigitigradeLegKeepsItsZigzag) {
  for (const char* solver : guarded_solvers) {
    const World world =
        world_of(R"("joints": [[0, 1.2], [0.12, 0.85], [-0.25, 0.35], [0, 0]], "pole": [1, 0.8],
        "target": {"keys": [[1, 0, 0], [4, 0, 0.35]]})",
                 solver);
    EXPECT_LT(support::largest_move(first_frame(world).shown.joints, world.chains[0].joints), 1e-12)
        << solver;
    for_each_frame(world, [&](const Frame& frame) {
      ASSERT_GT(frame.chains[0].shown.joints[1].x, 0) << solver << " " << frame.index;
      ASSERT_LT(frame.chains[0].shown.joints[2].x, 0) << solver << " " << frame.index;
    });
  }
}

TEST(Faults, AHingeAlongItsBoneIsNotRolledForNothing) {
  for (const char* solver : guarded_solvers) {
    const ChainFrame state =
        first_frame(world_of(fmt::format(R"("joints": [[0, 0], [0, 1], [0, 2], [0, 2.7]], "target": [0, 1.8],
        "limits": [null, null, {}], "iterations": 100)",
                                         hinge("0, 1, 0", -180, 180)),
                             solver));
    EXPECT_EQ(state.result.status, reached) << solver;
    for (const Quat& rotation : state.shown.rotations)
      EXPECT_LT(roll_of(rotation, {0, 1, 0}), 1e-6) << solver;
  }
}

TEST(Faults, ALookBehindTurnsRoundAndStaysUpright) {
  const std::pair<const char*, Vec3> cases[]{
      {R"("joints": [[0, 0], [0, 0.4], [0, 0.6]], "forward": [0, 0, 1], "target": [0, 0.5, -3])",
       {0, 0.6, 0}},
      {R"("joints": [[0, 0], [0, 0.4], [0, 0.6]], "target": [-3, 0.5])", {0, 0.6, 0}},
      {R"("joints": [[0, 0, 0], [0, 0, 0.4], [0, 0, 0.6]], "forward": [0, 1, 0], "target": [0.2, -3, 0.5])",
       {0, 0, 0.6}}};
  for (const auto& [members, head] : cases) {
    const ChainFrame state = first_frame(world_of(members, "look-at"));
    EXPECT_EQ(state.result.status, reached) << members;
    EXPECT_LT(glm::distance(state.shown.joints.back(), head), 0.03) << members;
    EXPECT_LT(ik::angle_between(whole_turn(state.limb, state.shown, 1) * head, head), 0.1) << members;
  }
}

TEST(Faults, ATargetSharedWithAWalkingLegIsThatLegs) {
  const World world =
      built_in("feet", {R"(chains.2={"joints": [[0, 3], [0, 2]], "target": {"same_as": "left"}})"}).world;
  const Frame frame = frame_of(world, 2);
  EXPECT_EQ(frame.chains[2].goal.target, frame.chains[0].goal.target);
  EXPECT_GT(frame.chains[2].goal.target.x, 0.5);
}

TEST(Faults, ATreeOfThousandsOfBranchesIsSolved) {
  std::string chains = fmt::format(
      R"({{{}, "solver": "dls", "damping": 0.02, "iterations": 100, "target": [0, 0.8]}})", torso);
  for (int i = 0; i < 3000; ++i) chains += arm(1, fmt::format(R"("target": [0.6, 0.7, {}])", i / 30'000.0));
  const Frame frame = frame_of(scene_with(chains).world, 0);
  EXPECT_EQ(frame.chains.back().result.status, reached);
}

TEST(Ignoring, AFieldThatHasNoSayIsNamedAndTheSceneStillOpens) {
  const World world =
      scene_with(
          fmt::format(R"({{{}, "solver": "ccd", "variant": "textbook", "target": [0, 0.8], "damping": 0.5,
      "max_turn": 20, "pole": [1, 0], "orientation": {{"direction": [1, 0]}}}})",
                      torso) +
              arm(1,
                  R"("target": [0.8, 0.6], "solver": "dls", "iterations": 7, "limits": [{"type": "fixed"}, null, null])"),
          R"("obstacles": [{"center": [5, 5]}], )")
          .world;
  const Frame frame = frame_of(world, 0);
  const nlohmann::json chains = output_of(frame);
  EXPECT_EQ(chains[0]["ignored"],
            nlohmann::json({"max_turn", "damping", "pole", "orientation", "obstacles"}));
  EXPECT_EQ(chains[0]["status"], "stalled");
  EXPECT_EQ(diagnosis(frame, 0), "The orientation is not solved for: 90.0° off.");
  EXPECT_EQ(
      ignored_text(frame, 1),
      R"(Ignored by textbook CCD: obstacles. Ignored, since it is solved with "spine" by textbook CCD: solver, iterations, limits.)");
}

TEST(Loops, TwoChainsOnRootsOfTheirOwnMeet) {
  const World world =
      scene_with(R"({"name": "a", "joints": [[0, 0], [-0.3, 0.6], [0.4, 1.2]], "iterations": 30,
      "target": {"orbit": {"center": [0.4, 1], "radius": 0.2, "period": 4}}},
      {"joints": [[0.8, 0], [1.1, 0.6], [0.4, 1.2]], "target": {"loop": {"chain": "a", "joint": 2}}})")
          .world;
  for_each_frame(world, [](const Frame& frame) {
    ASSERT_LE(glm::distance(frame.chains[0].shown.joints[2], frame.chains[1].shown.joints[2]), 1e-3);
    ASSERT_EQ(frame.chains[0].result.status, reached);
    ASSERT_EQ(frame.chains[1].shown.joints[0], Vec3(0.8, 0, 0));
  });
  EXPECT_THAT(ignored_text(frame_of(world, 0), 0), HasSubstr("by Robust: solver"));
}

TEST(Output, ASlideOnARigMovesItsNodeAndAJacobianStepShowsItsMatrix) {
  const World world = on_skeleton(
      {R"("scale": [2, 2, 2])", R"("translation": [0.5, 0, 0])", R"("translation": [0.25, 0, 0])"},
      R"({"solver": "dls", "variant": "textbook", "iterations": 50, "root": "n0", "tip": "n2", "target": [0, 1.8],
      "tolerance": 1e-6, "limits": [{"type": "hinge"}, {"type": "slide", "axis": [1, 0], "min": 0, "max": 0.5}]})");
  const nlohmann::json chain = output_of(frame_of(world, 0, {.errors = true, .steps = 100}), true)[0];
  EXPECT_EQ(chain["status"], "reached");
  EXPECT_NEAR(chain["local_translations"]["n1"][0], 0.65, 1e-6);
  EXPECT_EQ(chain["steps"][0]["jacobian"], nlohmann::json::parse("[[0, 1], [1.5, 0]]"));
  EXPECT_EQ(chain["steps"][0]["singular_values"], nlohmann::json::parse("[1.5, 1]"));
  EXPECT_EQ(chain["steps"][0]["delta"].size(), 2);
}

TEST(Faults, ALimitedPoseSettlesOnAStillTarget) {
  const std::string oval =
      R"({"type": "swing-twist", "swing": 60, "side_swing": 25, "min_twist": -20, "max_twist": 30})";
  const std::string arm = R"("joints": [[0, 0], [1, 0], [2, 0]], )";
  const std::array worlds{
      world_of(fmt::format(R"({}"target": [-1, -0.2, 0.1], "orientation": {{"direction": [0.25, 0.65]}},
          "limits": [{}, {}])",
                           arm, cone(50), oval),
               "two-bone"),
      world_of(arm + R"("target": [0, 3], "free_root": true,
          "limits": [{"type": "slide", "axis": [0, 1], "min": 0, "max": 0.5}, null])",
               "two-bone"),
      world_of(
          fmt::format(R"("joints": [[0, 0], [1, 0], [2, 0.2], [3, 0.2]], "pole": [-2.9, 1.3, 1.4], "bend": -1,
          "target": {{"keys": [[0, 1, -1.2, -1.2], [1.5, -1.3, 1.5, -1.6]]}}, "free_root": true,
          "limits": [null, {}, {{"type": "fixed"}}])",
                      oval),
          "pseudoinverse")};
  for (const World& world : worlds) {
    Frame frame = frame_of(world, 3);
    const std::vector<Vec3> settled = frame.chains[0].shown.joints;
    seek(frame, frame.index + 1);
    EXPECT_EQ(frame.chains[0].shown.joints, settled);
    EXPECT_LT(glm::length(settled[0]), 2.5);
  }
}

TEST(Faults, LookAtGoesOnWhileItsTargetIsStraightBehindTheEye) {
  const World world =
      world_of(R"("joints": [[0, 0], [1, 0], [2, 0], [3, 0], [4, 0]], "target": [1.6, 1.5])", "look-at");
  EXPECT_EQ(first_frame(world).result.status, reached);
}

TEST(Faults, SettingsThatCouldHaveNoEffectAreNamed) {
  const std::string arm = R"("joints": [[0, 0], [1, 0], [2, 0]], "target": [1, 1], )";
  EXPECT_THAT(ignored_text(frame_of(world_of(arm + R"("pole_weight": 0.5, "pole_rides": true)"), 0), 0),
              HasSubstr("pole_weight, pole_rides"));
  EXPECT_THAT([&] { world_of(arm + R"("limits": [{"type": "swing-twist", "axis": [2, 0]}, null])"); },
              testing::ThrowsMessage<std::exception>(HasSubstr("axis: must not lie along the bone")));
}

TEST(Stepping, SaysWhenAGuardActed) {
  const World world =
      world_of(R"("name": "c", "joints": [[0, 0], [1, 0], [2, 0], [3, 0]], "target": [2.5, 0])");
  const ChainFrame state = frame_of(world, 0, {.errors = true, .steps_of = "c"}).chains[0];
  EXPECT_THAT(narrate(state, 8).sentence, testing::Not(HasSubstr("Guard")));
  EXPECT_EQ(narrate(state, 9).heading, "Iteration 2 · unlock");
  EXPECT_THAT(narrate(state, 9).sentence,
              testing::StartsWith("Guard: no textbook step could leave this pose"));
}

}  // namespace
}  // namespace play
