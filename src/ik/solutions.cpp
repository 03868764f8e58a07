#include "ik/solutions.hpp"

#include <algorithm>
#include <cmath>

#include "ik/core/linearize.hpp"
#include "ik/guards/guards.hpp"
#include "ik/solvers/solvers.hpp"

namespace ik {
namespace {

using detail::Poses;
using detail::State;

constexpr int starts = 100;
constexpr std::size_t most_solutions = 32;
constexpr std::size_t most_isolated =
    16;  // Six joints have no more, unless a singularity makes them endless.

/// Whether no joint differs by more than `slack` radians, or that fraction of the size. A joint that moves no
/// goal does not count.
bool are_alike(const State& state, const std::vector<bool>& idle, const Poses& a, const Poses& b,
               double slack) {
  const double least_cosine = std::cos(slack / 2);
  for (std::size_t j = 0; j < a.size(); ++j) {
    if (!idle[j] && (std::abs(glm::dot(a[j].rotation, b[j].rotation)) < least_cosine ||
                     glm::distance(a[j].shift, b[j].shift) > slack * state.size))
      return false;
  }
  return true;
}

/// Descends as far as it can, or until `is_known()`. Returns whether it came to a new solution.
template <class Known>
bool converge(State& state, const Known& is_known) {
  constexpr int most_steps = 60;
  constexpr double slow = 0.8;  // Of the cost.
  const double exact = std::pow(detail::negligible * state.size, 2);
  double mu = detail::first_mu;
  for (int step = 0, slow_steps = 0; step < most_steps && slow_steps < 3 && state.cost > exact; ++step) {
    const double before = state.cost;
    detail::marquardt_step(state, mu, Guard::none);
    slow_steps = state.cost > (state.arrived ? detail::deadlocked : slow) * before ? slow_steps + 1 : 0;
    if (is_known()) return false;
  }
  return state.arrived && !is_known();
}

/// Appends steps along the null space, until a limit ends it or it comes round. Returns whether it came
/// round.
bool walk(State& state, const std::vector<bool>& idle, double sign, std::vector<Poses>& poses) {
  constexpr double stride = radians(5);
  constexpr int strides_a_pose = 4;
  constexpr int most_poses = 18;
  const Poses first = state.pose;
  detail::Vector way;
  for (int step = 1; step <= strides_a_pose * most_poses; ++step) {
    detail::linearize(state);
    for (std::size_t d = way.size(); d < state.linear.dofs.size(); ++d)
      way.push_back(detail::is_idle(state, d) ? 0 : sign * std::cos(2.4 * static_cast<double>(d)));
    way.resize(state.linear.dofs.size());
    state.linear.delta = way;
    std::ranges::fill(state.linear.residuals, 0);
    detail::add_damped_step(state, detail::holding_damping * state.size);
    const double largest = detail::largest_delta(state);
    if (largest < detail::least_turn) return false;
    for (std::size_t d = 0; d < way.size(); ++d) way[d] = state.linear.delta[d] * stride / largest;
    const Poses last = state.pose;
    detail::apply_delta(state, stride / largest);
    if (!converge(state, [] { return false; }) || are_alike(state, idle, last, state.pose, stride / 4))
      return false;
    if (step > strides_a_pose && are_alike(state, idle, first, state.pose, 2 * stride)) return true;
    if (step % strides_a_pose == 0) poses.push_back(state.pose);
  }
  return false;
}

void self_motion(State& state, const std::vector<bool>& idle, std::vector<Poses>& poses) {
  const Poses first = state.pose;
  poses = {first};
  if (walk(state, idle, -1, poses)) return;
  std::ranges::reverse(poses);
  detail::restore(state, first);
  walk(state, idle, 1, poses);
}

void take_nearest_turns(const State& state, std::span<const JointPose> near, Poses& pose) {
  for (std::size_t j = 0; j < pose.size(); ++j) {
    const auto* hinge = std::get_if<Hinge>(state.links[j].type);
    if (!hinge || !joints::winds(*hinge)) continue;
    const double now = hinge_value(*hinge, near[j]);
    double angle = joints::on_lap_of(now, now, hinge_value(*hinge, pose[j]));
    angle += angle < hinge->min ? 2 * pi : angle > hinge->max ? -2 * pi : 0;
    pose[j] = pose_at(*hinge, angle);
  }
}

/// The joints that move no goal, as they are in a pose that is not singular.
std::vector<bool> idle_joints(State& state, bool flat) {
  std::uint64_t seed = 0;
  detail::scatter(state, flat, seed);
  detail::linearize(state);
  std::vector<bool> idle(state.links.size(), true);
  for (std::size_t d = 0; d < state.linear.dofs.size(); ++d) {
    if (!detail::is_idle(state, d)) idle[state.linear.dofs[d].joint] = false;
  }
  return idle;
}

}  // namespace

Solutions find_solutions(const Problem& given, std::span<const JointPose> near, Workspace& workspace) {
  Problem problem = given;
  problem.settings = {.solver = Solver::robust,
                      .tolerance = given.settings.tolerance,
                      .angle_tolerance = given.settings.angle_tolerance};
  State& state = workspace.state();
  if (detail::load(state, problem, near, {}, nullptr) != Misuse::none) return {};
  const bool flat = detail::is_flat(state);
  const Poses own = state.saved.best = state.pose;
  const std::vector<bool> idle = idle_joints(state, flat);
  Solutions found{.is_self_motion = detail::is_redundant(state)};

  // A descent that is this near to a solution, and as near to the goals as that implies, ends in it.
  const auto is_known = [&] {
    const double slack = std::clamp(4 * std::sqrt(state.cost) / state.size, radians(0.5), radians(10));
    return std::ranges::any_of(
        found.poses, [&](const Poses& pose) { return are_alike(state, idle, pose, state.pose, slack); });
  };
  std::uint64_t seed = 1;
  for (int start = 0; start <= starts && found.poses.size() < most_solutions; ++start) {
    start == 0 ? detail::restore(state, own) : detail::scatter(state, flat, seed);
    if (!converge(state, is_known)) continue;
    if (found.is_self_motion) {
      self_motion(state, idle, found.poses);
      break;
    }
    for (std::size_t j = 0; j < own.size(); ++j) {
      if (idle[j] && problem.body.joints[j].mimic.joint < 0) state.pose[j] = own[j];
    }
    found.poses.push_back(state.pose);
  }
  // An order that does not depend on `near`.
  const auto signature = [&](const Poses& pose) {
    std::vector<long> tenths;
    for (std::size_t j = 0; j < pose.size(); ++j) {
      const Vec3 turn = turn_vector(pose[j].rotation) + pose[j].shift / state.size;
      tenths.push_back(idle[j] ? 0 : std::lround(10 * (turn.x + turn.y + turn.z)));
    }
    return tenths;
  };
  if (!found.is_self_motion) std::ranges::stable_sort(found.poses, {}, signature);
  found.is_self_motion |= found.poses.size() > most_isolated;
  for (Poses& pose : found.poses) take_nearest_turns(state, near, pose);
  return found;
}

}  // namespace ik
