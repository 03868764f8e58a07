#include <gmock/gmock.h>

#include <glm/gtc/matrix_transform.hpp>

#include "os/files.hpp"
#include "play/jacobian.hpp"
#include "play/joint_values.hpp"
#include "scene/json.hpp"
#include "scene/robots.hpp"
#include "support/failure.hpp"
#include "support/scenes.hpp"
#include "support/scratch.hpp"
#include "tune/map.hpp"
#include "tune/survey.hpp"

namespace play::robot_tests {
namespace {

using support::built_in, support::error_of, support::scene_with;
using testing::DoubleNear, testing::HasSubstr, testing::Pointwise;

const std::string urdf = IKLAB_SOURCE_DIR "/tests/fuzz/rigs/arm.urdf";

Frame first_frame(const scene::Scene& scene) { return frame_of(scene.world, 0, {.solutions = true}); }

TEST(DhTables, GiveTheTextbookProductOfMatrices) {
  const auto about = [](int axis, double degrees) {
    return glm::rotate(ik::Mat4(1), ik::radians(degrees), ik::Mat3(1)[axis]);
  };
  const auto along = [](int axis, double length) {
    return glm::translate(ik::Mat4(1), ik::Mat3(1)[axis] * length);
  };
  for (const std::string convention : {"standard", "modified"}) {
    const scene::Scene scene = scene_with(
        R"({"weight": 0, "target": [0, 0], "values": [25, 0.3, -110], "dh": {"convention": ")" + convention +
        R"(", "rows": [{"a": 0.2, "alpha": 35, "d": 0.4, "theta": 10},
        {"type": "slide", "a": 0.1, "alpha": -90, "d": 0.05, "theta": 70}, {"a": 0.3, "alpha": 20, "d": -0.1}]}})");
    const scene::Chain& chain = scene.world.chains[0];
    ik::Mat4 tip(1);
    for (std::size_t i = 0; i < 3; ++i) {
      const scene::DhRow& row = chain.dh->rows[i];
      const ik::Mat4 z = about(2, row.theta + (i == 1 ? 0 : chain.values[i])) *
                         along(2, row.d + (i == 1 ? chain.values[i] : 0));
      const ik::Mat4 x = along(0, row.a) * about(0, row.alpha);
      tip *= convention == "standard" ? z * x : x * z;
    }
    const Frame frame = frame_of(scene.world, 0);
    const ChainFrame& state = frame.chains[0];
    EXPECT_LT(glm::distance(state.shown.joints.back(), Vec3(tip[3])), 1e-12) << convention;
    const Quat axes = whole_turn(state.limb, state.shown, 2) * axes_of(chain, 2);
    EXPECT_LT(glm::distance(axes * Vec3(1, 2, 3), ik::Mat3(tip) * Vec3(1, 2, 3)), 1e-12) << convention;
    EXPECT_THAT(*joint_values(frame, 0), Pointwise(DoubleNear(1e-9), chain.values));
  }
}

TEST(DhTables, AreSavedWithoutWhatFollowsFromThem) {
  scene::Scene scene = built_in("panda");
  const std::string json = write_json(field_of(scene));
  EXPECT_THAT(json, testing::Not(testing::AnyOf(HasSubstr("joints"), HasSubstr("limits"))));
  EXPECT_EQ(store::read_scene(json), scene);
  EXPECT_THAT(error_of([] { built_in("ur5", {"chains.arm.limits=[null]"}); }),
              HasSubstr("come from its table"));
  EXPECT_THAT(error_of([] { built_in("ur5", {"chains.arm.joints=[[0, 0], [1, 0]]"}); }),
              HasSubstr("either a table"));
  EXPECT_THAT(error_of([] { built_in("ur5", {"chains.arm.values=[1, 2]"}); }),
              HasSubstr("each of the 6 hinges"));
}

TEST(DhTables, CanHaveKeys) {
  const scene::Scene scene = scene_with(
      R"({"name": "r", "weight": 0, "target": [0, 0], "dh": {"rows": [{"a": 1}]}})",
      R"("tracks": [{"field": "chains.r.dh.rows.0.a", "keys": [{"time": 0, "value": 1}, {"time": 2, "value": 3}]}],)");
  EXPECT_EQ(frame_of(scene.world, 1).chains[0].shown.joints.back(), Vec3(2, 0, 0));
}

TEST(Robots, TheGalleryMeetsEveryFrameWithNoJump) {
  for (const char* name : {"ur5", "panda", "scara"}) {
    const tune::Survey survey = base::finish(tune::survey(built_in(name).world, "arm"));
    EXPECT_EQ(survey.summary.share_reached, 1) << name;
    EXPECT_THAT(tune::pops_of(survey, 1), testing::IsEmpty()) << name;
  }
}

