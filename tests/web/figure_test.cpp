// A figure as the page drives it, with no browser.

#include "web/player/figure.hpp"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>
#include <regex>

#include "scene/engines.hpp"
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
  settle(figure, {{"arm/Bend side", "Flipped"}, {"tail/Iterations", "3"}});
  EXPECT_EQ(chains()[0].tuning.bend, -1);
  EXPECT_EQ(chains()[1].tuning.iterations, 3);
  settle(figure, {{"Reset", ""}});
  EXPECT_EQ(figure.session().scene().world, support::built_in("demo").world);
}

TEST(WebFigure, PlaysATakeUntilTheReaderTakesOver) {
  Figure figure({source_of(
      "demo",
      {"paused=true", "time=1", R"(pointer=[{"time": 0, "on": "chains.arm.weight"}])",
       R"(tracks=[{"field": "chains.arm.weight", "keys": [{"time": 0, "value": 0}, {"time": 4, "value": 1}]}])"})});
  settle(figure);
  const auto weight = [&] { return figure.session().open.shot->frame.chains[0].weight; };
  EXPECT_EQ(weight(), 0.25);
  settle(figure, {{"arm/Blend weight", "0.6"}, {"seek", "3"}});
  EXPECT_EQ(weight(), 0.6);
  EXPECT_TRUE(figure.session().scene().pointer.empty());
  settle(figure, {{"Reset", ""}});
  EXPECT_EQ(weight(), 0.25);
}

TEST(WebFigure, KeepsTheScenesLimits) {
  Figure figure({source_of("demo")});
  settle(figure);
  settle(figure, {{"tail/Blend weight", "1e300"}, {"tail/Iterations", "nan"}});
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
  settle(figure, {{"arm/Bend side", "Flipped"}, {"seek", "2"}});
  const scene::Scene followed =
      follow_link(figure.written(), link_to(figure.written(), figure.session().scene()));
  EXPECT_EQ(followed.world, figure.session().scene().world);
  EXPECT_EQ(followed.view.time, 2);
}

TEST(WebFigure, ALinkOfTheFirstReleaseStillLeadsToItsPageAndItsCode) {
  Figure figure({source_of("lesson-26-your-own-solver", {})});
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
  Figure figure({source_of("lesson-17-singularities", {})});
  const Event solved{"link", R"({"lesson.page": 5, "chains.arm.damping": 0.07, "paused": true})"};
  EXPECT_THAT(settle(figure, {solved}).panel, HasSubstr("came already solved"));
  EXPECT_TRUE(figure.session().records->empty());
  settle(figure, {{"Start again", ""}});
  EXPECT_THAT(settle(figure, {{"arm/Damping", "0.07"}}).panel, HasSubstr("✓ Done"));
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
  const std::string json = write_rig(rig, {&scene.world.rig->clip, 1}, std::vector<std::size_t>{0});
  const scene::Scene read = read_source({source_of("character").scene, json});
  const rig::Mesh& mesh = read.world.rig->data->meshes[0];
  EXPECT_EQ(mesh.indices, rig.meshes[0].indices);
  for (std::size_t i = 0; i < mesh.vertices.size(); ++i)
    ASSERT_LT(glm::distance(mesh.vertices[i].position, rig.meshes[0].vertices[i].position), 3e-4);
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
  EXPECT_THAT(words_on("lesson-10-warm-start", "1"), HasSubstr("Iterations along the timeline"));
  EXPECT_THAT(words_on("lesson-18-damping", "2"), HasSubstr("undamped gain"));
  EXPECT_THAT(words_on("lesson-19-null-space", "1"), HasSubstr("|0.54|"));  // Of the last column.
}

TEST(WebFigure, SaysWhenThePictureIsBehindTheTimeline) {
  Figure figure({source_of("demo", {"paused=true", "duration=600", "chains.tail.warm_start=true"})});
  figure.step({}, 0, {});
  while (!figure.session().open.shot) figure.step({}, 0, {});
  const Shown& shown = figure.step({{"seek", "599"}}, 0, {});
  const bool arrived = figure.session().open.shot->frame.time > 598.9;
  EXPECT_EQ(shown.transport.find("s so far") == std::string::npos, arrived);
}

