#include "ik/core/jacobian.hpp"

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>

// A joint at p that turns about the axis a moves a point x below it at a × (x − p). As a twist that motion is
// (a, p × a), and a row is the wrench (angular + x × linear, linear): an entry of J is their dot product. So
// the twists add up from the root outward, and the wrenches from the leaves inward.

namespace ik::detail {
namespace {

std::array<double, 6> screw(const Vec3& a, const Vec3& b) { return {a.x, a.y, a.z, b.x, b.y, b.z}; }

std::array<double, 6> wrench_at(const Row& row, const Vec3& point) {
  return screw(row.angular + glm::cross(point, row.linear), row.linear);
}

}  // namespace

void Jacobian::reserve(std::size_t joints, std::size_t dofs, std::size_t row_count, bool may_be_dense) {
  may_be_dense_ = may_be_dense;
  rows.reserve(row_count);
  row_scratch_.reserve(row_count);
  column_scales_.reserve(dofs);
  joint_screws_.reserve(joints);
  if (!may_be_dense) return;
  const std::size_t dense_rows = std::min(row_count, most_dense_rows);
  entries_.values.reserve(dense_rows * dofs);
  matrix_scratch_.values.reserve(dense_rows * std::max(dofs, dense_rows));
  if (row_count <= most_dense_rows) return;
  joint_stiffnesses_.reserve(joints);
  pivots_.reserve(dofs);
}

void Jacobian::add_entries(std::span<double> entries, const Row& row, int joint, const Vec3& point,
                           double sign) const {
  for (int j = joint; j != none; j = body_.links[j].parent) {
    const Vec3 arm = point - body_.positions[j];
    const bool rigid = body_.axes.empty() || std::abs(glm::determinant(body_.axes[j])) < negligible;
    const Vec3 torque = row.angular + (rigid ? glm::cross(arm, row.linear) : Vec3(0));
    // Under an uneven scale A the point moves at A (a × A⁻¹ arm), with a in the joint's own axes.
    const Vec3 local_torque =
        rigid ? Vec3(0) : glm::cross(glm::inverse(body_.axes[j]) * arm, row.linear * body_.axes[j]);
    for (int d = body_.first_dof[j]; d < body_.first_dof[j + 1]; ++d) {
      const Dof& dof = body_.dofs[d];
      entries[d] +=
          sign * (dof.local.slides ? glm::dot(dof.axis, row.linear)
                                   : glm::dot(dof.axis, torque) + glm::dot(dof.local.axis, local_torque));
    }
  }
}

void Jacobian::build(const Kinematics& body) {
  body_ = body;
  dense_ = may_be_dense_ && rows.size() <= most_dense_rows;
  if (!dense_) return column_scales_.assign(body.dofs.size(), 1);
  entries_.set_zero(rows.size(), body.dofs.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    add_entries(entries_.row(i), rows[i], rows[i].joint, rows[i].point, 1);
    add_entries(entries_.row(i), rows[i], rows[i].other, rows[i].other_point, -1);
  }
}

void Jacobian::scale_column(std::size_t dof, double factor) {
  if (dense_) {
    for (std::size_t i = 0; i < entries_.rows; ++i) entries_(i, dof) *= factor;
  } else {
    column_scales_[dof] *= factor;
  }
}

void Jacobian::gear_column(std::size_t follower, std::size_t leader, double multiplier) {
  for (std::size_t i = 0; dense_ && i < entries_.rows; ++i)
    entries_(i, leader) += multiplier * entries_(i, follower);
  scale_column(follower, 0);
}

Jacobian::Screw Jacobian::twist_of(std::size_t dof) const {
  const Dof& each = body_.dofs[dof];
  const Vec3 axis = each.axis * column_scales_[dof];
  return each.local.slides ? screw(Vec3(0), axis)
                           : screw(axis, glm::cross(body_.positions[each.joint], axis));
}

void Jacobian::times(const Vector& x, Vector& product) {
  product.resize(rows.size());
  if (dense_) {
    for (std::size_t i = 0; i < rows.size(); ++i) product[i] = dot(entries_.row(i), x);
    return;
  }
  std::vector<Screw>& twists = joint_screws_;
  twists.resize(body_.links.size());
  for (std::size_t j = 0; j < twists.size(); ++j) {
    twists[j] = j == 0 ? Screw{} : twists[body_.links[j].parent];
    for (int d = body_.first_dof[j]; d < body_.first_dof[j + 1]; ++d)
      add_scaled(twists[j], twist_of(d), x[d]);
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Row& row = rows[i];
    product[i] = dot(wrench_at(row, row.point), twists[row.joint]);
    if (row.other != none) product[i] -= dot(wrench_at(row, row.other_point), twists[row.other]);
  }
}

void Jacobian::transposed_times(const Vector& y, Vector& product) {
  product.assign(body_.dofs.size(), 0);
  if (dense_) {
    for (std::size_t i = 0; i < rows.size(); ++i) add_scaled(product, entries_.row(i), y[i]);
    return;
  }
  std::vector<Screw>& wrenches = joint_screws_;
  wrenches.assign(body_.links.size(), Screw{});
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Row& row = rows[i];
    add_scaled(wrenches[row.joint], wrench_at(row, row.point), y[i]);
    if (row.other != none) add_scaled(wrenches[row.other], wrench_at(row, row.other_point), -y[i]);
  }
  for (std::size_t j = wrenches.size(); j-- > 0;) {
    for (int d = body_.first_dof[j]; d < body_.first_dof[j + 1]; ++d)
      product[d] = dot(twist_of(d), wrenches[j]);
    if (j > 0) add_scaled(wrenches[body_.links[j].parent], wrenches[j], 1);
  }
}

