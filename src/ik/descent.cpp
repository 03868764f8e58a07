#include <algorithm>

#include "ik/jacobian.hpp"
#include "ik/solvers.hpp"

// The three Jacobian steps. They differ only in how they choose the turns.

namespace ik::detail {
namespace {

constexpr double least_damping2 = 1e-12;  // Times the size squared: keeps a singular pose solvable.
constexpr int max_halvings = 12;

/// Makes the chosen turns, times `scale`, and takes them back unless they lower the cost.
bool try_turns(Job& job, double scale) {
  const double before = job.cost;
  job.before_step = job.rotations;
  make_turns(job, scale);
  if (job.cost < before) return true;
  restore(job, job.before_step);
  return false;
}

/// The whole step where it helps, as in the textbook; otherwise halved until it does, instead of shaking.
void descend(Job& job, double max_turn) {
  const double largest = largest_turn(job.jacobian);
  double scale = largest > max_turn ? max_turn / largest : 1;
  for (int i = 0; i < max_halvings && !try_turns(job, scale); ++i) scale /= 2;
  record_turns(job);
}

}  // namespace

void transpose_step(Job& job) {
  linearize(job);
  Jacobian& jacobian = job.jacobian;
  const std::size_t count = jacobian.misses.size();

  double pull2 = 0;  // e . J J^T e
  job.tips.assign(count, Vec3(0));
  for (std::size_t f = 0; f < jacobian.freedoms.size(); ++f) {
    Freedom& freedom = jacobian.freedoms[f];
    const double pull = pull_on(jacobian, f);
    freedom.turn = (pull < 0 ? -freedom.low : freedom.high) > 1e-9 ? freedom.ease * pull : 0;
    pull2 += freedom.turn * pull;
    for (std::size_t e = 0; e < count; ++e) job.tips[e] += freedom.turn * jacobian.columns[f * count + e];
  }

  // The step length that would be best if the body were linear.
  double motion2 = 0;
  for (const Vec3& motion : job.tips) motion2 += squared(motion);
  const double length = motion2 > 1e-290 ? pull2 / motion2 : 0;
  for (Freedom& freedom : jacobian.freedoms) freedom.turn *= length;
  descend(job, radians(30));
}

void dls_step(Job& job) {
  const double damping2 = std::max(job.settings.damping * job.settings.damping, least_damping2);
  linearize(job);
  choose_damped_turns(job.jacobian,
                      damping2 * job.size * job.size + job.error * std::min(job.error, job.size) / 2);
  descend(job, radians(45));
}

void marquardt_step(Job& job, double& caution) {
  linearize(job);
  choose_damped_turns(job.jacobian, caution * job.cost + least_damping2 * job.size * job.size);
  caution = try_turns(job, 1) ? std::max(caution / 2, 0.01) : caution * 8;
  record_turns(job);
}

}  // namespace ik::detail
