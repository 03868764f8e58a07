#include "rig.hpp"
#include "support.hpp"

// A solver takes its own steps, with the parameters that it was given, and says what else acted.

namespace ik::test {
namespace {

constexpr std::array named_solvers{Solver::fabrik, Solver::ccd, Solver::transpose, Solver::pseudoinverse,
                                   Solver::dls};

/// Calls `check(rig, outcome, trace)` after each of many solves with limits, poles and free roots.
template <class Check>
void for_hard_solves(Solver solver, const Check& check) {
  Random random(1);
  for (const Workload& work : limited_workloads(12)) {
    for (const Vec3& target : work.targets) {
      Rig rig = rig_of(work.chain,
                       {.solver = solver, .iterations = 40, .damping = 0.07, .free_root = random.one_in(4)});
      rig.tasks = {{Position{rig.tip(), target}}};
      if (random.one_in(4)) rig.tasks.push_back({Position{2, random.direction() * 0.4}});
      const bool sweeps = solver == Solver::fabrik || solver == Solver::ccd || solver == Solver::transpose;
      if (sweeps && random.one_in(3)) rig.tasks.push_back({Pole{0, rig.tip(), random.direction()}});
      Trace trace;
      const Outcome outcome = rig.solve(false, &trace);
      check(rig, outcome, trace);
    }
  }
}

TEST(Named, ASolverTakesOnlyItsOwnStepsWithItsOwnDamping) {
  for (const Solver solver : named_solvers) {
    for_hard_solves(solver, [&](const Rig&, const Outcome& outcome, const Trace& trace) {
      EXPECT_FALSE(outcome.restarted);
      for (const Step& step : trace.steps) {
        ASSERT_NE(step.pass, Pass::restart);
        if (step.pass != Pass::jacobian) continue;
        ASSERT_TRUE(solver != Solver::fabrik && solver != Solver::ccd) << name(solver);
        ASSERT_NEAR(step.damping, solver == Solver::dls ? 0.07 : 0, 1e-12) << name(solver);
      }
    });
  }
}

TEST(Named, EveryGuardThatActedIsReportedWithOrWithoutATrace) {
  int guarded = 0;
  for (const Solver solver : named_solvers) {
    for_hard_solves(solver, [&](Rig rig, const Outcome& outcome, const Trace& trace) {
      ASSERT_EQ(trace.guards.size(), trace.errors.size());
      Guards in_trace;
      for (const Guards& each : trace.guards) in_trace |= each;
      ASSERT_EQ(in_trace, outcome.guards);
      for (const Step& step : trace.steps)
        ASSERT_TRUE(step.guard == Guard::none || trace.guards.at(step.iteration).has(step.guard))
            << name(step.guard);
      rig.pose = rig.input;
      ASSERT_EQ(rig.solve().guards, outcome.guards);
      guarded += !outcome.guards.empty();
    });
  }
  EXPECT_GT(guarded, 50);
}

TEST(Named, WhereNoGuardActedTheTextbookGivesTheSameJoints) {
  int compared = 0;
  for (const Solver solver : named_solvers) {
    for (const Workload& work : limited_workloads(12)) {
      for (const Vec3& target : work.targets) {
        Rig guarded = rig_of(work.chain, {.solver = solver, .iterations = 2});
        for (JointPose& joint : guarded.pose) joint.rotation = turn_about({0, 0, 1}, 0.3);
        guarded.tasks = {{Position{guarded.tip(), glm::mix(guarded.position(guarded.tip()), target, 0.1)}}};
        Rig textbook = guarded;
        textbook.settings.variant = Variant::textbook;
        if (!guarded.solve().guards.empty()) continue;
        textbook.solve();
        ASSERT_LT(jump({guarded.positions()}, {textbook.positions()}), 1e-9)
            << name(solver) << ", " << work.name;
        ++compared;
      }
    }
  }
  EXPECT_GT(compared, 200);
}

TEST(Stiffness, AStifferJointMovesLessAndAtOneKeepsItsInput) {
  for (const SolverInfo& solver : solvers()) {
    if (!solver.takes(Feature::stiffness)) continue;
    double before = pi;
    for (const double stiffness : {0.0, 0.5, 0.9, 1.0}) {
      Rig rig =
          rig_of(straight_chain(5), {.solver = solver.solver, .iterations = 500, .variant = solver.variant});
      for (int j = 0; j < 5; ++j) rig.input[j].rotation = turn_about({0, 0, 1}, 0.4);
      rig.pose = rig.input;
      rig.joints[2].stiffness = stiffness;
      const Vec3 target = rig.position(5) * 0.85 + Vec3(-0.1, 0, 0);
      rig.tasks = {{solver.takes(Feature::position) ? TaskKind(Position{5, target}) : Aim{5, {-3, -1, 0}}}};
      SCOPED_TRACE(testing::Message() << solver.title << ", " << name(solver.variant) << ", " << stiffness);
      EXPECT_TRUE(rig.solve().reached);
      const double moved = rotation_between(rig.input[2], rig.pose[2]);
      EXPECT_LT(moved, stiffness < 1 ? before : 1e-12);
      before = moved;
    }
  }
}

TEST(Hinges, ARangeOfOverOneTurnHasEnds) {
  for (const Solver solver : reaching_solvers) {
    const Hinge base{{0, 0, 1}, radians(-400), radians(400)};
    Rig rig = rig_of({straight_chain(2).rest, {base, Hinge{.min = 0.1, .max = 2}}},
                     {.solver = solver, .iterations = 200});
    double most = 0;
    for (int degree = 0; degree <= 600; degree += 2) {
      rig.tasks = {{Position{2, on_circle(0.9, radians(degree))}}};
      const Outcome outcome = rig.solve(true);
      const double value = degrees(hinge_value(base, rig.pose[0]));
      ASSERT_LE(std::abs(value), 400 + 1e-6) << name(solver);
      ASSERT_TRUE(degree > 420 || (outcome.reached && std::abs(value - (degree - 25.8)) < 1))
          << name(solver) << degree;
      most = std::max(most, value);
    }
    EXPECT_GT(most, 397) << name(solver);
  }
}

TEST(Tasks, AFreeLeafTakesItsOrientationUnderEverySolver) {
  const Quat wanted = turn_about(glm::normalize(Vec3(1, 2, 3)), 1);
  for (const SolverInfo& solver : solvers()) {
    if (!solver.takes(Feature::position)) continue;
    Rig rig =
        rig_of({{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}}}, {.solver = solver.solver, .variant = solver.variant});
    rig.joints[2].type = Free{};
    rig.tasks = {{Position{2, {0.5, 1, 0.5}}}, {Orientation{2, wanted}}};
    rig.solve();
    EXPECT_EQ(rig.results[1].status, Status::reached) << solver.title;
    EXPECT_FALSE(rig.results[1].ignored);
    EXPECT_LT(angle_of(rig.frame(2) * glm::conjugate(wanted)), 1e-9);
  }
}

TEST(Tasks, ATetherPullsOnlyWhileItIsTaut) {
  for (const double radius : {0.3, 2.0}) {
    Rig rig = rig_of(straight_chain(3), {.solver = Solver::dls, .iterations = 100});
    rig.tasks = {{Tether{3, {{0, 1, 0}, radius}}}};
    EXPECT_TRUE(rig.solve().reached);
    EXPECT_LT(glm::distance(rig.position(3), {0, 1, 0}), radius + 1e-3);
    EXPECT_EQ(rig.pose == rig.input, radius > 1);
  }
}

}  // namespace
}  // namespace ik::test
