// Gestures, actions, undo, lessons and files, with no window and no disk.

#include <map>

#include "edit/actions.hpp"
#include "edit/commands.hpp"
#include "edit/documents.hpp"
#include "edit/gestures.hpp"
#include "os/pool.hpp"
#include "picture/projection.hpp"
#include "support/scenes.hpp"

namespace edit {
namespace {

using testing::HasSubstr;

class Editing : public testing::Test {
 protected:
  struct File {
    scene::Scene contents;
    Stamp stamp = 0;
  };

  Storage memory() {
    return {
        .open =
            [this](const std::string& name) {
              return files.contains(name) ? files[name].contents : store::open_written(name);
            },
        .save =
            [this](const scene::Scene& saved, const std::string& name) {
              files[name] = {saved, files[name].stamp + 1};
              return name;
            },
        .is_built_in = store::is_built_in,
        .is_scene_file = [](const std::string& name) { return name.ends_with(".json"); },
        .linked = [](const std::string&, const std::string& name) { return name; },
        .stamp = [this](const std::string& name) { return files.contains(name) ? files[name].stamp : 0; }};
  }

  void catch_up() {
    do {
      refresh(session, pool, 60);
      refresh_author_jobs(session, pool);
    } while (session.open.solving);
  }

  void answer(std::string_view label) {
    ASSERT_EQ(session.dialog, Dialog::question);
    const std::vector<Answer> answers = session.question.answers;
    const auto chosen = std::ranges::find(answers, label, &Answer::label);
    ASSERT_NE(chosen, answers.end()) << label;
    session.dialog = Dialog::none;
    if (chosen->choose) chosen->choose(session);
  }

  void grab_target() {
    catch_up();
    begin_drag(session, {.handle = {picture::Handle::Kind::target, 1}, .place = tail().goal.target}, {0, 0});
  }

  void drag_to(const Vec2& pointer) {
    continue_drag(session, projection, pointer);
    session.open.document.settle(true);
    catch_up();
  }

  const play::ChainFrame& tail() const { return session.open.shot->frame.chains[1]; }

  std::map<std::string, File> files;
  os::Pool pool;
  Session session{memory(), support::built_in("demo"), "demo"};
  picture::Projection projection = picture::projection_for(session.scene(), {{0, 0}, {900, 600}});
};

TEST_F(Editing, ADragMovesTheTargetWithThePointerAndIsOneUndoStep) {
  grab_target();
  const ik::Vec3 before = tail().goal.target;
  drag_to({-10, 5});
  drag_to({-40, 30});
  press(session, "Ctrl+Z");  // Not in the middle of a drag.
  end_drag(session);
  EXPECT_LT(glm::distance(projection(tail().goal.target) - projection(before), Vec2(-40, 30)), 1e-9);
  press(session, "Ctrl+Z");
  EXPECT_EQ(session.scene().world, support::built_in("demo").world);
  EXPECT_FALSE(session.open.document.can_undo());
}

TEST_F(Editing, AnObstaclePushesTheArmFromWhereItIs) {
  session.open = OpenDocument{Document(support::built_in("lesson-19-null-space", {"lesson.page=3"}), "")};
  catch_up();
  const ik::Vec3 from = session.scene().world.obstacles[0].center;
  begin_drag(session, {.handle = {picture::Handle::Kind::obstacle, 0}, .place = from}, {0, 0});
  for (int step = 1; step <= 70; ++step)
    drag_to(projection(from - ik::Vec3(0, 0.01 * step, 0)) - projection(from));
  const auto& sphere = session.scene().world.obstacles[0];
  for (const ik::Vec3& joint : session.open.shot->frame.chains[0].shown.joints)
    EXPECT_GT(glm::distance(joint, sphere.center), 0.95 * sphere.radius);
}

TEST_F(Editing, NothingOfTheLastSceneOutlivesIt) {
  grab_target();
  session.open.hotspots.push_back(session.open.drag->spot);
  session.open.advice_asked = true;
  press(session, "Ctrl+N");
  EXPECT_TRUE(session.open.hotspots.empty());
  EXPECT_FALSE(session.open.drag || session.open.shot || session.open.advice_asked);
}

TEST_F(Editing, ASceneThatCannotBePlayedIsAMessageAndTheOpenOneIsKept) {
  scene::Scene bad = support::built_in("demo");
  bad.world.chains[1].joints[2].x = HUGE_VAL;
  bad.view.camera = scene::Camera{};
  files["bad.json"] = {bad, 1};
  press(session, "I");
  open_source(session, "bad.json");
  answer("Discard");
  catch_up();
  EXPECT_THAT(session.notice.text, HasSubstr("bad.json: chain \"tail\""));
  EXPECT_EQ(session.open.document.source(), "demo");
  EXPECT_FALSE(session.scene().world.chains[1].enabled);
}

TEST_F(Editing, ANewRequestCancelsAnEndlessOne) {
  scene::Scene heavy = support::scene_with(
      R"({"joints": [[0, 0], [1, 0]], "solver": "ccd", "iterations": 10000, "tolerance": 0,
      "target": {"orbit": {"center": [0, 0], "radius": 990, "period": 1}}})",
      R"("time": 500, "duration": 600,)");
  for (int i = 2; i < 1000; ++i) heavy.world.chains[0].joints.emplace_back(i, 0, 0);
  replace_document(session, heavy, "");
  refresh(session, pool, 0);
  ASSERT_TRUE(session.open.solving);
  session.scene().world.chains[0].tuning.iterations = 1;
  press(session, "Home");
  while (session.open.solving) refresh(session, pool, 0.01);
  EXPECT_EQ(session.open.shot->frame.index, 0);
}

