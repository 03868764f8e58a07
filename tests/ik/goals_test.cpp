#include "ik/cut.hpp"
#include "rig.hpp"
#include "support.hpp"

// What can be asked beyond a tip on a target: sides, orientations, looks, obstacles, trees and skeletons.

namespace ik::test {
namespace {

TEST(Pole, LongChainsBendTowardItOrAway) {
  Random random(1);
  for (int i = 0; i < 200; ++i) {
    const Vec3 axis = random.direction();
    const Goal goal{.target = 0.7 * axis, .pole = random.direction(), .bend = i % 2 == 0 ? 1 : -1};
    const Solved solved =
        solve_cold(straight_chain(4), goal, {.solver = iterative_solvers[i % 6], .iterations = 200});
    ASSERT_EQ(solved.result.status, Status::reached);
    const Vec3 bulge = across(solved.pose.joints[1] + solved.pose.joints[2] + solved.pose.joints[3], axis);
    ASSERT_LT(angle_between(bulge, across(*goal.pole, axis) * static_cast<double>(goal.bend)), 0.01);
  }
}

TEST(Pole, InLineWithTheTargetItKeepsTheLastSide) {
  const Chain chain{.rest = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}}};
  for (const Solver solver : iterative_solvers) {
    Pose pose = rest_pose(chain);
    Vec3 elbow(0);
    for (const double z : {0.1, 0.0}) {
      elbow = pose.joints[1];
      solve(chain, {.target = {1.2, 0, z}, .pole = Vec3(3, 0, 0)}, {.solver = solver}, rest_pose(chain),
            pose);
    }
    EXPECT_LT(glm::distance(elbow, pose.joints[1]), 0.2) << name(solver);
  }
}

TEST(Pole, FlatHingesChangeSidesByBendingTheOtherWay) {
  const Chain chain{straight_chain(3).rest, std::vector<Limit>(3, Hinge{.min = -2.5, .max = 2.5})};
  for (const double y : {1.0, -1.0}) {
    const Solved solved =
        solve_cold(chain, {.target = {0.7, 0.1, 0}, .pole = Vec3(0, y, 0)}, {.solver = Solver::robust});
    EXPECT_EQ(solved.result.status, Status::reached);
    EXPECT_GT((solved.pose.joints[1].y + solved.pose.joints[2].y) * y, 0.2);
  }
}

TEST(Pole, WithoutOneANegativeBendFlipsTheInputsSide) {
  const Chain chain{.rest = {{0, 0, 0}, {1, -0.5, 0}, {2, -0.5, 0}, {3, 0, 0}}};
  EXPECT_LT(solve_cold(chain, {.target = {2.5, 0, 0}}, {}).pose.joints[1].y, 0);
  EXPECT_GT(solve_cold(chain, {.target = {2.5, 0, 0}, .bend = -1}, {}).pose.joints[1].y, 0);
}

TEST(Orientation, FootTakesTheSlopeAndTheToeTheTarget) {
  const Chain leg{.rest = {{0, 1, 0}, {0, 0.5, 0.05}, {0, 0, 0}, {0, -0.05, 0.2}}};
  const Quat slope = turn_about(glm::normalize(Vec3(1, 0, 0.4)), 0.3);
  const Goal goal{.target = {0.1, 0.2, 0.3}, .orientation = slope};
  for (const Solver solver : reaching_solvers) {
    const Solved solved = solve_cold(leg, goal, {.solver = solver, .iterations = 500});
    EXPECT_TRUE(near(solved.pose.joints[3], goal.target, 1e-3)) << name(solver);
    EXPECT_LT(angle_of(last_frame(solved.pose) * glm::conjugate(slope)), 1e-9);
  }
}

TEST(Orientation, ALimitOnTheLastBoneIsNamed) {
  const Chain leg{straight_chain(3).rest, {Free{}, Free{}, Cone{0.1}}};
  const Goal goal{.target = {0.3, 0, 0}, .orientation = turn_about({0, 0, 1}, pi)};
  const Result result = solve_cold(leg, goal, {.solver = Solver::two_bone}).result;
  EXPECT_EQ(result.status, Status::limited);
  EXPECT_EQ(result.limited_joint, 2);
}

