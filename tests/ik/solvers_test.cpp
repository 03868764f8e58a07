#include <cstdlib>
#include <thread>

#include "ik/two_bone.hpp"
#include "rig.hpp"
#include "support.hpp"
#include "textbook.hpp"

namespace ik::test {
namespace {

TEST(Math, TurnBetweenIsExactNearAHalfTurn) {
  Random random(1);
  for (int i = 0; i < 2000; ++i) {
    const Vec3 from = random.direction();
    const double gap = std::pow(10, random.between(-17, 0));
    const Vec3 to = glm::normalize((i % 2 == 0 ? from : -from) + gap * random.direction());
    ASSERT_TRUE(near(turn_between(from, to) * from, to, 2e-12));
  }
}

TEST(Limits, HingeRangeMayPassAHalfTurnAndOmitZero) {
  const Hinge hinge{.axis = {0, 0, 5}, .min = radians(100), .max = radians(250)};
  const auto nearest = [&](double angle) {
    return degrees(hinge_angle(hinge, project(hinge, {}, {turn_about({0, 0, 1}, radians(angle))}).rotation));
  };
  EXPECT_NEAR(nearest(-150), 210, 1e-9);
  EXPECT_NEAR(nearest(10), 100, 1e-9);
  EXPECT_NEAR(nearest(-20), 250, 1e-9);
  EXPECT_TRUE(at_limit(hinge, {}, {turn_about({0, 0, 1}, radians(250))}));
  EXPECT_FALSE(at_limit(hinge, {}, {turn_about({0, 0, 1}, radians(180))}));
}

TEST(Limits, BlendGoesTheLongWayRoundAGap) {
  for (const Limit& limit :
       {Limit(Hinge{.min = radians(-150), .max = radians(150)}), Limit(Cone{radians(150)})}) {
    const Quat from = turn_about({0, 0, 1}, radians(140));
    EXPECT_LT(
        angle_of(blend_joint(joint_type(limit), {{1, 0, 0}}, {from}, {glm::conjugate(from)}, 0.5).rotation),
        1e-9);
  }
}

TEST(TwoBone, StandAloneFunctionsMatchTheFormula) {
  Random random(2);
  for (int i = 0; i < 2000; ++i) {
    const double upper = random.between(0.1, 2);
    const double lower = random.between(0.1, 2);
    const double distance = random.between(0.01, 4);
    const Vec3 target = random.direction(true) * distance;
    const textbook::Limb expected = textbook::two_bone(upper, lower, target.x, target.y);

    const TwoBoneAngles angles = two_bone_angles(upper, lower, target.x, target.y);
    ASSERT_TRUE(near(on_circle(upper, angles.shoulder), expected.elbow, 1e-9));
    ASSERT_TRUE(near(expected.elbow + on_circle(lower, angles.shoulder + angles.elbow), expected.tip, 1e-9));
    ASSERT_EQ(two_bone_angles(upper, lower, target.x, target.y, -1).elbow, -angles.elbow);

    const Quat tilt = random.rotation();
    const Vec3 pole = tilt * (target - perpendicular(target));
    const TwoBonePositions positions = two_bone_positions(upper, lower, tilt * target, pole);
    ASSERT_TRUE(near(positions.elbow, tilt * expected.elbow, 1e-9));
    ASSERT_TRUE(near(positions.tip, tilt * expected.tip, 1e-9));

    const Vec3 a(upper, 0, 0);
    const Vec3 b = lower * random.direction(true);
    const TwoBoneRotations turns = two_bone_rotations(a, b, {0, 0, 1}, tilt * target, pole);
    ASSERT_TRUE(near(turns.shoulder * a, positions.elbow, 1e-9));
    ASSERT_TRUE(near(turns.shoulder * (a + turns.elbow * b), positions.tip, 1e-9));
  }
}

TEST(TwoBone, StandAloneFunctionsTakeDegenerateInput) {
  for (const Vec3& target : {Vec3(0), Vec3(1, 0, 0), Vec3(-2, 0, 0), Vec3(0, 0, 1)}) {
    for (const Vec3& pole : {Vec3(0), 2.0 * target}) {
      const TwoBonePositions positions = two_bone_positions(1, 1, target, pole);
      EXPECT_NEAR(glm::length(positions.elbow), 1, 1e-12);
      EXPECT_NEAR(glm::distance(positions.elbow, target), 1, 1e-12);
      const TwoBoneRotations turns = two_bone_rotations({1, 0, 0}, {1, 0, 0}, {0, 0, 1}, target, pole);
      EXPECT_TRUE(near(turns.shoulder * (Vec3(1, 0, 0) + turns.elbow * Vec3(1, 0, 0)), target, 1e-12));
    }
  }
}

TEST(TwoBone, IsExactForEveryReachableTarget) {
  Random random(3);
  for (int i = 0; i < 3000; ++i) {
    const Chain chain = crooked_chain(random, 2);
    const Reach range = reach(chain);
    const double edge = std::pow(10, random.between(-17, 0));
    const double distance = glm::mix(range.inner, range.outer, i % 2 == 0 ? edge : 1 - edge);
    Goal goal{.target = random.direction() * distance, .bend = random.one_in(2) ? 1 : -1};
    if (random.one_in(2)) goal.pole = random.direction();
    const Pose input = random_legal_pose(random, chain);
    Pose pose = input;
    ASSERT_EQ(solve(chain, goal, {.solver = Solver::two_bone, .tolerance = 1e-9}, input, pose).status,
              Status::reached);
    ASSERT_TRUE(is_sound(chain, pose));
    ASSERT_TRUE(near(pose.joints[2], goal.target, 1e-9));
  }
}

TEST(TwoBone, ElbowKeepsItsSideRoundTheRootAndBeyondReach) {
  for (const double rest_y : {0.0, 0.5, -0.5}) {
    for (const int bend : {1, -1}) {
      const Chain chain{.rest = {{0, 0, 0}, {1, 0, 0}, {1.8, rest_y, 0}}};
      Pose pose = rest_pose(chain);
      for (int step = 0; step <= 720; ++step) {
        const Vec3 target = on_circle(1.5 + std::sin(step * 0.05), radians(step));
        solve(chain, {.target = target, .bend = bend}, {.solver = Solver::two_bone}, rest_pose(chain), pose);
        const double side = glm::cross(pose.joints[1], pose.joints[2]).z * bend * (rest_y < 0 ? -1 : 1);
        ASSERT_GT(side, glm::length(target) < reach(chain).outer ? 0 : -1e-12) << step;
      }
    }
  }
}

TEST(TwoBone, ElbowIsSteadyWhenTheTargetCirclesOutOfItsPlane) {
  const Chain chain = straight_chain(2);
  Pose pose = rest_pose(chain);
  for (int step = 0; step <= 360; ++step) {
    const Pose last = pose;
    const Vec3 target = turn_about({0, 1, 0}, radians(step)) * Vec3(0.7, 0, 0);
    solve(chain, {.target = target}, {.solver = Solver::two_bone}, rest_pose(chain), pose);
    ASSERT_TRUE(step == 0 || jump(last, pose) < 0.02) << step;
  }
}

TEST(TwoBone, AStraightLegBendsAboutItsKneeWithoutRolling) {
  for (const double way : {1.0, -1.0}) {
    const Hinge knee{{1, 0, 0}, std::min(0.0, 2.5 * way), std::max(0.0, 2.5 * way)};
    const Chain leg{{{0, 2, 0}, {0, 1, 0}, {0, 0, 0}}, {Free{}, knee}};
    const Solved solved = solve_cold(leg, {.target = {0, 0.8, 0}}, {.solver = Solver::two_bone});
    EXPECT_TRUE(near(solved.pose.joints[1], {0, 1.4, 0.8 * way}, 1e-9));
    EXPECT_TRUE(near(solved.pose.rotations[0] * knee.axis, knee.axis, 1e-9));
  }
}

TEST(TwoBone, SoftReachRemovesThePop) {
  const auto largest_jump = [](double soften) {
    const Settings settings{.solver = Solver::two_bone, .soften = soften};
    const auto at = [&](int mm) {
      return solve_cold(straight_chain(2), {.target = {mm / 1e3, 0, 0}}, settings).pose;
    };
    double largest = 0;
    for (int mm = 800; mm < 1200; ++mm) largest = std::max(largest, jump(at(mm), at(mm + 1)));
    return largest;
  };
  EXPECT_GT(largest_jump(0), 0.02);
  EXPECT_LT(largest_jump(0.1), 0.002);
}

TEST(TwoBone, ReachesWhatItsLimitsAllow) {
  const Hinge knee{.min = 0, .max = radians(150)};
  const std::vector<std::vector<Limit>> limit_sets{{Free{}, knee},
                                                   {Cone{1}, knee},
                                                   {Cone{1}, Cone{1.5}},
                                                   {Hinge{.min = -1, .max = 2}, Hinge{.min = -2, .max = 2}},
                                                   {Hinge{{0, 1, 0}, -1, 2}, knee},
                                                   {Hinge{.min = -1, .max = 1}, Free{}},
                                                   {Free{}, Hinge{{1, 1, 1}, -1, 2}}};
  Random random(4);
  for (std::size_t set = 0; set < limit_sets.size(); ++set) {
    const Chain chain{{{0, 0, 0}, {1, 0, 0}, {1.8, 0, 0}}, limit_sets[set]};
    for (int i = 0; i < 300; ++i) {
      const Goal goal{.target = random_legal_pose(random, chain).joints[2], .pole = random.direction()};
      ASSERT_LT(solve_cold(chain, goal, {.solver = Solver::two_bone}).result.error, 1e-3) << set << " " << i;
    }
  }
}

TEST(Solvers, ErrorNeverGrowsWithoutLimits) {
  Random random(6);
  for (int i = 0; i < 1000; ++i) {
    const Chain chain = crooked_chain(random, 2 + i % 7);
    const Solver solver = iterative_solvers[i % 4];
    Trace trace{.max_steps = 0};
    solve_cold(chain, {.target = random.direction() * (i % 13 / 10.0)}, {.solver = solver}, &trace);
    ASSERT_TRUE(trace.steps.empty());
    for (std::size_t k = 1; k < trace.errors.size(); ++k)
      ASSERT_LE(trace.errors[k], trace.errors[k - 1] + 1e-12);
  }
}

TEST(Solvers, AreExactlyStraightOutOfReach) {
  Random random(7);
  for (const Solver solver : {Solver::two_bone, Solver::fabrik, Solver::robust}) {
    const Chain chain = crooked_chain(random, solver == Solver::two_bone ? 2 : 5);
    const Vec3 way = random.direction();
    const Solved solved = solve_cold(chain, {.target = 2.0 * way}, {.solver = solver});
    EXPECT_EQ(solved.result.status, Status::too_far);
    for (const Vec3& joint : solved.pose.joints) EXPECT_TRUE(near(joint, way * glm::length(joint), 1e-12));
  }
}

TEST(Solvers, CcdKeepsToItsCap) {
  const Settings settings{.solver = Solver::ccd, .iterations = 1, .max_turn = 0.1};
  for (const Quat& rotation :
       solve_cold(straight_chain(4), {.target = {0, 0.5, 0}}, settings).pose.rotations) {
    EXPECT_NEAR(angle_of(rotation), 0.1, 1e-12);
  }
}

TEST(Solvers, JacobianColumnsAreTheTipsVelocities) {
  for (const Solver solver : {Solver::transpose, Solver::dls, Solver::robust}) {
    const Chain chain{straight_chain(3).rest, {Free{}, Cone{2}, Hinge{}}};
    Trace trace;
    const Result result = solve_cold(chain, {.target = {0.3, -0.6, 0}}, {.solver = solver}, &trace).result;
    ASSERT_EQ(trace.steps.size(), result.iterations);
    std::vector<Vec3> before = chain.rest;
    for (const Step& step : trace.steps) {
      ASSERT_EQ(step.columns.size(), 3);
      for (int j = 0; j < 3; ++j)
        EXPECT_TRUE(near(step.columns[j], glm::cross({0, 0, 1}, before[3] - before[j]), 1e-12));
      before = step.joints;
    }
  }
}

TEST(Solvers, TwoBoneTracesABendAndAnAim) {
  Trace trace;
  solve_cold(straight_chain(2), {.target = {0, 0.6, 0}}, {.solver = Solver::two_bone}, &trace);
  ASSERT_EQ(trace.steps.size(), 2);
  EXPECT_EQ(name(trace.steps[0].pass), "bend");
  EXPECT_EQ(trace.steps[0].joint, 1);
  EXPECT_NEAR(glm::length(trace.steps[0].joints[2]), 0.6, 1e-12);
  EXPECT_EQ(name(trace.steps[1].pass), "aim");
  EXPECT_EQ(trace.errors.size(), 1);
}

TEST(Solvers, RefuseWhatDoesNotFit) {
  const Chain chain = straight_chain(3);
  Pose pose = rest_pose(chain);
  EXPECT_THROW(solve(chain, {}, {.solver = Solver::two_bone}, pose, pose), std::invalid_argument);
  EXPECT_THROW(solve(straight_chain(2), {}, {}, pose, pose), std::invalid_argument);
  EXPECT_THROW(solve({chain.rest, {Free{}}}, {}, {}, pose, pose), std::invalid_argument);
  EXPECT_THROW(solve({}, {}, {}, pose, pose), std::invalid_argument);
  EXPECT_THROW(solve(chain, {.target = Vec3(std::nan(""))}, {}, pose, pose), std::invalid_argument);
}

TEST(Solvers, TakeAThousandJoints) {
  for (const Solver solver : {Solver::fabrik, Solver::dls, Solver::robust}) {
    const Solved solved =
        solve_cold(straight_chain(999), {.target = {0.3, 0.4, 0.2}}, {.solver = solver, .iterations = 1000});
    EXPECT_EQ(solved.result.status, Status::reached) << name(solver);
  }
}

TEST(Solvers, GiveTheSameAnswersOnSeveralThreads) {
  const Workload work = limited_workloads(50).back();
  double other = 0;
  std::thread thread([&] { other = share_reached(work, Solver::ccd); });
  const double mine = share_reached(work, Solver::ccd);
  thread.join();
  EXPECT_EQ(mine, other);
}

TEST(Diagnosis, ConvergingPastALimitIsNotBeingStoppedByIt) {
  const Chain chain{straight_chain(4).rest, {Free{}, Cone{0.01}, Free{}, Free{}}};
  for (const Solver solver : {Solver::fabrik, Solver::ccd, Solver::transpose, Solver::dls}) {
    const Settings settings{.solver = solver, .tolerance = 1e-9, .iterations = 2};
    EXPECT_EQ(solve_cold(chain, {.target = {0.5, 0.8, 0}}, settings).result.status, Status::out_of_iterations)
        << name(solver);
  }
}

TEST(Diagnosis, NamesTheJointInTheWayUnlessTheTargetIsTooFar) {
  const Chain chain{straight_chain(2).rest, {Free{}, Hinge{.min = 0, .max = 1}}};
  for (const Solver solver : reaching_solvers) {
    const Settings settings{.solver = solver, .iterations = 50};
    const Result result = solve_cold(chain, {.target = {0.2, 0.3, 0}}, settings).result;
    EXPECT_EQ(result.status, Status::limited) << name(solver);
    EXPECT_EQ(result.limited_joint, 1);
    EXPECT_EQ(solve_cold(chain, {.target = {0, -2, 0}}, settings).result.status, Status::too_far);
  }
}

TEST(Solvers, ClassicOnesMostlyReachWithHingesOnAlternatingAxes) {
  const Workload work = limited_workloads(100)[3];
  for (const Solver solver : iterative_solvers)
    EXPECT_GT(share_reached(work, solver), solver == Solver::pseudoinverse ? 0.5 : 0.75) << name(solver);
}

TEST(Solvers, ComeToRestAtATargetThatLimitsDeny) {
  Random random(12);
  const Chain chain{straight_chain(2).rest, {Free{}, Hinge{.min = 0, .max = 1}}};
  for (int i = 0; i < 50; ++i) {
    const Goal goal{.target = random.direction(i % 2 == 0) * 0.5};
    const Settings settings{.solver = iterative_solvers[i % 6]};
    Pose pose = rest_pose(chain);
    for (int frame = 0; frame < 30; ++frame) solve(chain, goal, settings, rest_pose(chain), pose);
    const Pose last = pose;
    const Status status = solve(chain, goal, settings, rest_pose(chain), pose).status;
    // FABRIK's own step can stop helping before the hinge is at its limit.
    EXPECT_TRUE(status == Status::limited || (settings.solver == Solver::fabrik && status == Status::stalled))
        << i;
    EXPECT_LT(jump(last, pose), 1e-3) << i;
  }
}

TEST(Robust, ReachesWithinLimits) {
  for (const Workload& work : limited_workloads(1000))
    EXPECT_GE(share_reached(work, Solver::robust), 0.998) << work.name;
}

TEST(Robust, ReachesNearFullStretch) {
  Random random(8);
  for (const int bones : {4, 10}) {
    Workload work = shell_workload(bones, 0.95, 0.999, 500);
    EXPECT_GE(share_reached(work, Solver::robust), 0.99);
    work.chain = crooked_chain(random, bones);
    for (Vec3& target : work.targets) target *= reach(work.chain).outer;
    EXPECT_GE(share_reached(work, Solver::robust), 0.99);
  }
}

TEST(Robust, ReachesAnywhereFromACrookedStart) {
  Random random(11);
  for (const int bones : {4, 10, 100}) {
    Workload work = shell_workload(bones, 0, 0.95, 300);
    work.chain = crooked_chain(random, bones);
    for (Vec3& target : work.targets) target *= reach(work.chain).outer;
    EXPECT_GE(share_reached(work, Solver::robust), 0.98) << bones;
  }
}

TEST(Robust, ReportsARestartAndMakesNoneWithoutLimits) {
  std::vector<Workload> workloads = limited_workloads(0);
  workloads.push_back(shell_workload(4, 0, 0, 0));
  workloads.push_back(shell_workload(10, 0, 0, 0));
  for (const Workload& work : workloads) {
    Pose pose = rest_pose(work.chain);
    for (int frame = -20; frame < 600; ++frame) {
      const Vec3 target = Vec3(0.55, 0.35, 0) + on_circle(0.5, std::max(frame, 0) * pi / 300);
      const Pose last = pose;
      Trace trace;
      const Result result =
          solve(work.chain, {.target = target}, {.solver = Solver::robust, .iterations = 30},
                rest_pose(work.chain), pose, &trace);
      const bool tried = std::ranges::count(trace.steps, Pass::restart, &Step::pass) > 0;
      ASSERT_TRUE(tried || !result.restarted);
      ASSERT_TRUE(!work.chain.limits.empty() || frame <= 0 || (!tried && jump(last, pose) < 0.1)) << frame;
    }
  }
}

TEST(Robust, EndsInTheBestPoseThatItFound) {
  Random random(13);
  for (const auto& [arm, chain] : robot_arms()) {
    for (int i = 0; i < 20; ++i) {
      Trace trace{.max_steps = 0};
      const Goal goal{.target = random.direction() * (0.97 * reach(chain).outer)};
      const Result result =
          solve_cold(chain, goal, {.solver = Solver::robust, .iterations = 100}, &trace).result;
      ASSERT_LE(result.error, std::ranges::min(trace.errors) * (1 + 1e-6)) << arm;
    }
  }
}

/// A chain and a request drawn to hit the corners: no lengths, lines, half turns, locked joints, huge
/// offsets.
struct Corner {
  Chain chain;
  Goal goal;
  Settings settings;
  Pose input, start;
  bool flat = false;
};

Limit random_limit(Random& random, bool flat) {
  const auto angle = [&] { return random.one_in(3) ? random.below(3) * pi / 2 : random.between(0, pi); };
  if (random.one_in(3)) return Free{};
  if (random.one_in(2)) return Cone{angle()};
  const Vec3 axis = flat || random.one_in(3) ? Vec3(0, 0, random.one_in(2) ? 1 : -2) : random.direction();
  const double min = random.one_in(2) ? -angle() : angle();
  return Hinge{axis, min, min + 2 * angle()};
}

Corner random_corner(Random& random) {
  Corner problem{.flat = random.one_in(2)};
  auto& [chain, goal, settings, input, start, flat] = problem;
  settings.solver = static_cast<Solver>(random.below(8));
  if (random.one_in(4)) settings.variant = Variant::textbook;
  const bool oriented = random.one_in(6);
  const int bones =
      settings.solver == Solver::two_bone ? 2 + (oriented ? random.below(2) : 0) : 1 + random.below(6);
  const double scale = random.one_in(2) ? 1 : std::pow(10, random.between(-6, 6));
  const Vec3 along = random.one_in(2) ? Vec3(1, 0, 0) : random.direction(flat);
  const bool in_line = random.one_in(2);
  const auto offset = [&, is_flat = flat](int most) {
    if (in_line && !random.one_in(8)) return along * (scale * (random.below(most + 2) - 1));
    const Vec3 way = random.direction(is_flat);
    return way * (scale * (random.one_in(10) ? 1e-12 : random.between(0, most)));
  };
  const auto turn = [&, is_flat = flat] {
    if (random.one_in(2)) return no_turn;
    return is_flat ? turn_about({0, 0, 1}, random.one_in(3) ? pi : random.between(-pi, pi))
                   : random.rotation();
  };

  chain.rest = {random.one_in(8) ? random.direction(flat) * 1e9 : Vec3(0)};
  for (int i = 0; i < bones; ++i) chain.rest.push_back(chain.rest.back() + offset(2));
  if (random.one_in(2)) {
    for (int i = 0; i < bones; ++i) chain.limits.push_back(random_limit(random, flat));
  }
  input = start = rest_pose(chain);
  if (random.one_in(2)) std::generate(input.rotations.begin(), input.rotations.end(), turn);
  if (random.one_in(2)) std::generate(start.rotations.begin(), start.rotations.end(), turn);

  goal.target = random.one_in(5) ? chain.rest[random.below(bones + 1)] : chain.rest[0] + offset(bones);
  if (random.one_in(30)) goal.target = random.direction(flat) * 1e9;
  if (random.one_in(3)) goal.pole = chain.rest[0] + offset(2);
  if (random.one_in(4)) goal.bend = -1;
  if (oriented) goal.orientation = turn();
  if (random.one_in(4)) goal.obstacles = {{chain.rest[0] + offset(2), scale / 2}};
  goal.forward = offset(1);
  settings.tolerance = random.one_in(8) ? 0 : 1e-3 * scale;
  settings.iterations = random.below(16);
  settings.soften = random.one_in(4) ? random.below(3) / 2.0 : 0;
  settings.max_turn = random.one_in(2) ? pi : random.below(4);
  settings.damping = random.below(3) / 10.0;
  settings.stay = random.one_in(4) ? 1 : 0;
  settings.free_root = random.one_in(8);
  return problem;
}

TEST(Stress, RandomAndDegenerateSolvesAreSound) {
  const char* asked = std::getenv("IKLAB_STRESS_SOLVES");
  const long count = asked ? std::atol(asked) : 30000;
  Random random(9);
  for (long i = 0; i < count; ++i) {
    const auto [chain, goal, settings, input, start, flat] = random_corner(random);
    SCOPED_TRACE(testing::Message() << "solve " << i << ", " << name(settings.solver) << ", "
                                    << name(settings.variant));
    Pose pose = start;
    const Result result = solve(chain, goal, settings, input, pose);
    ASSERT_TRUE(is_sound(chain, pose));
    ASSERT_LE(result.iterations, settings.iterations);
    ASSERT_EQ(result.limited_joint.has_value(), result.status == Status::limited);

    const double rounding =
        1e-9 * reach(chain).outer + 1e-14 * (glm::length(goal.target) + glm::length(chain.rest[0]));
    if (settings.solver != Solver::look_at) {
      ASSERT_NEAR(result.error, glm::distance(pose.joints.back(), goal.target), rounding);
    }
    ASSERT_TRUE(result.status == Status::reached
                    ? result.error <= settings.tolerance + rounding &&
                          result.angle_error <= settings.angle_tolerance
                    : result.error > settings.tolerance || result.angle_error > settings.angle_tolerance);
    ASSERT_TRUE(result.status != Status::out_of_iterations || result.iterations == settings.iterations);
    if (const auto joint = result.limited_joint) {
      ASSERT_TRUE(at_limit(joint_type(chain.limits[*joint]), {chain.rest[*joint + 1] - chain.rest[*joint]},
                           {pose.rotations[*joint]}));
    }
    ASSERT_TRUE(settings.free_root || pose.joints[0] == input.joints[0]);
    for (const Vec3& joint : pose.joints) ASSERT_TRUE(!flat || joint.z == 0) << joint.z;

    if (i % 4 != 0) continue;
    Pose traced = start;
    Trace trace;
    solve(chain, goal, settings, input, traced, &trace);
    ASSERT_EQ(jump(traced, pose), 0);
    ASSERT_EQ(trace.errors.size(), result.iterations + 1);
    ASSERT_EQ(trace.errors.back(), result.error);
    ASSERT_TRUE(trace.steps.empty() || jump({trace.steps.back().joints}, pose) <= 1e3 * rounding);
    ASSERT_TRUE(is_sound(chain, blend(chain, random_legal_pose(random, chain), pose, random.between(0, 1))));
  }
}

TEST(Stress, SolvesWithAHistoryAreSoundAndKeepToTheirSpeed) {
  Random random(14);
  for (int i = 0; i < 2500; ++i) {
    auto [chain, goal, settings, input, start, flat] = random_corner(random);
    if (glm::length(chain.rest[0]) > 0 || (settings.solver == Solver::two_bone && chain.rest.size() > 3))
      continue;
    if (random.one_in(2)) settings.max_speed = random.between(0.1, 30);
    Rig rig = rig_of(chain, settings);
    for (int j = 0; j < rig.tip(); ++j) {
      rig.input[j].rotation = input.rotations[j];
      rig.pose[j].rotation = start.rotations[j];
      if (random.one_in(5)) rig.joints[j].stiffness = random.between(0, 0.99);
    }
    const bool cold = random.one_in(3);
    for (int frame = 0; frame < 6; ++frame) {
      SCOPED_TRACE(testing::Message()
                   << "solve " << i << ", frame " << frame << ", " << name(settings.solver));
      goal.target += random.direction(flat) * (reach(chain).outer * random.below(3) / 10);
      const bool looks = settings.solver == Solver::look_at;
      rig.tasks = {
          {looks ? TaskKind(Aim{rig.tip(), goal.target, goal.forward}) : Position{rig.tip(), goal.target}}};
      if (goal.pole) rig.tasks.push_back({Pole{0, rig.tip(), goal.pole, goal.bend}});
      const std::vector<JointPose> last = rig.pose;
      if (cold) rig.pose = rig.input;
      const Outcome outcome = rig.solve(true);
      Pose pose{rig.positions()};
      for (int j = 0; j < rig.tip(); ++j) {
        pose.rotations.push_back(rig.pose[j].rotation);
        const double turned = angle_of(rig.pose[j].rotation * glm::conjugate(last[j].rotation));
        ASSERT_TRUE(frame == 0 || turned <= settings.max_speed.value_or(1e9) / 60 + 1e-6) << turned;
        // A look that faces about leaves the plane on its way round.
        ASSERT_TRUE(!flat || (looks && settings.max_speed) || pose.joints[j + 1].z == 0);
      }
      ASSERT_TRUE(is_sound(chain, pose));
      ASSERT_TRUE(settings.max_speed || !outcome.gliding);
      const double rounding = 1e-9 * reach(chain).outer + 1e-14 * glm::length(goal.target);
      ASSERT_TRUE(looks || std::abs(rig.results[0].error - glm::distance(pose.joints.back(), goal.target)) <=
                               rounding);
    }
  }
}

TEST(Stress, NothingIsAllocatedOnceWarm) {
  const long at_first = allocations();
  solve_cold(straight_chain(6), {}, {});
  ASSERT_GT(allocations(), at_first);
  Random random(10);
  for (int i = 0; i < 3000; ++i) {
    Corner problem = random_corner(random);
    const long before = allocations();
    solve(problem.chain, problem.goal, problem.settings, problem.input, problem.start);
    ASSERT_EQ(allocations(), before) << i;
  }
}

}  // namespace
}  // namespace ik::test