// Gaussian elimination from the leaves inward, as in Featherstone's articulated-body algorithm. Once the
// joints below it have done their best, what a joint's twist V still costs is VᵀKV − 2 bᵀV: K is its
// stiffness and b its load. Eliminating a degree of freedom S gives x = (Sᵀb − SᵀK V) / (SᵀKS + λ²), and a
// new K and b.
void Jacobian::damped_least_squares_by_joint(const Vector& e, double lambda, Vector& x) {
  std::vector<Screw>& loads = joint_screws_;
  loads.assign(body_.links.size(), Screw{});
  joint_stiffnesses_.assign(body_.links.size(), {});
  pivots_.resize(body_.dofs.size());
  const auto add_row = [&](int joint, const Screw& wrench, double residual) {
    add_scaled(loads[joint], wrench, residual);
    for (std::size_t k = 0; k < wrench.size(); ++k)
      add_scaled(joint_stiffnesses_[joint][k], wrench, wrench[k]);
  };
  for (std::size_t i = 0; i < rows.size(); ++i) {
    // A loop joins two branches, which this walk cannot: each of its ends is asked to go half of the way.
    const Row& row = rows[i];
    add_row(row.joint, wrench_at(row, row.point), row.other == none ? e[i] : e[i] / 2);
    if (row.other != none) add_row(row.other, wrench_at(row, row.other_point), -e[i] / 2);
  }

  const double least = invisible * body_.links[0].span;  // Below this, rounding would be taken for leverage.
  const double lambda2 = std::max(lambda * lambda, least * least + no_length);
  for (std::size_t j = loads.size(); j-- > 0;) {
    auto& stiffness = joint_stiffnesses_[j];
    for (int d = body_.first_dof[j + 1]; d-- > body_.first_dof[j];) {
      const Screw twist = twist_of(d);
      Pivot& pivot = pivots_[d];
      for (std::size_t k = 0; k < twist.size(); ++k) pivot.coupling[k] = dot(stiffness[k], twist);
      pivot.load = dot(twist, loads[j]);
      pivot.stiffness = std::max(0.0, dot(twist, pivot.coupling)) + lambda2;
      for (std::size_t k = 0; k < twist.size(); ++k)
        add_scaled(stiffness[k], pivot.coupling, -pivot.coupling[k] / pivot.stiffness);
      add_scaled(loads[j], pivot.coupling, -pivot.load / pivot.stiffness);
    }
    if (j == 0) break;
    const int parent = body_.links[j].parent;
    add_scaled(loads[parent], loads[j], 1);
    for (std::size_t k = 0; k < stiffness.size(); ++k)
      add_scaled(joint_stiffnesses_[parent][k], stiffness[k], 1);
  }

  std::vector<Screw>& twists = joint_screws_;
  x.resize(body_.dofs.size());
  for (std::size_t j = 0; j < twists.size(); ++j) {
    twists[j] = j == 0 ? Screw{} : twists[body_.links[j].parent];
    for (int d = body_.first_dof[j]; d < body_.first_dof[j + 1]; ++d) {
      x[d] = (pivots_[d].load - dot(pivots_[d].coupling, twists[j])) / pivots_[d].stiffness;
      add_scaled(twists[j], twist_of(d), x[d]);
    }
  }
}

}  // namespace ik::detail
