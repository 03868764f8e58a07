#include <fmt/format.h>

#include <csignal>
#include <random>

#include "app/window.hpp"

namespace support {
namespace {

TEST_F(Window, OpensMovingAndQuitsCleanly) {
  start({});
  const Json first = at("/frame/time");
  EXPECT_TRUE(eventually([&] { return at("/frame/time") != first; }));
  keys({"t", "ctrl+q"});
  EXPECT_EQ(program->wait(), 0);
  EXPECT_THAT(files(), testing::ElementsAre("config", "report.json"));
  EXPECT_THAT(read("config/iklab/settings.json"), HasSubstr("\"light\": true"));
}

TEST_F(Window, DraggingThePoleAcrossTheLimbFlipsTheElbowAndUndoFlipsItBack) {
  start();
  drag_pole_across_the_limb();
  keys({"ctrl+z"});
  EXPECT_TRUE(eventually([&] { return elbow_side() > 0; }));
  EXPECT_EQ(at("/unsaved"), false);
}

TEST_F(Window, PickingIsRightAtDoubleDensityAndFromAnOrbitedCamera) {
  start({"--set", "paused=true", "--set", "time=1.5", "--scale", "2"}, "1600x1200");
  const Json slider = state()["places"]["arm/Blend weight"];
  EXPECT_EQ(slider[3].get<int>() - slider[1].get<int>(), 52);
  drag_pole_across_the_limb();
  click("3D");
  const Place from = place("target:1:0");
  const Place to{from[0] - 40, from[1] + 30};
  drag(from, to);
  EXPECT_NEAR(place("target:1:0")[0], to[0], 2);
  EXPECT_NEAR(place("target:1:0")[1], to[1], 2);
  EXPECT_NE(at("/frame/chains/1/target/2"), 0);
}

TEST_F(Window, ASliderChangesTheSolveWhilePaused) {
  start({"--set", "paused=true", "--set", "chains.1.target=[4.2,1.7]"});
  ASSERT_EQ(at("/frame/chains/1/iterations"), 10);
  click("tail/Iterations", 0.01);
  EXPECT_TRUE(becomes("/frame/chains/1/iterations", 1));
  click("arm/Flipped");
  EXPECT_TRUE(eventually([&] { return elbow_side() < 0; }));
  keys({"i"});
  EXPECT_TRUE(becomes("/frame/chains/0/joints/2", {1.8, 0, 0}));
}

TEST_F(Window, ATypedValueIsOneUndoStepAndSavingEndsTheTyping) {
  os::write_file(scratch / "s.json", R"({"version": 1, "paused": true, "chains": [
      {"name": "a", "joints": [[0, 0], [1, 0], [1, 3]], "target": [1, 1]}]})");
  start({"s.json"});
  const Json joints = at("/scene/chains/0/joints");
  move_to(place("a/Bones"));
  // The clicks queue up while it is stopped, so that a slow machine cannot part them.
  const int id = std::stoi(x({"getwindowpid", window}));
  kill(id, SIGSTOP);
  x({"click", "--repeat", "2", "--delay", "1", "1"});
  kill(id, SIGCONT);
  ASSERT_TRUE(eventually([&] { return !state()["places"].contains("a/Bones"); }));
  move_to({300, 300});
  EXPECT_EQ(at("/scene/chains/0/joints"), joints);
  keys({"5", "ctrl+s"});
  ASSERT_TRUE(notice_has("Saved"));
  EXPECT_EQ(Json::parse(read("s.json"))["chains"][0]["joints"].size(), 6U);
  keys({"ctrl+z"});
  EXPECT_TRUE(becomes("/scene/chains/0/joints", joints));
}

TEST_F(Window, OnALessonsPageOneEndOfALimitPushesTheOther) {
  start({"lesson-13-limits"});
  click("lesson/arm/limits.1/Min", 0.99);
  EXPECT_TRUE(eventually([&] { return at("/scene/chains/0/limits/1/min") > 120; }));
  EXPECT_EQ(at("/notice"), "");
  click("Start again");
  EXPECT_TRUE(becomes("/scene/chains/0/limits/1/max", 120));
}

