#include "ik/jacobian.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace ik::detail {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();
constexpr double at_limit = 1e-9;  // Radians.
constexpr int max_freezes = 6;

void add_freedom(Job& job, int joint, const Vec3& axis, double low = -endless, double high = endless) {
  job.jacobian.freedoms.push_back(
      {joint, axis, std::min(low, 0.0), std::max(high, 0.0), job.links[joint].ease});
  for (std::size_t e = 0; e < job.effectors.size(); ++e) {
    const Vec3 arm = job.joints[job.effectors[e].joint] - job.joints[joint];
    job.jacobian.columns.push_back(carries(job, joint, e) ? glm::cross(axis, arm) : Vec3(0));
  }
}

void add_freedoms(Job& job, int joint) {
  const Link& link = job.links[joint];
  const auto* cone = std::get_if<Cone>(&link.limit);
  if (const auto* hinge = std::get_if<Hinge>(&link.limit)) {
    const Vec3 axis = parent_frame(job, joint) * unit_axis(*hinge);
    if (spins_freely(*hinge)) return add_freedom(job, joint, axis);
    const double angle = hinge_angle(*hinge, job.rotations[joint]);
    add_freedom(job, joint, axis, hinge->min - angle, hinge->max - angle);
  } else if (cone && cone->angle < pi && link.length > 0) {
    // Toward the rim, along the rim, and roll.
    const Vec3 center = parent_frame(job, joint) * link.bone / link.length;
    const Vec3 bone = job.frames[joint] * link.bone / link.length;
    const Vec3 outward = turn_axis(center, bone);
    const double angle = angle_between(center, bone);
    add_freedom(job, joint, outward, -cone->angle - angle, cone->angle - angle);
    add_freedom(job, joint, glm::cross(outward, bone), -cone->angle, cone->angle);
    add_freedom(job, joint, bone);
  } else {
    for (const Vec3& axis : {Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1)}) add_freedom(job, joint, axis);
  }
}

/// Solves `matrix` x = `vector` in place by Cholesky's method, reading only the lower triangle.
void solve_symmetric(std::vector<double>& matrix, std::vector<double>& vector, double least_pivot) {
  const std::size_t n = vector.size();
  const auto at = [&](std::size_t row, std::size_t column) -> double& { return matrix[row * n + column]; };
  for (std::size_t row = 0; row < n; ++row) {
    for (std::size_t column = 0; column <= row; ++column) {
      double sum = at(row, column);
      for (std::size_t k = 0; k < column; ++k) sum -= at(row, k) * at(column, k);
      at(row, column) = column < row ? sum / at(column, column) : std::sqrt(std::max(sum, least_pivot));
    }
    for (std::size_t k = 0; k < row; ++k) vector[row] -= at(row, k) * vector[k];
    vector[row] /= at(row, row);
  }
  for (std::size_t row = n; row-- > 0;) {
    for (std::size_t k = row + 1; k < n; ++k) vector[row] -= at(k, row) * vector[k];
    vector[row] /= at(row, row);
  }
}

/// Leaves (J J^T + damping2 I)^-1 (misses - J turns) in the vector, J J^T being over the unfrozen freedoms.
void solve_forces(Jacobian& jacobian, double damping2) {
  const std::size_t count = jacobian.misses.size();
  const std::size_t n = 3 * count;
  const auto entry = [](const Vec3* vectors, std::size_t row) {
    return vectors[row / 3][static_cast<int>(row % 3)];
  };
  jacobian.matrix.assign(n * n, 0);
  jacobian.vector.resize(n);
  for (std::size_t row = 0; row < n; ++row) {
    jacobian.matrix[row * n + row] = damping2;
    jacobian.vector[row] = entry(jacobian.misses.data(), row);
  }
  for (std::size_t f = 0; f < jacobian.freedoms.size(); ++f) {
    const Freedom& freedom = jacobian.freedoms[f];
    const Vec3* column = &jacobian.columns[f * count];
    for (std::size_t row = 0; row < n; ++row) {
      const double value = entry(column, row);
      if (value == 0) continue;
      jacobian.vector[row] -= value * (freedom.frozen ? freedom.turn : freedom.wish);
      if (freedom.frozen) continue;
      for (std::size_t k = 0; k <= row; ++k)
        jacobian.matrix[row * n + k] += freedom.ease * value * entry(column, k);
    }
  }
  solve_symmetric(jacobian.matrix, jacobian.vector, damping2);
}

}  // namespace

