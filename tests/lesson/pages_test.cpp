// One base, and each page's changes to it.

#include "lesson/pages.hpp"

#include "edit/authoring.hpp"
#include "edit/lessons.hpp"
#include "edit/references.hpp"
#include "scene/json.hpp"
#include "scene/patch.hpp"
#include "support/scenes.hpp"

namespace course {
namespace {

using scene::Patch, scene::Scene;

constexpr std::string_view two_arms = R"({"version": 1, "title": "Reach",
  "chains": [{"name": "arm", "joints": [[0, 0], [1, 0], [2, 0]], "target": [1, 1]},
             {"name": "leg", "joints": [[0, 0], [1, 0]], "target": [0, 1]}],
  "lesson": {"pages": [
    {"text": "{arm.error} and {leg.error}", "controls": ["chains.arm.weight", "chains.1.weight"]},
    {"text": "{arm.miss}", "controls": ["chains.arm.iterations"],
     "set": {"chains.arm.target": [2, 1], "chains.leg.weight": 1, "step": {"chain": "arm"},
             "notes": [{"type": "caption", "text": "{arm.error}"}]},
     "exercise": {"ask": "Reach {arm.target}.", "keep": ["chains.arm.target"],
                  "until": [{"value": "arm.miss", "max": 1}, {"value": "chains.arm.weight", "min": 1}]}}]}})";

class Pages : public testing::Test {
 protected:
  /// After saving and opening again.
  Scene page(int number) const {
    return lesson::shown_of(store::read_written(store::scene_text(document.written(), "a.json")), number);
  }

  edit::Session session{{.stamp = [](const std::string&) { return 0; }}, store::read_written(two_arms), ""};
  edit::Document& document = session.open.document;
  std::vector<scene::Chain>& chains = document.scene.world.chains;
};

TEST(Variations, ADifferenceMakesAnyBuiltInSceneIntoAnyOther) {
  std::vector<Scene> all;
  for (const store::BuiltIn& entry : store::built_ins())
    all.emplace_back(support::built_in(entry.name)).lesson.reset();
  for (Scene& to : all) {
    for (const Scene& from : all) {
      Scene made = varied(from, difference(from, to));
      ASSERT_EQ(write_json(field_of(made)), write_json(field_of(to))) << from.title << " to " << to.title;
    }
  }
}

TEST_F(Pages, AnEditIsOneEntryOfItsPageAndAnEntryThatAgreesWithTheBaseStays) {
  edit::turn_to(session, 2);
  chains[0].tuning.iterations = 3;
  document.settle();
  const Patch set = document.written().lesson->pages[1].set;
  EXPECT_THAT(set, testing::IsSupersetOf(Patch{{"chains.arm.iterations", "3"}, {"chains.leg.weight", "1"}}));
  EXPECT_EQ(set.size(), 5U);
  EXPECT_EQ(page(1).world.chains[0].tuning.iterations, 10);
}

TEST_F(Pages, EditsCanBeAppliedToEveryPage) {
  edit::turn_to(session, 2);
  chains[0].tuning.iterations = 3;
  edit::remove_chain(document.scene, 1);
  document.settle();
  edit::apply_edits_to_every_page(session);
  EXPECT_EQ(page(1).world.chains.size(), 1U);
  EXPECT_EQ(page(1).world.chains[0].tuning.iterations, 3);
  EXPECT_EQ(page(1).world.chains[0].target.held, ik::Vec3(1, 1, 0));
  EXPECT_EQ(page(1).lesson->pages[0].text, "{arm.error} and [leg.error]");
  EXPECT_THAT(document.written().lesson->pages[1].set,
              testing::Not(testing::Contains(testing::Key("chains.arm.iterations"))));
}

TEST_F(Pages, ARenameReachesEveryPage) {
  edit::rename_everywhere(session, 0, "wing");
  EXPECT_FALSE(session.notice.error) << session.notice.text;
  const std::string text = store::scene_text(document.written(), "a.json");
  EXPECT_THAT(text, testing::Not(testing::HasSubstr("arm")));
  EXPECT_EQ(page(2).world.chains[0].target.held, ik::Vec3(2, 1, 0));
  EXPECT_EQ(page(2).view.step->chain, "wing");
}