TEST_F(Window, EscapeClosesAMenu) {
  start();
  click("View");
  place("View/Reset");
  keys({"Escape"});
  EXPECT_TRUE(eventually([&] { return !state()["places"].contains("View/Reset"); }));
}

TEST_F(Window, ADragBelongsToWhereItBegan) {
  start();
  const Json before = state()["scene"];
  drag(place("arm/Blend weight", 0.9), place("pole:0:0"));
  EXPECT_TRUE(becomes("/scene/chains/0/weight", 0));
  EXPECT_EQ(at("/scene/chains/0/pole"), before["chains"][0]["pole"]);
  EXPECT_EQ(at("/scene/camera"), before["camera"]);

  drag(place("target:1:0"), place("tail/Iterations", 0.1));
  const Json held = at("/scene/chains/1/target/held");
  move_to({300, 300});
  EXPECT_EQ(at("/scene/chains/1/target/held"), held);
  EXPECT_TRUE(at("/scene/chains/1/iterations").is_null());
  click("tail/Put the target back on its orbit");
  EXPECT_TRUE(becomes("/scene/chains/1/target", before["chains"][1]["target"]));
}

TEST_F(Window, ZoomKeepsThePointUnderThePointer) {
  start();
  const Place pole = place("pole:0:0");
  const Place root = place("root:0:0");
  move_to(pole);
  x({"click", "--repeat", "3", "4"});
  ASSERT_TRUE(eventually([&] { return place("root:0:0")[1] > root[1] + 60; }));
  EXPECT_NEAR(place("pole:0:0")[1], pole[1], 1);
}

TEST_F(Window, ADraggedPoseComesBackFromAScreenshotAndFromASave) {
  start();
  const Place target = place("target:1:0");
  drag(target, {target[0] - 180, target[1] + 120});
  keys({"F12", "F12"});
  ASSERT_TRUE(notice_has("demo-2.png"));
  keys({"ctrl+s"});
  type_name("my scene");
  ASSERT_TRUE(becomes("/unsaved", false));
  const Json screen = at("/frame");
  for (const char* source : {"demo.png", "my scene.json"}) {
    start({source});
    EXPECT_EQ(at("/frame"), screen) << source;
  }
}

TEST_F(Window, UnsavedWorkIsAskedAboutKeptAndRecovered) {
  os::write_file(scratch / "bad.json", R"({"version": 1, "chains": [{"name": "%s##", "joints": 3}]})");
  start();
  click("arm/Flipped");
  keys({"ctrl+o"});
  type_name("bad.json");
  EXPECT_TRUE(notice_has("bad.json: chains.0.joints"));
  keys({"ctrl+q"});
  click("Cancel");
  click("Scenes");
  click("Scenes/Spider");
  click("Cancel");
  EXPECT_EQ(at("/scene/chains/0/bend"), -1);

  pause_for(1500);
  start();  // Kills the first.
  click("Restore");
  EXPECT_TRUE(becomes("/scene/chains/0/bend", -1));
  keys({"ctrl+q"});
  move_to(place("Discard"));
  x({"click", "1"});
  EXPECT_EQ(program->wait(), 0);
  EXPECT_TRUE(std::filesystem::is_empty(scratch / "config/iklab/unsaved"));
}

TEST_F(Window, AFileSavedByAnEditorReloads) {
  const auto write = [&](int iterations) {
    os::write_file(scratch / "s.json", fmt::format(R"({{"version": 1, "paused": true, "chains": [
        {{"name": "c", "joints": [[0, 0], [1, 0], [2, 0]], "target": [1, 1], "iterations": {}}}]}})",
                                                   iterations));
  };
  write(3);
  start({"s.json"});
  pause_for(700);
  write(4);
  EXPECT_TRUE(becomes("/scene/chains/0/iterations", 4));
  click("c/Warm start");
  write(5);
  click("Keep mine");
  EXPECT_EQ(at("/scene/chains/0/iterations"), 4);
  EXPECT_EQ(at("/scene/chains/0/warm_start"), false);
}

