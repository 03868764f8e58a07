// A robot's own terms in the scene: its solutions, its joint values, its frames and its singularities.

#include <algorithm>

#include "base/tex.hpp"
#include "picture/canvas.hpp"
#include "play/joint_values.hpp"

namespace picture {
namespace {

/// Whether the chain is made of hinges and slides that do not all turn in the XY plane.
bool is_mechanism(const Canvas& canvas, std::size_t chain) {
  const auto leaves_plane = [](const ik::JointType& type) {
    const auto* hinge = std::get_if<ik::Hinge>(&type);
    return hinge ? hinge->axis.x != 0 || hinge->axis.y != 0 : std::holds_alternative<ik::Slide>(type);
  };
  return (scene::is_robot(canvas.world().chains[chain]) ||
          std::ranges::any_of(canvas.frame.chains[chain].limb.types, leaves_plane)) &&
         play::joint_values(canvas.frame, chain);
}

}  // namespace

void draw_solutions(Canvas& canvas, std::size_t chain) {
  const play::ChainFrame& state = canvas.frame.chains[chain];
  if (!state.solutions || !canvas.scene.show.solutions || canvas.step_in(chain)) return;
  const std::vector<play::Pose>& poses = state.solutions->poses;
  const bool is_self_motion = state.solutions->is_self_motion;
  const double width = std::max(2.0, bone_radius(canvas, state) * (is_self_motion ? 0.6 : 1));
  for (std::size_t i = 0; i < poses.size(); ++i) {
    const std::vector<Vec3>& joints = poses[i].joints;
    const Handle handle{Handle::Kind::solution, chain, i};
    const Color color = faded(canvas.theme.accent, canvas.hovered(handle) ? 1 : is_self_motion ? 0.3 : 0.42);
    canvas.ghost(joints, width, color);
    for (std::size_t j = 1; j < joints.size(); ++j) {
      canvas.disc(canvas.projection(joints[j]), 0.9 * width, color);
      canvas.handle_line(handle, joints[j - 1], joints[j], width + 3);
    }
  }
}

bool draw_values(Canvas& canvas, std::size_t chain) {
  constexpr double radius = 26;  // Points.
  if (!is_mechanism(canvas, chain)) return false;
  const play::ChainFrame& state = canvas.frame.chains[chain];
  const std::vector<double> values = *play::joint_values(canvas.frame, chain);
  const std::vector<play::JointInfo> joints = play::valued_joints(canvas.frame, chain);
  const Color color = canvas.theme.accent;
  for (std::size_t i = 0; i < joints.size(); ++i) {
    const std::size_t j = joints[i].joint;
    const Vec3& at = state.shown.joints[j];
    if (const auto* hinge = std::get_if<ik::Hinge>(&state.limb.types[j])) {
      const ik::Quat frame = play::frame_above(state.limb, state.shown, j);
      const Vec3 axis = ik::unit_axis(*hinge);
      const Vec3 across = ik::across(play::rest_bone(state.limb, j), axis);
      const Vec3 zero = (glm::length(across) > 1e-6 ? glm::normalize(across) : ik::perpendicular(axis)) *
                        (radius / canvas.projection.scale);
      std::vector<Vec2> wedge =
          canvas.arc(at, frame * zero, frame * glm::cross(axis, zero), 0, ik::radians(values[i]));
      wedge.insert(wedge.begin(), canvas.projection(at));
      canvas.outlined(std::move(wedge), faded(color, 0.16), color);
    }
    canvas.labels.add(
        {.anchor = canvas.projection(at),
         .side = canvas.projection(at) - canvas.projection.middle + Vec2{0, -1},
         .text = base::tex(fmt::format("q_{{{}}}", i + 1)) + ' ' + play::value_text(joints[i], values[i]),
         .color = color,
         .gap = radius + 6,
         .leader = true});
  }
  return true;
}

void draw_singularity(Canvas& canvas, std::size_t chain) {
  const play::ChainFrame& state = canvas.frame.chains[chain];
  if (canvas.frame.chains.size() > most_previewed || !has_title(canvas.world().chains[chain]) ||
      canvas.step_in(chain) || (state.weight > 0 && state.weight < 1) || play::out_of_reach(state.result) ||
      !is_mechanism(canvas, chain) ||
      !(state.goal.orientation || scene::is_robot(canvas.world().chains[chain])) ||
      !is_near_singularity(play::jacobian_of(state)))
    return;
  const Vec2 tip = canvas.projection(state.shown.joints.back());
  canvas.labels.add({.anchor = tip,
                     .side = {0.4, -1},
                     .text = "⚠ near a singularity",
                     .color = canvas.theme.warning,
                     .gap = 44,
                     .leader = true});
}

void draw_axes(Canvas& canvas, const Vec3& origin, const ik::Quat& axes, double length, double width) {
  const Vec2 from = canvas.projection(origin);
  for (int axis = 0; axis < 3; ++axis) {
    const Vec2 to = canvas.projection(origin + axes * ik::Mat3(1)[axis] * (length / canvas.projection.scale));
    canvas.add(Capsule{from, glm::mix(from, to, 0.8), 0.5 * width + 1, faded(canvas.theme.background, 0.7)});
    canvas.arrow(from, to, width, canvas.theme.axes[axis]);
    canvas.labels.avoid(from, to, 1);
  }
}

void draw_link_frames(Canvas& canvas, std::size_t index) {
  const scene::Chain& chain = canvas.world().chains[index];
  const play::ChainFrame& state = canvas.frame.chains[index];
  std::vector<std::pair<Vec3, std::string>> names;  // Frames in one place share a label.
  const auto draw = [&](const Vec3& origin, const ik::Quat& axes, std::size_t number) {
    draw_axes(canvas, origin, axes, 38, 1.8);
    if (!names.empty() && glm::distance(names.back().first, origin) * canvas.projection.scale < 2) {
      names.back().second += fmt::format(", {}", number);
    } else {
      names.emplace_back(origin, std::to_string(number));
    }
  };
  if (chain.dh) draw(chain.dh->base, ik::no_turn, 0);
  const std::vector<scene::LinkFrame>& frames = chain.robot->frames;
  for (std::size_t bone = 0, number = 0; bone < frames.size(); ++bone) {
    const bool moves = ik::has_value(state.limb.types[bone]);
    number += moves;
    const ik::Quat turn = play::whole_turn(state.limb, state.shown, bone);
    const Vec3 offset = chain.dh ? frames[bone].origin - state.limb.rest[bone] : Vec3(0);
    if (moves || bone == 0) draw(state.shown.joints[bone] + turn * offset, turn * frames[bone].axes, number);
  }
  for (const auto& [origin, name] : names)
    canvas.labels.add({canvas.projection(origin), {-1, 1}, '{' + name + '}', canvas.theme.text, 14, {12}});
}

}  // namespace picture