TEST(Robots, AUr5HasEightSolutionsAndAPandaASelfMotion) {
  const Frame ur5 = first_frame(built_in("ur5"));
  ASSERT_EQ(ur5.chains[0].solutions->values.size(), 8);
  for (const std::vector<double>& values : ur5.chains[0].solutions->values) {
    scene::Scene posed = built_in("ur5", {"chains.arm.weight=0"});
    posed.world.chains[0].values = values;
    EXPECT_LT(
        glm::distance(frame_of(posed.world, 0).chains[0].shown.joints.back(), ur5.chains[0].goal.target),
        1e-6);
  }
  const Frame panda = first_frame(built_in("panda"));
  EXPECT_TRUE(panda.chains[0].solutions->is_self_motion);
  EXPECT_GT(panda.chains[0].solutions->poses.size(), 4);
  const Frame upright = first_frame(built_in(
      "ur5", {"chains.arm.target=[-0.5, -0.19145, 0.3]", R"(chains.arm.orientation={"rpy": [90, 0, 0]})"}));
  EXPECT_TRUE(upright.chains[0].solutions->is_self_motion) << "with q5 at 0 they are endless";
  EXPECT_EQ(first_frame(built_in("demo")).chains[0].solutions->poses.size(), 2);
}

TEST(Robots, AWristSingularityLeavesOneOfSixSingularValuesAtZero) {
  const auto at = [](const std::string& values) {
    return jacobian_of(
        first_frame(built_in("ur5", {"chains.arm.weight=0", "chains.arm.values=" + values})).chains[0]);
  };
  const TipJacobian singular = at("[20, -70, 80, -100, 0, 0]");
  ASSERT_EQ(singular.singular_values.size(), 6);
  EXPECT_LT(singular.singular_values[5], 1e-9);
  EXPECT_TRUE(is_near_singularity(singular));
  EXPECT_FALSE(is_near_singularity(at("[20, -70, 80, -100, -90, 0]")));
  EXPECT_EQ(configuration_of(at("[20, -70, 80, -100, -9, 0]")),
            -configuration_of(at("[20, -70, 80, -100, 9, 0]")));
}

TEST(Robots, AParallelogramCarriesOnThroughItsDeadPoint) {
  const scene::Scene scene = scene_with(
      R"({"name": "crank", "solver": "robust", "joints": [[0, 0], [0, 0.4]], "iterations": 50, "tolerance": 0.0001,
          "target": {"orbit": {"center": [0, 0], "radius": 0.4, "period": 4, "phase": 90}}},
         {"name": "rocker", "solver": "robust", "joints": [[1, 0], [1, 0.4], [0, 0.4]],
          "target": {"loop": {"chain": "crank", "joint": 1}}})");
  support::for_each_frame(scene.world, [](const Frame& frame) {
    const std::vector<Vec3>& joints = frame.chains[1].shown.joints;
    ASSERT_LT(glm::distance(joints[1] - joints[2], Vec3(1, 0, 0)), 0.01) << frame.time;
  });
}

TEST(Robots, AMoveInJointSpaceIsEvenInEachJointAndALineIsStraight) {
  const auto halfway = [](const std::string& path) {
    const World world = built_in("scara", {"chains.arm.path=" + path}).world;
    const std::vector<double> from = *joint_values(frame_of(world, 0.6), 0);
    const std::vector<double> to = *joint_values(frame_of(world, 2.4), 0);
    const Frame middle = frame_of(world, 1.5);
    EXPECT_EQ(middle.chains[0].result.status, ik::Status::reached);
    return std::pair(std::abs((*joint_values(middle, 0))[1] - (from[1] + to[1]) / 2),
                     glm::distance(middle.chains[0].shown.joints.back(), Vec3(0.34, 0.03, 0.25)));
  };
  EXPECT_THAT(halfway("line"), testing::Pair(testing::Gt(10), testing::Lt(1e-3)));
  EXPECT_THAT(halfway("joints"), testing::Pair(testing::Lt(0.1), testing::Gt(0.05)));
}

TEST(Robots, TheMapOfAScaraFromAboveCutsThroughItsWorkspace) {
  const Frame frame = frame_of(built_in("scara", {"chains.arm.orientation=null"}).world, 0);
  const auto reached = [&](double offset) {
    const tune::Map map = base::finish(
        tune::compute_map(tune::map_request(frame, {"arm", {}, offset}, {1, 0, 0}, {0, 1, 0}), 16));
    return std::ranges::count(map.cells, ik::Status::reached, &tune::MapCell::status);
  };
  EXPECT_GT(reached(0), 20);
  EXPECT_EQ(reached(0.5), 0);
}

