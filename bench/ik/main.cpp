#include <benchmark/benchmark.h>

#include <cstdio>
#include <ctime>
#include <map>

#include "ik/problem.hpp"
#include "ik/solutions.hpp"
#include "ik/two_bone.hpp"
#include "kdl_solver.hpp"
#include "robot_paths.hpp"
#include "textbook.hpp"
#include "workloads.hpp"

// Times the solvers beside their baselines, then prints the ratios and how often each solver reaches.

namespace ik::bench {
namespace {

using test::Workload;

constexpr int timed_targets = 1024;
constexpr int counted_targets = 5000;
constexpr int arm_goals = 2000;
constexpr int timed_arm_goals = 100;
constexpr int arm_iterations = 300;
constexpr std::array iterative{Solver::fabrik,        Solver::ccd, Solver::transpose,
                               Solver::pseudoinverse, Solver::dls, Solver::robust};
constexpr std::array tree_sizes{50, 200, 800, 3200};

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

/// The bare loop with the solvers' default tolerance and iterations.
auto cold_bare_loop(const Chain& chain, Solver solver) {
  const std::vector<double> lengths(chain.rest.size() - 1, chain.rest[1].x);
  return [chain, solver, lengths, joints = chain.rest](const Vec3& target) mutable {
    const Settings settings;
    joints = chain.rest;
    for (int i = 0; i < settings.iterations && glm::distance(joints.back(), target) > settings.tolerance;
         ++i) {
      solver == Solver::ccd ? textbook::ccd_iteration(joints, target, [](int) {})
                            : textbook::fabrik_iteration(joints, lengths, target, [](int) {});
    }
    return joints.back();
  };
}

/// A cold solve of a chain through the Body functions, with no diagnosis.
auto cold_body_solve(const Chain& chain, const Settings& settings) {
  std::vector<Joint> joints{{}};
  for (std::size_t j = 1; j < chain.rest.size(); ++j)
    joints.push_back({static_cast<int>(j) - 1, chain.rest[j] - chain.rest[j - 1]});
  const std::vector<JointPose> input(joints.size());
  return [=, pose = input,
          workspace = std::make_shared<Workspace>(joints.size(), 1)](const Vec3& target) mutable {
    pose = input;
    const Task task{Position{static_cast<int>(joints.size()) - 1, target}};
    return solve({{joints}, {&task, 1}, input, settings}, pose, *workspace).reached;
  };
}

/// Registers a benchmark of one call.
template <class Work>
void add(const std::string& name, Work work) {
  add(name, {Vec3(0)}, [work](const Vec3&) mutable { return work(); });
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
  add("two-bone/body", targets,
      cold_body_solve({{{0, 0, 0}, {upper, 0, 0}, {upper, lower, 0}}}, {.solver = Solver::two_bone}));
}

void add_whole_calls() {
  const Workload work = test::shell_workload(4, 0.2, 0.95, timed_targets);
  for (const Solver solver : {Solver::fabrik, Solver::ccd}) {
    const std::string prefix = "whole/" + std::string(name(solver));
    add(prefix + "/bare", work.targets, cold_bare_loop(work.chain, solver));
    add(prefix + "/solve", work.targets, cold_solve(work.chain, {.solver = solver}));
    add(prefix + "/body", work.targets, cold_body_solve(work.chain, {.solver = solver}));
  }
}

auto robust_arm_solver(const Chain& chain) {
  return [chain, input = rest_pose(chain)](const Goal& goal) {
    Pose pose = input;
    solve(chain, goal, {.solver = Solver::robust, .iterations = arm_iterations}, input, pose);
    return pose;
  };
}

template <class Solve>
double share_met(const Chain& chain, const std::vector<Goal>& goals, const Solve& solve) {
  const auto met =
      std::ranges::count_if(goals, [&](const Goal& goal) { return test::meets(chain, solve(goal), goal); });
  return static_cast<double>(met) / static_cast<double>(goals.size());
}

/// Some goals take a hundred times as long as others, so each pass solves them all.
void add_arms() {
  for (const auto& [arm, chain] : test::robot_arms()) {
    const auto solve_all = [goals = test::pose_goals(chain, timed_arm_goals)](const auto& solve) {
      return [goals, solve] {
        for (const Goal& goal : goals) benchmark::DoNotOptimize(solve(goal));
        return 0;
      };
    };
    add("arm/robust/" + arm, solve_all(robust_arm_solver(chain)));
    add("arm/kdl/" + arm, solve_all(kdl_limited_solver(chain, arm_iterations)));
  }
}

/// With no tolerance every iteration runs.
void add_trees() {
  for (const int branches : tree_sizes) {
    add("tree/" + std::to_string(branches),
        [bush = test::bush(branches), workspace = std::make_shared<Workspace>()] {
          const auto& [joints, tasks] = bush;
          const std::vector<JointPose> input(joints.size());
          std::vector<JointPose> pose = input;
          workspace->reserve(joints.size(), tasks.size());
          return solve({{joints}, tasks, input, {.solver = Solver::dls, .tolerance = 0}}, pose, *workspace)
              .iterations;
        });
  }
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
  row("Two-bone on a Body / formula", times["two-bone/body"], times["two-bone/formula"], "2");
  for (const std::string solver : {"fabrik", "ccd"}) {
    const double bare = times["whole/" + solver + "/bare"];
    row("A whole cold `solve` / bare loop, " + solver, times["whole/" + solver + "/solve"], bare, "none");
    row("The same on a Body", times["whole/" + solver + "/body"], bare, solver == "ccd" ? "1" : "1.5");
  }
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
  std::puts("\n| Branches | ms a `dls` frame | us a branch |\n|---|---|---|");
  for (const int branches : tree_sizes) {
    const double time = times["tree/" + std::to_string(branches)];
    std::printf("| %d | %.2f | %.1f |\n", branches, time / 1e6, time / 1e3 / branches);
  }
  std::printf("\nA 256x256 map of cold FABRIK solves: %.0f ms on one core\n",
              times["map cell"] * 65536 / 1e6);
}

double milliseconds_for_solutions(const test::Arm& arm) {
  constexpr int goals = 300;
  test::Random random(1);
  Workspace workspace;
  const std::vector<JointPose> input = arm.pose([](int) { return 0.5; });
  const std::clock_t began = std::clock();
  for (int i = 0; i < goals; ++i)
    benchmark::DoNotOptimize(
        find_solutions({{arm.joints}, arm.goals_of(arm.random_pose(random)), input, {}}, input, workspace));
  return 1e3 * static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC / goals;
}

void print_paths() {
  std::puts(
      "\n| Arm | Paths wholly met, % | Frames met at 360 degrees a second, % | All solutions, ms "
      "|\n|---|---|---|---|");
  for (const test::Arm& arm : test::arms()) {
    std::printf("| %s | %.1f | %.1f | %.2f |\n", arm.name.c_str(),
                100 * test::follow_paths(arm, 200).paths_met,
                100 * test::follow_paths(arm, 200, radians(360)).frames_met, milliseconds_for_solutions(arm));
  }
  std::printf("\nFive hinges, with any orientation and the position first: %.2f%% of positions met\n",
              100 * test::positions_met(test::arms()[0], 5000, true));
}

void print_arms(const Times& times) {
  std::puts("\n| Arm | `robust`, % | us | KDL, % | us | KDL's time / ours |\n|---|---|---|---|---|---|");
  for (const auto& [arm, chain] : test::robot_arms()) {
    const std::vector<Goal> goals = test::pose_goals(chain, arm_goals);
    const double ours = times["arm/robust/" + arm] / timed_arm_goals / 1e3;
    const double theirs = times["arm/kdl/" + arm] / timed_arm_goals / 1e3;
    std::printf("| %s | %.2f | %.0f | %.2f | %.0f | %.0f |\n", arm.c_str(),
                100 * share_met(chain, goals, robust_arm_solver(chain)), ours,
                100 * share_met(chain, goals, kdl_limited_solver(chain, arm_iterations)), theirs,
                theirs / ours);
  }
}

void print_shares(const Workload& work) {
  std::printf("| %s | %d |", work.name.c_str(), work.iterations);
  for (const Solver solver : iterative) std::printf(" %.2f |", 100 * test::share_reached(work, solver));
}

void print_reach() {
  std::puts(
      "\n| Reached, % | Iterations | fabrik | ccd | transpose | pseudoinverse | dls | robust | KDL LMA |");
  std::puts("|---|---|---|---|---|---|---|---|---|");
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
  add_whole_calls();
  add_arms();
  add_trees();
  add_iterations();
  add_stretched();
  add_map();
  Times times;
  benchmark::RunSpecifiedBenchmarks(&times);
  print_ratios(times);
  print_arms(times);
  print_paths();
  print_reach();
}
