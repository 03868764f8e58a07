#include <functional>

#include "support.hpp"

// Inputs that break the usual IK code. Each is written in the XY plane, and run there and in random spaces.

namespace ik::test {
namespace {

const Chain ell{.rest = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}}};
const Chain line{.rest = {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {3, 0, 0}}};
const Chain one_bone{.rest = {{0, 0, 0}, {1, 0, 0}}};

Chain two_bones(double upper, double lower) {
  return {.rest = {{0, 0, 0}, {upper, 0, 0}, {upper + lower, 0, 0}}};
}

/// A turned, scaled and moved copy of the space that a case is written in.
struct Space {
  Quat turn = no_turn;
  double scale = 1;
  Vec3 offset{0};

  Vec3 out(const Vec3& point) const { return offset + turn * point * scale; }

  /// Solves out there, from `start` if there is one, and brings the answer back.
  Solved solve(const Chain& chain, Goal goal, Settings settings, const Pose* start = nullptr) const {
    Chain moved = chain;
    for (Vec3& joint : moved.rest) joint = out(joint);
    for (Limit& limit : moved.limits) {
      if (auto* hinge = std::get_if<Hinge>(&limit)) hinge->axis = turn * hinge->axis;
    }
    goal.target = out(goal.target);
    if (goal.pole) goal.pole = out(*goal.pole);
    settings.tolerance *= scale;

    Solved solved{start ? *start : rest_pose(chain)};
    for (Quat& rotation : solved.pose.rotations) rotation = turn * rotation * glm::conjugate(turn);
    solved.result = ik::solve(moved, goal, settings, rest_pose(moved), solved.pose);
    EXPECT_TRUE(is_sound(moved, solved.pose));

    for (Quat& rotation : solved.pose.rotations) rotation = glm::conjugate(turn) * rotation * turn;
    solved.pose.joints = chain.rest;
    forward_kinematics(chain, solved.pose);
    solved.result.error /= scale;
    return solved;
  }
};

/// Runs a case in many spaces with each solver, allowing enough iterations for the slowest.
template <class Solvers>
void everywhere(const Solvers& solvers, const std::function<void(const Space&, const Settings&)>& check) {
  Random random(1);
  for (int i = 0; i < 40 && !testing::Test::HasFailure(); ++i) {
    Space space;
    if (i > 0) {
      space.turn = random.rotation();
      space.scale = std::pow(10, random.between(-3, 3));
      space.offset = random.direction() * space.scale * 100.0;
    }
    for (const Solver solver : solvers) {
      SCOPED_TRACE(testing::Message() << name(solver) << " in space " << i);
      check(space, {.solver = solver, .iterations = 500});
    }
  }
}

void expect_reached(const Solved& solved, const Vec3& target) {
  EXPECT_EQ(solved.result.status, Status::reached);
  EXPECT_TRUE(near(solved.pose.joints.back(), target, 1.0001e-3));
}

/// A point as (along X, away from X), for answers that may swivel about the X axis.
Vec3 swivelled_flat(const Vec3& point) { return {point.x, std::hypot(point.y, point.z), 0}; }

TEST(HardCases, ChainInLineWithItsTarget) {
  everywhere(iterative_solvers, [](const Space& space, Settings settings) {
    settings.iterations = 10;
    expect_reached(space.solve(line, {.target = {2.5, 0, 0}}, settings), {2.5, 0, 0});
  });
}

TEST(HardCases, FirstPassFlattensTheArm) {
  everywhere(reaching_solvers, [](const Space& space, Settings settings) {
    if (settings.solver == Solver::fabrik) settings.iterations = 10;
    const Solved solved = space.solve(ell, {.target = {1.8, 0, 0}}, settings);
    expect_reached(solved, {1.8, 0, 0});
    EXPECT_TRUE(near(swivelled_flat(solved.pose.joints[1]), {0.9, 0.435890, 0}, 3e-3));
  });
}

TEST(HardCases, TargetOnTheElbow) {
  everywhere(reaching_solvers, [](const Space& space, const Settings& settings) {
    const Solved solved = space.solve(ell, {.target = {1, 0, 0}}, settings);
    expect_reached(solved, {1, 0, 0});
    EXPECT_TRUE(near(swivelled_flat(solved.pose.joints[1]), {0.5, 0.866025, 0}, 3e-3));
  });
}

TEST(HardCases, TargetAtTheRoot) {
  everywhere(reaching_solvers, [](const Space& space, const Settings& settings) {
    const Solved solved = space.solve(two_bones(1, 1), {.target = Vec3(0)}, settings);
    EXPECT_EQ(solved.result.status, Status::reached);
    EXPECT_TRUE(near(solved.pose.joints[2], Vec3(0), 1e-9));
  });
}