TEST_F(Pages, ARemovedChainLeavesPagesThatOpen) {
  for (const int number : {1, 2}) {
    edit::turn_to(session, number);
    edit::remove_chain(document.scene, 0);
    document.settle();
  }
  EXPECT_EQ(page(1).lesson->pages[0].controls, std::vector<std::string>{"chains.leg.weight"});
  EXPECT_EQ(page(2).lesson->pages[1].task, "Reach [arm.target].");
  EXPECT_EQ(page(2).notes[0].text, "[arm.error]");
  edit::restart_page(session);
  EXPECT_TRUE(page(2).lesson->pages[1].exercise);
}

TEST_F(Pages, APageKeepsItsCameraButOpensAtItsOwnMoment) {
  document.scene.view.camera->yaw = 30;
  document.scene.view.time = 2;
  edit::turn_to(session, 2);
  EXPECT_EQ(document.scene.view.camera->yaw, 0);
  edit::turn_to(session, 1);
  EXPECT_EQ(document.scene.view.camera->yaw, 30);
  EXPECT_EQ(document.scene.view.time, 0);
  EXPECT_FALSE(document.unsaved());
  document.scene.view.time = 2;
  document.keep_moment();
  EXPECT_EQ(page(1).view.time, 2);
}

TEST_F(Pages, UndoTurnsToThePageOfTheEdit) {
  chains[0].tuning.weight = 0.25;
  edit::turn_to(session, 2);
  document.undo();
  EXPECT_EQ(document.scene.lesson->page, 1);
  EXPECT_FALSE(document.unsaved());
}

TEST(Variations, ALessonSavedByTheFirstReleaseOpensWhole) {
  const Scene written = store::read_written(R"({"version": 1, "time": 1.5,
    "chains": [{"name": "arm", "joints": [[0, 0], [1, 0]], "target": [2, 1], "weight": 0.5},
               {"name": "added", "joints": [[3, 0], [4, 0]], "target": [3, 1]}],
    "lesson": {"page": 2, "pages": [{"text": "One"}, {"text": "Two", "set": {"chains.arm.target": [2, 1]}}],
               "replaced": {"chains": [{"name": "arm", "joints": [[0, 0], [1, 0]], "target": [1, 1]}]}}})");
  const Scene open = store::shown_of(written);
  EXPECT_EQ(open.view.time, 1.5);
  ASSERT_EQ(open.world.chains.size(), 2U);
  EXPECT_EQ(open.world.chains[0].tuning.weight, 0.5);
  const Scene first = lesson::shown_of(written, 1);
  ASSERT_EQ(first.world.chains.size(), 1U);
  EXPECT_EQ(first.world.chains[0].target.held, ik::Vec3(1, 1, 0));
  EXPECT_THAT(store::scene_text(written, "a.json"), testing::Not(testing::HasSubstr("replaced")));
}

TEST(Variations, TheWholeSceneFollowsTheRigsScale) {
  const Scene before = support::built_in(
      "character",
      {R"(props.cup={"name": "cup", "at": {"orbit": {"center": [0.3, 1.1, 0.2], "radius": 0.1, "period": 2}}})",
       R"(chains.cup={"name": "cup", "joints": [[1, 0], [1, 1], [1, 2]], "solver": "two-bone",
                                   "pole": [3, 1], "target": {"ride": {"prop": "cup", "offset": [0.1, 0]}}})"});
  edit::Session session({.stamp = [](const std::string&) { return 0; }}, before, "");
  edit::set_rig_scale(session, 4);
  const play::Frame small = play::frame_of(before.world, 1.3);
  const play::Frame large = play::frame_of(session.scene().world, 1.3);
  for (std::size_t i = 0; i < small.chains.size(); ++i)
    EXPECT_LT(glm::distance(4.0 * small.chains[i].goal.target, large.chains[i].goal.target), 0.01) << i;
  EXPECT_EQ(session.scene().world.chains.back().pole, ik::Vec3(12, 4, 0));
}

}  // namespace
}  // namespace course
