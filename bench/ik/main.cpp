#include <benchmark/benchmark.h>

#include <cstdio>
#include <map>

#include "ik/two_bone.hpp"
#include "kdl_solver.hpp"
#include "textbook.hpp"
#include "workloads.hpp"

// Times the solvers beside their baselines, then prints the ratios and how often each solver reaches.

namespace ik::bench {
namespace {

using test::Workload;

constexpr int timed_targets = 1024;
constexpr int counted_targets = 5000;
constexpr std::array iterative{Solver::fabrik, Solver::ccd, Solver::transpose, Solver::dls, Solver::robust};

/// Keeps each benchmark's least CPU time over its repetitions, in nanoseconds.
class Times : public benchmark::ConsoleReporter {
 public:
  Times() : ConsoleReporter(OO_None) {}

  void ReportRuns(const std::vector<Run>& runs) override {
    ConsoleReporter::ReportRuns(runs);
    for (const Run& run : runs) {
      if (run.run_type != Run::RT_Iteration) continue;
      double& least = times_.try_emplace(run.run_name.function_name, run.GetAdjustedCPUTime()).first->second;
      least = std::min(least, run.GetAdjustedCPUTime());
    }
  }

  /// NaN for a benchmark that was filtered out.
  double operator[](const std::string& name) const {
    return times_.contains(name) ? times_.at(name) : std::nan("");
  }

