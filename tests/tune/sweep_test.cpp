#include "tune/sweep.hpp"

#include "support/failure.hpp"
#include "support/scenes.hpp"
#include "tune/survey.hpp"

namespace tune {
namespace {

using support::built_in, support::error_of;
using testing::HasSubstr;

TEST(Sweep, EachPointOfAChartIsThatSceneAsItPlays) {
  const Chart made = base::finish(
      chart(built_in("demo", {R"(sweep={"field": "chains.tail.iterations", "values": [1, 4], "as": "chart",
      "curves": {"field": "chains.tail.solver", "values": ["ccd", "dls"]}})"}),
            "tail"));
  ASSERT_EQ(made.curves.size(), 2);
  EXPECT_EQ(made.curves[1].label, "DLS");
  int reached = 0;
  int unreachable = 0;
  double worst = 0;
  support::for_each_frame(built_in("demo", {"chains.tail.solver=dls", "chains.tail.iterations=4"}).world,
                          [&](const play::Frame& frame) {
                            const play::Result& result = frame.chains[1].result;
                            reached += result.status == ik::Status::reached;
                            unreachable += play::out_of_reach(result);
                            if (!play::out_of_reach(result)) worst = std::max(worst, result.error);
                          });
  const Tally& tally = made.curves[1].tallies[1];
  EXPECT_EQ(std::tuple(tally.frames, tally.reached, tally.unreachable, tally.worst_error),
            std::tuple(480, reached, unreachable, worst));
  EXPECT_LT(made.curves[1].tallies[0].reached, reached);
}

TEST(Sweep, AnEngineThatLacksTheSolverIsNamedWithTheOneThatRan) {
  const Chart made = base::finish(
      chart(built_in("demo", {R"(sweep={"field": "chains.tail.iterations", "values": [3], "as": "chart",
      "curves": {"field": "chains.tail.variant", "values": ["threejs"]}})"}),
            "tail"));
  EXPECT_EQ(made.curves[0].label, "three.js CCDIKSolver");
}

TEST(Sweep, AValueThatTheSceneCannotTakeIsRefusedWithItsPlace) {
  const auto error = [](const std::string& sweep) {
    return error_of([&] { built_in("demo", {"sweep=" + sweep}); });
  };
  EXPECT_THAT(error(R"({"field": "chains.tail.weight", "values": [0, 2]})"),
              HasSubstr("sweep.values.1: chains.tail.weight: 2 is out of range"));
  EXPECT_THAT(error(R"({"field": "chains.tail.wieght", "values": [0]})"), HasSubstr("weight"));
  EXPECT_THAT(error(R"({"field": "chains.tail.weight", "values": []})"), HasSubstr("at least one"));
  EXPECT_THAT(error(R"({"field": "sweep.as", "values": ["chart"]})"), HasSubstr("cannot vary"));
}

TEST(Sweep, ASlidersCurveShowsWhatEachValueWouldGive) {
  const SliderCurves made = base::finish(slider_curves(built_in("demo").world, "tail", 0.002));
  ASSERT_EQ(made.curves.size(), 2);
  const SliderCurve& curve = made.curves[1];
  EXPECT_EQ(curve.key, "iterations");
  for (const std::size_t i : {std::size_t{0}, curve.values.size() / 2}) {
    const Survey whole = base::finish(
        survey(built_in("demo", {fmt::format("chains.tail.iterations={}", curve.values[i])}).world, "tail"));
    EXPECT_EQ(curve.tallies[i].within, std::ranges::count_if(whole.samples, [](const Sample& s) {
                return s.reachable && s.error <= 0.002;
              }));
    EXPECT_DOUBLE_EQ(curve.tallies[i].mean_iterations, whole.summary.mean_iterations);
  }
}

}  // namespace
}  // namespace tune
