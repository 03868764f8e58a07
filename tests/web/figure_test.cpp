// A figure as the page drives it, with no browser.

#include "web/player/figure.hpp"

#include <nlohmann/json.hpp>

#include "support/failure.hpp"
#include "support/scenes.hpp"
#include "web/html.hpp"
#include "web/player/player.hpp"
#include "web/rig_json.hpp"

namespace web {
namespace {

using support::error_of;
using testing::HasSubstr, testing::Not;

Source source_of(const std::string& name, const std::vector<std::string>& overrides = {"paused=true"}) {
  return {store::scene_text(support::written(name, overrides), "page.html")};
}

/// Takes the events, and steps until nothing more will change.
const Shown& settle(Figure& figure, const std::vector<Event>& events = {}, double width = 800) {
  const Shown* shown = &figure.step(events, 0, {width});
  for (int step = 0; shown->active && step < 5000; ++step) shown = &figure.step({}, 0, {width});
  return *shown;
}

TEST(WebFigure, ControlsChangeTheSceneAndResetTakesThatBack) {
  Figure figure({source_of("demo")});
  settle(figure);
  const auto& chains = [&]() -> auto& { return figure.session().scene().world.chains; };
  settle(figure, {{"chains.arm.bend/Bend side", "Flipped"}, {"chains.tail.iterations/Iterations", "3"}});
  EXPECT_EQ(chains()[0].tuning.bend, -1);
  EXPECT_EQ(chains()[1].tuning.iterations, 3);
  settle(figure, {{"Reset", ""}});
  EXPECT_EQ(figure.session().scene().world, support::built_in("demo").world);
}

TEST(WebFigure, KeepsTheScenesLimits) {
  Figure figure({source_of("demo")});
  settle(figure);
  settle(figure,
         {{"chains.tail.weight/Blend weight", "1e300"}, {"chains.tail.iterations/Iterations", "nan"}});
  EXPECT_EQ(figure.session().scene().world, support::built_in("demo").world);
}

TEST(WebFigure, SaysReachedOnlyOfThePoseOnScreen) {
  const auto panel = [](const std::string& change, const std::vector<Event>& events = {}) {
    Figure figure({source_of("demo", {"paused=true", "chains.tail.target=[5, 0.5]",
                                      R"(controls=["chains.tail.weight"])", change})});
    settle(figure);
    return settle(figure, events).panel;
  };
  EXPECT_THAT(panel("chains.tail.weight=1"), HasSubstr(">reached<"));
  EXPECT_THAT(panel("chains.tail.weight=0.5"), HasSubstr(">blended<"));
  EXPECT_THAT(panel(R"(step={"chain": "tail", "index": 1})"), HasSubstr(">will reach<"));
}

TEST(WebFigure, SleepsWhenPausedAndStartsPausedForReducedMotion) {
  Figure playing({source_of("demo", {})});
  EXPECT_TRUE(playing.step({}, 0, {}).active);
  Figure still({.source = source_of("demo", {}), .reduced_motion = true});
  EXPECT_FALSE(settle(still).active);
}

TEST(WebFigure, ALinkLeadsToTheSameState) {
  const Source source = source_of("demo");
  Figure figure({source});
  settle(figure);
  settle(figure, {{"chains.arm.bend/Bend side", "Flipped"}, {"seek", "2"}});
  const scene::Scene followed =
      follow_link(figure.written(), link_to(figure.written(), figure.session().scene()));
  EXPECT_EQ(followed.world, figure.session().scene().world);
  EXPECT_EQ(followed.view.time, 2);
}

TEST(WebFigure, ALinkOfTheFirstReleaseStillLeadsToItsPageAndItsCode) {
  Figure figure({source_of("lesson-21-your-own-solver", {})});
  const edit::Records mine{
      {"21. Your own solver", "Finish FABRIK, so that it passes every case.", false, "-- mine"}};
  figure.take_records({}, mine);
  const Shown& shown = settle(figure, {{"link", R"([{"op": "replace", "path": "/lesson/page", "value": 3},
      {"op": "replace", "path": "/chains/0/script/code", "value": "-- theirs"},
      {"op": "add", "path": "/chains/0/script/as", "value": "fabrik"},
      {"op": "replace", "path": "/chains/0/iterations", "value": 7}])"}});
  EXPECT_EQ(figure.session().scene().lesson->page, 3);
  EXPECT_EQ(figure.session().scene().world.chains[0].tuning.iterations, 7);
  EXPECT_EQ(figure.session().scene().world.chains[0].tuning.script->text, "-- theirs");
  EXPECT_THAT(shown.panel, testing::AllOf(HasSubstr(R"(data-value="-- mine")"), HasSubstr(">-- theirs<")));
  EXPECT_EQ(*figure.session().records, mine);
}

TEST(WebFigure, ALinkToASolvedExerciseTicksNothing) {
  Figure figure({source_of("lesson-13-singularities", {})});
  const Event solved{"link", R"({"lesson.page": 5, "chains.arm.damping": 0.07, "paused": true})"};
  EXPECT_THAT(settle(figure, {solved}).panel, HasSubstr("came already solved"));
  EXPECT_TRUE(figure.session().records->empty());
  settle(figure, {{"Restart", ""}});
  EXPECT_THAT(settle(figure, {{"chains.arm.damping/Damping", "0.07"}}).panel, HasSubstr("✓ Done"));
}

TEST(WebFigure, ADamagedLinkLeavesTheAuthorsScene) {
  for (const char* link :
       {"[{", "7", R"({"chains.1.iterations": 1e9})", R"([{"op": "copy", "from": "", "path": "/a"}])",
        R"([{"op": "add", "path": "/chains/1/iterations", "value": 1e9}])"}) {
    Figure figure({source_of("demo")});
    EXPECT_THAT(settle(figure, {{"link", link}}).notice, HasSubstr("This link is damaged")) << link;
    EXPECT_EQ(figure.session().scene().world, support::built_in("demo").world);
  }
}

TEST(WebFigure, ARigTravelsWithItsClip) {
  const scene::Scene scene = support::built_in("character");
  const rig::Rig& rig = *scene.world.rig->data;
  const std::string json = write_rig(rig, {&scene.world.rig->clip, 1});
  const scene::Scene read = read_source({source_of("character").scene, json});
  EXPECT_TRUE(read.world.rig->data->meshes.empty());
  const play::Frame desktop = play::frame_of(scene.world, 0.5);
  const play::Frame page = play::frame_of(read.world, 0.5);
  for (std::size_t i = 0; i < desktop.chains.size(); ++i)
    EXPECT_EQ(page.chains[i].shown.joints, desktop.chains[i].shown.joints);

  nlohmann::json damaged = nlohmann::json::parse(json);
  damaged["nodes"][1][1] = 500;
  EXPECT_THAT(error_of([&] { read_rig(damaged.dump()); }), HasSubstr("before its parent"));
}

TEST(WebFigure, APhoneShowsWhatALessonSpeaksOf) {
  const auto words_on = [](const std::string& lesson, const std::string& page) {
    Figure figure({.source = source_of(lesson, {}), .reduced_motion = true});
    std::string words;
    for (const picture::Shape& shape : settle(figure, {{"page", page}}, 344).picture.shapes) {
      if (const auto* text = std::get_if<picture::Text>(&shape)) words += text->text + '|';
    }
    return words;
  };
  EXPECT_THAT(words_on("lesson-08-warm-start", "1"), HasSubstr("Iterations along the timeline"));
  EXPECT_THAT(words_on("lesson-17-damping", "2"), HasSubstr("undamped gain"));
  EXPECT_THAT(words_on("lesson-18-null-space", "1"), HasSubstr("|0.54|"));  // Of the last column.
}

TEST(WebFigure, SaysWhenThePictureIsBehindTheTimeline) {
  Figure figure({source_of("demo", {"paused=true", "duration=600", "chains.tail.warm_start=true"})});
  figure.step({}, 0, {});
  while (!figure.session().open.shot) figure.step({}, 0, {});
  const Shown& shown = figure.step({{"seek", "599"}}, 0, {});
  const bool arrived = figure.session().open.shot->frame.time > 598.9;
  EXPECT_EQ(shown.transport.find("solving up to 599.00 s") == std::string::npos, arrived);
}

TEST(WebFigure, ChoosingAScriptBringsItsEditor) {
  Figure figure({source_of("demo", {"paused=true", R"(controls=["chains.tail.solver"])"})});
  EXPECT_THAT(settle(figure).panel, Not(HasSubstr("<textarea")));
  EXPECT_THAT(settle(figure, {{"chains.tail.solver/Solver", "script"}}).panel, HasSubstr("<textarea"));
}

TEST(WebFigure, TextStaysText) {
  EXPECT_THAT(to_html("<img src=x> & co"), testing::StartsWith("&lt;img src=x&gt; &amp; co"));
  Figure figure({source_of("demo", {"paused=true", R"(chains.0.name="><b>)", "chains.0.title=<i>"})});
  const Shown shown = settle(figure);
  EXPECT_THAT(shown.panel, HasSubstr("&lt;i&gt;"));
  EXPECT_THAT(shown.panel + shown.handles, Not(testing::ContainsRegex("<[bi]>")));
}

TEST(WebPlayer, RepliesToADamagedSceneWithItsCause) {
  Player player;
  const nlohmann::json request{{"do", "open"}, {"figure", 1}, {"scene", R"({"version": 1, "chians": []})"}};
  EXPECT_THAT(nlohmann::json::parse(player.call(request.dump())).value("error", ""), HasSubstr("chians"));
  EXPECT_THAT(player.call("{"), HasSubstr("error"));
}

}  // namespace
}  // namespace web
