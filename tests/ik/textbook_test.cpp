#include <numeric>
#include <utility>

#include "rig.hpp"
#include "support.hpp"
#include "textbook.hpp"

// The textbook variant against oracles that share no code with it.

namespace ik::test {
namespace {

using Rows = std::vector<std::vector<double>>;

constexpr std::array jacobian_solvers{Solver::transpose, Solver::pseudoinverse, Solver::dls};

Settings textbook_settings(Solver solver, int iterations = 10) {
  return {.solver = solver, .iterations = iterations, .variant = Variant::textbook};
}

/// Gauss-Jordan elimination with row pivoting.
std::vector<double> solve_linear(Rows matrix, std::vector<double> right) {
  const std::size_t n = right.size();
  for (std::size_t k = 0; k < n; ++k) {
    std::size_t pivot = k;
    for (std::size_t i = k; i < n; ++i)
      pivot = std::abs(matrix[i][k]) > std::abs(matrix[pivot][k]) ? i : pivot;
    std::swap(matrix[k], matrix[pivot]);
    std::swap(right[k], right[pivot]);
    for (std::size_t i = 0; i < n; ++i) {
      const double factor = i == k ? 0 : matrix[i][k] / matrix[k][k];
      for (std::size_t j = 0; j < n; ++j) matrix[i][j] -= factor * matrix[k][j];
      right[i] -= factor * right[k];
    }
  }
  for (std::size_t k = 0; k < n; ++k) right[k] /= matrix[k][k];
  return right;
}

Rows gram(const Rows& rows) {
  Rows product(rows.size(), std::vector<double>(rows.size()));
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (std::size_t j = 0; j < rows.size(); ++j)
      product[i][j] = std::inner_product(rows[i].begin(), rows[i].end(), rows[j].begin(), 0.0);
  }
  return product;
}

/// Each method is Jᵀf for some f.
std::vector<double> oracle_step(const Rows& jacobian, const std::vector<double>& e, const Settings& settings,
                                double length) {
  Rows product = gram(jacobian);
  std::vector<double> f = e;
  double scale = settings.step_size.value_or(1);
  if (settings.solver != Solver::transpose) {
    const double lambda = settings.solver == Solver::dls ? settings.damping * length : 0;
    for (std::size_t i = 0; i < e.size(); ++i) product[i][i] += lambda * lambda;
    f = solve_linear(product, e);
  } else if (!settings.step_size) {
    double along = 0;
    double size2 = 0;
    for (std::size_t i = 0; i < e.size(); ++i) {
      const double entry = std::inner_product(e.begin(), e.end(), product[i].begin(), 0.0);
      along += e[i] * entry;
      size2 += entry * entry;
    }
    scale = along / size2;
  }
  std::vector<double> delta(jacobian[0].size());
  for (std::size_t i = 0; i < e.size(); ++i) {
    for (std::size_t j = 0; j < delta.size(); ++j) delta[j] += scale * f[i] * jacobian[i][j];
  }
  return delta;
}

/// A body of hinges without ends, posed by their angles.
struct Hinged {
  Rig rig;
  std::vector<int> hinges;
  std::vector<double> angles = std::vector<double>(hinges.size());
  int coordinates = 3;

  std::vector<double> residuals() {
    for (std::size_t i = 0; i < hinges.size(); ++i)
      rig.pose[hinges[i]].rotation =
          glm::angleAxis(angles[i], std::get<Hinge>(rig.joints[hinges[i]].type).axis);
    std::vector<double> all;
    for (const Task& task : rig.tasks) {
      const auto& [joint, target] = std::get<Position>(task.kind);
      for (int axis = 0; axis < coordinates; ++axis) all.push_back((target - rig.position(joint))[axis]);
    }
    return all;
  }