TEST(Orientation, RobustMeetsItWithinLimits) {
  Random random(2);
  const Chain chain{straight_chain(5).rest, std::vector<Limit>(5, Hinge{.min = -1, .max = 1})};
  for (int i = 0; i < 200; ++i) {
    const Pose wanted = random_legal_pose(random, chain);
    const Goal goal{.target = wanted.joints.back(), .orientation = last_frame(wanted)};
    const Solved solved = solve_cold(chain, goal, {.solver = Solver::robust, .iterations = 100});
    ASSERT_EQ(solved.result.status, Status::reached) << i;
    ASSERT_LT(angle_of(last_frame(solved.pose) * glm::conjugate(*goal.orientation)), 0.02);
  }
}

TEST(FreeRoot, MovesOnlyAsFarAsItMust) {
  for (const Solver solver : reaching_solvers) {
    const Settings settings{.solver = solver, .iterations = 200, .free_root = true};
    const Solved far = solve_cold(straight_chain(2), {.target = {0, 3, 0}}, settings);
    EXPECT_EQ(far.result.status, Status::reached);
    EXPECT_TRUE(near(far.pose.joints[0], {0, 2, 0}, 1e-9));
    EXPECT_TRUE(
        near(solve_cold(straight_chain(2), {.target = {0, 0.7, 0}}, settings).pose.joints[0], Vec3(0), 0));
  }
}

TEST(LookAt, SharesTheTurnEvenly) {
  const Goal goal{.target = on_circle(1000, 1.2), .forward = {1, 0, 0}};
  const Solved solved = solve_cold(straight_chain(4), goal, {.solver = Solver::look_at});
  EXPECT_EQ(solved.result.status, Status::reached);
  for (const Quat& rotation : solved.pose.rotations) EXPECT_NEAR(angle_of(rotation), 0.3, 1e-3);
}

TEST(LookAt, SightPassesThroughTheTarget) {
  Random random(3);
  for (int i = 0; i < 200; ++i) {
    const Goal goal{.target = random.direction() * 3.0, .forward = random.direction()};
    const Solved solved = solve_cold(crooked_chain(random, 3), goal, {.solver = Solver::look_at});
    ASSERT_LT(angle_between(last_frame(solved.pose) * goal.forward, goal.target - solved.pose.joints[3]),
              1e-3);
  }
}

TEST(LookAt, OtherJointsMakeUpForAStiffOneUntilAllBind) {
  const Chain neck{straight_chain(3).rest, {Cone{0.6}, Cone{0.6}, Cone{0.1}}};
  EXPECT_EQ(solve_cold(neck, {.target = on_circle(9, 1.1)}, {.solver = Solver::look_at}).result.status,
            Status::reached);
  const Solved behind = solve_cold(neck, {.target = on_circle(9, 2.5)}, {.solver = Solver::look_at});
  EXPECT_EQ(behind.result.status, Status::limited);
  EXPECT_NEAR(angle_of(last_frame(behind.pose)), 1.3, 1e-6);
}

TEST(LookAt, FollowsATargetBelowTheEyeWithoutAJump) {
  const Chain spine{{{0, 0, 0}, {0, 0.4, 0}, {0, 0.8, 0}, {0, 1.2, 0}, {0, 1.65, 0}},
                    {Cone{0.14}, Cone{0.25}, Cone{0.35}, Cone{0.6}}};
  Vec3 last_eye{0};
  for (int step = 0; step <= 400; ++step) {
    const Goal goal{.target = {1.1, 2.5 - 0.005 * step, 0}};
    const Solved solved = solve_cold(spine, goal, {.solver = Solver::look_at});
    ASSERT_EQ(solved.result.status, Status::reached) << step;
    ASSERT_LT(step > 0 ? glm::distance(last_eye, solved.pose.joints.back()) : 0, 0.03) << step;
    last_eye = solved.pose.joints.back();
  }
}

double clearance(const Pose& pose, const Sphere& sphere) {
  double least = 1e9;
  for (std::size_t i = 1; i < pose.joints.size(); ++i) {
    for (int k = 0; k <= 50; ++k) {
      least = std::min(least,
                       glm::distance(glm::mix(pose.joints[i - 1], pose.joints[i], k / 50.0), sphere.center));
    }
  }
  return least - sphere.radius;
}