TEST_F(Window, MinimisedItDrawsNothingAndComesBackAsItWas) {
  if (!installed("openbox")) GTEST_SKIP() << "openbox is not installed";
  // It announces its desktops before it is ready, and can then overlook a new window.
  const os::Process manager({"env", display, "HOME=" + os::to_text(scratch.path()), "openbox", "--startup",
                             "sh -c 'sleep 0.5; touch ~/ready'"});
  ASSERT_TRUE(eventually([&] { return std::filesystem::exists(scratch / "ready"); }));
  start({});
  const Place pole = place("pole:0:0");
  x({"windowminimize", "--sync", window});
  EXPECT_TRUE(eventually([&] {
    const Json frame = at("/frame");
    pause_for(600);
    return at("/frame") == frame;
  }));
  const Json frame = at("/frame");
  x({"windowactivate", "--sync", window});
  EXPECT_TRUE(eventually([&] { return at("/frame") != frame; }));
  EXPECT_EQ(place("pole:0:0"), pole);
}

TEST_F(Window, TheStepperAndAClickerGoThroughASolveAndALesson) {
  os::write_file(
      scratch / "l.json",
      R"({"version": 1, "chains": [{"name": "c", "joints": [[0, 0], [1, 0], [2, 0]], "target": [0.2, 1.8]}],
      "lesson": {"next": "spider", "pages": [{"text": "One", "moves": 1, "set": {"step": {"chain": "c"}}}, {"text": "Two"}]}})");
  start({"l.json"});
  keys({"Right", "shift+Right"});
  EXPECT_TRUE(becomes("/scene/step/index", 3));
  keys({"ctrl+Left", "F5", "Next"});
  EXPECT_TRUE(becomes("/scene/step/index", 1));
  EXPECT_FALSE(state()["places"].contains("File"));
  keys({"Next"});
  EXPECT_TRUE(becomes("/scene/lesson/page", 2));
  keys({"Next"});
  EXPECT_TRUE(becomes("/scene/title", "Spider"));
}

TEST_F(Window, RecordsALapAndLiveAndCancelsWithoutATrace) {
  start({"--set", "duration=0.5", "--set", "figure.width=320", "--set", "figure.height=180"});
  click("Record");
  ASSERT_TRUE(notice_has("demo.gif"));
  keys({"F10"});
  place("Stop");
  click("arm/Flipped");
  click("Stop");
  ASSERT_TRUE(notice_has("demo-2.gif"));
  keys({"F10"});
  click("Replace");
  click("Cancel");
  ASSERT_TRUE(notice_has("Cancelled"));
  EXPECT_THAT(read("demo-2.gif"), testing::StartsWith("GIF89a"));
  Words left = files();
  std::erase_if(left, [](const std::string& name) { return name.find("gif") == std::string::npos; });
  EXPECT_THAT(left, testing::ElementsAre("demo-2.gif", "demo.gif"));
}

TEST_F(Window, AdviceIsAppliedWithAButton) {
  start({"--set", "paused=true", "--set", "duration=0.2", "--set", "chains.1.target=[4.5,0.9]"}, "1280x1200");
  click("tab/Tune");
  click("tune/Find the cheapest settings");
  click("tune/Robust/Apply");
  EXPECT_TRUE(becomes("/scene/chains/1/solver", "robust"));
}

TEST_F(Window, AMissThatRobustWouldReachOffersToSwitch) {
  start({"--set", "paused=true", "--set", "chains.1.target=[4.5,0.9]", "--set", "chains.1.solver=transpose",
         "--set", "chains.1.iterations=2"});
  click("tail/Switch to robust");
  EXPECT_TRUE(becomes("/scene/chains/1/solver", "robust"));
  EXPECT_TRUE(becomes("/frame/chains/1/status", "reached"));
}

TEST_F(Window, TouchingAControlShowsItsEffectAndWorkingItSelectsItsChain) {
  start();
  drag_pole_across_the_limb();
  EXPECT_TRUE(becomes("/selected", 0));
  move_to(place("tail/Iterations"));
  EXPECT_TRUE(becomes("/previews", 2));
  click("tail/Iterations", 0.3);
  EXPECT_TRUE(becomes("/selected", 1));
  move_to({5, 300});
  EXPECT_TRUE(becomes("/previews", 0));
}

TEST_F(Window, AHeldTargetStillHasASolveToStepThrough) {
  start({"--set", "paused=true", "--set", "time=2", "--set", "chains.1.target=[4.5,0.9]"});
  click("Step");
  click("→");
  EXPECT_TRUE(becomes("/scene/step/index", 1));
}

