#include "play/jacobian.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "play/limbs.hpp"

namespace play {
namespace {

/// `rotation` is the body's, along whose axes the rows are. `weight` is that of the rows for position.
TipJacobian arrange(const ChainFrame& state, const ik::Linearization& linear, const Quat& rotation,
                    double weight) {
  const std::size_t axes = linear.flat ? 2 : 3;
  if (linear.rows.size() < axes || linear.columns.empty()) return {};
  const auto in_world = [&](const auto& entry) {
    return rotation * Vec3(entry(0), entry(1), linear.flat ? 0 : entry(2));
  };
  TipJacobian jacobian{.flat = linear.flat, .rows = linear.rows};
  for (std::size_t c = 0, nth = 0; c < linear.columns.size(); ++c) {
    const auto& [joint, axis, slides] = linear.columns[c];
    nth = c > 0 && linear.columns[c - 1].joint == joint ? nth + 1 : 0;
    const bool several = nth > 0 || (c + 1 < linear.columns.size() && linear.columns[c + 1].joint == joint);
    // A cone's axes are toward its rim, along it and about the bone.
    const std::string_view letters =
        std::holds_alternative<ik::Free>(state.limb.types[joint]) ? "xyz" : "abc";
    jacobian.columns.push_back({joint, several ? letters.substr(nth % 3, 1) : "",
                                in_world([&](int row) { return linear.rows[row][c]; }) / weight,
                                slides ? Vec3(0) : axis});
  }
  jacobian.singular_values = ik::singular_values_of(linear.rows).values;
  const auto [radii, directions] =
      ik::singular_values_of({linear.rows.begin(), linear.rows.begin() + std::ptrdiff_t(axes)});
  for (std::size_t i = 0; i < radii.size(); ++i) {
    jacobian.radii.push_back(radii[i] / weight);
    jacobian.directions[i] = in_world([&direction = directions[i]](int row) { return direction[row]; });
  }
  return jacobian;
}

TipJacobian jacobian_in(const ChainFrame& state, const Limb& limb, const Pose& pose) {
  const Goal& goal = state.goal;
  const double weight = goal.target_weight > 0 ? goal.target_weight : 1;
  const Assembly assembly = assemble_alone(limb,
                                           {.target = goal.target,
                                            .target_weight = weight,
                                            .orientation = goal.orientation,
                                            .oriented_joint = goal.oriented_joint,
                                            .orientation_weight = goal.orientation_weight},
                                           {.solver = ik::Solver::dls});
  std::vector<ik::JointPose> posed = assembly.input;
  put_pose(assembly.members[0], pose, posed);
  // A root that has moved freely stays where it is.
  ik::Body body = assembly.body();
  if (!std::holds_alternative<ik::Slide>(limb.types[0])) body.origin = pose.joints[0];
  return arrange(state, ik::linearize({body, assembly.tasks, assembly.input, assembly.settings}, posed),
                 limb.turn, weight);
}

}  // namespace

TipJacobian jacobian_of(const ChainFrame& state) { return jacobian_in(state, state.limb, state.shown); }

TipJacobian jacobian_at(const ChainFrame& state, const std::vector<Vec3>& joints, const ik::Step* step) {
  const bool is_own_step =
      step && !step->dofs.empty() && step->dofs.back().joint < std::ssize(state.limb.types);
  if (is_own_step && !state.goal.looks && state.goal.target_weight > 0)
    return arrange(state, {step->dofs, step->jacobian, step->flat}, state.limb.turn,
                   state.goal.target_weight);
  if (joints == state.start.joints) return jacobian_in(state, state.limb, state.start);

  // A sweep records only points, so they are taken for a rest pose.
  Limb limb = plain_limb({.joints = joints}, 0);
  const bool flat = jacobian_of(state).flat;
  for (std::size_t j = 0; j < limb.types.size(); ++j) {
    const ik::JointType& type = state.limb.types[j];
    const bool slides = std::holds_alternative<ik::Slide>(type);
    if (std::holds_alternative<ik::Fixed>(type)) limb.types[j] = type;
    if (!slides && (flat || !std::holds_alternative<ik::Hinge>(type))) continue;
    if (!step || j >= step->axes.size()) return {};
    limb.types[j] = slides ? ik::JointType(ik::Slide{step->axes[j]}) : ik::Hinge{step->axes[j]};
  }
  return jacobian_in(state, limb, limb.input);
}

bool is_near_singularity(const TipJacobian& jacobian) {
  constexpr double least = 0.01;  // Of the largest singular value.
  const std::vector<double>& values = jacobian.singular_values;
  // A joint that moves nothing, such as a tool's roll with no orientation asked, is no singularity.
  const auto moves = [&](const TipJacobian::Column& column) {
    return ik::squared(column.linear) > 1e-18 || jacobian.rows.size() > 3;
  };
  const std::size_t rank =
      std::min<std::size_t>(values.size(), std::ranges::count_if(jacobian.columns, moves));
  return rank > 0 && values[rank - 1] < least * values[0];
}

int configuration_of(const TipJacobian& jacobian) {
  ik::MatrixRows rows = jacobian.rows;
  if (rows.empty() || rows.size() != rows[0].size()) return 0;
  int sign = 1;
  for (std::size_t c = 0; c < rows.size(); ++c) {
    const auto pivot =
        std::max_element(rows.begin() + std::ptrdiff_t(c), rows.end(),
                         [&](const auto& a, const auto& b) { return std::abs(a[c]) < std::abs(b[c]); });
    if (std::abs((*pivot)[c]) < 1e-9) return 0;
    if (((*pivot)[c] < 0) != (&*pivot != &rows[c])) sign = -sign;
    std::swap(*pivot, rows[c]);
    for (std::size_t r = c + 1; r < rows.size(); ++r) {
      for (std::size_t k = rows.size(); k-- > c;) rows[r][k] -= rows[c][k] * rows[r][c] / rows[c][c];
    }
  }
  return sign;
}

std::vector<double> null_motion(const TipJacobian& jacobian) {
  // Takes from a zigzag of the joints whatever of it moves the tip: (I − J⁺J) g.
  std::vector<double> motion;
  for (std::size_t i = 0; i < jacobian.columns.size(); ++i) motion.push_back(i % 2 == 0 ? 1 : -2);
  for (std::size_t i = 0; i < jacobian.radii.size() && jacobian.radii[i] > 1e-9; ++i) {
    std::vector<double> way;
    for (const TipJacobian::Column& column : jacobian.columns)
      way.push_back(glm::dot(column.linear, jacobian.directions[i]) / jacobian.radii[i]);
    const double share = std::inner_product(way.begin(), way.end(), motion.begin(), 0.0);
    for (std::size_t k = 0; k < way.size(); ++k) motion[k] -= share * way[k];
  }
  const double size = std::sqrt(std::inner_product(motion.begin(), motion.end(), motion.begin(), 0.0));
  if (size < 1e-6) return {};
  for (double& part : motion) part /= size;
  return motion;
}

}  // namespace play
