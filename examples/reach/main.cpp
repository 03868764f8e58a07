#include <cstdio>
#include <ik/solve.hpp>

int main() {
  ik::Chain chain;
  chain.rest = {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {3, 0, 0}};
  chain.limits.assign(3, ik::Cone{ik::radians(60)});

  ik::Goal goal;
  goal.target = {1.5, 2, 0};

  ik::Settings settings;
  settings.solver = ik::Solver::robust;
  settings.iterations = 100;

  const ik::Pose input = ik::rest_pose(chain);
  ik::Pose pose = input;
  const ik::Result result = ik::solve(chain, goal, settings, input, pose);
  std::printf("tip at (%.2f, %.2f)\n", pose.joints.back().x, pose.joints.back().y);
  return result.status == ik::Status::reached ? 0 : 1;
}
