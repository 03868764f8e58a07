#include "edit/changes.hpp"
#include "edit/document.hpp"
#include "edit/references.hpp"
#include "lesson/stepping.hpp"
#include "play/limbs.hpp"
#include "play/readout.hpp"
#include "support/scenes.hpp"

namespace edit {
namespace {

using namespace scene;
using namespace play;
using namespace lesson;
using namespace store;

using support::built_in;

int& iterations(Document& document) { return document.scene.world.chains[1].tuning.iterations; }

TEST(Document, AGestureIsOneUndoStepAndTheCameraIsNone) {
  Document document(built_in("demo"), "demo");
  document.scene.view.camera = Camera{};
  document.settle();
  EXPECT_FALSE(document.can_undo() || document.unsaved());
  for (const int value : {3, 4, 5}) {
    iterations(document) = value;
    document.settle(true);
  }
  document.settle();
  iterations(document) = 6;
  document.settle();
  document.undo();
  EXPECT_EQ(iterations(document), 5);
  document.undo();
  EXPECT_EQ(iterations(document), 10);
  EXPECT_FALSE(document.unsaved());
  EXPECT_TRUE(document.scene.view.camera);
  document.redo();
  EXPECT_EQ(document.world()->chains[1].tuning.iterations, 5);
  EXPECT_TRUE(document.unsaved());
}

TEST(Document, NotesStayOnAChainThatLosesTheirJoints) {
  Document document(built_in("demo"), "demo");
  document.scene.notes = {{NoteType::angle, "", "tail", 3}, {NoteType::length, "", "tail", 0, 4}};
  set_bone_count(document.scene.world.chains[1], 2);
  document.settle();
  EXPECT_EQ(document.scene.notes[0].joint, 1);
  EXPECT_EQ(document.scene.notes[1].to, 2);
}

TEST(Readouts, SayWhereATwoBoneSolveStartsAndThatAnObstacleIsHit) {
  World world = built_in("demo").world;
  world.chains[0].target = {.held = Vec3(0.8, 0, 0)};
  world.chains[1].tuning = {.solver = ik::Solver::dls, .iterations = 50};
  world.chains[1].target = {.held = Vec3(5, 1, 0)};
  world.obstacles = {{{5, 1, 0}, 0.2}};
  const Frame frame = frame_of(world, 0, {.errors = true});
  EXPECT_THAT(narrate(frame.chains[0], 0).numbers, testing::StartsWith("= 1.00 m"));
  EXPECT_THAT(diagnosis(frame, 1), testing::HasSubstr("not clear of the obstacle"));
}

TEST(Document, AnInvalidChangeIsTakenBack) {
  Document document(built_in("demo"), "demo");
  document.scene.world.chains[1].tuning.solver = ik::Solver::two_bone;
  EXPECT_THROW(document.settle(), base::Error);
  EXPECT_EQ(document.scene.world, built_in("demo").world);
}

TEST(Document, AReloadLeavesUnsavedWorkUnderUndo) {
  Document document(built_in("demo"), "a.json");
  iterations(document) = 3;
  document.settle();
  document.reload(built_in("demo", {"chains.1.iterations=7"}));
  EXPECT_EQ(iterations(document), 7);
  EXPECT_FALSE(document.unsaved());
  document.undo();
  EXPECT_EQ(iterations(document), 3);
}

TEST(Edits, ASavedDragReproducesTheScreen) {
  Scene scene = built_in("demo");
  scene.view.time = 2;
  Frame screen = frame_of(scene.world, 2);
  for (int i = 0; i < 40; ++i) {
    scene.world.chains[1].target.held = Vec3{4.15 + 0.6 * std::cos(i * 0.3), 0.6 * std::sin(i * 0.3), 0};
    keep_pose(scene.world, screen, 1, 2);
    const auto before = screen.chains[1].solved.rotations;
    screen = frame_of(scene.world, 2);
    ASSERT_EQ(screen.chains[1].start.rotations, before);
  }
  const Scene saved = read_scene(scene_text(scene, "x.json"));
  EXPECT_EQ(frame_of(saved.world, saved.view.time).chains[1].shown.joints, screen.chains[1].shown.joints);
  release_target(scene.world, 1);
  EXPECT_EQ(scene.world, built_in("demo").world);
}

TEST(Edits, BoneChangesKeepLimitsWithTheirJoints) {
  Chain chain = built_in("demo", {R"(chains.1.limits=[null, null, {"type": "cone", "angle": 9}, null])"})
                    .world.chains[1];
  split_bone(chain, 0);
  EXPECT_EQ(chain.tuning.limits.at(3)->angle, 9);
  remove_joint(chain, 1);
  EXPECT_EQ(chain.tuning.limits.at(2)->angle, 9);
  set_bone_count(chain, 8);
  EXPECT_NEAR(ik::reach({chain.joints}).outer, 1.8, 1e-12);
  EXPECT_EQ(chain.tuning.limits.at(4)->angle, 9);
  set_bone_length(chain, 0, 1.225);
  EXPECT_NEAR(ik::reach({chain.joints}).outer, 2.8, 1e-12);
}

TEST(Edits, RenamingAndRemovingMendWhatNamesTheChain) {
  Document document(
      built_in("compare", {"map.chain=fabrik", R"(notes=[{"chain": "fabrik", "text": "{fabrik.error}"}])"}),
      "");
  document.scene.strip.captions = {"{fabrik.error}"};
  rename_chain(document.scene, 0, "first");
  document.settle();
  EXPECT_EQ(std::exchange(document.scene.strip.captions, {})[0], "{first.error}");
  EXPECT_EQ(document.scene.notes[0].text, "{first.error}");
  EXPECT_EQ(*document.scene.world.chains[1].target.as<SameAs>(), "first");
  remove_chain(document.scene, 0);
  duplicate_chain(document.scene.world, 0);
  add_chain(document.scene.world);
  document.settle();
  EXPECT_TRUE(document.scene.world.chains[0].target.as<Orbit>());
  EXPECT_TRUE(document.scene.notes.empty() && !document.scene.map);
  EXPECT_EQ(document.scene.world.chains[4].name, "ccd-2");
}

TEST(Edits, PosingAnAnimatedInputSetsAKey) {
  Chain chain = built_in("demo", {R"(chains.0.input=[{"angles": [0, 0]}, {"time": 4, "angles": [40, 0]}])"})
                    .world.chains[0];
  input_key(chain, 1).value[1].degrees.z = 30;
  EXPECT_EQ(input_angles(chain, 1), (std::vector<Turn>{{{0, 0, 10}}, {{0, 0, 30}}}));
  EXPECT_EQ(input_angles(chain, 2.5)[1].degrees.z, 15);
}

TEST(Edit, ATitleThatNamesTheSolverFollowsIt) {
  Chain chain{.title = "FABRIK chain", .tuning = {.solver = ik::Solver::ccd}};
  retitle(chain, ik::Solver::dls);
  EXPECT_EQ(chain.title, "FABRIK chain");
  retitle(chain, ik::Solver::fabrik);
  EXPECT_EQ(chain.title, "CCD chain");
}

}  // namespace
}  // namespace edit