TEST(NullSpace, BonesDodgeAMovingObstacleWhileTheTipStays) {
  for (const double stay : {0.0, 0.3}) {
    for (const double z : {0.0, 0.02}) {
      const Chain chain = straight_chain(5);
      const Settings settings{.solver = Solver::dls, .stay = stay};
      Goal goal{.target = {0.7, 0.1, 0}};
      Pose pose = solve_cold(chain, goal, {.solver = Solver::dls, .iterations = 100}).pose;
      for (int frame = 0; frame < 100; ++frame) {
        goal.obstacles = {{{0.35, -0.5 + frame * 0.005, z}, 0.08}};
        ASSERT_EQ(solve(chain, goal, settings, rest_pose(chain), pose).status, Status::reached) << frame;
        ASSERT_GT(clearance(pose, goal.obstacles[0]), 0) << frame;
      }
    }
  }
}

TEST(NullSpace, ABoneThroughAnObstacleLeavesItInOneSolve) {
  const Chain chain = straight_chain(5);
  Goal goal{.target = {0.6, 0.2, 0}};
  Pose pose = solve_cold(chain, goal, {.solver = Solver::robust}).pose;
  goal.obstacles = {{(pose.joints[2] + pose.joints[3]) / 2.0, 0.05}};
  EXPECT_EQ(solve(chain, goal, {.solver = Solver::dls}, rest_pose(chain), pose).status, Status::reached);
  EXPECT_GT(clearance(pose, goal.obstacles[0]), 0);
}

TEST(NullSpace, StayReturnsToTheInputWithTheTipOnTarget) {
  const Chain chain{.rest = {{0, 0, 0}, {1, 1, 0}, {2, 1.3, 0}, {3, 1, 0}, {3.5, 0, 0}}};
  const Pose input = rest_pose(chain);
  const Goal goal{.target = chain.rest.back()};
  Pose pose = solve_cold(chain, {.target = goal.target, .pole = Vec3(0, 0, 1)}, {}).pose;
  ASSERT_GT(jump(pose, input), 1);
  for (int frame = 0; frame < 10; ++frame) {
    ASSERT_EQ(solve(chain, goal, {.solver = Solver::dls, .stay = 0.5}, input, pose).status, Status::reached);
  }
  EXPECT_LT(jump(pose, input), 0.01);
}

/// From joints' places at rest.
Rig tree_of(const std::vector<Vec3>& rest, const std::vector<int>& parents, const Settings& settings) {
  std::vector<Joint> joints(rest.size());
  for (std::size_t j = 0; j < rest.size(); ++j)
    joints[j] = {parents[j], rest[j] - (j == 0 ? Vec3(0) : rest[parents[j]])};
  return {.joints = joints, .settings = settings};
}

/// A stiff spine of two bones, and two arms with their hands at joints 5 and 8.
Rig torso(const Settings& settings) {
  Rig rig = tree_of({{0, 0, 0},
                     {0, 0.3, 0},
                     {0, 0.6, 0},
                     {-0.2, 0.6, 0},
                     {-0.5, 0.5, 0},
                     {-0.8, 0.6, 0},
                     {0.2, 0.6, 0},
                     {0.5, 0.5, 0},
                     {0.8, 0.6, 0}},
                    {-1, 0, 1, 2, 3, 4, 2, 6, 7}, settings);
  for (int j = 0; j <= 2; ++j) rig.joints[j].stiffness = 0.9;
  return rig;
}

TEST(Trees, AHubStaysRigid) {
  Random random(4);
  for (int i = 0; i < 100; ++i) {
    const Quat turn = random.rotation();
    const double scale = std::pow(10, random.between(-2, 2));
    const auto at = [&](double x, double y) { return (Vec3(7, 8, 9) + turn * Vec3(x, y, 0)) * scale; };
    Rig fork = tree_of({at(0, 0), at(0, 1), at(-1, 2), at(1, 2)}, {-1, 0, 1, 1},
                       {.solver = iterative_solvers[i % 6]});
    fork.tasks = {{Position{2, at(-0.5, 2.3)}}, {Position{3, at(0.5, 2.3)}}};
    fork.solve();
    ASSERT_NEAR(glm::distance(fork.position(2), fork.position(3)), 2 * scale, 1e-9 * scale);
    ASSERT_NE(fork.results[0].status, Status::reached);
    ASSERT_NEAR(fork.results[1].error, glm::distance(fork.position(3), at(0.5, 2.3)), 1e-9 * scale);
  }
}