TEST_F(Window, ASweepTakesTwoClicksAndValuesWithUnits) {
  start();
  click("tail/Tolerance/more");
  click("tail/Tolerance/Sweep as panels");
  EXPECT_TRUE(becomes("/scene/sweep/field", "chains.tail.tolerance"));
  const auto type = [&](const std::string& text) {
    click("sweep/Values");
    keys({"ctrl+a"});
    x({"type", "--delay", "40", text});
    keys({"Return"});
  };
  type("1, 2 cm, 0.1 m");
  EXPECT_TRUE(becomes("/scene/sweep/values", Json::parse("[0.001, 0.02, 0.1]")));
  type("1, 2 yards");
  EXPECT_TRUE(notice_has("yards"));
  click("sweep/End the sweep");
  EXPECT_TRUE(becomes("/scene/sweep", Json()));
}

TEST_F(Window, TwoClicksOnARigMakeAWorkingChain) {
  start({"character", "--set", "paused=true", "--set", "chains=[]"}, "1280x1100");
  click("joint/thigh.l");
  click("joint/foot.l");
  EXPECT_TRUE(becomes("/frame/chains/0/status", "reached"));
  EXPECT_EQ(at("/scene/chains/0/solver"), "two-bone");
}

TEST_F(Window, ARigIsSetUpPutOnStepsMovedAlongAnAxisAndBaked) {
  start({"character", "--set", "paused=true", "--set", "chains=[]", "--set", "ground=null", "--set",
         "props=[]", "--set", "duration=0.5"},
        "1280x1100");
  click("Set up");
  EXPECT_TRUE(becomes("/frame/chains/4/name", "head"));
  click("Feet on the ground");
  click("ground/Steps");
  EXPECT_TRUE(eventually([&] { return at("/scene/ground/steps").is_object(); }));
  click("target:2:0");
  const Json before = at("/frame/chains/2/target");
  const Place arrow = place("move-axis:2:1");
  drag(arrow, {arrow[0] + 25, arrow[1] - 30});
  EXPECT_TRUE(eventually([&] { return at("/frame/chains/2/target/1") > before[1]; }));
  for (const int axis : {0, 2})
    EXPECT_NEAR(at("/frame/chains/2/target")[axis].get<double>(), before[axis].get<double>(), 0.02);
  click("File");
  click("File/Bake a clip…");
  click("browser/Bake");
  EXPECT_TRUE(notice_has("-baked.glb"));
}

TEST_F(Window, AHeavySceneLeavesItResponsive) {
  std::string joints = "[0, 0]";
  for (int i = 1; i < 1000; ++i) joints += fmt::format(", [{}, 0]", i);
  start();
  os::write_file(scratch / "heavy.json",
                 R"({"version": 1, "time": 500, "duration": 600, "chains": [{"solver": "ccd", "tolerance": 0,
      "iterations": 100, "target": {"orbit": {"center": [0, 0], "radius": 990, "period": 1}}, "joints": [)" +
                     joints + "]}]}");
  keys({"ctrl+o"});
  type_name("heavy.json");
  ASSERT_TRUE(becomes("/busy", true));
  click("tab/Build");
  place("Add chain");
  EXPECT_EQ(at("/busy"), true);
  keys({"ctrl+q"});
  EXPECT_EQ(program->wait(), 0);
}

TEST_F(Window, LetterKeysWorkOnARussianKeyboard) {
  if (!installed("setxkbmap")) GTEST_SKIP() << "setxkbmap is not installed";
  ASSERT_EQ(run({"env", display, "setxkbmap", "ru"}).status, 0);
  start();
  keys({"31"});  // The key code of the place where a Latin keyboard has I.
  EXPECT_TRUE(becomes("/scene/chains/0/enabled", false));
}