TEST_F(Editing, SavingAsksBeforeItOverwritesAnotherProgramsWork) {
  save_as(session, "a.json");
  EXPECT_FALSE(watch_file(session));
  press(session, "I");
  files["a.json"] = {support::built_in("spider"), 7};
  press(session, "Ctrl+S");
  answer("Cancel");
  EXPECT_EQ(files["a.json"].contents.title, "Spider");
  EXPECT_TRUE(watch_file(session));
  answer("Keep mine");
  press(session, "Ctrl+S");
  EXPECT_EQ(files["a.json"].contents.world, session.scene().world);
}

TEST_F(Editing, ALessonLeadsToTheNextAndUndoBringsBackItsEdits) {
  const std::string first = std::ranges::find(store::built_ins(), true, &store::BuiltIn::lesson)->name;
  open_source(session, first);
  const std::string next = session.scene().lesson->next;
  for (int turns = 0; turns < 100 && session.scene().lesson->page < std::ssize(session.scene().lesson->pages);
       ++turns) {
    catch_up();
    press(session, "PageDown");
  }
  EXPECT_FALSE(session.open.document.unsaved());
  press(session, "I");
  const scene::World edited = session.scene().world;
  for (int turns = 0; turns < 100 && session.open.document.source() == first; ++turns) {
    press(session, "PageDown");
    catch_up();
  }
  EXPECT_EQ(session.open.document.source(), next);
  press(session, "Ctrl+Z");
  EXPECT_EQ(session.open.document.source(), first);
  EXPECT_EQ(session.scene().world, edited);
}

TEST_F(Editing, AdviceOnABranchRetitlesItsTrunk) {
  replace_document(
      session,
      support::scene_with(
          R"({"name": "trunk", "title": "FABRIK spine", "joints": [[0, 0], [0, 1], [0, 2]], "target": [0, 2]},
      {"name": "arm", "attach": {"chain": "trunk", "joint": 1}, "joints": [[0, 1], [1, 1]], "target": [1, 1]})"),
      "");
  apply_advice(session, "arm", {.solver = ik::Solver::robust, .iterations = 3, .tolerance = 0.01});
  EXPECT_EQ(session.scene().world.chains[0].title, "Robust spine");
  EXPECT_EQ(session.scene().world.chains[0].tuning.iterations, 3);
}

TEST_F(Editing, TheMapComesCoarseFirst) {
  catch_up();
  press(session, "Space");
  press(session, "M");
  std::vector<int> sides;
  do {
    refresh(session, pool, 0);
    refresh_author_jobs(session, pool);
    session.open.evaluator.map_job.wait(pool, 500);
    if (sides.empty() || sides.back() != session.open.evaluator.map_side)
      sides.push_back(session.open.evaluator.map_side);
  } while (session.open.evaluator.map_job);
  EXPECT_EQ(sides, (std::vector{16, 64, 256}));
  EXPECT_TRUE(session.open.findings.map);
}

TEST_F(Editing, TheInterfaceGrowsByTheKeysThatAnyKeyboardHas) {
  for (const char* key : {"Ctrl+=", "Ctrl++", "Ctrl+Shift+0", "Ctrl+Keypad +"}) press(session, key);
  EXPECT_EQ(session.preferences.zoom, 2);
}

}  // namespace
}  // namespace edit