TEST(Trees, TwoArmsFollowSmoothlyAndLeastSquaresSolversDoNotDrift) {
  for (const Solver solver : {Solver::fabrik, Solver::ccd, Solver::dls, Solver::robust}) {
    for (const double depth : {0.0, 0.2}) {
      Rig rig = torso({.solver = solver, .iterations = 20});
      for (int frame = -10; frame < 600; ++frame) {
        const double angle = std::max(frame, 0) * pi / 60;
        const Vec3 lean(0, 0, depth * std::cos(angle));
        rig.tasks = {{Position{5, Vec3(-0.55, 0.6, 0) + on_circle(0.2, angle) + lean}},
                     {Position{8, Vec3(0.55, 0.6, 0) + on_circle(0.2, 1 - angle) - lean}}};
        const std::vector<Vec3> last = rig.positions();
        rig.solve(true);
        if (frame <= 0) continue;
        SCOPED_TRACE(testing::Message() << name(solver) << ", depth " << depth << ", frame " << frame);
        const bool eases_back = solver == Solver::dls || solver == Solver::robust;
        ASSERT_LT(std::max(rig.results[0].error, rig.results[1].error), eases_back ? 0.01 : 0.03);
        ASSERT_LT(jump({last}, {rig.positions()}), eases_back ? 0.05 : 0.1);
        ASSERT_TRUE(!eases_back || near(rig.position(2), {0, 0.6, 0}, 0.25));
        ASSERT_TRUE(depth > 0 || rig.position(4).z == 0);
      }
    }
  }
}

TEST(Trees, RandomOnesKeepTheirLimits) {
  Random random(5);
  for (int i = 0; i < 500; ++i) {
    std::vector<Joint> joints{{}};
    std::vector<Limit> limits{Free{}};
    for (int j = 1; j < 8; ++j) {
      limits.push_back(random.one_in(2) ? Limit(Cone{0.5}) : Hinge{random.direction(), 0.2, 1});
      const int parent = random.one_in(3) ? random.below(j) : j - 1;
      joints.push_back({parent, random.one_in(6) ? Vec3(0) : random.direction(), joint_type(limits[j])});
    }
    Rig rig{.joints = joints, .settings = {.solver = iterative_solvers[i % 6], .free_root = i % 4 == 0}};
    rig.tasks = {{Position{7, random.direction()}}, {Position{random.below(8), random.direction()}}};
    Trace trace;
    const Outcome outcome = rig.solve(false, &trace);
    ASSERT_EQ(trace.errors.size(), outcome.iterations + 1);
    for (int j = 0; j < 8; ++j) {
      const auto child = std::ranges::find(joints, j, &Joint::parent);
      ASSERT_TRUE(child == joints.end() || obeys(limits[j], child->offset, rig.pose[j].rotation));
    }
  }
}

TEST(Trees, AFreeRootFollowsDistantTargets) {
  for (const Solver solver : iterative_solvers) {
    Rig rig = torso({.solver = solver, .iterations = solver == Solver::robust ? 30 : 400, .free_root = true});
    rig.tasks = {{Position{5, {2.6, 1, 0}}}, {Position{8, {3.4, 1, 0}}}};
    EXPECT_TRUE(rig.solve().reached) << name(solver);
    EXPECT_LT(glm::length(rig.position(0)), solver == Solver::robust ? 2.6 : 3.2) << name(solver);
  }
}

/// Solves the nodes from `root` to `tip` for a target, and writes them back.
TaskResult solve_nodes(const Skeleton& skeleton, std::span<Transform> locals, int root, int tip,
                       const Vec3& target, const Settings& settings) {
  Cut cut = cut_body(skeleton, root, {&tip, 1});
  read_pose(skeleton, locals, cut);
  std::vector<JointPose> pose = cut.input;
  const Task task{Position{cut.joint_of(tip), target}};
  TaskResult result;
  Workspace workspace;
  EXPECT_EQ(solve({cut.body(), {&task, 1}, cut.input, settings}, pose, workspace, {{&result, 1}}).misuse,
            Misuse::none);
  write_pose(cut, pose, locals);
  return result;
}

