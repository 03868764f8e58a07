#include <algorithm>
#include <cmath>
#include <cstdint>

#include "ik/solvers.hpp"

namespace ik::detail {
namespace {

constexpr double nearly_stretched = 0.85;  // Of the reach.
constexpr double far_off = 0.3;            // Of the reach: too far for a linear step to be much good.
constexpr double glide = 0.04;             // Of the size, in one solve.
constexpr double near_miss = 0.01;         // Of the size: the next solve will arrive.
constexpr double unlock_slack = 1e-2;

/// A descent ends after `steps` in a row that each leave more than `slow` of the cost.
struct Patience {
  double slow = 0;
  int steps = 0;
};
constexpr Patience first_patience{0.98, 3};
constexpr Patience quick_patience{0.8, 2};
constexpr Patience endless_patience{1 - 1e-9, 6};

/// Fills `job.bones` with the chain's bones and `job.bends` with the turn vector from each bone's
/// predecessor to it. A straight chain has no bend to scale, so it is given an even one.
void read_bends(Job& job, bool straight) {
  const int count = tip_of(job);
  job.bones.resize(count);
  job.bends.assign(count, Vec3(0));
  const Vec3 even =
      straight ? job.frames[0] * input_shape(job, 0, count).normal / static_cast<double>(count) : Vec3(0);
  Vec3 previous(0);
  for (int j = 0; j < count; ++j) {
    job.bones[j] = job.joints[j + 1] - job.joints[j];
    if (job.links[j].length == 0) continue;
    if (squared(previous) > 0) {
      job.bends[j] = straight ? across(even, glm::normalize(previous))
                              : turn_vector(turn_between(previous, job.bones[j]));
    }
    previous = job.bones[j];
  }
}

/// Adds `extra` times its bend to each joint, then turns the chain about its root to face the target.
void bend_and_aim(Job& job, double extra) {
  Quat frame = no_turn;
  for (std::size_t j = 0; j < job.bones.size(); ++j) {
    frame *= turn_by(job.bends[j] * extra);
    job.joints[j + 1] = job.joints[j] + frame * job.bones[j];
  }
  record(job, Pass::bend, 0);
  const Quat aim = turn_between(job.joints.back(), job.effectors[0].target);
  for (Vec3& joint : job.joints) joint = aim * joint;
  measure(job);
  record(job, Pass::aim, 0);
}

/// Near full reach the Jacobian is nearly singular, but the square root of the length that bending takes up
/// is nearly proportional to the bend. So a secant search on one scale for all bends needs only a few sweeps.
void scale_bend(Job& job, bool straight) {
  const auto taken_up = [&](const Vec3& tip) {
    return std::sqrt(std::max(0.0, job.size - glm::length(tip)));
  };
  const double wanted = taken_up(job.effectors[0].target);
  read_bends(job, straight);
  double sharpest = 0;
  for (const Vec3& bend : job.bends) sharpest = std::max(sharpest, glm::length(bend));
  if (sharpest == 0) return;

  double last_scale = 0;
  double last_taken = 0;
  double scale =
      straight ? 1 : std::min(wanted / std::max(taken_up(job.joints.back()), 1e-9 * wanted), pi / sharpest);
  for (bool first = true; unfinished(job); first = false) {
    const double before = job.error;
    bend_and_aim(job, straight ? scale : scale - 1);
    end_iteration(job);
    const double taken = taken_up(job.joints.back());
    const double slope = (taken - last_taken) / (scale - last_scale);
    if (!(slope > 0) || (!first && job.error > 0.9 * before)) break;
    last_scale = scale;
    last_taken = taken;
    scale = std::clamp(scale + (wanted - taken) / slope, scale / 8, pi / sharpest);
  }
  take_roll_from_input(job);
}

/// Takes Levenberg-Marquardt steps.
void descend(Job& job, const Patience& patience) {
  double caution = first_caution;
  bool may_unlock = true;
  for (int slow_steps = 0; unfinished(job) && slow_steps < patience.steps;) {
    const double before = job.cost;
    marquardt_step(job, caution);
    if (job.cost > 0.9 * before && !reached(job) && may_unlock && unlock(job, unlock_slack))
      may_unlock = false;
    slow_steps = job.cost > patience.slow * before ? slow_steps + 1 : 0;
    end_iteration(job);
  }
}

/// Uniform in -1 to 1. Knuth's MMIX generator, so that restarts are the same on every platform.
double next_random(std::uint64_t& state) {
  state = state * 6364136223846793005U + 1442695040888963407U;
  return static_cast<double>(state >> 11U) * 0x1p-52 - 1;
}

/// Puts the body in a random legal pose; a flat body in a flat one.
void scatter(Job& job, bool flat, std::uint64_t& random) {
  for (int j = 0; j <= tip_of(job); ++j) {
    const Link& link = job.links[j];
    if (!moves_effector(job, j)) continue;

    if (const auto* hinge = std::get_if<Hinge>(&link.limit)) {
      const double angle = glm::mix(hinge->min, hinge->max, (next_random(random) + 1) / 2);
      job.rotations[j] = turn_about(unit_axis(*hinge), angle);
      continue;
    }
    const auto* cone = std::get_if<Cone>(&link.limit);
    Vec3 turn(0);
    for (int axis = flat ? 2 : 0; axis < 3; ++axis) turn[axis] = next_random(random);
    job.rotations[j] = constrain(link.limit, link.bone, turn_by(turn * (cone ? cone->angle : pi)));
  }
  place(job);
  record(job, Pass::restart, 0);
}

bool within_reach(const Job& job) {
  return std::all_of(job.effectors.begin(), job.effectors.end(), [&](const Effector& effector) {
    const Reach reach = reach_between(job, 0, effector.joint);
    const double distance = glm::length(effector.target);
    return distance <= reach.outer + job.settings.tolerance &&
           distance >= reach.inner - job.settings.tolerance;
  });
}

/// Descends from random poses. A jump to another pose is worth it only if that pose reaches.
void restart(Job& job) {
  const bool flat = is_flat(job);
  std::uint64_t random = 1;
  job.before_restarts = job.rotations;
  while (unfinished(job)) {
    scatter(job, flat, random);
    if (reached(job)) end_iteration(job);
    descend(job, quick_patience);
  }
  job.restarted = reached(job);
  if (job.restarted) return;
  restore(job, job.before_restarts);
  record_aside(job, Pass::restart, 0);
}

void search(Job& job) {
  if (!within_reach(job)) return descend(job, endless_patience);
  descend(job, first_patience);
  if (unfinished(job)) restart(job);
}

bool is_warm(const Job& job) {
  for (int j = 0; j <= tip_of(job); ++j) {
    const Link& link = job.links[j];
    const Quat input = constrain(link.limit, link.bone, link.input);
    if (squared(turn_vector(job.rotations[j] * glm::conjugate(input))) > 1e-12) return true;
  }
  return false;
}

/// Within limits, the best pose for a missed target can be far from the best one a frame ago. A move that
/// misses is cut short, so that the body glides there over several frames.
void search_smoothly(Job& job) {
  const double first_error = job.error;
  job.before_solve = job.rotations;
  job.bones = job.joints;
  search(job);
  if (reached(job) || job.error < std::min(first_error / 10, near_miss * job.size)) return;

  const auto moved = [&] {
    double most = 0;
    for (int j = 0; j <= tip_of(job); ++j) most = std::max(most, glm::distance(job.joints[j], job.bones[j]));
    return most;
  };
  const double allowed = glide * job.size + std::max(0.0, first_error - job.error) / 16;
  if (moved() <= allowed) return;
  // Joints do not move in proportion to their turns, so the first cut may leave too much.
  for (int cut = 0; cut < 2 && moved() > allowed; ++cut) blend_from(job, job.before_solve, allowed / moved());
  record_aside(job, Pass::bend, 0);
}

}  // namespace

void robust(Job& job, bool free_chain) {
  if (free_chain && unfinished(job)) {
    const bool straight = glm::length(job.joints.back()) >= job.size * (1 - 1e-12);
    const bool stretching = glm::length(job.effectors[0].target) > nearly_stretched * job.size;
    if (straight || stretching || job.error > far_off * job.size) scale_bend(job, straight);
  }
  if (!unfinished(job)) return;
  if (job.limited && is_warm(job)) return search_smoothly(job);
  search(job);
}

}  // namespace ik::detail