TEST(HardCases, TooCloseFoldsAtOnce) {
  everywhere(reaching_solvers, [](const Space& space, const Settings& settings) {
    const Solved solved = space.solve(two_bones(2, 1), {.target = {0.5, 0, 0}}, settings);
    EXPECT_EQ(solved.result.status, Status::too_close);
    EXPECT_LE(solved.result.iterations, 1);
    EXPECT_TRUE(near(solved.pose.joints[1], {2, 0, 0}, 1e-9));
    EXPECT_TRUE(near(solved.pose.joints[2], {1, 0, 0}, 1e-9));
  });
}

TEST(HardCases, BoneOfNoLength) {
  everywhere(iterative_solvers, [](const Space& space, const Settings& settings) {
    const Chain chain{.rest = {{0, 0, 0}, {1, 0, 0}, {1, 0, 0}, {2, 0, 0}}};
    const Vec3 target(1.2, 0.7, 0);
    const Solved solved = space.solve(chain, {.target = target, .pole = Vec3(1, -1, 0)}, settings);
    expect_reached(solved, target);
    EXPECT_TRUE(near(solved.pose.joints[1], {0.962472, -0.271381, 0}, 3e-3));
    EXPECT_TRUE(near(solved.pose.joints[2], solved.pose.joints[1], 0));
  });
}

TEST(HardCases, ExactlyFullReach) {
  everywhere(reaching_solvers, [](const Space& space, const Settings& settings) {
    const Chain bent{.rest = {{0, 0, 0}, {0, 0.3, 0}, {0.25, 0.3, 0}}};
    for (const Chain& chain : {two_bones(0.3, 0.25), bent}) {
      const Solved solved = space.solve(chain, {.target = {0.55, 0, 0}}, settings);
      EXPECT_EQ(solved.result.status, Status::reached);
      EXPECT_TRUE(near(solved.pose.joints[1], {0.3, 0, 0}, 1e-6));
      EXPECT_TRUE(near(solved.pose.joints[2], {0.55, 0, 0}, 1e-9));
    }
  });
}

TEST(HardCases, PoleOnTheAxisKeepsTheLastSide) {
  everywhere(std::array{Solver::two_bone}, [](const Space& space, const Settings& settings) {
    for (const Vec3& side : {Vec3(0, 1, 0), Vec3(0, -1, 0), Vec3(0, 0, 1)}) {
      const Pose last = space.solve(two_bones(1, 1), {.target = {1.3, 0, 0}, .pole = side}, settings).pose;
      const Goal goal{.target = {1.2, 0, 0}, .pole = Vec3(3, 0, 0)};
      const Solved solved = space.solve(two_bones(1, 1), goal, settings, &last);
      EXPECT_TRUE(near(solved.pose.joints[1], Vec3(0.6, 0, 0) + 0.8 * side, 1e-9));
    }
  });
}

TEST(HardCases, UnequalBonesWithAPole) {
  everywhere(reaching_solvers, [](const Space& space, const Settings& settings) {
    const Solved solved =
        space.solve(two_bones(3, 4), {.target = {5, 0, 0}, .pole = Vec3(0, 1, 0)}, settings);
    EXPECT_TRUE(
        near(solved.pose.joints[1], {1.8, 2.4, 0}, settings.solver == Solver::two_bone ? 1e-9 : 3e-3));
  });
}

TEST(HardCases, HalfTurnAndTinyTurn) {
  everywhere(iterative_solvers, [](const Space& space, const Settings& settings) {
    for (const Vec3& target : {Vec3(-1, 0, 0), on_circle(1, radians(0.8))}) {
      expect_reached(space.solve(one_bone, {.target = target}, settings), target);
    }
  });
}

TEST(HardCases, RollComesFromTheInputNotFromHistory) {
  everywhere(iterative_solvers, [](const Space& space, const Settings& settings) {
    Pose pose = rest_pose(one_bone);
    for (const Vec3& target : {Vec3(0, 1, 0), Vec3(0, 0, 1), Vec3(1, 0, 0)}) {
      pose = space.solve(one_bone, {.target = target}, settings, &pose).pose;
    }
    EXPECT_LT(angle_of(pose.rotations[0]), 1e-9);
  });
}

TEST(HardCases, ElbowTurnsOnlyAboutItsRestHinge) {
  everywhere(std::array{Solver::two_bone}, [](const Space& space, const Settings& settings) {
    for (const Vec3& target : {Vec3(1, 0, 1), Vec3(0.3, -0.2, 1.5)}) {
      const Solved solved = space.solve(ell, {.target = target}, settings);
      EXPECT_TRUE(near(solved.pose.joints[2], target, 1e-9));
      EXPECT_TRUE(near(solved.pose.rotations[1] * Vec3(0, 0, 1), {0, 0, 1}, 1e-9));
    }
  });
}

