#include <algorithm>
#include <cmath>

#include "ik/guards/guards.hpp"
#include "ik/tasks/tasks.hpp"

// A limb can swivel about the line between its ends, and a bone can roll about itself, with no change below.
// Both are one move: the first joint of a path turns about the line to its last, which keeps its frame. The
// best swivel or roll can change all at once, as a pole changes sides or a bone passes behind its input. So
// each may change only so much in a frame, and catches up later.

namespace ik::detail {
namespace {

constexpr double gentle_speed = radians(240);  // A second: what is allowed with everything else still.
constexpr double outrun = 4;                   // Radians more for each body length that a target has moved.
constexpr double usual_radius = 0.4;           // Of a limb's length: how far its elbow stands from its line.

enum class Easing { not_needed, done, denied };

const Poses& last_pose(const State& state) { return state.history->destination; }

/// Whether something hangs on the joint's frame, so that a limb that comes down to it must end there.
bool ends_limb(const State& state, int joint) {
  const Link& link = state.links[joint];
  return link.child == none || is_hub(state, joint) || link.roll_matters || link.orientation != none;
}

bool can_roll(const State& state, int joint) {
  const Turning turning = state.links[joint].mobility.kind;
  return (turning == Turning::ball || turning == Turning::swing) && !ends_limb(state, joint);
}

int end_of_limb_below(const State& state, int joint) {
  do joint = state.links[joint].child;
  while (!ends_limb(state, joint) && state.links[joint].effector == none);
  return joint;
}

/// The path's line, in the frame that its first joint turns in. Zero if it has no length.
Vec3 line_of_path(const State& state) {
  const int first = state.path.joints[0];
  const Vec3 span = state.positions[state.path.joints.back()] - state.positions[first];
  return glm::length(span) > invisible * state.size
             ? glm::conjugate(parent_frame(state, first)) * glm::normalize(span)
             : Vec3(0);
}

/// How far the path's first joint has turned about `line` since the last frame.
double twist_since_last(const State& state, const Vec3& line) {
  const int first = state.path.joints[0];
  const Quat change = state.pose[first].rotation * glm::conjugate(last_pose(state)[first].rotation);
  return 2 * std::atan2(std::copysign(1.0, change.w) * glm::dot(Vec3(change.x, change.y, change.z), line),
                        std::abs(change.w));
}

/// Turns the path back about its line, until `made` radians have become `allowed` or less.
Easing ease(State& state, const Vec3& line, double made, double allowed) {
  if (std::abs(made) <= allowed) return Easing::not_needed;
  const int first = state.path.joints[0];
  const int last = state.path.joints.back();
  const bool keeps_frame = state.links[last].child != none || state.links[last].roll_matters;
  const Quat frame = state.frames[last];
  const auto turns_to = [&](int joint, const Quat& rotation) {
    JointPose& pose = state.pose[joint];
    pose.rotation = glm::normalize(rotation);
    return joints::turns_legally(*state.links[joint].type, state.links[joint].context, pose);
  };
  save_path(state);
  // A limit may leave room on one side of the last frame's pose alone.
  for (const double kept : {1.0, 0.5, 0.0, -0.5, -1.0}) {
    if (!turns_to(first,
                  turn_about(line, kept * std::copysign(allowed, made) - made) * state.path.pose[0].rotation))
      continue;
    place_path(state);
    if (keeps_frame && !turns_to(last, glm::conjugate(parent_frame(state, last)) * frame)) continue;
    if (keeps_frame) state.frames[last] = frame;
    return Easing::done;
  }
  restore_path(state);
  return Easing::denied;
}

Easing ease_twist(State& state, int first, int last, double allowed) {
  choose_path(state, first, last);
  const Vec3 line = line_of_path(state);
  return ease(state, line, twist_since_last(state, line), allowed);
}

/// Below a ball joint, a limb's swivel shows only in where its inner joints are. The nearer those are to its
/// line, the further it may swivel.
Easing ease_swivel(State& state, int first, double allowed) {
  const int last = end_of_limb_below(state, first);
  const int child = state.links[first].child;
  if (child == last) return Easing::not_needed;
  if (state.links[child].mobility.kind != Turning::ball) return ease_twist(state, first, last, allowed);

  choose_path(state, first, last);
  const std::vector<int>& path = state.path.joints;
  const auto arm = [&](std::size_t i) { return state.positions[path[i]] - state.positions[first]; };
  save_path(state);
  for (const int joint : path) state.pose[joint] = last_pose(state)[joint];
  place_path(state);
  state.path.points.clear();
  for (std::size_t i = 0; i < path.size(); ++i) state.path.points.push_back(arm(i));
  restore_path(state);

  const Vec3 line = line_of_path(state);
  const Vec3 axis = parent_frame(state, first) * line;
  const Quat carry = turn_between(state.path.points.back(), axis);
  double sine = 0;
  double cosine = 0;
  double length = 0;
  for (std::size_t i = 1; i < path.size(); ++i) {
    const Vec3 before = across(carry * state.path.points[i], axis);
    sine += glm::dot(axis, glm::cross(before, arm(i)));
    cosine += glm::dot(before, arm(i));
    length += glm::length(state.links[path[i]].offset);
  }
  const double radius = std::sqrt(std::hypot(sine, cosine) / static_cast<double>(path.size() - 2));
  if (squared(line) == 0 || radius <= invisible * length) return Easing::not_needed;
  return ease(state, line, std::atan2(sine, cosine), allowed * std::max(1.0, usual_radius * length / radius));
}

/// Makes `moves()`, which says whether it moved anything, and keeps them if no task is the worse for them.
template <class Moves>
bool keep_if_harmless(State& state, const Moves& moves) {
  const double slack = invisible * state.size;
  const double most_miss = std::sqrt(state.cost) + slack;
  const double most_intrusion = cost_of(state, Feature::avoid) + slack * slack;
  const bool was_arrived = state.arrived;
  state.saved.trial = state.pose;
  if (!moves()) return false;
  place(state);
  if ((was_arrived ? state.arrived : std::sqrt(state.cost) <= most_miss) &&
      cost_of(state, Feature::avoid) <= most_intrusion) {
    state.unsettled = true;
    return true;
  }
  restore(state, state.saved.trial);
  return false;
}

bool ease_swivels(State& state, double allowed) {
  bool moved = false;
  for (int j = 0; j <= last_joint(state); ++j) {
    int above = state.links[j].parent;
    while (above != none && !ends_limb(state, above) && !can_roll(state, above))
      above = state.links[above].parent;
    const bool starts_limb = above == none || ends_limb(state, above) || state.links[j].effector != none;
    if (starts_limb && can_roll(state, j)) moved |= ease_swivel(state, j, allowed) == Easing::done;
  }
  return moved;
}

}  // namespace

double allowed_turn(const State& state) {
  double input_step = 0;
  for (int j = 0; j <= last_joint(state); ++j) {
    if (state.links[j].child != none)
      input_step =
          std::max(input_step, rotation_between(state.history->input[j], state.links[j].context.input));
  }
  return gentle_speed * state.settings.frame_time + outrun * target_step(state) / state.size + 2 * input_step;
}

void smooth_free_motion(State& state) {
  // A textbook Jacobian step, and a look, choose the roll themselves.
  const bool guarded = is_guarded(state);
  const bool iterates = state.solver->takes(Feature::iterations);
  if (!has_past(state) || !state.solver->takes(Feature::position | Feature::max_speed) ||
      (!guarded && state.solver->takes(Feature::aim)) || (iterates && state.settings.iterations <= 0))
    return;
  const double least_cosine = std::cos(gentle_speed * state.settings.frame_time / 2);
  const auto is_near = [&](const JointPose& a, const JointPose& b) {
    return std::abs(glm::dot(a.rotation, b.rotation)) >= least_cosine;
  };
  if (std::ranges::equal(state.pose, last_pose(state), is_near) || is_flat(state)) return;

  // A clip that IK leaves as it is has its own say in how fast it swivels.
  const auto is_same = [](const JointPose& a, const JointPose& b) {
    return std::abs(glm::dot(a.rotation, b.rotation)) > 1 - 1e-12;
  };
  if (std::ranges::equal(state.pose, state.links, is_same, {},
                         [](const Link& link) { return link.context.input; }) &&
      std::ranges::equal(last_pose(state), state.history->input, is_same))
    return;
  const double allowed = allowed_turn(state);
  const bool may_swivel = guarded && !is_asked(state, Feature::loop) && !is_asked(state, Feature::tether);
  if (may_swivel && keep_if_harmless(state, [&] { return ease_swivels(state, allowed); })) {
    record(state, Pass::retreat, 0, Guard::swivel);
    if (iterates) take_roll_from_input(state);
  }
  // Where the next joint cannot make up for a bone's roll, the limb below swivels with it.
  bool swivelled = false;
  const bool rolled = keep_if_harmless(state, [&] {
    bool moved = false;
    for (int j = 0; j <= last_joint(state); ++j) {
      if (!can_roll(state, j)) continue;
      const Easing roll = ease_twist(state, j, state.links[j].child, allowed);
      if (roll == Easing::denied && may_swivel)
        swivelled |= ease_twist(state, j, end_of_limb_below(state, j), allowed) == Easing::done;
      moved |= roll == Easing::done;
    }
    return moved || swivelled;
  });
  if (rolled && swivelled) record(state, Pass::retreat, 0, Guard::swivel);
  if (rolled && stretches(state)) amend_record(state);
}

}  // namespace ik::detail