  /// By central differences.
  Rows jacobian() {
    constexpr double nudge = 1e-5;
    Rows rows(residuals().size(), std::vector<double>(angles.size()));
    for (std::size_t j = 0; j < angles.size(); ++j) {
      const double angle = std::exchange(angles[j], angles[j] - nudge);
      const std::vector<double> behind = residuals();
      angles[j] = angle + nudge;
      const std::vector<double> ahead = residuals();
      angles[j] = angle;
      for (std::size_t i = 0; i < rows.size(); ++i) rows[i][j] = (behind[i] - ahead[i]) / (2 * nudge);
    }
    return rows;
  }
};

TEST(Textbook, JacobianStepsAreTheFormulas) {
  Random random(1);
  for (int i = 0; i < 300; ++i) {
    const bool flat = i % 2 == 0;
    Chain chain = crooked_chain(random, 4 + i % 4, flat);
    for (std::size_t j = 1; j < chain.rest.size(); ++j)
      chain.limits.emplace_back(Hinge{flat ? Vec3(0, 0, 1) : random.direction()});
    Settings settings = textbook_settings(jacobian_solvers[i % 3], 1);
    settings.damping = random.between(0.01, 1);
    if (i % 5 == 0) settings.step_size = random.between(0.1, 1.5);
    Hinged oracle{rig_of(chain, settings), std::vector<int>(chain.limits.size())};
    std::iota(oracle.hinges.begin(), oracle.hinges.end(), 0);
    oracle.coordinates = flat ? 2 : 3;
    oracle.rig.tasks = {{Position{oracle.rig.tip(), random.direction(flat) * random.between(0.2, 1.4)}}};
    Rig rig = oracle.rig;
    // In the plane a free joint is a hinge about Z.
    for (int j = 0; flat && i % 4 == 0 && j < rig.tip(); ++j) rig.joints[j].type = Free{};

    const Rows jacobian = oracle.jacobian();
    oracle.angles = oracle_step(jacobian, oracle.residuals(), settings, reach(chain).outer);
    oracle.residuals();
    Trace trace;
    ASSERT_EQ(rig.solve(false, &trace).iterations, 1);
    ASSERT_EQ(trace.steps.size(), 1);
    const Step& step = trace.steps[0];
    const double size = 1 + std::sqrt(gram({oracle.angles})[0][0]);
    ASSERT_LT(jump({rig.positions()}, {oracle.rig.positions()}), 1e-6 * size * size) << i;
    ASSERT_EQ(step.guard, Guard::none);
    ASSERT_EQ(step.jacobian.size(), jacobian.size());
    for (std::size_t j = 0; j < oracle.angles.size(); ++j) {
      ASSERT_NEAR(step.delta[j], oracle.angles[j], 1e-6 * size * size);
      for (std::size_t row = 0; row < jacobian.size(); ++row)
        ASSERT_NEAR(step.jacobian[row][j], jacobian[row][j], 1e-8);
    }
    // The squares of the singular values add up to the trace of JJᵀ, and their fourth powers to that of its
    // square.
    const Rows once = gram(jacobian);
    const Rows twice = gram(once);
    double second = 0;
    double fourth = 0;
    for (std::size_t k = 0; k < once.size(); ++k) {
      second += std::pow(step.singular_values[k], 2) - once[k][k];
      fourth += std::pow(step.singular_values[k], 4) - twice[k][k];
    }
    ASSERT_NEAR(second, 0, 1e-7);
    ASSERT_NEAR(fourth, 0, 1e-7);
    ASSERT_TRUE(std::is_sorted(step.singular_values.rbegin(), step.singular_values.rend()));
  }
}

TEST(Textbook, ATreeTooLargeForAMatrixTakesTheSameStep) {
  Random random(2);
  const auto [tree, tasks] = bush(20);
  for (const Solver solver : {Solver::transpose, Solver::dls}) {
    std::vector<Joint> joints;
    std::vector<int> hinges;
    std::vector<double> depths;
    for (std::size_t j = 0; j < tree.size(); ++j) {
      const int parent = tree[j].parent;
      joints.push_back({parent, tree[j].offset, Fixed{}});
      depths.push_back(j == 0 ? 0 : depths[parent] + glm::length(joints[j].offset));
      if (std::ranges::count(tree, static_cast<int>(j), &Joint::parent) == 0) continue;
      joints[j].type = Hinge{random.direction()};
      hinges.push_back(static_cast<int>(j));
    }
    Hinged oracle{{.joints = joints, .settings = textbook_settings(solver, 1)}, hinges};
    oracle.rig.tasks = tasks;
    Rig rig = oracle.rig;
    const Rows jacobian = oracle.jacobian();
    oracle.angles = oracle_step(jacobian, oracle.residuals(), rig.settings, std::ranges::max(depths));
    oracle.residuals();
    Trace trace;
    rig.solve(false, &trace);
    EXPECT_TRUE(trace.steps.at(0).jacobian.empty());
    EXPECT_LT(jump({rig.positions()}, {oracle.rig.positions()}), 1e-7) << name(solver);
  }
}

TEST(Textbook, FabrikAndCcdMatchItStepForStep) {
  Random random(5);
  for (int i = 0; i < 400; ++i) {
    const Solver solver = i % 2 == 0 ? Solver::fabrik : Solver::ccd;
    const Chain chain = crooked_chain(random, i % 50 < 2 ? 70 : 3 + i % 5);
    const Vec3 target = random.direction() * (0.6 * reach(chain).outer);
    // Where no guard has to act, the variants are the same.
    const Settings settings{.solver = solver, .variant = i % 4 < 2 ? Variant::textbook : Variant::iklab};
    Trace trace;
    const Solved solved = solve_cold(chain, {.target = target}, settings, &trace);

    std::vector<Vec3> joints = chain.rest;
    std::vector<double> lengths;
    for (std::size_t j = 1; j < joints.size(); ++j)
      lengths.push_back(glm::distance(joints[j - 1], joints[j]));
    std::size_t steps = 0;
    int iteration = 0;
    const auto compare = [&](int joint) {
      const Step& step = trace.steps.at(steps++);
      ASSERT_EQ(step.joint, joint);
      ASSERT_EQ(step.iteration, iteration + 1);
      ASSERT_LT(jump({joints}, {step.joints}), 1e-9);
    };
    for (; iteration < 10 && glm::distance(joints.back(), target) > 1e-3; ++iteration) {
      solver == Solver::ccd ? textbook::ccd_iteration(joints, target, compare)
                            : textbook::fabrik_iteration(joints, lengths, target, compare);
    }
    ASSERT_EQ(solved.result.iterations, iteration);
    ASSERT_EQ(trace.steps.size(), steps);
    ASSERT_LT(jump({joints}, solved.pose), 1e-9);
  }
}

TEST(Textbook, TwoBoneIsTheLawOfCosinesWithNoClamp) {
  Random random(3);
  const Chain chain{.rest = {{0, 0, 0}, {1, 0, 0}, {1.6, 0, 0}}};
  for (int i = 0; i < 200; ++i) {
    const Vec3 target = random.direction(true) * random.between(0.41, 1.59);
    const Solved solved = solve_cold(chain, {.target = target}, textbook_settings(Solver::two_bone));
    ASSERT_TRUE(near(solved.pose.joints[1], textbook::two_bone(1, 0.6, target.x, target.y).elbow, 1e-9));
    ASSERT_TRUE(near(solved.pose.joints[2], target, 1e-9));
  }
  Rig rig = rig_of(chain, textbook_settings(Solver::two_bone));
  rig.tasks = {{Position{2, {0, 2, 0}}}};
  EXPECT_NE(rig.solve().breakdown.find("acos"), std::string_view::npos);
  EXPECT_EQ(rig.results[0].status, Status::too_far);
  EXPECT_EQ(rig.pose, rig.input);
}

TEST(Textbook, InLineWithItsTargetItDeadlocksOrSaysWhyItStopped) {
  for (const Solver solver :
       {Solver::fabrik, Solver::ccd, Solver::transpose, Solver::pseudoinverse, Solver::dls}) {
    Rig rig = rig_of(straight_chain(3), textbook_settings(solver, 20));
    rig.tasks = {{Position{3, {0.9, 0, 0}}}};
    const Outcome outcome = rig.solve();
    SCOPED_TRACE(name(solver));
    EXPECT_NEAR(rig.results[0].error, 0.1, 1e-12);
    EXPECT_EQ(outcome.breakdown.empty(), solver != Solver::transpose);
    EXPECT_EQ(rig.results[0].status, outcome.breakdown.empty() ? Status::out_of_iterations : Status::stalled);
    EXPECT_EQ(outcome.iterations, outcome.breakdown.empty() ? 20 : 1);
  }
  for (const auto& [solver, x] : {std::pair(Solver::fabrik, 0.5), {Solver::ccd, 0.2}, {Solver::dls, 0.7}}) {
    Rig rig = rig_of(straight_chain(2), textbook_settings(solver));
    rig.settings.damping = 0;
    rig.tasks = {{Position{2, {x, 0, 0}}}};
    EXPECT_FALSE(rig.solve().breakdown.empty()) << name(solver);
    EXPECT_EQ(rig.pose, rig.input);
  }
}

TEST(Textbook, FabrikLiesStraightOutOfReachAndThePseudoinverseThrashes) {
  const Chain chain{.rest = {{0, 0, 0}, {1, 0.1, 0}, {2, 0, 0}}};
  const Goal far{.target = {0, 3, 0}};
  const Solved straight = solve_cold(chain, far, textbook_settings(Solver::fabrik));
  EXPECT_EQ(straight.result.iterations, 1);
  EXPECT_TRUE(near(straight.pose.joints[2], {0, reach(chain).outer, 0}, 1e-12));
  for (const Variant variant : {Variant::textbook, Variant::iklab}) {
    Trace trace;
    solve_cold(chain, far, {.solver = Solver::pseudoinverse, .iterations = 30, .variant = variant}, &trace);
    EXPECT_EQ(std::is_sorted(trace.errors.rbegin(), trace.errors.rend(),
                             [](double a, double b) { return a < b - 1e-12; }),
              variant == Variant::iklab);
  }
}

TEST(Guards, EachStepThatLeavesTheTextbookSaysSo) {
  Random random(4);
  int guarded = 0;
  for (int i = 0; i < 600; ++i) {
    const Solver solver =
        std::array{Solver::fabrik, Solver::ccd, Solver::transpose, Solver::pseudoinverse, Solver::dls}[i % 5];
    const bool in_line = i % 3 == 0;
    const Chain chain = in_line ? straight_chain(3) : crooked_chain(random, 3);
    const Goal goal{.target = (in_line ? Vec3(1, 0, 0) : random.direction()) * random.between(-1.2, 1.2)};
    Trace with_guards;
    Trace without;
    solve_cold(chain, goal, {.solver = solver}, &with_guards);
    solve_cold(chain, goal, textbook_settings(solver), &without);
    for (std::size_t k = 0; k < with_guards.steps.size(); ++k) {
      if (with_guards.steps[k].guard != Guard::none) {
        ++guarded;
        break;
      }
      if (k >= without.steps.size()) {  // The textbook has stopped, and the guarded step has not moved.
        ASSERT_LT(jump({with_guards.steps[k].joints}, {k > 0 ? with_guards.steps[k - 1].joints : chain.rest}),
                  1e-9)
            << i;
      } else {
        ASSERT_LT(jump({with_guards.steps[k].joints}, {without.steps[k].joints}), 1e-7) << i << " " << k;
      }
    }
  }
  EXPECT_GT(guarded, 200);
}

}  // namespace
}  // namespace ik::test
