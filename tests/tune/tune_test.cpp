#include "os/pool.hpp"
#include "support/scenes.hpp"
#include "tune/advice.hpp"
#include "tune/map.hpp"
#include "tune/survey.hpp"

namespace tune {
namespace {

using support::built_in;
using testing::AllOf;
using testing::HasSubstr;

const std::string cones =
    R"(chains.1.limits=[{"type": "cone", "angle": 30}, null, null, {"type": "hinge", "min": 0, "max": 90}])";

/// The share of reachable frames within the bound, counted without the code under test.
double replay(scene::World world, int iterations, double tolerance, double bound) {
  world.chains[1].tuning.iterations = iterations;
  world.chains[1].tuning.tolerance = tolerance;
  double reachable = 0;
  double met = 0;
  support::for_each_frame(world, [&](const play::Frame& frame) {
    const play::ChainFrame& tail = frame.chains[1];
    const bool close = glm::distance(tail.shown.joints.back(), tail.goal.target) <= bound;
    reachable += close || glm::distance(tail.shown.joints[0], tail.goal.target) <= 1.8;
    met += close;
  });
  return met / reachable;
}

TEST(Survey, CountsUnreachableFramesApart) {
  const scene::World world =
      support::scene_with(R"({"name": "c", "solver": "two-bone", "joints": [[0, 0], [1, 0], [2, 0]],
      "target": {"jumps": {"points": [[1.4142135623730951, 0], [5, 0]], "every": 6}}})")
          .world;
  const Summary summary = base::finish(survey(world, "c")).summary;
  EXPECT_EQ(std::pair(summary.frames, summary.unreachable), std::pair(480, 120));
  EXPECT_EQ(summary.share_reached, 1);
  EXPECT_LT(summary.error_worst, 1e-9);
  EXPECT_NEAR(summary.pop, 90, 1e-6);
  EXPECT_EQ(summary.pop_time, 6);
  EXPECT_NEAR(summary.jitter, std::sqrt(2 * 90 * 90 / 480.0), 1e-6);
}

TEST(Survey, APinnedTwinPlaysTheSameMotion) {
  const scene::Scene pinned = built_in("demo", {R"(chains.1.pinned={"iterations": 1})"});
  const Surveys both = base::finish(surveys(pinned.world, "tail", play::variations_of(pinned)));
  const Summary alone =
      base::finish(survey(built_in("demo", {"chains.1.iterations=1"}).world, "tail")).summary;
  EXPECT_EQ(both.others.at(0).summary.error_p99, alone.error_p99);
  EXPECT_LT(both.current.summary.error_p99, alone.error_p99);
  EXPECT_LE(alone.error_p50, alone.error_p99);
  EXPECT_LE(alone.error_p99, alone.error_worst);
}

TEST(Survey, LeavingOutOtherChainsChangesNothing) {
  for (const auto& [name, chain] : {std::pair("compare", 3), {"double", 1}, {"feet", 1}, {"character", 1}}) {
    const scene::World world = built_in(name, {"duration=1"}).world;
    EXPECT_EQ(base::finish(survey(world, world.chains[chain].name)).samples[50].error,
              play::frame_of(world, 50 / 60.0).chains[chain].result.error)
        << name;
  }
}

TEST(Survey, NamesStayTextInASpreadsheet) {
  const std::string name = "=1+\"2\",3";
  const scene::World world = built_in("demo", {"chains.1.name=" + name, "duration=0.05"}).world;
  const std::string csv =
      to_csv(base::finish(surveys(world, name)), {play::frame_of(world, 0, {.errors = true})});
  EXPECT_THAT(csv, HasSubstr(",iteration,\"'=1+\"\"2\"\",3_error_m\",solver,"));
  EXPECT_THAT(csv, HasSubstr("\n\"'=1+\"\"2\"\",3\",current,0,too-far,"));
  EXPECT_EQ(std::ranges::count(csv, '\n'), 4);
}

TEST(Advice, MeetsTheRequestWhenReplayedAndNoFewerIterationsDo) {
  for (const char* change : {"rate=30", "chains.1.warm_start=false", "chains.1.solver=dls"}) {
    const scene::World world = built_in("demo", {change, "duration=4"}).world;
    const Request request{0.005, 0.97};
    const Advice advice = base::finish(advise(world, "tail", request));
    const Setting& own = advice.own;
    ASSERT_TRUE(own.meets) << change;
    EXPECT_EQ(replay(world, own.iterations, own.tolerance, 0.005), own.share);
    EXPECT_GE(own.share, 0.97);
    EXPECT_LT(replay(world, own.iterations - 1, 0.005, 0.005), 0.97);
    EXPECT_LE(own.tolerance, 0.005);
    EXPECT_TRUE(own.tolerance == 0.005 ||
                replay(world, own.iterations, own.tolerance + 0.005 / 20, 0.005) < 0.97);
    scene::World other = world;
    for (const auto& [speed, share] : {std::pair(0.25, own.share_slow), {2, own.share_fast}}) {
      other.duration = world.duration / speed;
      other.chains[1].target.as<scene::Orbit>()->period = 8 / speed;
      EXPECT_EQ(replay(other, own.iterations, own.tolerance, 0.005), share);
    }
    EXPECT_EQ(advice.others.size(), 5U);
  }
}

TEST(Advice, SaysWhyNothingWill) {
  const auto why = [](const std::vector<std::string>& overrides) {
    const Setting own = base::finish(advise(built_in("demo", overrides).world, "tail", {})).own;
    return own.meets ? "met" : why_not(own, {});
  };
  EXPECT_THAT(why({"duration=0.05", "chains.1.target=[40, 0]"}), HasSubstr("out of reach on every frame"));
  EXPECT_THAT(why({"duration=0.05", cones, "chains.1.target=[2.6, 0]"}),
              HasSubstr("joint limits are in the way"));
}

TEST(Advice, InAnEngineSaysWhichChangeWouldDo) {
  const scene::World world = built_in(IKLAB_SOURCE_DIR "/docs/figures/tail.json",
                                      {"duration=1", "chains.0.variant=godot", "chains.0.solver=fabrik"})
                                 .world;
  const Advice advice = base::finish(advise(world, "tail", {0.002, 0.95}));
  EXPECT_FALSE(advice.own.meets);
  EXPECT_EQ(advice.others.size(), 2U);
  EXPECT_THAT(what_would(advice), AllOf(HasSubstr("no limits"), HasSubstr("baking")));
  for (const Remedy& remedy : advice.remedies) {
    scene::World changed = world;
    changed.chains[0].tuning = remedy.tuning;
    EXPECT_GE(base::finish(survey(changed, "tail")).summary.share_reached, 0.95) << remedy.change;
  }
}

TEST(Advice, KeepsToUnitysRanges) {
  const scene::World world = built_in("demo", {"duration=2", "chains.1.variant=unity"}).world;
  EXPECT_LE(base::finish(advise(world, "tail", {0.05, 0.9})).own.tolerance, 0.01);
  EXPECT_EQ(base::finish(advise(world, "tail", {1e-12, 1})).own.iterations, 50);
}

TEST(Map, EachCellIsARealColdSolve) {
  for (const std::string variant : {"iklab", "godot"}) {
    const scene::World world = built_in("demo", {cones, "chains.1.variant=" + variant}).world;
    const Map map =
        base::finish(compute_map(map_request(play::frame_of(world, 2), {"tail"}, {1, 0, 0}, {0, 1, 0}), 16));
    std::map<ik::Status, int> seen;
    for (int cell = 0; cell < 256; ++cell) {
      scene::World probe = world;
      probe.chains[1].target = {.held = cell_center(map, cell % 16, cell / 16)};
      const play::Result result = play::frame_of(probe, 0).chains[1].result;
      EXPECT_EQ(std::pair(map.cells[cell].status, int{map.cells[cell].iterations}),
                std::pair(result.status, result.iterations));
      ++seen[result.status];
    }
    EXPECT_GT(cell_center(map, 0, 0).y, 0);
    EXPECT_TRUE(seen[ik::Status::too_far] && seen[ik::Status::limited]);
    EXPECT_TRUE(seen[ik::Status::reached] || variant == "godot");  // Its FABRIK misses with any narrow cone.
  }
}

TEST(Map, IsTheSameWhenThePoolSharesItOut) {
  const MapRequest request =
      map_request(play::frame_of(built_in("demo").world, 0), {"tail"}, {1, 0, 0}, {0, 1, 0});
  os::Pool pool;
  base::Running<Map> job(pool, base::Priority::spare_time,
                         [&](base::Stop stop) { return compute_map(request, 64, &pool, stop); });
  job.wait(pool, 500);
  ASSERT_TRUE(job.done());
  EXPECT_TRUE(std::ranges::equal(job.take().cells, base::finish(compute_map(request, 64)).cells, {},
                                 &MapCell::error, &MapCell::error));
}

}  // namespace
}  // namespace tune
