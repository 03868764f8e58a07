#include "play/joint_values.hpp"
#include <fmt/format.h>
#include "play/readout.hpp"
#include "rig/robot.hpp"

namespace play {

std::vector<ik::JointPose> shown_joints(const Frame& frame, std::size_t chain) {
  const GroupFrame& group = frame.groups[frame.chains[chain].group];
  const Member& member = group.assembly.members[frame.chains[chain].member];
  std::vector<ik::JointPose> poses;
  for (std::size_t j = 0; j + 1 < member.joints.size(); ++j) poses.push_back(group.shown[member.joints[j]]);
  if (member.hand) poses.push_back(group.shown[*member.hand]);
  return poses;
}

std::optional<std::vector<double>> values_in(const Assembly& assembly, std::size_t index,
                                             std::span<const ik::JointPose> poses) {
  const Member& member = assembly.members[index];
  std::vector<double> values;
  for (std::size_t j = member.owns_root ? 0 : 1; j + 1 < member.joints.size(); ++j) {
    const ik::Joint& joint = assembly.joints[member.joints[j]];
    const ik::JointPose& pose = poses[member.joints[j]];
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

std::optional<std::vector<double>> joint_values(const Frame& frame, std::size_t chain) {
  const GroupFrame& group = frame.groups[frame.chains[chain].group];
  return values_in(group.assembly, frame.chains[chain].member, group.shown);
}

std::vector<JointInfo> valued_joints(const Frame& frame, std::size_t chain) {
  const GroupFrame& group = frame.groups[frame.chains[chain].group];
  const Member& member = group.assembly.members[frame.chains[chain].member];
  const Chain& own = frame.world->chains[chain];
  std::vector<JointInfo> joints;
  for (std::size_t j = member.owns_root ? 0 : 1; j + 1 < member.joints.size(); ++j) {
    const ik::Joint& joint = group.assembly.joints[member.joints[j]];
    if (!ik::has_value(joint.type)) continue;
    const bool slides = std::holds_alternative<ik::Slide>(joint.type);
    const double unit = slides ? 1 : ik::degrees(1);
    const auto [min, max] = rig::range_of(joint.type);
    JointInfo& info = joints.emplace_back(JointInfo{j, fmt::format("q{}", joints.size() + 1), slides,
                                                    min * unit, max * unit, joint.mimic.joint >= 0});
    if (!is_robot(own) || !on_rig(own)) continue;
    const rig::RobotJoint& in_file = frame.world->rig->data->robot[frame.chains[chain].limb.nodes[j]];
    info.name = in_file.name;
    if (in_file.speed) info.speed = *in_file.speed * (slides ? frame.world->rig->scale : unit);
  }
  return joints;
}

std::string value_text(const JointInfo& joint, double value) {
  return joint.slides ? length_text(value) : angle_text(value);
}

}  // namespace play
