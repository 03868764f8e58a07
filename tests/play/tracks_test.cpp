// Fields with keys.

#include "scene/tracks.hpp"

#include <fmt/format.h>

#include "play/lap.hpp"
#include "scene/animator.hpp"
#include "scene/json.hpp"
#include "support/failure.hpp"
#include "support/scenes.hpp"
#include "tune/advice.hpp"
#include "tune/sweep.hpp"

namespace {

using testing::HasSubstr;

std::string track(const std::string& field, const std::string& from, const std::string& to,
                  const std::string& ease = "linear") {
  return fmt::format(
      R"({{"field": "{}", "keys": [{{"time": 1, "value": {}, "ease": "{}"}}, {{"time": 3, "value": {}}}]}})",
      field, from, ease, to);
}

scene::Scene keyed_demo(const std::string& tracks, std::vector<std::string> more = {}) {
  more.insert(more.begin(), "tracks=[" + tracks + "]");
  return support::built_in("demo", more);
}

scene::Scene at_time(scene::Scene keyed, double time) {
  keyed.view.time = time;
  return animated(keyed);
}

TEST(Tracks, NumbersAreEasedAndStandStillBeyondTheirKeys) {
  for (const auto& [ease, at_a_quarter] : {std::pair("linear", 0.25), {"smooth", 0.15625}, {"hold", 0.0}}) {
    const scene::World world = keyed_demo(track("chains.arm.weight", "0", "1", ease)).world;
    EXPECT_EQ(play::frame_of(world, 0).chains[0].weight, 0);
    EXPECT_NEAR(play::frame_of(world, 1.5).chains[0].weight, at_a_quarter, 1e-12) << ease;
    EXPECT_EQ(play::frame_of(world, 3).chains[0].weight, 1);
    EXPECT_EQ(play::frame_of(world, 7).chains[0].weight, 1);
  }
}

TEST(Tracks, WholeNumbersAreRoundedAndAllElseHolds) {
  const scene::Scene keyed = keyed_demo(
      track("chains.tail.iterations", "1", "4") + ',' + track("chains.arm.bend", "1", "-1") + ',' +
      track("chains.tail.solver", R"("ccd")", R"("dls")") + ',' + track("show.grid", "true", "false"));
  const play::Frame before = play::frame_of(keyed.world, 2.2);
  EXPECT_EQ(before.chains[1].settings.iterations, 3);
  EXPECT_EQ(before.chains[1].settings.solver, ik::Solver::ccd);
  EXPECT_EQ(before.chains[0].goal.bend, 1);
  EXPECT_EQ(play::frame_of(keyed.world, 3).chains[1].settings.solver, ik::Solver::dls);
  EXPECT_EQ(play::frame_of(keyed.world, 3).chains[0].goal.bend, -1);
  EXPECT_TRUE(at_time(keyed, 2.9).show.grid);
  EXPECT_FALSE(at_time(keyed, 3).show.grid);
}

TEST(Tracks, RotationsGoByTheShorterArc) {
  const scene::Scene keyed =
      keyed_demo(track("chains.tail.stay_pose", "[170, 0, 0, 0]", "[-150, 0, 0, 0]") + ',' +
                 track("chains.tail.orientation", R"({"direction": [2, 0], "roll": 170})",
                       R"({"direction": [0, 2], "roll": -150})"));
  const scene::Chain tail = at_time(keyed, 2).world.chains[1];
  EXPECT_NEAR(tail.stay_pose[0].degrees.z, -170, 1e-9);
  EXPECT_NEAR(tail.orientation->roll, -170, 1e-9);
  EXPECT_LT(glm::distance(tail.orientation->direction, ik::Vec3(std::sqrt(2), std::sqrt(2), 0)), 1e-9);
}

TEST(Tracks, AFrameIsThatOfTheSceneWithThoseValuesSet) {
  const std::vector<std::string> cold{"chains.tail.warm_start=false"};
  const scene::Scene keyed = keyed_demo(track("chains.arm.joints.2", "[1.5, 0]", "[2.5, 0]") + ',' +
                                            track("chains.arm.pole", "[0, 1]", "[2, -3]") + ',' +
                                            track("chains.tail.tolerance", "0.1", "0.001"),
                                        cold);
  const scene::Scene set = support::built_in(
      "demo",
      {cold[0], "chains.arm.joints.2=[2, 0]", "chains.arm.pole=[1, -1]", "chains.tail.tolerance=0.0505"});
  for (const int chain : {0, 1})
    EXPECT_LT(support::largest_move(play::frame_of(keyed.world, 2).chains[chain].shown.joints,
                                    play::frame_of(set.world, 2).chains[chain].shown.joints),
              1e-9);
}

TEST(Tracks, ACopiedFrameGoesOnAsTheOriginalDoes) {
  const scene::World world = keyed_demo(track("chains.tail.iterations", "1", "9") + ',' +
                                        track("chains.tail.joints.4.0", "5.95", "6.5"))
                                 .world;
  play::Frame copied = play::before_start(std::make_shared<scene::World>(world));
  support::for_each_frame(world, [&](const play::Frame& frame) {
    const play::Frame before = copied;
    copied = before;
    play::play_frame(copied, frame.index);
    ASSERT_EQ(copied.chains[1].shown.joints, frame.chains[1].shown.joints) << frame.time;
  });
}

TEST(Tracks, TheMotionHoldsStillWhileTheStepperWalksThroughOneSolve) {
  const scene::World plain = support::built_in("demo").world;
  const scene::World world =
      keyed_demo(
          R"({"field": "step", "keys": [{"time": 0, "value": null}, {"time": 1, "value": {"chain": "tail"}},
      {"time": 2.5, "value": {"chain": "tail", "index": 8}}, {"time": 3, "value": null}]})")
          .world;
  for (const auto& [time, motion] : {std::pair(1.0, 1.0), {2.0, 1.0}, {3.0, 1.0}, {4.0, 2.0}}) {
    const play::ChainFrame held = play::frame_of(world, time).chains[1];
    const play::ChainFrame usual = play::frame_of(plain, motion).chains[1];
    EXPECT_LT(support::largest_move(held.shown.joints, usual.shown.joints), 1e-9) << time;
    EXPECT_EQ(held.result.iterations, usual.result.iterations) << time;
  }
}

