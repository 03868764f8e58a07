#include "export/engines.hpp"
#include "os/pool.hpp"
#include "support/scenes.hpp"
#include "tune/advice.hpp"
#include "tune/map.hpp"
#include "tune/survey.hpp"

namespace tune {
namespace {

using exporter::Engine, exporter::engine_names, exporter::export_chain;
using support::built_in;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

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

std::string exported(Engine engine, std::size_t chain, const std::vector<std::string>& overrides = {}) {
  return export_chain(play::frame_of(built_in("demo", overrides).world, 0), chain, engine);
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
  const Surveys both =
      base::finish(surveys(built_in("demo", {R"(chains.1.pinned={"iterations": 1})"}).world, "tail"));
  const Summary alone =
      base::finish(survey(built_in("demo", {"chains.1.iterations=1"}).world, "tail")).summary;
  EXPECT_EQ(both.pinned->summary.error_p99, alone.error_p99);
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
  const std::string csv =
      to_csv(base::finish(surveys(built_in("demo", {"chains.1.name=" + name, "duration=0.05"}).world, name)));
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
    EXPECT_LT(replay(world, own.iterations, own.tolerance + 0.005 / 20, 0.005), 0.97);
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

TEST(Map, EachCellIsARealColdSolve) {
  const scene::World world = built_in("demo", {cones}).world;
  const Map map =
      base::finish(compute_map(map_request(play::frame_of(world, 2), 1, {1, 0, 0}, {0, 1, 0}), 16));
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
  EXPECT_TRUE(seen[ik::Status::reached] && seen[ik::Status::too_far] && seen[ik::Status::limited]);
}

TEST(Map, IsTheSameWhenThePoolSharesItOut) {
  const MapRequest request = map_request(play::frame_of(built_in("demo").world, 0), 1, {1, 0, 0}, {0, 1, 0});
  os::Pool pool;
  base::Running<Map> job(pool, base::Priority::spare_time,
                         [&](base::Stop stop) { return compute_map(request, 64, &pool, stop); });
  job.wait(pool, 500);
  ASSERT_TRUE(job.done());
  EXPECT_TRUE(std::ranges::equal(job.take().cells, base::finish(compute_map(request, 64)).cells, {},
                                 &MapCell::error, &MapCell::error));
}

TEST(Export, UsesEachEnginesNamesAndUnits) {
  const std::vector<std::string> tuned{cones, "chains.1.tolerance=0.02", "chains.1.iterations=60",
                                       "chains.1.weight=0.5"};
  EXPECT_THAT(
      exported(Engine::godot, 1, tuned),
      AllOf(HasSubstr("FABRIK3D"), HasSubstr("min_distance = 0.02\n"), HasSubstr("max_iterations = 60"),
            HasSubstr("influence = 0.5"), HasSubstr("angle = 1.0472"), HasSubstr("deterministic = false")));
  EXPECT_THAT(exported(Engine::unity, 1, tuned),
              AllOf(HasSubstr("tolerance = 0.01f"), HasSubstr("maxIterations = 50"), HasSubstr("at most 50"),
                    HasSubstr("no limits"), HasSubstr("incoming pose")));
  EXPECT_THAT(exported(Engine::unreal, 1, tuned),
              AllOf(HasSubstr("Precision = 2;"), HasSubstr("MaxIterations = 60"), HasSubstr("Alpha = 0.5")));
  EXPECT_THAT(exported(Engine::threejs, 1, tuned),
              AllOf(HasSubstr("iteration: 60"), HasSubstr("rotationMax: new THREE.Vector3(0, 0, 1.5708)"),
                    HasSubstr("The cone of joint 0"), HasSubstr("CCD stands in")));
  EXPECT_THAT(exported(Engine::ozz, 1), HasSubstr("exactly two bones"));
  EXPECT_THAT(exported(Engine::godot, 1, {"chains.1.solver=dls"}),
              AllOf(HasSubstr("JacobianIK3D.new"), HasSubstr("The damping of 0.1")));
}

TEST(Export, GivesThePoleWhereTheElbowBends) {
  const std::vector<std::string> flipped{"chains.0.pole=[0, 2, 0]", "chains.0.bend=-1",
                                         "chains.0.soften=0.1"};
  EXPECT_THAT(exported(Engine::godot, 0, flipped),
              AllOf(HasSubstr("Vector3(0, -2, 0)"), HasSubstr("Soft reach")));
  EXPECT_THAT(exported(Engine::unreal, 0, flipped), HasSubstr("FVector(0, 0, -200)"));
  EXPECT_THAT(
      exported(Engine::ozz, 0, flipped),
      AllOf(HasSubstr("Load(0, -1, 0, 0)"), HasSubstr("soften = 0.9;"), Not(HasSubstr("Soft reach"))));
  // The hinge of a limb that is straight at rest is given at rest too, wherever the limb points now.
  EXPECT_THAT(exported(Engine::ozz, 0,
                       {"chains.0.target=[0, 1, 1]", "chains.0.pole=[0, 0, 1]",
                        "chains.0.limits=[null, {\"type\": \"hinge\", \"min\": 0, \"max\": 170}]"}),
              testing::ContainsRegex(R"(mid_axis = .*Load\([^,]*, [^,]*, -1, 0\))"));
}

TEST(Export, ANameCannotBecomeCode) {
  for (std::size_t engine = 0; engine < engine_names.size(); ++engine) {
    const std::string code =
        exported(static_cast<Engine>(engine), 1, {R"x(chains.1.name="x\nboom()\u2028boom()")x"});
    EXPECT_THAT(code, AllOf(HasSubstr("boom()"), Not(HasSubstr("\nboom()")), Not(HasSubstr("\xE2\x80\xA8"))));
  }
}

}  // namespace
}  // namespace tune