TEST(HardCases, BlendKeepsLengthAndDoesNotCreep) {
  everywhere(iterative_solvers, [](const Space& space, const Settings& settings) {
    Pose pose = rest_pose(one_bone);
    for (int frame = 0; frame < 3; ++frame) {
      pose = space.solve(one_bone, {.target = {0, 1, 0}}, settings, &pose).pose;
      EXPECT_TRUE(
          near(blend(one_bone, rest_pose(one_bone), pose, 0.5).joints[1], on_circle(1, pi / 4), 1e-9));
    }
  });
}

TEST(HardCases, FarFromTheOrigin) {
  for (const Solver solver : reaching_solvers) {
    const Goal goal{.target = Vec3(0.35, 0.2, 0) / 0.3};
    const Settings settings{.solver = solver, .iterations = 100};
    const Pose here = Space{.scale = 0.3}.solve(ell, goal, settings).pose;
    EXPECT_LT(jump(here, Space{.scale = 0.3, .offset = {1e6, 1e6, 0}}.solve(ell, goal, settings).pose), 1e-8);
    EXPECT_LT(jump(here, Space{.scale = 0.3, .offset = {1e9, 1e9, 0}}.solve(ell, goal, settings).pose), 1e-5);
  }
}

TEST(HardCases, HingesThatTrapAClampedSolver) {
  everywhere(reaching_solvers, [](const Space& space, Settings settings) {
    Chain chain = two_bones(1, 1);
    chain.limits = {Hinge{}, Hinge{.min = 0, .max = radians(150)}};
    Pose start = rest_pose(chain);
    start.rotations[1] = turn_about({0, 0, 1}, radians(10));
    const bool must_reach = settings.solver == Solver::robust || settings.solver == Solver::two_bone;
    if (must_reach) settings.iterations = 10;

    const Solved solved = space.solve(chain, {.target = {1, -1, 0}}, settings, &start);
    if (must_reach || solved.result.status == Status::reached) {
      EXPECT_NEAR(degrees(hinge_angle(Hinge{}, solved.pose.rotations[0])), -90, 0.2);
      EXPECT_NEAR(degrees(hinge_angle(Hinge{}, solved.pose.rotations[1])), 90, 0.2);
    } else {
      EXPECT_EQ(solved.result.status, Status::limited);
      EXPECT_EQ(solved.result.limited_joint, 1);
    }
  });
}

TEST(HardCases, ConeAskedForItsOppositeEndsOnTheRim) {
  everywhere(iterative_solvers, [](const Space& space, const Settings& settings) {
    const Chain chain{one_bone.rest, {Cone{radians(30)}}};
    const Solved solved = space.solve(chain, {.target = {-1, 0, 0}}, settings);
    EXPECT_NEAR(solved.pose.joints[1].x, std::cos(radians(30)), 1e-9);
    EXPECT_EQ(solved.result.status, Status::limited);
    EXPECT_EQ(solved.result.limited_joint, 0);
  });
}

TEST(HardCases, ConesFollowTheirParents) {
  everywhere(std::array{Solver::robust}, [](const Space& space, Settings settings) {
    const Chain chain{line.rest, std::vector<Limit>(3, Cone{radians(60)})};
    const Vec3 target(-1, -1.732051, 0);
    settings.iterations = 10;
    const Solved solved = space.solve(chain, {.target = target}, settings);
    expect_reached(solved, target);
    for (const Quat& rotation : solved.pose.rotations) {
      EXPECT_NEAR(degrees(hinge_angle(Hinge{}, rotation)), -60, 0.5);
    }
  });
}

TEST(HardCases, JacobianSolversAreSteadyOutOfReach) {
  everywhere(std::array{Solver::dls, Solver::transpose}, [](const Space& space, Settings settings) {
    settings.iterations = 10;
    Pose pose = rest_pose(ell);
    double last_error = 4;
    for (int frame = 0; frame < 20; ++frame) {
      const Solved solved = space.solve(ell, {.target = {4, 0, 0}}, settings, &pose);
      EXPECT_EQ(solved.result.status, Status::too_far);
      EXPECT_LE(solved.result.error, last_error + 1e-9);
      last_error = solved.result.error;
      pose = solved.pose;
    }
    EXPECT_NEAR(last_error, 2, 1e-4);
  });
}

}  // namespace
}  // namespace ik::test
