#include "play/joint_move.hpp"

#include <glm/gtc/quaternion.hpp>

namespace play {

void move_in_joint_space(GroupFrame& group, Frame& frame, base::Stop stop, std::vector<ik::JointPose>& pose) {
  const scene::Keys& keys = *frame.world->chains[group.chains[0]].target.as<scene::Keys>();
  const auto [key, fraction] = locate(keys, frame.motion_time);
  auto& ends = group.move_ends;
  if (ends[0].size() != pose.size() || key != group.move_key) {
    ends[0] = ends[1].size() == pose.size() && key == group.move_key + 1 ? ends[1] : pose;
    ends[1].clear();
    group.move_key = key;
  }

  // Both are solved again on every frame, which is no work once they are met.
  Goal& goal = frame.chains[group.chains[0]].goal;
  Assembly assembly = group.assembly;
  const std::vector<int>& joints = assembly.members[0].joints;
  std::array<Vec3, 2> misses{};
  std::array<Quat, 2> turns_missed{ik::no_turn, ik::no_turn};
  for (std::size_t end = 0; end < 2; ++end) {
    const Vec3& target = keys[std::min(key + end, keys.size() - 1)].value;
    if (ends[end].empty()) ends[end] = ends[0];
    retarget(assembly, target);
    Solution solution;
    solve(assembly, ends[end], solution, stop);
    const std::span<const ik::PlacedJoint> placed = place(assembly, ends[end]);
    misses[end] = target - placed[joints.back()].position;
    if (goal.orientation)
      turns_missed[end] = *goal.orientation * glm::conjugate(placed[joints[goal.oriented_joint]].frame);
  }

  ik::blend(assembly.body(), ends[0], ends[1], fraction, pose);
  const std::span<const ik::PlacedJoint> placed = place(assembly, pose);
  goal.target = placed[joints.back()].position + glm::mix(misses[0], misses[1], fraction);
  if (goal.orientation)
    goal.orientation =
        glm::slerp(turns_missed[0], turns_missed[1], fraction) * placed[joints[goal.oriented_joint]].frame;
}

}  // namespace play
