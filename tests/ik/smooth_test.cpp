#include "rig.hpp"
#include "support.hpp"

// Motion from frame to frame, with a History.

namespace ik::test {
namespace {

/// Follows several paths, each with a rig of its own.
Tally follow_paths(const Workload& work, Solver solver, bool with_pole, int paths) {
  Random random(1);
  Tally all;
  for (int path = 0; path < paths; ++path) {
    Rig rig = rig_of(work.chain, {.solver = solver});
    rig.tasks = {{Position{rig.tip()}}};
    if (with_pole)
      rig.tasks.push_back({Pole{0, rig.tip(), random.direction() * 2.0, path % 2 == 0 ? 1 : -1}});
    const Tally run = follow(rig, smooth_path(random, work.chain, 2, 120), 1);
    all = {all.pops + run.pops, all.reached + run.reached, all.frames + run.frames};
  }
  return all;
}

TEST(Smoothness, RobustFollowsLegalPathsAndSeldomPops) {
  for (const Workload& work : limited_workloads(0)) {
    const Tally run = follow_paths(work, Solver::robust, false, 10);
    EXPECT_LT(run.pops, 0.01 * run.frames) << work.name;
    EXPECT_GT(run.reached, 0.98 * run.frames) << work.name;
  }
}

TEST(Smoothness, TwoBoneNeverMissesAndPopsOnlyWhereALimitForcesIt) {
  for (const Workload& work : limb_workloads()) {
    for (const bool with_pole : {false, true}) {
      const Tally run = follow_paths(work, Solver::two_bone, with_pole, 30);
      const bool root_is_free =
          work.chain.limits.empty() || std::holds_alternative<Free>(work.chain.limits[0]);
      EXPECT_LE(run.pops, root_is_free ? 0 : 0.005 * run.frames) << work.name;
      EXPECT_EQ(run.reached, run.frames) << work.name;
    }
  }
}

TEST(Smoothness, APoleOrABendSideAddsNoPopToAChainThatCanSwivel) {
  for (const Solver solver : iterative_solvers) {
    for (const double depth : {0.05, 0.3}) {
      for (const bool with_point : {false, true}) {
        Rig rig = rig_of(straight_chain(4), {.solver = solver});
        rig.tasks = {{Position{4}},
                     {with_point ? Pole{0, 4, Vec3(0.2, 2, 0)} : Pole{0, 4, std::nullopt, -1}}};
        // Two solvers jump by themselves: the pseudoinverse at full reach, and CCD through a folded joint.
        const double radius = solver == Solver::pseudoinverse ? 0.6 : 0.72;
        std::vector<Vec3> path(480);
        for (int frame = 0; frame < std::ssize(path); ++frame)
          path[frame] =
              Vec3(0.35, 0.1, depth * std::sin(frame * pi / 240)) + on_circle(radius, frame * pi / 240);
        EXPECT_LE(follow(rig, path, 1).pops, solver == Solver::ccd ? 2 : 0)
            << name(solver) << ", depth " << depth << ", point " << with_point;
      }
    }
  }
}

TEST(Smoothness, StillTargetsGiveAStillPose) {
  Random random(2);
  for (int i = 0; i < 60; ++i) {
    auto [joints, tasks] = bush(2 + i % 2);
    for (Joint& joint : joints) joint.type = i % 4 >= 2 ? JointType(Cone{0.8}) : Free{};
    for (Task& task : tasks) std::get<Position>(task.kind).target += random.direction() * 0.4;
    Rig rig{.joints = joints,
            .tasks = tasks,
            .settings = {.solver = iterative_solvers[i % 6], .free_root = i % 5 == 0}};
    if (i % 7 == 0) rig.tasks.push_back({Stay{}, 0.3});
    for (int frame = 0; frame < 400; ++frame) rig.solve(true);
    const std::vector<Vec3> settled = rig.positions();
    rig.solve(true);
    EXPECT_LT(jump({settled}, {rig.positions()}), 1e-4) << i << " " << name(rig.settings.solver);
  }
}

TEST(Smoothness, ATargetThatJumpsIsReachedAtOnce) {
  const Workload work = limited_workloads(40)[2];
  Rig rig = rig_of(work.chain, {.solver = Solver::robust, .iterations = 200});
  rig.tasks = {{Position{rig.tip()}}};
  for (const Vec3& target : work.targets) {
    rig.tasks[0].kind = Position{rig.tip(), target};
    EXPECT_TRUE(rig.solve(true).reached);
  }
}

}  // namespace
}  // namespace ik::test