Vec3 world_position(const Skeleton& skeleton, std::span<const Transform> locals, int node) {
  return world_matrices(skeleton, locals)[node][3];
}

Skeleton mirrored_arm() {
  return {{{"parent", -1, {.scale = {-1, 1, 1}}},
           {"shoulder", 0, {}},
           {"elbow", 1, {.translation = {1, 0, 0}}},
           {"hand", 2, {.translation = {0, 1, 0}}}}};
}

TEST(Skeletons, MirroredParent) {
  Random random(6);
  for (int i = 0; i < 30; ++i) {
    Skeleton skeleton = mirrored_arm();
    if (i > 0) skeleton.placement = glm::mat4_cast(random.rotation()) * Mat4(glm::dmat3(i));
    std::vector<Transform> locals = rest_locals(skeleton);
    const Vec3 target = transform_point(skeleton.placement, {-1.2, 0.8, 0});
    EXPECT_EQ(
        solve_nodes(skeleton, locals, 1, 3, target, {.solver = reaching_solvers[i % 7], .iterations = 200})
            .status,
        Status::reached);
    EXPECT_TRUE(near(locals[1].rotation * Vec3(1, 0, 0), {0.984308, -0.176461, 0}, 3e-3));
  }
}

TEST(Skeletons, TipLandsUnderAnyTransforms) {
  Random random(7);
  for (int i = 0; i < 600; ++i) {
    const bool uneven_inside = i % 3 == 0;
    const Solver solver = i % 2 == 0 ? Solver::two_bone : Solver::robust;
    const int tip = solver == Solver::two_bone ? 4 : 5;
    Skeleton skeleton;
    for (int node = 0; node <= tip; ++node) {
      Vec3 scale(random.between(0.7, 1.4));
      for (int axis = 0; axis < 3; ++axis) {
        if (node < 2 || uneven_inside) scale[axis] *= random.between(0.75, 1.33);
        if (random.one_in(5)) scale[axis] *= -1;
      }
      skeleton.nodes.push_back({"node", node - 1, {random.direction(), random.rotation(), scale}});
    }
    std::vector<Transform> locals = rest_locals(skeleton);
    for (Transform& local : locals) local = {local.translation * 1.1, random.rotation(), local.scale};
    std::vector<Transform> wanted = locals;
    for (int node = 2; node < tip; ++node) wanted[node].rotation = random.rotation();
    const Vec3 target = world_position(skeleton, wanted, tip);

    const TaskResult result =
        solve_nodes(skeleton, locals, 2, tip, target, {.solver = solver, .iterations = 50});
    ASSERT_NEAR(result.error, glm::distance(world_position(skeleton, locals, tip), target), 1e-9);
    EXPECT_EQ(result.status, Status::reached) << i << " " << result.error;
  }
}

TEST(Skeletons, AFreeRootIsWrittenBack) {
  const Skeleton skeleton = mirrored_arm();
  std::vector<Transform> locals = rest_locals(skeleton);
  solve_nodes(skeleton, locals, 1, 3, {5, 0, 0}, {.free_root = true});
  EXPECT_TRUE(near(world_position(skeleton, locals, 3), {5, 0, 0}, 1e-9));
}

TEST(Skeletons, AParentOfNoSizeGivesAStatus) {
  Skeleton skeleton = mirrored_arm();
  skeleton.nodes[0].rest.scale = Vec3(0);
  std::vector<Transform> locals = rest_locals(skeleton);
  const TaskResult result = solve_nodes(skeleton, locals, 1, 3, {1, 0, 0}, {});
  EXPECT_NE(result.status, Status::reached);
  EXPECT_DOUBLE_EQ(result.error, 1);
}

TEST(Skeletons, ATipNotBelowTheRootIsRefusedByName) {
  const Skeleton skeleton = mirrored_arm();
  for (const int tip : {2, 1}) {
    try {
      cut_body(skeleton, 2, {&tip, 1});
      ADD_FAILURE() << "not refused";
    } catch (const std::invalid_argument& error) {
      EXPECT_EQ(error.what(), "the tip \"" + skeleton.nodes[tip].name + "\" is not below the root \"elbow\"");
    }
  }
}

}  // namespace
}  // namespace ik::test
