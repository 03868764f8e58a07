#include "ik/jacobian.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "ik/core/linearize.hpp"

namespace ik {

Linearization linearize(const Problem& problem, std::span<const JointPose> pose) {
  Workspace workspace(problem.body.joints.size(), problem.tasks.size());
  detail::State& state = workspace.state();
  if (detail::load(state, problem, pose, {}, nullptr) != Misuse::none) return {};
  detail::linearize(state);
  Linearization linear = detail::linearization_of(state);
  for (auto c = std::ssize(linear.columns); c-- > 0;) {
    if (problem.body.joints[linear.columns[c].joint].mimic.joint < 0) continue;
    linear.columns.erase(linear.columns.begin() + c);
    for (std::vector<double>& row : linear.rows) row.erase(row.begin() + c);
  }
  return linear;
}

SingularValues singular_values_of(const MatrixRows& rows) {
  if (rows.empty()) return {};
  const std::size_t count = rows.size();
  detail::Matrix matrix{count, rows[0].size()};
  for (const std::vector<double>& row : rows)
    matrix.values.insert(matrix.values.end(), row.begin(), row.end());

  // Decomposing turns a vector by Uᵀ, so each unit vector gives one row of U.
  MatrixRows u(count, std::vector<double>(count));
  detail::Matrix decomposed;
  for (std::size_t i = 0; i < count; ++i) {
    u[i][i] = 1;
    detail::decompose(decomposed = matrix, u[i]);
  }
  const auto length = [&](std::size_t i) {
    return std::sqrt(detail::dot(decomposed.row(i), decomposed.row(i)));
  };
  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), length);
  order.resize(std::min(count, matrix.columns));

  SingularValues result;
  for (const std::size_t k : order) {
    result.values.push_back(length(k));
    std::vector<double>& direction = result.directions.emplace_back();
    for (const std::vector<double>& row : u) direction.push_back(row[k]);
  }
  return result;
}

}  // namespace ik
