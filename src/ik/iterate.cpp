#include <cmath>

#include "ik/solvers.hpp"

namespace ik::detail {
namespace {

constexpr double stalled = 0.998;  // An iteration that leaves this share of the cost has got nowhere.
constexpr double deadlock_slack = 1e-4;

bool is_free_chain(const Job& job) {
  if (job.limited || job.effectors.size() != 1 || job.effectors[0].joint != tip_of(job)) return false;
  for (int j = 1; j <= tip_of(job); ++j) {
    if (job.links[j].parent != j - 1) return false;
  }
  return true;
}

void sweep(Job& job, bool on_points, double ceiling) {
  switch (job.settings.solver) {
    case Solver::ccd: return ccd_sweep(job);
    case Solver::transpose: return transpose_step(job);
    case Solver::dls: return dls_step(job);
    default: return on_points ? fabrik_on_points(job) : fabrik_on_frames(job, ceiling);
  }
}

/// The textbook solvers' loop, and the way out of their deadlock.
void sweep_until_done(Job& job, bool free_chain, std::span<const Sphere> obstacles) {
  const Solver solver = job.settings.solver;
  const bool on_points = solver == Solver::fabrik && free_chain;
  const bool has_side_goals = solver == Solver::dls && (job.settings.stay > 0 || !obstacles.empty());
  bool may_unlock = true;
  // Trails the cost, so that FABRIK may give back some of what it has just gained.
  double ceiling = job.cost;
  while (has_iterations(job) && (has_side_goals || !reached(job))) {
    const double before = job.cost;
    const bool arrived = reached(job);
    ceiling = (ceiling + before) / 2;
    if (!arrived) sweep(job, on_points, ceiling);

    const auto stuck = [&] { return !reached(job) && job.cost > stalled * before; };
    if (stuck() && may_unlock && (!on_points || in_line(job, 0, tip_of(job), deadlock_slack))) {
      if (on_points) take_roll_from_input(job);
      may_unlock = !unlock(job, deadlock_slack);
    }
    // Within limits, FABRIK may lose ground and recover.
    job.stuck = stuck() && stalled * job.cost <= before;

    const bool moved_aside = has_side_goals && null_space_step(job, obstacles, job.settings.stay);
    if (arrived && !moved_aside) break;
    end_iteration(job);
    if (!moved_aside && std::abs(job.cost - before) <= 1e-14 * before) break;
  }
}

}  // namespace

void iterate(Job& job, std::span<const Sphere> obstacles) {
  if (job.size == 0) return;
  const Solver solver = job.settings.solver;
  const bool free_chain = is_free_chain(job);
  const bool straightens = solver == Solver::fabrik || solver == Solver::robust;
  if (free_chain && unfinished(job) && lay_in_line(job, straightens)) {
    end_iteration(job);
  } else if (solver == Solver::robust) {
    robust(job, free_chain);
  } else {
    sweep_until_done(job, free_chain, obstacles);
  }
  take_roll_from_input(job);
}

}  // namespace ik::detail