TEST(Urdf, ItsArmIsSetUpWhereItStandsAndKeepsToItsLimits) {
  scene::Scene scene = store::scene_of_robot(urdf, "");
  scene::Chain& arm = scene.world.chains[0];
  EXPECT_EQ(std::tie(arm.name, arm.root, arm.tip), std::tuple("arm", "base", "tool0"));
  EXPECT_LT(glm::distance(*arm.target.held, Vec3(0.7, 0, 0.3)), 1e-12);
  EXPECT_THAT(*joint_values(first_frame(scene), 0), Pointwise(DoubleNear(1e-12), {0.0, 0.1, 0.0}));

  arm.target.held = {0, 0.5 + 0.2 * std::cos(0.5), 0.55 + 0.2 * std::sin(0.5)};
  arm.orientation = {.rpy = scene::RollPitchYaw{{90, -ik::degrees(0.5), 90}}};
  const Frame frame = first_frame(scene);
  EXPECT_THAT(*joint_values(frame, 0), Pointwise(DoubleNear(0.1), {90.0, 0.35, ik::degrees(0.5)}));
  EXPECT_LT(glm::distance(Vec3(frame.matrices[rig::find_joint(*scene.world.rig->data, "tool0")][3]),
                          *arm.target.held),
            1e-3);
  EXPECT_EQ(valued_joints(frame, 0)[1].speed, 0.2);

  arm.target.held->z = 0.85;
  arm.orientation.reset();
  EXPECT_NE(first_frame(scene).chains[0].result.status, ik::Status::reached);
}

TEST(Urdf, MimicJointsFollowInTheChainAndOutsideIt) {
  scene::Scene scene = store::scene_of_robot(urdf, "left_pad");
  scene::Chain& arm = scene.world.chains[0];
  arm.root = "hand";
  arm.target.held = Vec3(0.55 + 0.1 * std::cos(0.6), 0, 0.32 + 0.1 * std::sin(0.6));
  arm.robot.reset();
  arm.tuning.limits.clear();
  complete(scene, store::load_rig);
  const Frame frame = first_frame(scene);
  EXPECT_THAT(*joint_values(frame, 0),
              Pointwise(DoubleNear(0.6), {ik::degrees(0.6), ik::degrees(0.25 - 0.6)}));
  const Vec3 other_finger(frame.matrices[rig::find_joint(*scene.world.rig->data, "right_finger")][0]);
  EXPECT_LT(glm::distance(other_finger, Vec3(std::cos(0.6), 0, -std::sin(0.6))), 0.02);
}

TEST(Urdf, WhatCannotBeReadIsRefusedByName) {
  const support::Scratch folder;
  const auto refusal = [&](const std::string& from, const std::string& to) {
    std::string text = os::read_file(urdf, 1);
    os::write_file(folder / "bad.urdf", text.replace(text.find(from), from.size(), to));
    return error_of([&] { store::load_rig(os::to_text(folder / "bad.urdf")); });
  };
  EXPECT_THAT(refusal("0.5 0 0", "${length} 0 0"), HasSubstr("Run: xacro bad.urdf > robot.urdf"));
  EXPECT_THAT(refusal("<link name=\"boom\"/>", "<xacro:arm/>"), HasSubstr("xacro"));
  EXPECT_THAT(refusal("<link name=\"boom\"/>", ""), HasSubstr("missing link \"boom\""));
  EXPECT_THAT(refusal("continuous", "planar"), HasSubstr("\"turn\" is of the type \"planar\""));
  EXPECT_THAT(refusal("<parent link=\"base\"/>", "<parent link=\"hand\"/>"), HasSubstr("cycle"));
  EXPECT_THAT(refusal("<child link=\"tool0\"/>", "<child link=\"boom\"/>"), HasSubstr("cycle"));
  EXPECT_THAT(refusal("joint=\"grip\"", "joint=\"pad\""), HasSubstr("cycle"));
  EXPECT_THAT(refusal("0.5 0 0", "0,5 0 0"), HasSubstr("must be 3 numbers"));
  EXPECT_THAT(refusal("</robot>", ""), HasSubstr("not well formed"));
}

TEST(Urdf, MeshesAreFoundByWalkingUpAndFallBackWithANotice) {
  const support::Scratch folder;
  std::filesystem::create_directories(folder / "kit/urdf");
  os::write_file(folder / "kit/fin.obj", "v 0 0 0\nv 1000 0 0\nv 0 1000 0\nf 1 2 3\n");
  const auto link = [](const char* name, const char* file, const char* more) {
    return fmt::format(
        R"(<link name="{}"><visual><geometry><mesh filename="package://kit/{}" scale="0.001 0.002 0.001"/></geometry>
        <material name="m"><color rgba="0 1 0 1"/></material></visual>{}</link>)",
        name, file, more);
  };
  os::write_file(
      folder / "kit/urdf/a.urdf",
      "<robot>" + link("a", "fin.obj", "") +
          link("b", "lost.stl", R"(<collision><geometry><box size="1 1 1"/></geometry></collision>)") +
          R"(<joint name="j" type="fixed"><parent link="a"/><child link="b"/></joint></robot>)");
  const auto rig = store::load_rig(os::to_text(folder / "kit/urdf/a.urdf"));
  ASSERT_EQ(rig->meshes.size(), 2);
  EXPECT_EQ(rig->meshes[0].vertices[2].position, glm::vec3(0, 2, 0));
  EXPECT_EQ(rig->meshes[0].color, glm::vec4(0, 1, 0, 1));
  EXPECT_EQ(rig->meshes[1].indices.size(), 36);
  EXPECT_THAT(rig->warnings, testing::ElementsAre(HasSubstr("lost.stl: the file is missing")));
}

}  // namespace
}  // namespace play::robot_tests
