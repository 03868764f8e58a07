#include "scene/readout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace scene {
namespace {

double target_distance(const ChainFrame& state) {
  return glm::distance(ik::transform_point(state.limb.to_world, state.solved.joints[0]), state.goal.target);
}

bool enters_an_obstacle(const ChainFrame& state) {
  const std::vector<Vec3> joints = shown_joints(state);
  return std::ranges::any_of(state.goal.obstacles, [&](const ik::Sphere& sphere) {
    for (std::size_t i = 0; i + 1 < joints.size(); ++i) {
      const Vec3 nearest = ik::nearest_on_bone(joints[i], joints[i + 1] - joints[i], sphere.center);
      if (glm::distance(nearest, sphere.center) < 0.99 * sphere.radius) return true;
    }
    return false;
  });
}

std::optional<std::string> quantity(const Chain& chain, const ChainFrame& state, std::string_view name) {
  if (name == "status") return std::string(status_text(state.result.status));
  if (name == "error") return length_text(state.result.error);
  if (name == "iterations") return std::to_string(state.result.iterations);
  if (name == "tolerance") return length_text(chain.tuning.tolerance);
  if (name == "budget") return std::to_string(chain.tuning.iterations);
  if (name == "weight") return number_text(state.weight, 2);
  if (name == "ease") return number_text(chain.ease, 2) + " s";
  if (name == "distance") return length_text(target_distance(state));
  if (name == "reach") return length_text(reach_of(state).outer);
  if (name == "inner") return length_text(reach_of(state).inner);
  if (name == "miss") return length_text(glm::distance(shown_joints(state).back(), state.goal.target));
  if (name == "tip") {
    const Vec3 tip = shown_joints(state).back();
    return fmt::format("({}, {})", number_text(tip.x, 2), number_text(tip.y, 2));
  }
  if (name.size() == 6 && name.starts_with("angle")) {
    const auto joint = static_cast<std::size_t>(name.back() - '0');
    if (joint < state.shown.rotations.size()) return angle_text(joint_angle(state, joint));
  }
  if (state.shown.rotations.size() < 2) return std::nullopt;
  const Triangle triangle = triangle_of(state);
  if (name == "a") return length_text(triangle.a);
  if (name == "b") return length_text(triangle.b);
  if (name == "cosine") return number_text(triangle.cosine, 3);
  if (name == "theta1") return angle_text(triangle.shoulder);
  if (name == "theta2") return angle_text(triangle.elbow);
  return std::nullopt;
}

}  // namespace

std::string number_text(double value, int decimals) {
  if (std::isnan(value)) return "NaN";
  const std::string digits = fmt::format("{:.{}f}", std::abs(value), decimals);
  return value < 0 && digits.find_first_not_of("0.") != std::string::npos ? "−" + digits : digits;
}

std::string length_text(double metres) {
  const double size = std::abs(metres);
  if (size < 5e-7) return "0 mm";
  if (!(size < 0.0995)) return number_text(metres, size < 100 ? 2 : 0) + " m";
  return number_text(metres * 1000, size >= 0.00995     ? 0
                                    : size >= 0.000995  ? 1
                                    : size >= 0.0000995 ? 2
                                                        : 3) +
         " mm";
}

std::string angle_text(double degrees) { return number_text(degrees, 1) + "°"; }

