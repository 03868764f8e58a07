#include "play/folding.hpp"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <tuple>
#include <utility>

#include "scene/field.hpp"

// A joint's rotation is h r, where r is the part that stays. With C the product of the r above a joint, the
// body whose joints have C h C⁻¹, and whose offsets and axes are turned by C, has the same positions.

namespace play {
namespace {

bool is_fixed(const ik::Joint& joint) { return std::holds_alternative<ik::Fixed>(joint.type); }

bool is_one_limb(const Assembly& assembly) {
  return assembly.settings.solver == ik::Solver::two_bone && assembly.members.size() == 1 &&
         std::ranges::none_of(assembly.tasks, [](const ik::Task& task) {
           return std::holds_alternative<ik::Orientation>(task.kind);
         });
}

bool has_twist_bones(const Assembly& assembly) { return is_one_limb(assembly) && assembly.joints.size() > 3; }

struct Folding {
  std::vector<Quat> above;   ///< C, for each joint.
  std::vector<Quat> kept;    ///< r.
  std::vector<int> places;   ///< In the folded body. A twist bone has that of the joint before it.
  std::vector<int> sources;  ///< The other way.

  ik::JointPose fold(int joint, const ik::JointPose& pose) const {
    return {above[joint] * pose.rotation * glm::conjugate(above[joint] * kept[joint]),
            above[joint] * pose.shift};
  }
  ik::JointPose unfold(int joint, const ik::JointPose& pose) const {
    const Quat back = glm::conjugate(above[joint]);
    return {glm::normalize(back * pose.rotation * above[joint] * kept[joint]), back * pose.shift};
  }
};

Folding fold_body(const Assembly& assembly, Assembly& folded) {
  Folding folding;
  folded.joints.clear();
  folded.input.clear();
  folded.stretches.clear();
  Vec3 passed(0);  // The twist bones since the last joint that stays.
  const std::vector<ik::PlacedJoint> placed = place(assembly, assembly.input);
  for (int j = 0; j < std::ssize(assembly.joints); ++j) {
    ik::Joint joint = assembly.joints[j];
    const Quat& input = assembly.input[j].rotation;
    const Quat above = folding.above.emplace_back(
        j == 0 ? ik::no_turn : folding.above[joint.parent] * folding.kept[joint.parent]);
    const bool dropped =
        has_twist_bones(assembly) && j > 0 && j + 1 < std::ssize(assembly.joints) && is_fixed(joint);
    Quat& kept = folding.kept.emplace_back(dropped ? input : ik::no_turn);
    if (const auto* hinge = std::get_if<ik::Hinge>(&joint.type);
        hinge && std::ranges::count(assembly.over_clip, j) > 0)
      kept = ik::turn_about(ik::unit_axis(*hinge), -ik::hinge_angle(*hinge, input)) * input;
    // Across a twist bone, any uneven scale is taken as the input has it.
    const bool rigid = has_twist_bones(assembly) && j > 0;
    passed += above * (rigid ? glm::conjugate(placed[joint.parent].frame) *
                                   (placed[j].position - placed[joint.parent].position)
                             : joint.offset);
    folding.places.push_back(static_cast<int>(folded.joints.size()) - (dropped ? 1 : 0));
    if (dropped) continue;

    joint.offset = std::exchange(passed, Vec3(0));
    joint.parent = j == 0 ? -1 : folding.places[joint.parent];
    joint.bone = above * kept * joint.bone;
    std::visit(scene::Overloaded{[&](ik::Hinge& type) { type.axis = above * type.axis; },
                                 [&](ik::Slide& type) { type.axis = above * type.axis; },
                                 [&](ik::SwingTwist& type) {
                                   std::tie(type.axis, type.center) =
                                       std::pair(above * type.axis, above * type.center);
                                 },
                                 [](auto&) {}},
               joint.type);
    folded.joints.push_back(joint);
    folded.input.push_back(folding.fold(j, assembly.input[j]));
    folding.sources.push_back(j);
    if (!assembly.stretches.empty() && !has_twist_bones(assembly))
      folded.stretches.push_back(glm::mat3_cast(above) * assembly.stretches[j] *
                                 glm::mat3_cast(glm::conjugate(above)));
  }
  return folding;
}

void fold_tasks(const Folding& folding, Assembly& folded) {
  const auto whole = [&](int joint) { return folding.above[joint] * folding.kept[joint]; };
  const auto move = [&](int& joint) { joint = folding.places[joint]; };
  if (folded.stay_pose) {
    auto near = std::make_shared<std::vector<ik::JointPose>>();
    for (const int joint : folding.sources) near->push_back(folding.fold(joint, (*folded.stay_pose)[joint]));
    folded.stay_pose = near;
  }
  for (ik::Task& task : folded.tasks) {
    std::visit(scene::Overloaded{
                   [&](ik::Position& position) { move(position.joint); },
                   [&](ik::Orientation& orientation) {
                     orientation.target *= glm::conjugate(whole(orientation.joint));
                   },
                   [&](ik::Aim& aim) {
                     aim.forward = whole(aim.joint) * aim.forward;
                     move(aim.joint);
                   },
                   [&](ik::Pole& pole) { move(pole.tip); },
                   [&](ik::Stay& stay) {
                     stay.pose =
                         folded.stay_pose ? std::span<const ik::JointPose>(*folded.stay_pose) : stay.pose;
                   },
                   [](auto&) {},
               },
               task.kind);
  }
}

Vec3 span_of(const Assembly& limb, std::span<const ik::JointPose> pose) {
  return glm::conjugate(limb.rotation) * (place(limb, pose).back().position - limb.origin);
}

/// An elbow that is bent the way that it folds goes on bending that way, however nearly straight it is.
void keep_to_folding_side(Assembly& limb) {
  auto* hinge = std::get_if<ik::Hinge>(&limb.joints[1].type);
  if (!hinge || ik::spins_freely(*hinge)) return;
  const double straight =
      ik::angle_around(ik::unit_axis(*hinge), limb.joints[2].offset, limb.joints[1].offset);
  const double angle = ik::hinge_angle(*hinge, limb.input[1].rotation);
  if (straight < hinge->min || straight > hinge->max) return;
  const bool folds_upward = hinge->max - straight > straight - hinge->min;
  if (folds_upward == (angle >= straight)) (folds_upward ? hinge->min : hinge->max) = straight;
}

/// Two bones with no pole. A nearly straight limb says little about its bend's side, so the solver's roll is
/// replaced: the upper bone swings from the input by the shortest way.
void solve_from_input(Assembly& limb, std::span<ik::JointPose> pose, Solution& solution, base::Stop stop,
                      ik::Trace* trace) {
  std::ranges::copy(limb.input, pose.begin());
  const Vec3 span = span_of(limb, pose);
  const Vec3 wanted =
      glm::conjugate(limb.rotation) * (std::get<ik::Position>(limb.tasks[0].kind).target - limb.origin);
  const bool on_target =
      glm::distance(span, wanted) < std::min(1e-6 * glm::length(span), limb.settings.tolerance) &&
      limb.settings.soften == 0 &&
      ik::is_legal(limb.joints[1].type, {limb.joints[2].offset, limb.input[1]}, limb.input[1]);
  // An iterative solver leaves a pose that is on its target exactly as it is.
  limb.settings.solver = on_target ? ik::Solver::robust : ik::Solver::two_bone;
  keep_to_folding_side(limb);
  solve(limb, pose, solution, stop, nullptr, trace);
  limb.settings.solver = ik::Solver::two_bone;
  const Vec3 reached = span_of(limb, pose);
  const Quat solved = std::exchange(pose[0].rotation, limb.input[0].rotation);
  pose[0].rotation = ik::turn_between(span_of(limb, pose), reached) * pose[0].rotation;
  // Under an uneven scale a roll moves the tip.
  if (glm::distance(span_of(limb, pose), reached) > 0.1 * limb.settings.tolerance) pose[0].rotation = solved;
}

/// Puts the twist bones' joints back into a step, along their bones.
void unfold_step(const Folding& folding, const std::vector<ik::PlacedJoint>& input, ik::Step& step) {
  std::vector<Vec3> joints;
  for (std::size_t j = 0; j < folding.places.size(); ++j) {
    const std::size_t from = folding.places[j];
    const std::size_t to = std::min(from + 1, step.joints.size() - 1);
    const Vec3& start = input[folding.sources[from]].position;
    const double length = glm::distance(start, input[folding.sources[to]].position);
    joints.push_back(glm::mix(step.joints[from], step.joints[to],
                              length > 0 ? glm::distance(start, input[j].position) / length : 0));
  }
  step = {.iteration = step.iteration,
          .pass = step.pass,
          .joint = folding.sources[step.joint],
          .joints = joints,
          .guard = step.guard};
}

}  // namespace

bool needs_folding(const Assembly& assembly) {
  return !ik::is_engine(assembly.settings.variant) &&
         (!assembly.over_clip.empty() || assembly.swivel != 0 ||
          (has_twist_bones(assembly) &&
           std::any_of(assembly.joints.begin() + 1, assembly.joints.end() - 1, is_fixed)));
}

void solve_folded(Assembly& assembly, std::span<ik::JointPose> pose, Solution& solution, base::Stop stop,
                  ik::History* history, ik::Trace* trace) {
  Assembly folded = assembly;
  folded.over_clip.clear();
  folded.swivel = 0;
  const Folding folding = fold_body(assembly, folded);
  fold_tasks(folding, folded);
  if (assembly.swivel != 0 && is_one_limb(assembly)) {
    const Quat swivel =
        ik::turn_by(ik::direction_or(span_of(folded, folded.input), Vec3(0)) * assembly.swivel);
    folded.input[0].rotation = swivel * folded.input[0].rotation;
  }
  std::vector<ik::JointPose> own;
  for (const int joint : folding.sources) own.push_back(folding.fold(joint, pose[joint]));
  const bool dropped = own.size() < pose.size();
  const bool keeps_side = is_one_limb(assembly) && own.size() == 3 && folded.tasks.size() == 1 &&
                          !assembly.over_clip.empty() &&
                          std::holds_alternative<ik::Free>(folded.joints[0].type) &&
                          !folded.settings.free_root && folded.settings.variant == ik::Variant::iklab &&
                          std::holds_alternative<ik::Position>(folded.tasks[0].kind);
  keeps_side ? solve_from_input(folded, own, solution, stop, trace)
             : solve(folded, own, solution, stop, dropped ? nullptr : history, trace);
  assembly.settings = folded.settings;

  std::ranges::copy(assembly.input, pose.begin());
  for (std::size_t k = 0; k < own.size(); ++k)
    pose[folding.sources[k]] = folding.unfold(folding.sources[k], own[k]);
  for (ik::TaskResult& result : solution.results) {
    if (result.limited_joint) result.limited_joint = folding.sources[*result.limited_joint];
  }
  if (!trace || trace->steps.empty()) return;
  if (dropped) {
    const std::vector<ik::PlacedJoint> input = place(assembly, assembly.input);
    for (ik::Step& step : trace->steps) unfold_step(folding, input, step);
  }
  if (trace->steps.size() < trace->max_steps)
    std::ranges::transform(place(assembly, pose), trace->steps.back().joints.begin(),
                           &ik::PlacedJoint::position);
}

}  // namespace play