TEST(WebFigure, ChoosingAScriptBringsItsEditor) {
  Figure figure({source_of("demo", {"paused=true", R"(controls=["chains.tail.solver"])"})});
  EXPECT_THAT(settle(figure).panel, Not(HasSubstr("<textarea")));
  EXPECT_THAT(settle(figure, {{"tail/Solver", "script"}}).panel, HasSubstr("<textarea"));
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

/// What the page shows for the control with that id; empty if it has none.
std::string shown_value(const std::string& html, const std::string& id) {
  const std::string start = fmt::format(R"(data-id="{}" data-value=")", id);
  const std::size_t at = html.find(start);
  return at == std::string::npos
             ? ""
             : html.substr(at + start.size(), html.find('"', at + start.size()) - at - start.size());
}

TEST(WebFigure, EveryEngineControlOnAPageIsAsInTheExport) {
  const std::vector<std::string> keys{"tolerance", "iterations", "weight",
                                      "max_turn",  "warm_start", "soften"};
  int compared = 0;
  for (const ik::SolverInfo& solver : ik::solvers()) {
    if (!ik::is_engine(solver.variant) || solver.solver == ik::Solver::look_at) continue;
    const std::vector<std::string> sets{"paused=true",
                                        "duration=0.1",
                                        fmt::format("chains.arm.variant={}", ik::name(solver.variant)),
                                        fmt::format("chains.arm.solver={}", ik::name(solver.solver)),
                                        "chains.arm.tolerance=0.004",
                                        "chains.arm.iterations=7",
                                        "chains.arm.weight=0.75",
                                        "chains.arm.max_turn=20",
                                        "chains.arm.warm_start=false",
                                        "chains.arm.soften=0.125",
                                        fmt::format(R"(controls=["chains.arm.solver", "chains.arm.{}"])",
                                                    fmt::join(keys, R"(", "chains.arm.)"))};
    Figure figure({source_of("demo", sets)});
    const std::string html = settle(figure).panel;
    const scene::World world = support::built_in("demo", sets).world;
    const auto engine =
        std::ranges::find(exporter::engines(), solver.variant, &exporter::EngineInfo::variant);
    const std::string code =
        base::finish(exporter::export_chains(world, {"arm"}, 0, engine->engine, exporter::Form::snippet))
            .code;
    EXPECT_EQ(shown_value(html, "arm/Solver"), solver.title);
    EXPECT_THAT(html, Not(HasSubstr("<option>dls")));
    for (const std::string& key : keys) {
      const scene::Parameter* parameter = scene::parameter_of(world.chains[0].tuning, key);
      const std::string shown = parameter ? shown_value(html, fmt::format("arm/{}", parameter->name)) : "";
      if (shown.empty()) continue;
      std::smatch found;
      ASSERT_TRUE(std::regex_search(
          code, found,
          std::regex(fmt::format(R"([. ]{}(?: =|:) (deg_to_rad\()?([0-9.]+|true|false))", parameter->name))))
          << code;
      ++compared;
      if (key == "warm_start") {
        EXPECT_EQ(shown, found[2]) << solver.title;
        continue;
      }
      const double unit = key == "tolerance"                       ? 1e-3
                          : key == "max_turn" && !found[1].matched ? ik::radians(1)
                                                                   : 1;
      EXPECT_NEAR(std::stod(shown) * unit, std::stod(found[2]), 1e-6) << solver.title << ' ' << key;
    }
  }
  EXPECT_GE(compared, 24);
}

TEST(WebFigure, AnArrowKeyMovesEverySliderByANotch) {
  Figure figure({source_of(
      "demo", {"paused=true",
               R"(controls=["chains.tail.iterations", "chains.tail.tolerance", "chains.arm.joints"])"})});
  for (const std::string id : {"tail/Iterations", "tail/Tolerance", "arm/Upper bone"}) {
    for (const int way : {1, 1, 1, -1, -1, -1, -1}) {
      const std::string before = settle(figure).panel;
      const std::string notch = std::to_string(std::stoi(shown_value(before, id + "/slider")) + way);
      const double change = std::stod(shown_value(settle(figure, {{id + "/slider", notch}}).panel, id)) -
                            std::stod(shown_value(before, id));
      EXPECT_GT(change * way, 0) << id;
      EXPECT_LT(std::abs(change), 0.15 * std::stod(shown_value(before, id))) << id;
    }
  }
}

TEST(WebFigure, AValueIsTypedWithAUnitAndASettingThatIsLeftOutIsOffered) {
  Figure figure({source_of("demo", {"paused=true", "chains.tail.solver=dls",
                                    R"(controls=["chains.tail.tolerance", "chains.tail.step_size"])"})});
  EXPECT_EQ(shown_value(settle(figure, {{"tail/Tolerance", "10 cm"}}).panel, "tail/Tolerance"), "100");
  EXPECT_THAT(settle(figure, {{"tail/Tolerance", "3 cubits"}}).notice, HasSubstr("cubits"));
  EXPECT_EQ(shown_value(settle(figure).panel, "tail/Tolerance"), "100");
  EXPECT_EQ(shown_value(settle(figure, {{"tail/Step size", "true"}}).panel, "tail/Step size/Step size"),
            "0.5");
}

TEST(WebFigure, ATouchedControlShowsItsEffectUntilItIsLeft) {
  Figure figure({source_of("demo")});
  const auto shapes_after = [&](const std::string& control) {
    figure.step({{"touch", control}}, 0, {800});
    for (int step = 0; step < 10; ++step) figure.step({}, 0.1, {800});
    return settle(figure).picture.shapes.size();
  };
  const std::size_t at_rest = shapes_after("");
  for (const char* control : {"tail/tolerance", "tail/iterations", "tail/weight", "arm/bend"}) {
    EXPECT_GT(shapes_after(control), at_rest) << control;
    EXPECT_EQ(shapes_after(""), at_rest) << control;
  }
}

TEST(WebFigure, AControlThatWouldDoNothingOrHarmIsNotOffered) {
  Figure figure({source_of("demo", {"paused=true", R"(chains=[
      {"name": "a", "solver": "dls", "joints": [[0, 0], [0, 1], [1, 1]], "target": [1, 0.8]},
      {"name": "b", "joints": [[2, 0], [2, 1], [1, 1]], "target": {"loop": {"chain": "a", "joint": 2}}}])"})});
  const std::string html = settle(figure).panel;
  EXPECT_NE(shown_value(html, "a/Tolerance"), "");
  EXPECT_EQ(shown_value(html, "b/Tolerance"), "");
}

}  // namespace
}  // namespace web
