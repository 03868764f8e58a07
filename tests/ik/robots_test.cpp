#include <gtest/gtest.h>

#include "ik/solutions.hpp"
#include "robot_paths.hpp"

namespace ik::test {
namespace {

TEST(Robots, FollowPathsThroughTheirSingularPoses) {
  for (const Arm& arm : arms()) {
    if (arm.axes() < 7) {
      EXPECT_GT(follow_paths(arm, 8).paths_met, 0.99) << arm.name;
    }
  }
}

TEST(Robots, WithASpareJointMeetMostFramesWithinTheirSpeed) {
  EXPECT_GT(follow_paths(arms().back(), 4, radians(360)).frames_met, 0.85);
}

TEST(Robots, WithTooFewJointsMeetThePositionFirst) {
  EXPECT_EQ(positions_met(arms()[0], 100, true), 1);
  EXPECT_LT(positions_met(arms()[0], 20, false), 0.5);
}

TEST(Robots, PriorityStillMeetsEveryGoalThatCanBeMet) {
  const Arm arm = arms()[0];
  Random random(1);
  Workspace workspace;
  const std::vector<JointPose> input = arm.pose([](int) { return 0.5; });
  for (int i = 0; i < 30; ++i) {
    std::vector<JointPose> pose = input;
    const Settings settings{.solver = Solver::robust, .iterations = 500, .position_first = true};
    EXPECT_TRUE(solve({{arm.joints}, arm.goals_of(arm.random_pose(random)), input, settings}, pose, workspace)
                    .reached)
        << i;
  }
}

TEST(Robots, EverySolutionMeetsTheGoalAndOneIsThePoseThatMadeIt) {
  const Arm arm = arms()[3];
  Random random(2);
  Workspace workspace;
  const std::vector<JointPose> input = arm.pose([](int) { return 0.5; });
  for (int i = 0; i < 20; ++i) {
    const std::vector<JointPose> made = arm.random_pose(random);
    const std::vector<Task> goals = arm.goals_of(made);
    const Solutions found = find_solutions({{arm.joints}, goals, input, {}}, input, workspace);
    EXPECT_FALSE(found.is_self_motion);
    EXPECT_LE(found.poses.size(), 8) << i;
    int same = 0;
    for (const std::vector<JointPose>& pose : found.poses) {
      EXPECT_LT(glm::distance(std::get<Position>(arm.goals_of(pose)[0].kind).target,
                              std::get<Position>(goals[0].kind).target),
                1e-3);
      same += std::ranges::equal(
          pose, made, [](const JointPose& a, const JointPose& b) { return rotation_between(a, b) < 0.01; });
    }
    EXPECT_EQ(same, 1) << i;
  }
}

}  // namespace
}  // namespace ik::test
