#pragma once

#include <array>

#include "ik/body.hpp"
#include "ik/core/link.hpp"
#include "ik/core/matrix.hpp"

namespace ik::detail {

/// A degree of freedom: one column of J.
struct Dof {
  int joint = 0;
  joints::LocalDof local;
  Vec3 axis{0};  ///< In the body's space.
};

/// One number that a task wants changed: one row of J. It changes at
///
///     linear · (the velocity of `point`) + angular · (the angular velocity)
///
/// of the frame of `joint`, less the same for `other`, if there is one.
struct Row {
  int joint = 0;
  Vec3 point{0};
  Vec3 linear{0};
  Vec3 angular{0};
  double residual = 0;  ///< The change that is wanted: one entry of e.
  int other = none;
  Vec3 other_point{0};
};

/// The body that a Jacobian is of.
struct Kinematics {
  std::span<const Link> links;
  std::span<const Vec3> positions;
  std::span<const Dof> dofs;       ///< In the order of their joints.
  std::span<const int> first_dof;  ///< Of each joint, and one past the last.
  std::span<const Mat3> axes;      ///< Empty for rigid bones; otherwise those that each joint turns in.
};

/// How fast each row changes with each degree of freedom. With few rows it is a matrix. With many, nearly all
/// of that matrix would be zero, so its products are found by walking the body, in linear time.
class Jacobian {
 public:
  static constexpr std::size_t most_dense_rows = 48;

  std::vector<Row> rows;

  void reserve(std::size_t joints, std::size_t dofs, std::size_t row_count, bool may_be_dense);

  /// Call once `rows` is filled.
  void build(const Kinematics& body);

  bool is_dense() const { return dense_; }
  const Matrix& entries() const { return entries_; }

  void times(const Vector& x, Vector& product);
  void transposed_times(const Vector& y, Vector& product);
  void scale_column(std::size_t dof, double factor);
  /// Adds a follower's column to its leader's, and leaves its own empty.
  void gear_column(std::size_t follower, std::size_t leader, double multiplier);

  /// The x that minimises |J x − e|² + λ²|x|², without forming J.
  void damped_least_squares_by_joint(const Vector& e, double lambda, Vector& x);

  Vector& row_scratch() { return row_scratch_; }
  Matrix& matrix_scratch() { return matrix_scratch_; }

 private:
  /// A twist (angular velocity, then the velocity at the origin) or a wrench (torque, then force).
  using Screw = std::array<double, 6>;

  /// What eliminating one degree of freedom leaves for the way back.
  struct Pivot {
    Screw coupling;
    double load;
    double stiffness;
  };

  Screw twist_of(std::size_t dof) const;
  void add_entries(std::span<double> entries, const Row& row, int joint, const Vec3& point,
                   double sign) const;

  Kinematics body_;
  bool may_be_dense_ = false;
  bool dense_ = false;
  Matrix entries_;
  Vector column_scales_;
  std::vector<Screw> joint_screws_;
  std::vector<std::array<Screw, 6>> joint_stiffnesses_;
  std::vector<Pivot> pivots_;
  Vector row_scratch_;
  Matrix matrix_scratch_;
};

}  // namespace ik::detail
