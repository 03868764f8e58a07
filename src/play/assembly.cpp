#include "play/assembly.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "ik/core/per_thread.hpp"
#include "play/limbs.hpp"
#include "play/scripted.hpp"

namespace play {
namespace {

bool is_goal(std::string_view field) {
  return field == "target" || (field != "pole" && field != "bend" && field != "stay" && field != "obstacles");
}

void add_task(Assembly& assembly, std::size_t member, std::string_view field, const ik::Task& task) {
  assembly.members[member].tasks.emplace_back(assembly.tasks.size(), field);
  assembly.tasks.push_back(task);
}

void add_stay_pose(Assembly& assembly, std::size_t member, const Goal& goal) {
  if (goal.stay_pose.empty()) return;
  if (!assembly.stay_pose) assembly.stay_pose = std::make_shared<std::vector<ik::JointPose>>(assembly.input);
  const Member& limb = assembly.members[member];
  for (std::size_t j = limb.owns_root ? 0 : 1; j < goal.stay_pose.size(); ++j)
    (*assembly.stay_pose)[limb.joints[j]].rotation = to_rotation(goal.stay_pose[j]);
}

ik::Settings settings_of(const Tuning& tuning) {
  return {.solver = tuning.solver,
          .tolerance = tuning.tolerance,
          .iterations = tuning.iterations,
          .soften = tuning.soften,
          .max_turn = ik::radians(tuning.max_turn),
          .damping = tuning.damping,
          .stay = tuning.stay,
          .free_root = tuning.free_root,
          .variant = tuning.variant,
          .angle_tolerance = ik::radians(tuning.angle_tolerance),
          .step_size = tuning.step_size,
          .max_speed = tuning.max_speed ? std::optional(ik::radians(*tuning.max_speed)) : std::nullopt,
          .position_first = tuning.priority == scene::Priority::position};
}

}  // namespace

void use_tuning(Assembly& assembly, const Tuning& tuning) {
  assembly.settings = settings_of(tuning);
  if (is_scripted(tuning)) assembly.script = tuning.script->text;
}

void add_limb(Assembly& assembly, const Limb& limb, std::optional<int> hub) {
  const bool is_first = assembly.joints.empty();
  if (is_first) {
    assembly.origin = limb.origin;
    assembly.rotation = limb.turn;
    assembly.stretches = limb.stretches;
    assembly.armature = limb.armature;
    assembly.joints.reserve(limb.rest.size());
    assembly.input.reserve(limb.rest.size());
  }
  Member& member = assembly.members.emplace_back(Member{.owns_root = !hub});
  member.joints.reserve(limb.rest.size());
  if (hub) member.joints.push_back(*hub);
  for (std::size_t j = member.joints.size(); j < limb.rest.size(); ++j) {
    const bool is_tip = j + 1 == limb.rest.size();
    assembly.joints.push_back({.parent = j > 0      ? member.joints.back()
                                         : is_first ? -1
                                                    : 0,
                               .offset = j > 0 ? rest_bone(limb, j - 1) : limb.origin - assembly.origin,
                               .type = is_tip ? ik::Fixed{} : limb.types[j],
                               .stiffness = j < limb.stiffness.size() ? limb.stiffness[j] : 0});
    if (j < limb.mimics.size() && limb.mimics[j].joint >= 0) {
      assembly.joints.back().mimic = limb.mimics[j];
      assembly.joints.back().mimic.joint = member.joints[limb.mimics[j].joint];
    }
    assembly.input.push_back(is_tip ? ik::JointPose{}
                                    : ik::JointPose{limb.input.rotations[j], limb.input.shifts[j]});
    member.joints.push_back(static_cast<int>(assembly.joints.size()) - 1);
  }
}

void clear_tasks(Assembly& assembly) {
  assembly.tasks.clear();
  assembly.stay_pose.reset();
  for (Member& member : assembly.members) member.tasks.clear();
}

void add_tasks(Assembly& assembly, std::size_t member, const Goal& goal, std::optional<int> loop) {
  const std::vector<int>& joints = assembly.members[member].joints;
  const int tip = joints.back();
  const auto add = [&](std::string_view field, const ik::TaskKind& kind, double weight) {
    add_task(assembly, member, field, {kind, weight});
  };
  if (loop) {
    add("target", ik::Loop{tip, *loop}, goal.target_weight);
  } else if (goal.looks) {
    add("target",
        ik::Aim{goal.eye_at_bone ? joints[joints.size() - 2] : tip, goal.target, goal.forward, goal.up},
        goal.target_weight);
  } else {
    add("target", ik::Position{tip, goal.target}, goal.target_weight);
  }
  if (goal.orientation)
    add("orientation", ik::Orientation{joints[goal.oriented_joint], *goal.orientation},
        goal.orientation_weight);
  // A tip has one line of sight, so a chain that looks at its target can only measure an aim.
  if (goal.aim)
    add("aim", ik::Aim{tip, goal.aim->at, goal.forward, goal.up}, goal.looks ? 0 : goal.aim->weight);
  if (goal.pole || goal.bend < 0)
    add(goal.pole ? "pole" : "bend", ik::Pole{joints[0], tip, goal.pole, goal.bend}, goal.pole_weight);
  if (const Member& own = assembly.members[member]; own.hand)
    add(own.hand_field, ik::Orientation{*own.hand, *goal.tip_turn}, 1);
  if (member == 0) assembly.settings.swivel = goal.swivel;
  add_stay_pose(assembly, member, goal);
}

void add_body_tasks(Assembly& assembly, const Goal& goal) {
  const ik::SolverInfo& solver = ik::solver_info(assembly.settings.solver, assembly.settings.variant);
  if (assembly.settings.stay > 0 && solver.takes(ik::Feature::stay)) {
    const auto pose = assembly.stay_pose ? std::span<const ik::JointPose>(*assembly.stay_pose)
                                         : std::span<const ik::JointPose>();
    add_task(assembly, 0, "stay", {ik::Stay{pose}, assembly.settings.stay});
  }
  if (!solver.takes(ik::Feature::avoid)) return;
  for (const Obstacle& obstacle : goal.obstacles)
    add_task(assembly, 0, "obstacles", {ik::Avoid{{obstacle.center, obstacle.radius}}, obstacle.weight});
}

Assembly assemble_alone(const Limb& limb, const Goal& goal, const Tuning& tuning) {
  Assembly assembly;
  use_tuning(assembly, tuning);
  add_limb(assembly, limb);
  add_tasks(assembly, 0, goal);
  add_body_tasks(assembly, goal);
  return assembly;
}

void retarget(Assembly& assembly, const Vec3& target) {
  ik::TaskKind& kind = assembly.tasks[0].kind;
  if (auto* position = std::get_if<ik::Position>(&kind)) position->target = target;
  if (auto* aim = std::get_if<ik::Aim>(&kind)) aim->target = target;
}

void solve(Assembly& assembly, std::span<ik::JointPose> pose, Solution& solution, base::Stop stop,
           ik::History* history, ik::Trace* trace) {
  if (assembly.settings.solver == ik::Solver::script)
    return solve_scripted(assembly, pose, solution, stop, trace);
  auto& workspace = ik::detail::per_thread<ik::Workspace>();
  workspace.reserve(assembly.joints.size(), assembly.tasks.size());
  solution.results.resize(assembly.tasks.size());
  const ik::Problem problem{assembly.body(), assembly.tasks, assembly.input, assembly.settings,
                            assembly.armature.get()};
  const ik::Extras extras{.results = solution.results, .history = history, .stop = stop.flag};
  solution.outcome = trace ? ik::solve(problem, pose, workspace, extras, *trace)
                           : ik::solve(problem, pose, workspace, extras);
  if (solution.outcome.misuse == ik::Misuse::wrong_shape) {
    assembly.settings.solver = ik::Solver::robust;
    return solve(assembly, pose, solution, stop, history, trace);
  }
  if (solution.outcome.misuse != ik::Misuse::none) base::fail("{}", ik::describe(solution.outcome.misuse));
}

const ik::TaskResult& verdict_of(const Member& member, const Solution& solution) {
  const auto rank = [](ik::Status status) {
    using enum ik::Status;
    constexpr ik::Status order[]{too_far, too_close, limited, out_of_iterations, stalled, reached};
    return std::ranges::find(order, status) - std::begin(order);
  };
  const ik::TaskResult* verdict = &solution.results[member.tasks[0].first];
  for (const auto& [task, field] : member.tasks) {
    if (is_goal(field) && rank(solution.results[task].status) < rank(verdict->status))
      verdict = &solution.results[task];
  }
  return *verdict;
}

void report_tasks(const Member& member, const Solution& solution, std::vector<TaskReport>& reports) {
  reports.clear();
  for (const auto& [task, field] : member.tasks) {
    const ik::TaskResult& result = solution.results[task];
    const TaskReport report{field,          is_goal(field), result.status == ik::Status::reached,
                            result.ignored, result.error,   ik::degrees(result.angle_error)};
    if (reports.empty() || reports.back().field != field) {
      reports.push_back(report);
    } else if (report.error > reports.back().error) {  // The obstacles are reported as one, by the worst.
      reports.back() = report;
    }
  }
}

void put_pose(const Member& member, const Pose& pose, std::span<ik::JointPose> into) {
  for (std::size_t j = member.owns_root ? 0 : 1; j < pose.rotations.size(); ++j) {
    into[member.joints[j]].rotation = pose.rotations[j];
    into[member.joints[j]].shift = pose.shifts[j];
  }
}

void take_pose(const Member& member, std::span<const ik::JointPose> pose,
               std::span<const ik::PlacedJoint> placed, Pose& own) {
  const std::size_t bones = member.joints.size() - 1;
  own.joints.resize(bones + 1);
  own.rotations.resize(bones);
  own.shifts.resize(bones);
  for (std::size_t j = 0; j <= bones; ++j) {
    const int joint = member.joints[j];
    own.joints[j] = placed[joint].position;
    if (j == bones) break;
    const bool is_hub = j == 0 && !member.owns_root;
    own.rotations[j] = is_hub ? placed[joint].frame : pose[joint].rotation;
    own.shifts[j] = is_hub ? Vec3{0} : pose[joint].shift;
  }
}

std::span<const ik::PlacedJoint> place(const Assembly& assembly, std::span<const ik::JointPose> pose) {
  auto& placed = ik::detail::per_thread<std::vector<ik::PlacedJoint>>();
  placed.resize(pose.size());
  ik::forward_kinematics(assembly.body(), pose, placed);
  return placed;
}

Pose solve_alone(const Limb& limb, const Goal& goal, const Tuning& tuning) {
  Assembly assembly = assemble_alone(limb, goal, tuning);
  std::vector<ik::JointPose> pose = assembly.input;
  Solution solution;
  solve(assembly, pose, solution);
  Pose own;
  take_pose(assembly.members[0], pose, place(assembly, pose), own);
  return own;
}

}  // namespace play
