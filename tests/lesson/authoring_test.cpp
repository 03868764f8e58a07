// Writing a lesson, and going through one.

#include "edit/authoring.hpp"
#include "edit/actions.hpp"
#include "edit/documents.hpp"
#include "edit/gestures.hpp"
#include "edit/lessons.hpp"
#include "edit/scripts.hpp"
#include "lesson/student.hpp"
#include "lesson/texts.hpp"
#include "os/pool.hpp"
#include "store/scripts.hpp"
#include "support/scratch.hpp"

namespace course {
namespace {

std::string refusal_of(const std::string& page, const std::string& more = "") {
  try {
    support::scene_with(R"({"name": "leg", "joints": [[0, 0], [1, 0]], "target": [0, 1]})",
                        more + R"("lesson": {"pages": [{"text": "a"}, {)" + page + "}]}, ");
    return "";
  } catch (const base::Error& error) {
    return error.what();
  }
}

TEST(Authoring, WhatNamesNothingIsRefusedWithItsPlace) {
  using testing::HasSubstr;
  EXPECT_THAT(refusal_of(R"("text": "{leg.typo}")"),
              HasSubstr("lesson.pages.1: text: {leg.typo}: unknown quantity"));
  EXPECT_THAT(refusal_of(R"("text": "", "try": "{lge.error}")"),
              HasSubstr(R"(try: {lge.error}: unknown chain "lge")"));
  EXPECT_THAT(refusal_of(R"("text": "{leg.angle1}")"), HasSubstr(R"("leg" has no angle1)"));
  EXPECT_THAT(refusal_of(R"("text": "", "set": {"notes": [{"text": "{leg.tp}"}]})"),
              HasSubstr("notes.0.text"));
  EXPECT_THAT(refusal_of(R"("text": "$\\frob x$")", R"("maths": true, )"),
              HasSubstr("unknown command \\frob"));
  EXPECT_THAT(refusal_of(R"("text": "", "exercise": {"ask": "?"})"),
              HasSubstr("exercise: needs exactly one"));
  EXPECT_THAT(refusal_of(R"("text": "", "exercise": {"ask": "?", "choices": ["a"], "answer": 2})"),
              HasSubstr("exercise.answer"));
  EXPECT_THAT(
      refusal_of(R"("text": "", "exercise": {"ask": "?", "until": [{"value": "leg.mis", "max": 1}]})"),
      HasSubstr("exercise.until.0"));
  EXPECT_EQ(refusal_of(R"("text": "{a, b}, {settings.json} and $\\frob$")"), "");
}

TEST(Authoring, APageKeepsWhatIsOnScreenThroughSaving) {
  edit::Session session({.stamp = [](const std::string&) { return 0; }}, support::built_in("demo"), "");
  scene::Scene& scene = session.scene();
  edit::add_page(session);
  const scene::World first = scene.world;
  edit::add_page(session);
  scene.world.chains[1].target = {.held = Vec3{3, 1, 0}};
  scene.world.chains[1].tuning.iterations = 3;
  scene.show.jacobian = true;
  session.open.document.settle();
  const std::string saved = store::scene_text(session.open.document.written(), "lesson.json");
  EXPECT_EQ(store::read_written(saved).lesson->pages[1].set.size(), 3U);
  EXPECT_EQ(store::read_scene(saved).world, scene.world);
  EXPECT_TRUE(store::read_scene(saved).show.jacobian);
  const std::string turn[]{"lesson.page=1"};
  EXPECT_EQ(store::read_scene(saved, {}, turn).world, first);
  EXPECT_FALSE(store::read_scene(saved, {}, turn).show.jacobian);
}

TEST(Answers, AreReadAsPeopleTypeThem) {
  for (const char* typed : {"-0.12", " −0,12 ", "-.12m", "-12 cm", "-120 MM"})
    EXPECT_NEAR(lesson::typed_number(typed).value_or(0), -0.12, 1e-12) << typed;
  for (const char* typed : {"", "abc", "1.2.3", "nan", "1 km"})
    EXPECT_FALSE(lesson::typed_number(typed)) << typed;
}

class Studying : public testing::Test {
 protected:
  void open(int lesson, int page) {
    edit::replace_document(session, support::written(lesson_name(lesson)), lesson_name(lesson));
    edit::turn_to(session, page);
    catch_up();
  }

  void catch_up() {
    session.open.document.settle();
    do edit::refresh(session, pool, 60);
    while (session.open.solving || session.open.evaluator.grade_job);
  }

  bool done() const {
    return edit::is_done(session, lesson::id_of(session.scene()),
                         lesson::id_of(*lesson::open_page(session.scene())->exercise));
  }
  scene::Chain& arm() { return session.scene().world.chains[0]; }

  os::Pool pool;
  edit::Session session{{.is_built_in = store::is_built_in,
                         .stamp = [](const std::string&) { return 0; },
                         .read_script = [](const std::string& name) { return store::read_script(name); }},
                        support::built_in("demo"),
                        "demo"};
};

TEST_F(Studying, BackGoesToTheLastMoveOfThePageBefore) {
  open(15, 3);
  edit::go_on(session, -1);
  EXPECT_EQ(session.scene().view.step->index, 5);
  catch_up();
  edit::go_on(session, -1);
  EXPECT_EQ(session.scene().view.step->index, 4);
}

TEST_F(Studying, AStateTicksItselfOffButNotByMovingTheTarget) {
  open(17, 5);
  arm().target.held = session.open.shot->frame.chains[0].start.joints.back();
  catch_up();
  EXPECT_FALSE(done());
  EXPECT_THAT(session.open.attempt.verdict, testing::HasSubstr("target"));
  edit::restart_page(session);
  catch_up();
  arm().tuning.damping = 0.07;
  catch_up();
  EXPECT_TRUE(done());
}

TEST_F(Studying, APageThatComesSolvedIsNotTickedOff) {
  edit::replace_document(session,
                         support::written(lesson_name(17), {"lesson.page=5", "chains.0.damping=0.07"}), "");
  catch_up();
  arm().tuning.damping = 0.071;
  catch_up();
  EXPECT_FALSE(done());
}

TEST_F(Studying, AScriptIsKeptAcrossPagesAndReadAgainFromItsFile) {
  open(26, 4);
  arm().tuning.script = {.code = "-- mine", .as = scene::Homework::ccd};
  catch_up();
  open(26, 3);
  open(26, 4);
  EXPECT_EQ(arm().tuning.script->text, "-- mine");
  EXPECT_FALSE(done());

  const support::Scratch scratch;
  os::write_file(scratch / "ccd.lua", "");
  edit::open_source(session, os::to_text(scratch / "ccd.lua"));
  catch_up();
  os::write_file(scratch / "ccd.lua", os::read_file(IKLAB_SOURCE_DIR "/tests/script/solutions/ccd.lua", 1));
  EXPECT_TRUE(edit::watch_file(session));
  catch_up();
  EXPECT_TRUE(done());
}

TEST_F(Studying, ADragInTheLandscapeSetsTheStartingPose) {
  open(15, 4);
  edit::begin_drag(session, {{picture::Handle::Kind::landscape, 0}, {}, {0, 0}, {360, 360}}, {120, 60});
  edit::continue_drag(session, {}, {120, 60});
  EXPECT_NEAR(arm().input[0].value[0].degrees.z, -60, 1e-9);
  EXPECT_NEAR(arm().input[0].value[1].degrees.z, 120, 1e-9);
}

}  // namespace
}  // namespace course
