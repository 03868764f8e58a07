#include "play/joint_values.hpp"

namespace play {

std::vector<ik::JointPose> shown_joints(const Frame& frame, std::size_t chain) {
  const GroupFrame& group = frame.groups[frame.chains[chain].group];
  const Member& member = group.assembly.members[frame.chains[chain].member];
  std::vector<ik::JointPose> poses;
  for (std::size_t j = 0; j + 1 < member.joints.size(); ++j) poses.push_back(group.shown[member.joints[j]]);
  if (member.hand) poses.push_back(group.shown[*member.hand]);
  return poses;
}

std::optional<std::vector<double>> joint_values(const Frame& frame, std::size_t chain) {
  const GroupFrame& group = frame.groups[frame.chains[chain].group];
  const Member& member = group.assembly.members[frame.chains[chain].member];
  std::vector<double> values;
  for (std::size_t j = member.owns_root ? 0 : 1; j + 1 < member.joints.size(); ++j) {
    const ik::Joint& joint = group.assembly.joints[member.joints[j]];
    const ik::JointPose& pose = group.shown[member.joints[j]];
    if (const auto* hinge = std::get_if<ik::Hinge>(&joint.type)) {
      values.push_back(ik::degrees(ik::hinge_value(*hinge, pose)));
    } else if (const auto* slide = std::get_if<ik::Slide>(&joint.type)) {
      values.push_back(ik::slide_value(*slide, pose));
    } else if (!std::holds_alternative<ik::Fixed>(joint.type) && joint.stiffness < 1) {
      return std::nullopt;
    }
  }
  return values.empty() ? std::nullopt : std::optional(values);
}

}  // namespace play