 private:
  std::map<std::string, double> times_;
};

/// Registers a benchmark of `work(target)`, the targets taken in turn.
template <class Work>
void add(const std::string& name, const std::vector<Vec3>& targets, Work work) {
  benchmark::RegisterBenchmark(name.c_str(), [targets, work](benchmark::State& state) mutable {
    std::size_t next = 0;
    for ([[maybe_unused]] auto pass : state) {
      auto answer = work(targets[next]);
      benchmark::DoNotOptimize(answer);
      next = next + 1 == targets.size() ? 0 : next + 1;
    }
  });
}

auto cold_solve(const Chain& chain, const Settings& settings) {
  return [chain, settings, input = rest_pose(chain), pose = rest_pose(chain)](const Vec3& target) mutable {
    pose.rotations = input.rotations;
    return solve(chain, {.target = target}, settings, input, pose).error;
  };
}

auto cold_textbook_fabrik(const Chain& chain, int iterations) {
  const std::vector<double> lengths(chain.rest.size() - 1, chain.rest[1].x);
  return [chain, iterations, lengths, joints = chain.rest](const Vec3& target) mutable {
    joints = chain.rest;
    for (int i = 0; i < iterations && glm::distance(joints.back(), target) > 0; ++i) {
      textbook::fabrik_iteration(joints, lengths, target, [](int) {});
    }
    return joints.back();
  };
}

std::string label(std::string_view what, int bones, int iterations) {
  return std::string(what) + "/" + std::to_string(bones) + " bones/" + std::to_string(iterations) +
         " iterations";
}

void add_two_bone() {
  test::Random random(1);
  std::vector<Vec3> targets(timed_targets);
  for (Vec3& target : targets) target = random.direction(true);
  for (Vec3& target : targets) target *= random.between(0.2, 1);
  const double upper = random.between(0.55, 0.56);  // Unknown to the compiler.
  const double lower = 1 - upper;
  const Vec3 pole(0.1, 1, 0.2);
  add("two-bone/formula", targets, [=](const Vec3& t) { return textbook::two_bone(upper, lower, t.x, t.y); });
  add("two-bone/positions", targets,
      [=](const Vec3& t) { return two_bone_positions(upper, lower, t, pole); });
  add("two-bone/rotations", targets, [=](const Vec3& t) {
    return two_bone_rotations({upper, 0, 0}, {0, lower, 0}, {0, 0, 1}, t, pole);
  });
  add("two-bone/solve", targets,
      cold_solve({{{0, 0, 0}, {upper, 0, 0}, {upper, lower, 0}}}, {.solver = Solver::two_bone}));
}

/// Near full reach and with no tolerance every iteration runs, so two counts differ by iterations alone.
void add_iterations() {
  for (const int bones : {4, 10, 100, 999}) {
    const Workload work = test::shell_workload(bones, 0.99, 0.999, timed_targets);
    for (const int iterations : {2, 12}) {
      add(label("textbook", bones, iterations), work.targets, cold_textbook_fabrik(work.chain, iterations));
      for (const Solver solver : {Solver::fabrik, Solver::ccd, Solver::dls}) {
        const Settings settings{.solver = solver, .tolerance = 0, .iterations = iterations};
        add(label(name(solver), bones, iterations), work.targets, cold_solve(work.chain, settings));
      }
    }
  }
}

void add_stretched() {
  for (const int bones : {4, 10}) {
    const Workload work = test::shell_workload(bones, 0.95, 0.999, timed_targets);
    add(label("robust", bones, 10), work.targets, cold_solve(work.chain, {.solver = Solver::robust}));
    add(label("kdl", bones, 10), work.targets, kdl_solver(bones, 10, 1e-3));
  }
}

void add_map() {
  std::vector<Vec3> cells;
  for (int y = 0; y < 256; ++y) {
    for (int x = 0; x < 256; ++x) cells.emplace_back((x - 127.5) / 128, (y - 127.5) / 128, 0);
  }
  add("map cell", cells, cold_solve(test::straight_chain(4), {}));
}

void print_ratios(const Times& times) {
  const auto row = [](const std::string& what, double time, double baseline, const char* goal) {
    std::printf("| %s | %.1f | %.1f | %.2f | %s |\n", what.c_str(), time, baseline, time / baseline, goal);
  };
  const auto iteration = [&](std::string_view what, int bones) {
    return (times[label(what, bones, 12)] - times[label(what, bones, 2)]) / 10;
  };
  std::puts("\n| Work | ns | Baseline, ns | Ratio | Goal |\n|---|---|---|---|---|");
  row("Two-bone positions / formula", times["two-bone/positions"], times["two-bone/formula"], "0.25");
  row("Two-bone rotations / formula", times["two-bone/rotations"], times["two-bone/formula"], "1");
  row("Two-bone through `solve` / formula", times["two-bone/solve"], times["two-bone/formula"], "none");
  for (const int bones : {4, 10, 100, 999}) {
    row("FABRIK iteration / bare loop, " + std::to_string(bones) + " bones", iteration("fabrik", bones),
        iteration("textbook", bones), "1.1");
  }
  for (const int bones : {4, 10}) {
    row("`robust` / KDL LMA, " + std::to_string(bones) + " bones", times[label("robust", bones, 10)],
        times[label("kdl", bones, 10)], "0.2");
  }

  std::puts("\n| ns a bone an iteration | 4 bones | 10 | 100 | 999 |\n|---|---|---|---|---|");
  for (const char* solver : {"fabrik", "ccd", "dls"}) {
    std::printf("| %s |", solver);
    for (const int bones : {4, 10, 100, 999}) std::printf(" %.0f |", iteration(solver, bones) / bones);
    std::puts("");
  }
  std::printf("\nA 256x256 map of cold FABRIK solves: %.0f ms on one core\n",
              times["map cell"] * 65536 / 1e6);
}

void print_shares(const Workload& work) {
  std::printf("| %s | %d |", work.name.c_str(), work.iterations);
  for (const Solver solver : iterative) std::printf(" %.2f |", 100 * test::share_reached(work, solver));
}

void print_reach() {
  std::puts("\n| Reached, % | Iterations | fabrik | ccd | transpose | dls | robust | KDL LMA |");
  std::puts("|---|---|---|---|---|---|---|---|");
  for (const Workload& work : test::limited_workloads(counted_targets)) {
    print_shares(work);
    std::puts(" |");
  }
  for (const int bones : {4, 10}) {
    Workload work = test::shell_workload(bones, 0.95, 0.999, counted_targets);
    work.name += ", 95-99.9% of reach";
    print_shares(work);
    const auto kdl = kdl_solver(bones, work.iterations, 1e-3);
    const auto reached = std::count_if(work.targets.begin(), work.targets.end(),
                                       [&](const Vec3& target) { return kdl(target) <= 1e-3; });
    std::printf(" %.2f |\n", 100.0 * static_cast<double>(reached) / counted_targets);
  }
}

}  // namespace
}  // namespace ik::bench

int main(int argc, char** argv) {
  using namespace ik::bench;
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  add_two_bone();
  add_iterations();
  add_stretched();
  add_map();
  Times times;
  benchmark::RunSpecifiedBenchmarks(&times);
  print_ratios(times);
  print_reach();
}