std::string count_text(int count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string_view solver_title(ik::Solver solver) {
  constexpr std::string_view titles[]{"Two-bone", "FABRIK", "CCD", "Transpose", "DLS", "Robust", "Look-at"};
  return titles[static_cast<std::size_t>(solver)];
}

std::string_view status_text(ik::Status status) {
  constexpr std::string_view texts[]{"reached", "too far", "too close", "limited", "out of iterations"};
  return texts[static_cast<std::size_t>(status)];
}

std::string result_text(const Chain& chain, const ChainFrame& state) {
  const ik::Result& result = state.result;
  const std::string error = length_text(result.error);
  if (state.weight == 0) return "IK off · input pose";
  if (out_of_reach(result)) return fmt::format("{} · {} off", status_text(result.status), error);
  if (!iterates(chain.tuning))
    return result.error < 1e-9 ? "law of cosines · exact" : fmt::format("law of cosines · {} off", error);
  return fmt::format("{} · {}{}", count_text(result.iterations, "iteration"), error,
                     result.status == ik::Status::reached ? "" : " off");
}

std::string diagnosis(const Chain& chain, const ChainFrame& state) {
  const ik::Result& result = state.result;
  const ik::Reach reach = reach_of(state);
  const double distance = target_distance(state);
  const std::string error = length_text(result.error);
  switch (result.status) {
    case ik::Status::reached:
      if (enters_an_obstacle(state)) return "Reached, but not clear of the obstacle.";
      return result.restarted ? "Reached by jumping to another pose." : "";
    case ik::Status::too_far:
      if (distance <= reach.outer) return fmt::format("The limb stops {} short.", error);
      return fmt::format("The target is {} beyond reach.", length_text(distance - reach.outer));
    case ik::Status::too_close:
      if (distance >= reach.inner) return fmt::format("The limb folds no tighter: {} off.", error);
      return fmt::format("The target is {} too close to fold to.", length_text(reach.inner - distance));
    case ik::Status::limited:
      return fmt::format("Joint {}'s limit is in the way: {} off.", result.limited_joint.value_or(0), error);
    default:
      if (!iterates(chain.tuning)) return fmt::format("The tip is {} off.", error);
      return fmt::format("Still {} off after {}.", error, count_text(result.iterations, "iteration"));
  }
}

double turn_angle(const Vec3& from, const Vec3& to) {
  const Vec3 normal = glm::cross(from, to);
  const bool clockwise = normal.z < 0 && std::hypot(normal.x, normal.y) < -1e-6 * normal.z;
  return ik::degrees(ik::angle_between(from, to)) * (clockwise ? -1 : 1);
}

double joint_angle(const ChainFrame& state, std::size_t joint) {
  const auto& joints = state.shown.joints;
  const auto& rest = state.limb.chain.rest;
  return turn_angle(joint == 0 ? rest[1] - rest[0] : joints[joint] - joints[joint - 1],
                    joints[joint + 1] - joints[joint]);
}

Triangle triangle_of(const ChainFrame& state) {
  const auto rest = in_world(state.limb, state.limb.chain.rest);
  const auto joints = in_world(state.limb, state.solved.joints);
  const Vec3 wrist = state.goal.target - (joints.size() == 3 ? Vec3{0} : joints.back() - joints[2]);
  Triangle triangle{glm::distance(rest[0], rest[1]), glm::distance(rest[1], rest[2]),
                    glm::distance(joints[0], wrist)};
  const auto [a, b, d] = std::tuple(triangle.a, triangle.b, triangle.d);
  triangle.cosine = (d * d - a * a - b * b) / (2 * a * b);
  triangle.shoulder = turn_angle(wrist - joints[0], joints[1] - joints[0]);
  triangle.elbow = turn_angle(joints[1] - joints[0], joints[2] - joints[1]);
  return triangle;
}

std::string fill_in(std::string_view text, const Frame& frame) {
  std::string filled;
  for (std::size_t close = text.find('}'); close != std::string_view::npos; close = text.find('}')) {
    const std::size_t open = text.rfind('{', close);
    const std::size_t dot = text.rfind('.', close);
    std::optional<std::string> value;
    if (open < dot && dot < close) {
      if (const auto index = find_named(frame.world->chains, text.substr(open + 1, dot - open - 1))) {
        value = quantity(frame.world->chains[*index], frame.chains[*index],
                         text.substr(dot + 1, close - dot - 1));
      }
    }
    filled += text.substr(0, value ? open : close + 1);
    filled += value.value_or("");
    text.remove_prefix(close + 1);
  }
  return filled += text;
}

}  // namespace scene