TEST(Tracks, ABadTrackIsRefusedWithItsPlace) {
  const std::pair<std::string, std::string> cases[]{
      {track("chains.arm.wieght", "0", "1"), R"(tracks.0.field: unknown key "wieght")"},
      {track("chains.arm.weight", "0", "true"), "tracks.0.keys.1.value: expected a number"},
      {track("chains.arm.weight", "0", "2"), "tracks.0.keys.1.value: 2 is out of range"},
      {R"({"field": "trail", "keys": [{"time": 2, "value": 0}, {"time": 1, "value": 1}]})",
       "tracks.0.keys.1: its time 1 is before"},
      {R"({"field": "trail", "keys": []})", "tracks.0.keys: needs at least one key"},
      {track("duration", "1", "2"), "cannot have keys"},
      {track("chains.arm.pole", "[0, 1]", "[1, 1]") + ',' + track("chains.0.pole.1", "0", "1"),
       "tracks.1.field: tracks.0 sets"},
      {track("chains.arm.target.orbit.radius", "0", "1") + ',' +
           track("chains.arm.target.eight.radius", "0", "1"),
       "tracks.1.field: tracks.0 sets"},
      {track("chains.tail.solver", R"("ccd")", R"("two-bone")"),
       "tracks.0.keys.1: at 3 s, chains.1.solver: two-bone needs 3 joints"},
      {track("chains.tail.joints", "[[0, 0], [1, 0]]", "[[0, 0], [2, 0]]"),
       "cannot change the number of bones"}};
  for (const auto& [json, message] : cases)
    EXPECT_THAT(support::error_of([&, &tracks = json] { keyed_demo(tracks); }), HasSubstr(message));
}

TEST(Tracks, SettingAKeyedFieldSetsItThroughout) {
  const scene::Scene keyed = keyed_demo(track("chains.arm.weight", "0", "1") + ',' +
                                            track("camera", R"({"span": [4, 3]})", R"({"span": [8, 3]})"),
                                        {"chains.0.weight=0.3", "camera.yaw=40"});
  const scene::Scene moment = at_time(keyed, 2);
  EXPECT_EQ(moment.world.chains[0].tuning.weight, 0.3);
  EXPECT_EQ(moment.view.camera->yaw, 40);
  EXPECT_EQ(moment.view.camera->span[0], 6);
}

TEST(Tracks, TuningSeesKeysButForThoseOfWhatItVaries) {
  const scene::World far = keyed_demo(track("chains.1.target.held", "[5, 0]", "[9, 0]", "hold")).world;
  EXPECT_EQ(base::finish(tune::tally(far, "tail")).unreachable, 300);
  const auto advised = [](const scene::World& world) {
    return base::finish(tune::advise(world, "tail", {0.005})).own.iterations;
  };
  EXPECT_EQ(advised(keyed_demo(track("chains.tail.iterations", "0", "0")).world),
            advised(support::built_in("demo").world));
}

TEST(Tracks, ALapIsTheTimelineUntilItsLastQuarter) {
  const scene::World world = support::built_in("demo").world;
  play::Lap lap(world);
  support::for_each_frame(world, [&](const play::Frame& frame) {
    if (frame.time >= 6) return;
    ASSERT_EQ(lap.at(frame.index).chains[1].shown.joints, frame.chains[1].shown.joints) << frame.time;
  });
}

}  // namespace
