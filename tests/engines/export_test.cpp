#include <cstdlib>
#include "bake/project.hpp"
#include "export/engines.hpp"
#include "play/play.hpp"
#include "rig/rig.hpp"
#include "scene/setup.hpp"
#include "support/scenes.hpp"
#include "support/scratch.hpp"

namespace exporter {
namespace {

using support::built_in;
using testing::AllOf, testing::HasSubstr, testing::Not;

const std::string creature = IKLAB_SOURCE_DIR "/tests/engines/rig.json";
const std::string cones =
    R"(chains.1.limits=[{"type": "cone", "angle": 30}, null, null, {"type": "hinge", "min": 0, "max": 90}])";

Export export_of(Engine engine, std::size_t chain, const std::vector<std::string>& overrides,
                 const std::string& source) {
  const scene::World world = built_in(source, overrides).world;
  return base::finish(export_chains(world, {world.chains[chain].name}, 0, engine, Form::snippet));
}

std::string exported(Engine engine, std::size_t chain, const std::vector<std::string>& overrides = {},
                     const std::string& source = "demo") {
  return export_of(engine, chain, overrides, source).text();
}

TEST(Export, UsesEachEnginesNamesAndUnits) {
  const std::vector<std::string> tuned{cones, "chains.1.tolerance=0.02", "chains.1.iterations=60",
                                       "chains.1.weight=0.5"};
  EXPECT_THAT(
      exported(Engine::godot, 1, tuned),
      AllOf(HasSubstr("FABRIK3D"), HasSubstr("min_distance = 0.02\n"), HasSubstr("max_iterations = 60"),
            HasSubstr("influence = 0.5"), HasSubstr("angle = 1.047197"), HasSubstr("deterministic = false")));
  EXPECT_THAT(exported(Engine::unity, 1, tuned),
              AllOf(HasSubstr("tolerance = 0.01f"), HasSubstr("maxIterations = 50"), HasSubstr("at most 50"),
                    HasSubstr("no limits"), HasSubstr("incoming pose")));
  EXPECT_THAT(exported(Engine::unreal, 1, tuned),
              AllOf(HasSubstr("Precision = 2;"), HasSubstr("MaxIterations = 60"), HasSubstr("Alpha = 0.5")));
  EXPECT_THAT(exported(Engine::threejs, 1, tuned),
              AllOf(HasSubstr("iteration: 60"), HasSubstr("rotationMax: new THREE.Vector3(0, 0, 1.570796"),
                    HasSubstr("The cone of joint 0"), HasSubstr("CCD stands in")));
  EXPECT_THAT(exported(Engine::ozz, 1), HasSubstr("exactly two bones"));
  EXPECT_THAT(exported(Engine::godot, 1, {"chains.1.solver=dls"}),
              AllOf(HasSubstr("this one did best"), HasSubstr("The damping of 0.1")));
}

TEST(Export, GivesThePoleWhereTheElbowBends) {
  const std::vector<std::string> flipped{"chains.0.pole=[0, 2, 0]", "chains.0.bend=-1",
                                         "chains.0.soften=0.1"};
  EXPECT_THAT(exported(Engine::godot, 0, flipped),
              AllOf(HasSubstr("Vector3(0, -2, 0)"), HasSubstr("Soft reach")));
  EXPECT_THAT(exported(Engine::unreal, 0, flipped), HasSubstr("FVector(0, 0, -200)"));
  EXPECT_THAT(exported(Engine::ozz, 0, flipped),
              AllOf(HasSubstr("cols[3] - simd_float4::Load(0, 2, 0, 0)"), HasSubstr("soften = 0.9;"),
                    Not(HasSubstr("Soft reach"))));
  // The hinge of a limb that is straight at rest is given at rest too, wherever the limb points now.
  EXPECT_THAT(exported(Engine::ozz, 0,
                       {"chains.0.target=[0, 1, 1]", "chains.0.pole=[0, 0, 1]",
                        "chains.0.limits=[null, {\"type\": \"hinge\", \"min\": 0, \"max\": 170}]"}),
              testing::ContainsRegex(R"(mid_axis = .*Load\([^,]*, [^,]*, -1, 0\))"));
}

TEST(Export, ANameCannotBecomeCode) {
  for (std::size_t engine = 0; engine < engines().size(); ++engine) {
    const std::string code =
        exported(static_cast<Engine>(engine), 0, {R"x(chains.0.name="x\nboom()\u2028boom()")x"});
    EXPECT_THAT(code, AllOf(HasSubstr("boom()"), Not(HasSubstr("\nboom()")), Not(HasSubstr("\xE2\x80\xA8"))));
  }
}

TEST(Export, NamesAxesAndUnitsAreTheSkeletonsOwn) {
  const std::vector<std::string> knee{"chains.1.solver=ccd",
                                      R"(chains.1.limits=[null, {"type": "hinge", "axis": [1, 0, 0]}])"};
  EXPECT_THAT(
      exported(Engine::godot, 1, knee, creature),
      AllOf(HasSubstr("\"rig_Thigh\""), HasSubstr("min_distance = 0.1\n"), HasSubstr("(0, 1, Vector3(-1, ")));
  EXPECT_THAT(exported(Engine::threejs, 1, knee, creature),
              HasSubstr(R"(["rigThigh", "rigShin", "rigFoot"])"));
  EXPECT_THAT(exported(Engine::threejs, 2, {}, creature),
              AllOf(HasSubstr("\"Upper_arm\""), HasSubstr("reorder(")));
  EXPECT_THAT(exported(Engine::unity, 1, {}, creature),
              AllOf(HasSubstr("\"rig:Thigh\""), HasSubstr("targetRotationWeight = 0f")));
  EXPECT_THAT(exported(Engine::unity, 1, {R"(chains.1.orientation={"direction": [0, 1]})"}),
              HasSubstr("tipRotationWeight = 1f"));
  EXPECT_THAT(exported(Engine::unreal, 1, knee, creature),
              AllOf(HasSubstr("RootBone.BoneName = TEXT(\"Hips\")"), HasSubstr("not run")));
}

TEST(Export, LookAtIsTheEnginesAimNode) {
  for (const auto& [engine, node] : {std::pair(Engine::godot, "LookAtModifier3D"),
                                     {Engine::unity, "MultiAimConstraint"},
                                     {Engine::ozz, "IKAimJob"},
                                     {Engine::unreal, "Look At"},
                                     {Engine::threejs, "no solver that aims"}})
    EXPECT_THAT(exported(engine, 0, {}, "look-at"), HasSubstr(node));
}

TEST(Export, SaysNothingIsLostOnlyWhenTheReplayAgrees) {
  EXPECT_THAT(exported(Engine::godot, 1),
              AllOf(HasSubstr("The pose: joints end up to"), Not(HasSubstr("nothing"))));
  EXPECT_THAT(exported(Engine::godot, 1, {"chains.1.variant=godot"}), HasSubstr("carry over: nothing."));
  EXPECT_THAT(exported(Engine::godot, 0, {"chains.0.variant=iklab", "chains.0.solver=fabrik"},
                       IKLAB_SOURCE_DIR "/docs/figures/tail.json"),
              HasSubstr("reaches 0% of frames in Godot"));
  EXPECT_THAT(exported(Engine::unreal, 0), Not(HasSubstr("nothing")));
  EXPECT_THAT(exported(Engine::godot, 1, {}, "double"),
              AllOf(HasSubstr("ik.set_end_bone_name"), HasSubstr("exported by itself")));
}

scene::World set_up_figure() {
  scene::World world = store::scene_of_rig("builtin:character").world;
  world.duration = 0.2;
  scene::set_up(world);
  return world;
}

Export whole_export(const scene::World& world, Engine engine) {
  return base::finish(export_chains(world, chain_names(world), 0, engine, Form::script));
}

TEST(Export, TheWholeSetUpIsOneScript) {
  const scene::World world = set_up_figure();
  for (const Engine engine : {Engine::godot, Engine::unity, Engine::ozz, Engine::unreal, Engine::cpp})
    EXPECT_EQ(whole_export(world, engine).chains.size(), 5U) << info_of(engine).name;
  EXPECT_THAT(whole_export(world, Engine::godot).code,
              AllOf(HasSubstr("func set_up_left_leg("), HasSubstr("LookAtModifier3D"),
                    HasSubstr("CopyTransformModifier3D")));
  EXPECT_THAT(whole_export(world, Engine::threejs).text(),
              AllOf(HasSubstr("r181"), HasSubstr("no solver that aims")));
  EXPECT_THAT(whole_export(world, Engine::unreal).code, HasSubstr("TEXT(\"foot_l\")"));
  EXPECT_EQ(export_of(Engine::ozz, 1, {}, "demo").code, "");
}

TEST(Export, TheEnginesBestSolverStandsIn) {
  EXPECT_THAT(exported(Engine::godot, 0, {"chains.0.variant=iklab", "chains.0.solver=robust"},
                       IKLAB_SOURCE_DIR "/docs/figures/tail.json"),
              AllOf(Not(HasSubstr("FABRIK3D.new")), Not(HasSubstr("reaches 0%"))));
}

TEST(Export, UnitysTwoBoneKeepsTheHandsRotation) {
  const auto hand = [](const std::string& weight) {
    scene::World world = set_up_figure();
    world.chains = {
        {.name = "arm",
         .kind = scene::ChainKind::on_rig,
         .root = "upperarm.l",
         .tip = "hand.l",
         .target = {.held = ik::Vec3(0.2, 1.6, 0.3)},
         .tuning = {
             .solver = ik::Solver::two_bone, .variant = ik::Variant::unity, .weight = std::stod(weight)}}};
    return play::frame_of(world, 0).matrices[rig::find_joint(*world.rig->data, "hand.l")];
  };
  EXPECT_GT(glm::distance(hand("1")[3], hand("0")[3]), 0.2);
  for (int axis = 0; axis < 3; ++axis) EXPECT_LT(glm::distance(hand("1")[axis], hand("0")[axis]), 1e-9);
}

TEST(Export, UnitysScriptCompiles) {
  const support::Scratch scratch;
  scene::World world = set_up_figure();
  scene::set_end(*world.rig, world.chains[2], true);
  world.chains[3].pole = ik::Vec3(0, 1, -1);
  world.chains.push_back({.name = "a \"short\" one",
                          .joints = {{0, 0, 0}, {1, 0, 0}, {1.3, 0, 0}},
                          .target = {.held = ik::Vec3(0.3, 1, 0)},
                          .orientation = scene::Orientation()});
  const std::string script = whole_export(world, Engine::unity).text();
  EXPECT_THAT(script, HasSubstr("ik.data.tip = third;"));
  os::write_file(scratch / "IklabRig.cs", script);
  const std::string command = fmt::format(
      "mcs -warnaserror -target:library -out:'{0}/a.dll' '{0}/IklabRig.cs' '{1}/tests/engines/unity.cs'",
      os::to_text((scratch / "a").parent_path()), IKLAB_SOURCE_DIR);
  if (std::system("command -v mcs >/dev/null") != 0) GTEST_SKIP() << "needs mcs, from mono-mcs";
  EXPECT_EQ(std::system(command.c_str()), 0);
}

TEST(Project, ReplacesOnlyWhatItWroteItself) {
  const support::Scratch scratch;
  const os::Path folder = scratch / "new/project";
  const auto write = [&](Engine engine) -> std::string {
    try {
      bake::write_project(engine, export_of(engine, 1, {}, creature), folder);
    } catch (const base::Error& error) {
      return error.what();
    }
    return "written";
  };
  EXPECT_EQ(write(Engine::godot), "written");
  std::filesystem::create_directory(folder / ".godot");
  EXPECT_EQ(write(Engine::godot), "written");
  EXPECT_EQ(store::open_scene(os::to_text(folder / "scene.json")).world.chains[1].tuning.variant,
            ik::Variant::godot);
  EXPECT_EQ(store::load_rig(os::to_text(folder / "model.glb"))->clips[0].name, "walk");
  EXPECT_THAT(write(Engine::threejs), HasSubstr("no part of this project"));
  os::write_file(folder / "ik.gd", "mine");
  EXPECT_THAT(write(Engine::godot), HasSubstr("ik.gd, which has been changed"));
  EXPECT_EQ(os::read_file(folder / "ik.gd", 1), "mine");
}

}  // namespace
}  // namespace exporter
