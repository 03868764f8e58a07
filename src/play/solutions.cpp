#include "play/solutions.hpp"

#include "ik/core/per_thread.hpp"
#include "ik/solutions.hpp"
#include "play/joint_values.hpp"

namespace play {

void find_solutions(const GroupFrame& group, Frame& frame) {
  constexpr std::size_t most_joints = 100;
  const Assembly& assembly = group.assembly;
  if (assembly.joints.size() > most_joints) return;
  auto& workspace = ik::detail::per_thread<ik::Workspace>();
  workspace.reserve(assembly.joints.size(), assembly.tasks.size());
  const ik::Solutions found = ik::find_solutions(
      {assembly.body(), assembly.tasks, assembly.input, assembly.settings}, group.solved, workspace);
  for (std::size_t m = 0; m < group.chains.size(); ++m) {
    Solutions own{.is_self_motion = found.is_self_motion};
    for (const std::vector<ik::JointPose>& pose : found.poses) {
      take_pose(assembly.members[m], pose, place(assembly, pose), own.poses.emplace_back());
      if (auto values = values_in(assembly, m, pose)) own.values.push_back(std::move(*values));
    }
    frame.chains[group.chains[m]].solutions = std::make_shared<Solutions>(std::move(own));
  }
}

}  // namespace play
