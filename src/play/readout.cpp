#include "play/readout.hpp"
#include "play/joint_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>

namespace play {
namespace {

/// How far each missed goal is off: "12 mm and 4.0°". With none missed, the target's error.
std::string miss_text(const Result& result) {
  std::string text;
  for (const TaskReport& task : result.tasks) {
    if (!task.is_goal || task.met) continue;
    const bool by_angle = task.field == "orientation" || (task.angle_error > 0 && task.error < 1e-4);
    text +=
        (text.empty() ? "" : " and ") + (by_angle ? angle_text(task.angle_error) : length_text(task.error));
  }
  return text.empty() ? length_text(result.error) : text;
}

/// What a chain that has reached has not quite done.
std::string shortcoming(const ChainFrame& state) {
  for (const TaskReport& task : state.result.tasks) {
    if (task.met || task.ignored || task.is_goal || task.field == "stay") continue;
    if (task.field == "obstacles") return "Reached, but not clear of the obstacle.";
    return task.field == "pole" ? "Reached, but not bent toward the pole."
                                : "Reached, but not bent to the other side.";
  }
  return state.result.restarted ? "Reached by jumping to another pose." : "";
}

std::string limit_text(const Frame& frame, std::size_t chain, bool from_one) {
  const JointIndex limited = *frame.chains[chain].result.limited;
  const std::string of =
      limited.chain == chain ? "" : fmt::format(" in \"{}\"", frame.world->chains[limited.chain].name);
  if (is_robot(frame.world->chains[limited.chain])) {
    for (const JointInfo& joint : valued_joints(frame, limited.chain)) {
      if (std::cmp_equal(joint.joint, limited.joint))
        return fmt::format("The limit of {}{} is in the way", joint.name, of);
    }
  }
  return fmt::format("Joint {}'s limit{} is in the way", limited.joint + from_one, of);
}

std::string stall_text(const Frame& frame, std::size_t index) {
  const ChainFrame& state = frame.chains[index];
  const Result& result = state.result;
  const std::string miss = miss_text(result);
  const auto missed =
      std::ranges::find_if(result.tasks, [](const TaskReport& task) { return task.is_goal && !task.met; });
  if (result.gliding) return fmt::format("Held back by the maximum speed: {} off.", miss);
  if (missed->ignored) return fmt::format("The {} is not solved for: {} off.", missed->field, miss);
  const bool softened = takes(frame.world->chains[index].tuning, ik::Feature::soften) &&
                        target_distance(state) > reach_of(state).outer * (1 - state.settings.soften);
  if (softened && state.settings.soften > 0) return fmt::format("Soft reach leaves the tip {} short.", miss);
  if (ik::is_engine(state.settings.variant))
    return fmt::format("{} stops {} off.",
                       ik::solver_info(state.settings.solver, state.settings.variant).title, miss);
  return fmt::format("The solver gets no closer: {} off.", miss);
}

}  // namespace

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

std::string point_text(const Vec3& point) {
  return fmt::format("({}, {}{})", number_text(point.x, 2), number_text(point.y, 2),
                     std::abs(point.z) < 1e-9 ? "" : ", " + number_text(point.z, 2));
}

std::string percent_text(double share) { return fmt::format("{:g}%", std::floor(share * 1000 + 1e-9) / 10); }

std::string count_text(int count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string_view solver_title(ik::Solver solver) { return ik::solver_info(solver).title; }

std::string_view status_text(ik::Status status) {
  constexpr std::string_view texts[]{"reached", "too far",           "too close",
                                     "limited", "out of iterations", "stalled"};
  return texts[static_cast<std::size_t>(status)];
}

std::string_view status_text(const ChainFrame& state) {
  return state.result.script && !state.result.breakdown.empty() ? "script fault"
                                                                : status_text(state.result.status);
}

std::string guards_text(const ik::Guards& guards, std::string_view between) {
  std::string text;
  guards.for_each([&](ik::Guard guard) { text.append(text.empty() ? "" : between).append(ik::name(guard)); });
  return text;
}

std::string stand_in_text(const ChainFrame& state) {
  const ik::SolverInfo& solver = ik::solver_info(state.settings.solver, state.settings.variant);
  std::string variant = solver.variant == ik::Variant::iklab ? "" : std::string(ik::title(solver.variant));
  if (state.settings.solver == state.own_solver) return variant;
  return fmt::format("by {}{}{}", variant, variant.empty() ? "" : " ", solver.title);
}

std::string result_text(const ChainFrame& state) {
  const Result& result = state.result;
  const ik::SolverInfo& solver = ik::solver_info(state.settings.solver, state.settings.variant);
  if (state.weight == 0) return solver.takes(ik::Feature::keeps_blend) ? "IK off" : "IK off · input pose";
  if (result.script && !result.breakdown.empty())
    return result.script->error.empty() ? "the chain has come apart" : "the script has an error";

  std::string text = stand_in_text(state);
  const auto add = [&](std::string_view part) { text.append(text.empty() ? "" : " · ").append(part); };
  const bool reached = result.status == ik::Status::reached;
  const bool by_formula = !solver.takes(ik::Feature::iterations) && !ik::is_engine(solver.variant);
  if (state.weight < 1) {
    add(fmt::format("blend {:.2f}", state.weight));
  } else if (out_of_reach(result)) {
    add(status_text(result.status));
  } else if (solver.takes(ik::Feature::iterations)) {
    add(count_text(result.iterations, "iteration"));
  } else if (by_formula) {
    add(result.iterations == 0 ? "law of cosines"
                               : "law of cosines and " + count_text(result.iterations, "correction"));
  }
  if (state.weight >= 1) {
    add(by_formula && reached && result.error < 1e-9 ? "exact" : miss_text(result) + (reached ? "" : " off"));
  } else if (!state.goal.looks) {
    add(length_text(glm::distance(state.shown.joints.back(), state.goal.target)) + " off");
  }
  if (result.restarted) add("restarted");
  if (const auto& found = state.solutions)
    add(found->is_self_motion && !found->poses.empty()
            ? "endless solutions"
            : count_text(static_cast<int>(found->poses.size()), "solution"));
  if (!result.guards.empty()) add("with " + guards_text(result.guards));
  return text;
}

std::string diagnosis(const Frame& frame, std::size_t chain, bool from_one) {
  const ChainFrame& state = frame.chains[chain];
  const Result& result = state.result;
  const ik::Reach reach = reach_of(state);
  const double distance = target_distance(state);
  const std::string miss = miss_text(result);
  if (result.script && !result.breakdown.empty())
    return fmt::format(
        "{}{}.", result.script->error.empty() ? "No real chain can do this: " : "Error: ", result.breakdown);
  if (!result.breakdown.empty()) return fmt::format("Stopped: {}.", result.breakdown);
  switch (result.status) {
    case ik::Status::reached: return shortcoming(state);
    case ik::Status::too_far:
      if (distance <= reach.outer || !has_round_reach(state.limb))
        return fmt::format("The limb stops {} short.", miss);
      return fmt::format("The target is {} beyond reach.", length_text(distance - reach.outer));
    case ik::Status::too_close:
      if (distance >= reach.inner) return fmt::format("The limb folds no tighter: {} off.", miss);
      return fmt::format("The target is {} too close to fold to.", length_text(reach.inner - distance));
    case ik::Status::limited: return fmt::format("{}: {} off.", limit_text(frame, chain, from_one), miss);
    case ik::Status::out_of_iterations:
      return fmt::format("Still {}{} off after {}.",
                         miss == length_text(state.settings.tolerance) ? "just over " : "", miss,
                         count_text(result.iterations, "iteration"));
    case ik::Status::stalled: break;
  }
  return stall_text(frame, chain);
}

std::string ignored_text(const Frame& frame, std::size_t chain) {
  const ChainFrame& state = frame.chains[chain];
  const auto list = [&](bool by_group) {
    std::string fields;
    for (const Ignored& each : state.result.ignored) {
      if (each.by_group == by_group) fields.append(fields.empty() ? "" : ", ").append(each.field);
    }
    return fields;
  };
  const ik::SolverInfo& solver = ik::solver_info(state.settings.solver, state.settings.variant);
  const std::string title =
      (solver.variant == ik::Variant::iklab ? "" : std::string(ik::title(solver.variant)) + " ") +
      std::string(solver.title);
  std::string text;
  if (!list(false).empty()) text = fmt::format("Ignored by {}: {}.", title, list(false));
  if (list(true).empty()) return text;
  const std::string with =
      state.lead == chain ? "" : fmt::format(" with \"{}\"", frame.world->chains[state.lead].name);
  return fmt::format("{}{}Ignored, since it is solved{} by {}: {}.", text, text.empty() ? "" : " ", with,
                     title, list(true));
}

double turn_angle(const Vec3& from, const Vec3& to) {
  const Vec3 normal = glm::cross(from, to);
  const bool clockwise = normal.z < 0 && std::hypot(normal.x, normal.y) < -1e-6 * normal.z;
  return ik::degrees(ik::angle_between(from, to)) * (clockwise ? -1 : 1);
}

double joint_angle(const ChainFrame& state, std::size_t joint) {
  const auto& joints = state.shown.joints;
  const auto& rest = state.limb.rest;
  return turn_angle(joint == 0 ? state.limb.turn * (rest[1] - rest[0]) : joints[joint] - joints[joint - 1],
                    joints[joint + 1] - joints[joint]);
}

double target_distance(const ChainFrame& state) {
  return glm::distance(state.solved.joints[0], state.goal.target);
}

Triangle triangle_of(const ChainFrame& state) {
  const auto& rest = state.limb.input.joints;
  const auto& joints = state.solved.joints;
  const Vec3 wrist = state.goal.target - (joints.size() == 3 ? Vec3{0} : joints.back() - joints[2]);
  Triangle triangle{glm::distance(rest[0], rest[1]), glm::distance(rest[1], rest[2]),
                    glm::distance(joints[0], wrist)};
  const auto [a, b, d] = std::tuple(triangle.a, triangle.b, triangle.d);
  triangle.cosine = (d * d - a * a - b * b) / (2 * a * b);
  triangle.shoulder = turn_angle(wrist - joints[0], joints[1] - joints[0]);
  triangle.elbow = turn_angle(joints[1] - joints[0], joints[2] - joints[1]);
  return triangle;
}

}  // namespace play
