#include "ik/cut.hpp"
#include "rig.hpp"
#include "support.hpp"

// The joints, tasks and guarantees of the Body functions.

namespace ik::test {
namespace {

constexpr std::array aiming_solvers{Solver::transpose, Solver::pseudoinverse, Solver::dls, Solver::robust};

/// The swing's two angles and the twist, from the definition.
Vec3 swing_and_twist(const SwingTwist& type, const Vec3& bone, const Quat& rotation) {
  const Vec3 center = glm::normalize(type.center);
  const Vec3 x = glm::normalize(across(type.axis, center));
  const Vec3 now = glm::normalize(rotation * bone);
  const Vec3 swing = glm::normalize(glm::cross(center, now)) * std::acos(glm::dot(center, now));
  const Quat untwisted =
      glm::angleAxis(glm::length(swing), glm::normalize(swing)) * turn_between(bone, center);
  const Vec3 mark = perpendicular(bone);
  return {glm::dot(swing, x), glm::dot(swing, glm::cross(center, x)),
          angle_around(now, untwisted * mark, rotation * mark)};
}

TEST(SwingTwist, KeepsToItsEllipseAndItsTwist) {
  Random random(1);
  for (int i = 0; i < 2000; ++i) {
    const Vec3 bone = random.direction() * 2.0;
    const SwingTwist type{bone + random.direction(),
                          random.direction(),
                          random.between(0.05, 2),
                          random.between(0.05, 2),
                          -0.5,
                          0.8};
    const auto inside = [&](const Quat& rotation) {
      const Vec3 parts = swing_and_twist(type, bone, rotation);
      return std::hypot(parts.x / type.swing, parts.y / type.side_swing) <= 1 + 1e-7 &&
             parts.z >= -0.5 - 1e-7 && parts.z <= 0.8 + 1e-7;
    };
    const JointPose asked{random.rotation()};
    const JointPose legal = project(type, {bone}, asked);
    ASSERT_TRUE(inside(legal.rotation));
    ASSERT_EQ(is_legal(type, {bone}, asked), inside(asked.rotation));
    ASSERT_EQ(at_limit(type, {bone}, legal), !inside(asked.rotation));
    ASSERT_TRUE(
        inside(blend_joint(type, {bone}, legal, project(type, {bone}, {random.rotation()}), 0.4).rotation));
  }
}

/// A cart on a rail, a shoulder, a fixed bone, an elbow and a telescope.
Rig machine(Solver solver) {
  return {.joints = {{-1, {0, 0, 0}, Slide{{1, 0, 0}, -0.5, 0.5}},
                     {0, {0, 0.3, 0}, SwingTwist{{1, 1, 0}, {0, 0, 1}, 1, 0.5, -0.6, 0.6}},
                     {1, {0, 0.3, 0}, Fixed{}},
                     {2, {0.1, 0.2, 0}, Hinge{{0, 0, 1}, -2, 0}},
                     {3, {0, 0.3, 0}, Slide{{0, 2, 0}, 0, 0.3}},
                     {4, {0, 0.1, 0}, Fixed{}}},
          .settings = {.solver = solver, .iterations = 300}};
}

TEST(Joints, EverySolverMovesEveryTypeWithinItsLimits) {
  for (const Solver solver : iterative_solvers) {
    Random random(2);
    int reached = 0;
    for (int i = 0; i < 100; ++i) {
      Rig rig = machine(solver);
      rig.input[2].rotation = turn_about({0, 0, 1}, 0.3);
      const auto context = [&](int j) { return JointContext{rig.joints[j + 1].offset, rig.input[j]}; };
      for (int j = 0; j < 5; ++j)
        rig.pose[j] = project(rig.joints[j].type, context(j), {random.rotation(), random.direction() * 0.4});
      rig.tasks = {{Position{5, rig.position(5)}}};
      rig.pose = rig.input;
      reached += rig.solve().reached;
      ASSERT_NEAR(rig.results[0].error,
                  glm::distance(rig.position(5), std::get<Position>(rig.tasks[0].kind).target), 1e-12);
      ASSERT_LT(angle_of(rig.pose[2].rotation * glm::conjugate(rig.input[2].rotation)), 1e-12);
      for (int j = 0; j < 5; ++j) ASSERT_TRUE(is_legal(rig.joints[j].type, context(j), rig.pose[j])) << j;
    }
    EXPECT_GE(reached, solver == Solver::robust ? 100 : 70) << name(solver);
  }
}

TEST(Joints, ASlideCountsInTheReachAndIsBlamedAtItsEnd) {
  Rig rig{.joints = {{-1, {0, 0, 0}, Slide{{1, 0, 0}, 0, 1}}, {0, {0, 1, 0}, Fixed{}}}};
  for (const auto& [x, status] :
       {std::pair(0.7, Status::reached), {1.3, Status::limited}, {3.0, Status::too_far}}) {
    rig.tasks = {{Position{1, {x, 1, 0}}}};
    rig.solve();
    EXPECT_EQ(rig.results[0].status, status);
    EXPECT_TRUE(near(rig.position(1), {std::min(x, 1.0), 1, 0}, 1e-3));
  }
}

TEST(Tasks, RobustMeetsPositionAndOrientationOnRobotArms) {
  for (const auto& [arm, chain] : robot_arms()) {
    int met = 0;
    for (const Goal& goal : pose_goals(chain, 400)) {
      const Solved solved = solve_cold(chain, goal, {.solver = Solver::robust, .iterations = 300});
      ASSERT_EQ(solved.result.status == Status::reached, meets(chain, solved.pose, goal));
      met += solved.result.status == Status::reached;
    }
    EXPECT_GE(met, 396) << arm;
  }
}

TEST(Tasks, AnyJointCanHaveAnOrientation) {
  const Quat wanted = turn_about(glm::normalize(Vec3(1, 0.2, 1)), 0.7);
  for (const Solver solver : iterative_solvers) {
    Rig rig = rig_of(straight_chain(5), {.solver = solver, .iterations = 2000});
    rig.tasks = {{Position{5, {0.5, 0.4, 0.1}}}, {Orientation{2, wanted}}};
    EXPECT_TRUE(rig.solve().reached) << name(solver);
    EXPECT_LT(angle_of(rig.frame(2) * glm::conjugate(wanted)), radians(0.1));
    EXPECT_TRUE(near(rig.position(5), {0.5, 0.4, 0.1}, 1e-3));
  }
}

TEST(Tasks, AnAimStaysUprightWhileTheTipIsPlaced) {
  Random random(3);
  for (int i = 0; i < 100; ++i) {
    const bool placed = i % 2 == 0;
    Rig rig = rig_of(crooked_chain(random, 4),
                     {.solver = placed ? aiming_solvers[1 + i % 3] : Solver::look_at, .iterations = 300});
    const Vec3 seen = glm::normalize(random.direction() * Vec3(1, 0.4, 1)) * 4.0;
    rig.tasks = {{Aim{4, seen, {1, 0, 0}, Vec3(0, 1, 0)}}};
    if (placed) rig.tasks.push_back({Position{4, random.direction() * 0.3}});
    ASSERT_TRUE(rig.solve().reached) << i;
    const Vec3 sight = rig.frame(4) * Vec3(1, 0, 0);
    ASSERT_LT(angle_between(sight, seen - rig.position(4)), 1e-3);
    ASSERT_LT(angle_between(rig.frame(4) * Vec3(0, 1, 0), across({0, 1, 0}, sight)), radians(0.1));
  }
}

TEST(Tasks, AFourBarLoopStaysClosedAsItsCrankTurns) {
  for (const Solver solver : {Solver::pseudoinverse, Solver::dls, Solver::robust}) {
    Rig rig{.joints = {{-1, {0, 0, 0}, Fixed{}},
                       {0, {0, 0, 0}, Hinge{}},
                       {1, {0, 0.3, 0}, Hinge{}},
                       {2, {1, 0.5, 0}, Fixed{}},
                       {0, {1, 0, 0}, Hinge{}},
                       {4, {0, 0.8, 0}, Fixed{}}},
            .settings = {.solver = solver, .iterations = 100}};
    for (int degree = 0; degree <= 360; degree += 3) {
      rig.tasks = {{Position{2, on_circle(0.3, radians(90 + degree))}}, {Loop{3, 5}}};
      ASSERT_TRUE(rig.solve(true).reached) << name(solver) << " at " << degree;
      ASSERT_TRUE(near(rig.position(3), rig.position(5), 1e-3));
      ASSERT_GT(rig.position(5).y, 0);
    }
  }
}

TEST(Tasks, WeightsShareAMissThatCannotBeAvoided) {
  for (const Solver solver : iterative_solvers) {
    Rig rig = rig_of(straight_chain(3), {.solver = solver, .iterations = 500});
    rig.tasks = {
        {Position{3, {0.5, 0.3, 0}}, 2}, {Position{3, {0.5, 0.2, 0}}, 1}, {Position{3, {9, 9, 9}}, 0}};
    EXPECT_FALSE(rig.solve().reached);
    EXPECT_TRUE(near(rig.position(3), {0.5, 0.28, 0}, 1e-3))
        << name(solver);  // The mean, by the weights squared.
  }
}

TEST(Tasks, ACrowdOfObstaclesGivesOnePoseInAnyWorkspace) {
  const auto pose_in = [](std::size_t room) {
    Rig rig = rig_of(straight_chain(4), {.solver = Solver::dls, .iterations = 50});
    rig.tasks = {{Position{4, {0.5, 0.375, 0}}}};
    for (int i = 0; i < 8; ++i) rig.tasks.push_back({Avoid{{{0.35 + 0.005 * i, 0.05, 0}, 0.225}}});
    Workspace workspace(room, rig.tasks.size());
    solve(Problem{{rig.joints}, rig.tasks, rig.input, rig.settings}, rig.pose, workspace);
    return rig.pose;
  };
  EXPECT_EQ(pose_in(5), pose_in(50));
}

TEST(Tasks, StayDrawsTheChainToAnotherPose) {
  Rig rig = rig_of(straight_chain(4), {.solver = Solver::dls, .iterations = 200});
  for (int j = 0; j < 4; ++j) rig.pose[j].rotation = turn_about({0, 0, 1}, j % 2 == 0 ? 0.9 : -0.5);
  const std::vector<JointPose> home = rig.pose;
  const std::vector<Vec3> wanted = rig.positions();
  rig.tasks = {{Position{4, wanted[4]}}, {Stay{home}, 0.5}};
  rig.pose = rig.input;
  EXPECT_TRUE(rig.solve().reached);
  EXPECT_LT(jump({wanted}, {rig.positions()}), 5e-3);
}

TEST(Tasks, OneThatTheSolverDoesNotTakeIsMeasuredAndReportedAsIgnored) {
  Rig rig = rig_of(straight_chain(3), {.iterations = 100, .variant = Variant::textbook});
  rig.tasks = {
      {Position{3, {0.5, 0.5, 0}}}, {Orientation{2, turn_about({1, 0, 0}, 1)}}, {Avoid{{{0, 0, 0}, 0.1}}}};
  EXPECT_FALSE(rig.solve().reached);
  EXPECT_EQ(rig.results[0].status, Status::reached);
  EXPECT_FALSE(rig.results[0].ignored);
  EXPECT_TRUE(rig.results[1].ignored && rig.results[2].ignored);
  EXPECT_GE(rig.results[1].angle_error, 1);
  EXPECT_NEAR(rig.results[2].error, 0.1, 1e-12);
}

TEST(Api, MisuseIsRefusedWithoutAnExceptionAndLeavesThePose) {
  const auto misuse = [](const auto& spoil) {
    Rig rig = rig_of(straight_chain(3));
    rig.tasks = {{Position{3, {0, 0.5, 0}}}};
    spoil(rig);
    const Outcome outcome = rig.solve();
    EXPECT_EQ(rig.pose[0], JointPose{});
    EXPECT_FALSE(describe(outcome.misuse).empty());
    return outcome.misuse;
  };
  EXPECT_EQ(misuse([](Rig& rig) { rig.joints[1].parent = 2; }), Misuse::malformed_body);
  EXPECT_EQ(misuse([](Rig& rig) { rig.input.pop_back(); }), Misuse::wrong_size);
  EXPECT_EQ(misuse([](Rig& rig) { rig.tasks.push_back({Loop{0, 4}}); }), Misuse::no_such_joint);
  EXPECT_EQ(misuse([](Rig& rig) { rig.tasks.push_back({Pole{2, 1}}); }), Misuse::no_such_joint);
  EXPECT_EQ(misuse([](Rig& rig) { rig.joints[2].offset.x = std::nan(""); }), Misuse::not_finite);
  EXPECT_EQ(misuse([](Rig& rig) { rig.settings.solver = Solver::two_bone; }), Misuse::wrong_shape);

  Rig rig = machine(Solver::dls);
  Workspace small(2, 1);
  const Problem problem{{rig.joints}, {}, rig.input, rig.settings};
  EXPECT_EQ(solve(problem, rig.pose, small).misuse, Misuse::small_workspace);
  static_assert(noexcept(solve(problem, rig.pose, small)));
}

TEST(Api, DiagnosisCanBeLeftOutAndChangesNoPose) {
  Rig rig = rig_of({straight_chain(2).rest, {Free{}, Hinge{.min = 0, .max = 1}}},
                   {.solver = Solver::dls, .iterations = 5});
  rig.tasks = {{Position{2, {0.2, 0.3, 0}}}};
  Rig quick = rig;
  rig.solve();
  Workspace workspace(3, 1);
  TaskResult result;
  solve({{quick.joints}, quick.tasks, quick.input, quick.settings}, quick.pose, workspace,
        {{&result, 1}, false});
  EXPECT_EQ(quick.pose, rig.pose);
  EXPECT_EQ(result.status, Status::out_of_iterations);
  EXPECT_EQ(result.error, rig.results[0].error);
}

/// A spine and two arms under a turned, scaled parent, with an uneven scale inside.
Skeleton figure(double unevenness) {
  Skeleton skeleton{{{"armature", -1, {{1, 2, 3}, turn_about({1, 0, 0}, 1), Vec3(0.01)}},
                     {"spine", 0, {{0, 100, 0}, turn_about({0, 1, 0}, 0.4)}},
                     {"chest", 1, {{0, 30, 0}, no_turn, {1, 1 + unevenness, 1}}}}};
  for (const double side : {-1.0, 1.0}) {
    for (int bone = 0; bone < 3; ++bone) {
      const int parent = bone == 0 ? 2 : static_cast<int>(skeleton.nodes.size()) - 1;
      skeleton.nodes.push_back({"arm", parent, {{25 * side, 5, 0}, turn_about({0, 1, 0}, 0.3)}});
    }
  }
  return skeleton;
}

TEST(Api, AFrameOnASkeletonAllocatesNothingAndLandsBothHands) {
  for (const SolverInfo& solver : solvers()) {
    if (!solver.takes(Feature::branches)) continue;
    const Skeleton skeleton = figure(solver.solver == Solver::robust ? 0.2 : 0);
    const std::array hands{5, 8};
    const std::vector<Transform> rest = rest_locals(skeleton);
    const std::vector<Mat4> at_rest = world_matrices(skeleton, rest);
    std::vector<Transform> locals = rest;
    Cut cut = cut_body(skeleton, 1, hands);
    cut.joints[cut.joint_of(2)].type = Cone{0.4};
    std::vector<JointPose> pose(cut.joints.size());
    std::array<TaskResult, 5> results;
    Workspace workspace(pose.size(), results.size());
    History history(pose.size(), results.size());

    for (int frame = 0; frame < 60; ++frame) {
      const Vec3 middle = Vec3(at_rest[2][3]) + on_circle(0.05, frame * 0.1);
      const std::array targets{glm::mix(Vec3(at_rest[5][3]), middle, 0.2),
                               glm::mix(Vec3(at_rest[8][3]), middle, 0.2)};
      const long before = allocations();
      std::ranges::copy(rest, locals.begin());
      read_pose(skeleton, locals, cut);
      const std::array<Task, 5> tasks{{{Position{cut.joint_of(5), targets[0]}},
                                       {Position{cut.joint_of(8), targets[1]}},
                                       {Pole{0, cut.joint_of(8), middle + Vec3(0, 1, 0)}},
                                       {Stay{}, 0.1},
                                       {Avoid{{middle + Vec3(0.2), 0.05}}}}};
      const Settings settings{.solver = solver.solver, .iterations = 30, .variant = solver.variant};
      const Outcome outcome =
          solve({cut.body(), tasks, cut.input, settings}, pose, workspace, {results, true, &history});
      write_pose(cut, pose, locals);
      ASSERT_EQ(allocations(), before);
      for (std::size_t hand = 0; hand < 2; ++hand)
        ASSERT_NEAR(glm::distance(Vec3(world_matrices(skeleton, locals)[hands[hand]][3]), targets[hand]),
                    results[hand].error, 1e-12);
      ASSERT_TRUE(outcome.reached || solver.solver != Solver::robust)
          << frame << ' ' << outcome.gliding << ' ' << outcome.iterations;
    }
  }
}

TEST(Api, ALargeTreeNeedsNoMatrixAndAllocatesNothing) {
  const auto [joints, tasks] = bush(9000);
  Rig rig{.joints = joints, .tasks = tasks, .settings = {.solver = Solver::dls, .iterations = 3}};
  Workspace workspace(joints.size(), rig.tasks.size());
  const long before = allocations();
  EXPECT_EQ(solve({{joints}, rig.tasks, rig.input, rig.settings}, rig.pose, workspace).iterations, 3);
  EXPECT_EQ(allocations(), before);
  double miss = 0;
  for (const Task& task : tasks) {
    const auto& [joint, target] = std::get<Position>(task.kind);
    miss += glm::distance(rig.position(joint), target) / 9000;
  }
  EXPECT_LT(miss, 0.025);  // From 0.05.
}

TEST(Api, ADefaultWorkspaceGivesTheSameWithOrWithoutATrace) {
  for (const int bones : {3, 100}) {
    Rig rig = rig_of(straight_chain(bones));
    rig.tasks = {{Position{bones, {0.3, 0.5, 0}}}};
    Rig traced = rig;
    Workspace workspace;
    Trace trace;
    const Problem problem{{rig.joints}, rig.tasks, rig.input, rig.settings};
    const Misuse misuse = solve(problem, rig.pose, workspace).misuse;
    EXPECT_EQ(misuse, bones == 3 ? Misuse::none : Misuse::small_workspace);
    EXPECT_EQ(solve(problem, traced.pose, workspace, {}, trace).misuse, misuse);
    EXPECT_EQ(traced.pose, rig.pose);
  }
}

}  // namespace
}  // namespace ik::test