void linearize(Job& job) {
  Jacobian& jacobian = job.jacobian;
  jacobian.freedoms.clear();
  jacobian.columns.clear();
  jacobian.misses.clear();
  for (const Effector& effector : job.effectors) {
    jacobian.misses.push_back(effector.target - job.joints[effector.joint]);
  }
  for (int j = 0; j <= tip_of(job); ++j) {
    if (job.links[j].child != none) add_freedoms(job, j);
  }
}

double pull_on(const Jacobian& jacobian, std::size_t freedom) {
  const std::size_t count = jacobian.misses.size();
  double pull = 0;
  for (std::size_t e = 0; e < count; ++e) {
    pull += glm::dot(jacobian.columns[freedom * count + e], jacobian.misses[e]);
  }
  return pull;
}

void choose_damped_turns(Jacobian& jacobian, double damping2) {
  const std::size_t count = jacobian.misses.size();
  for (std::size_t f = 0; f < jacobian.freedoms.size(); ++f) {
    Freedom& freedom = jacobian.freedoms[f];
    const double pull = pull_on(jacobian, f);
    freedom.turn = 0;
    freedom.frozen = (pull < 0 && freedom.low > -at_limit) || (pull > 0 && freedom.high < at_limit);
  }

  bool froze = true;
  for (int round = 0; froze && round < max_freezes; ++round) {
    solve_forces(jacobian, damping2);
    froze = false;
    for (std::size_t f = 0; f < jacobian.freedoms.size(); ++f) {
      Freedom& freedom = jacobian.freedoms[f];
      if (freedom.frozen) continue;
      double turn = freedom.wish;
      for (std::size_t e = 0; e < count; ++e) {
        const double* force = &jacobian.vector[3 * e];
        turn += freedom.ease * glm::dot(jacobian.columns[f * count + e], Vec3(force[0], force[1], force[2]));
      }
      freedom.turn = std::clamp(turn, freedom.low, freedom.high);
      freedom.frozen = freedom.turn != turn;
      froze = froze || freedom.frozen;
    }
  }
}

double largest_turn(const Jacobian& jacobian) {
  double largest = 0;
  for (const Freedom& freedom : jacobian.freedoms) largest = std::max(largest, std::abs(freedom.turn));
  return largest;
}

void make_turns(Job& job, double scale) {
  const std::vector<Freedom>& freedoms = job.jacobian.freedoms;
  for (std::size_t f = 0; f < freedoms.size();) {
    const int joint = freedoms[f].joint;
    Vec3 turn(0);
    for (; f < freedoms.size() && freedoms[f].joint == joint; ++f)
      turn += freedoms[f].axis * freedoms[f].turn;
    turn_joint(job, joint, turn_by(turn * scale));
  }
  place(job);
}

void record_turns(Job& job) {
  if (!recording(job)) return;
  record(job, Pass::jacobian, 0);
  const Jacobian& jacobian = job.jacobian;
  const std::size_t count = jacobian.misses.size();
  const bool flat = is_flat(job);

  std::vector<Vec3> axes(job.links.size(), Vec3(0));
  for (const Freedom& freedom : jacobian.freedoms) {
    const bool hinge = std::holds_alternative<Hinge>(job.links[freedom.joint].limit);
    axes[freedom.joint] += hinge ? freedom.axis : flat ? Vec3(0, 0, 1) : freedom.axis * freedom.turn;
  }

  // A joint's freedoms are square to each other, so their columns combine as their axes do.
  std::vector<Vec3>& columns = job.trace->steps.back().columns;
  columns.assign(job.links.size() - (job.hand ? 0 : 1), Vec3(0));
  for (std::size_t f = 0; f < jacobian.freedoms.size(); ++f) {
    const Freedom& freedom = jacobian.freedoms[f];
    const double share = glm::dot(direction_or(axes[freedom.joint], {0, 0, 1}), freedom.axis);
    for (std::size_t e = 0; e < count; ++e) columns[freedom.joint] += share * jacobian.columns[f * count + e];
  }
}

}  // namespace ik::detail