TEST_F(Window, SurvivesOpeningFilesInTheMiddleOfAnything) {
  const char* asked = std::getenv("IKLAB_MONKEY_STEPS");
  const int rounds = asked ? std::atoi(asked) / 10 : 12;
  os::write_file(scratch / "bad.json", "{");
  os::write_file(scratch / "good.json",
                 R"({"version": 1, "chains": [{"joints": [[0, 0], [1, 0]], "target": [0, 1]}]})");
  os::write_file(scratch / "rig.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
      "nodes": [{"children": [1]}, {"translation": [0, 1, 0]}], "skins": [{"joints": [0, 1]}]})");
  const Words sources{"good.json", "rig.gltf", "bad.json", "figure.svg", ""};
  const Words beginnings{"s", "F10", "m", "space"};
  succeed({"render", "character", "-o", "figure.svg"});
  std::mt19937 random(rounds);
  start({"character", "--set", "show.skeleton=true"}, "900x700");
  for (int round = 0; round < rounds; ++round) {
    const Json now = state();
    std::vector<Place> handles{{300, 300}};
    for (const auto& item : now["places"].items()) {
      if (item.key().find(':') != std::string::npos)
        handles.push_back({std::clamp(item.value()[0].get<int>(), 5, 560),
                           std::clamp(item.value()[1].get<int>(), 40, 640)});
    }
    keys({beginnings[random() % beginnings.size()]});
    move_to(handles[random() % handles.size()]);
    if (random() % 2 == 0) x({"mousedown", "1", "sleep", "0.1", "mousemove_relative", "20", "10"});
    const std::string& source = sources[round % sources.size()];
    keys({source.empty() ? "ctrl+n" : "ctrl+o"});
    x({"mouseup", "1"});
    if (!source.empty()) type_name(source);
    move_to({1 + round % 2 * 4, 690});
    move_to({3, 680});
    if (state()["places"].contains("Discard")) click("Discard");
    keys({"Escape", "Escape"});
    ASSERT_FALSE(HasFailure()) << "in round " << round;
  }
}

TEST_F(Window, SurvivesRandomClicksDragsAndKeys) {
  const char* asked = std::getenv("IKLAB_MONKEY_STEPS");
  const int steps = asked ? std::atoi(asked) : 120;
  const Words names{"space",  "s",      "Right", "Left", "shift+Right", "ctrl+z", "ctrl+shift+z",
                    "ctrl+d", "Delete", "m",     "p",    "t",           "i",      "b",
                    "1",      "3",      "f",     "Home", "Escape",      "Escape", "Next",
                    "Prior",  "F1",     "F8",    "7"};
  std::mt19937 random(steps);
  const auto below = [&](std::size_t count) { return static_cast<int>(random() % count); };
  start({"--set", "figure.width=64", "--set", "figure.height=64"}, "900x700");
  for (int step = 0; step < steps; ++step) {
    const Json now = state();
    Words controls;
    Words handles;
    for (const auto& item : now["places"].items()) {
      // Quitting would end the run, and the browser and the capture folder lead out of the test's own.
      const std::string& name = item.key();
      if (name.starts_with("File") || name.ends_with("Folder") || name == "Save") continue;
      (name.find(':') == std::string::npos ? controls : handles).push_back(name);
    }
    const int kind = below(10);
    const Words& choices = kind < 3 && !handles.empty() ? handles : controls;
    if (kind == 9 || choices.empty()) {
      keys({names[below(names.size())]});
    } else {
      const auto box = now["places"][choices[below(choices.size())]].get<std::array<int, 4>>();
      const Place from{std::clamp(std::min(box[0], box[2]) + below(std::abs(box[2] - box[0]) + 1), 60, 899),
                       std::clamp((box[1] + box[3]) / 2, 0, 699)};
      const std::string button = kind == 8 ? std::to_string(2 + below(4)) : "1";
      const bool far = kind < 4 || kind == 8;
      x({"mousemove", "--window", window, std::to_string(from[0]), std::to_string(from[1]), "mousedown",
         button, "sleep", "0.02", "mousemove_relative", "--", std::to_string(far ? below(300) - 150 : 0),
         std::to_string(far ? below(300) - 150 : 0), "mouseup", button});
    }
    x({"mousemove", "--window", window, "3", "680"});  // SDL 3 may drop the move that brings it back inside.
    move_to({1 + step % 2 * 4, 690});
    ASSERT_FALSE(HasFailure()) << "at step " << step;
  }
  os::write_file(scratch / "end.json", at("/scene").dump());
  succeed({"solve", "end.json"});
}

}  // namespace
}  // namespace support
