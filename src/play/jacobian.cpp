#include "play/jacobian.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>
#include <utility>

namespace play {
namespace {

bool lies_flat(const ChainFrame& state, const std::vector<Vec3>& joints) {
  const auto is_level = [&](const Vec3& point) { return std::abs(point.z - joints[0].z) < 1e-9; };
  const auto stays_level = [](const ik::JointType& type) {
    if (const auto* hinge = std::get_if<ik::Hinge>(&type)) return hinge->axis.x == 0 && hinge->axis.y == 0;
    const auto* slide = std::get_if<ik::Slide>(&type);
    return !slide || slide->axis.z == 0;
  };
  return std::ranges::all_of(joints, is_level) && is_level(state.goal.target) &&
         std::ranges::all_of(state.limb.types, stays_level);
}

/// Turns the rows of J in pairs until they are square to one another. Their lengths are then the singular
/// values, and the same turns take X, Y and Z to the directions.
void find_singular_values(TipJacobian& jacobian) {
  struct Row {
    std::vector<double> entries;
    Vec3 direction;
  };
  const auto dot = [](const Row& a, const Row& b) {
    return std::inner_product(a.entries.begin(), a.entries.end(), b.entries.begin(), 0.0);
  };
  std::array<Row, 3> rows;
  for (int axis = 0; axis < 3; ++axis) {
    rows[axis].direction = ik::Mat3(1)[axis];
    for (const TipJacobian::Column& column : jacobian.columns)
      rows[axis].entries.push_back(column.linear[axis]);
  }
  for (int turn = 0; turn < 24; ++turn) {
    Row& a = rows[turn % 3];
    Row& b = rows[(turn + 1) % 3];
    if (dot(a, b) == 0) continue;
    const double angle = std::atan(2 * dot(a, b) / (dot(a, a) - dot(b, b))) / 2;
    const auto mix = [cosine = std::cos(angle), sine = std::sin(angle)](auto& x, auto& y) {
      std::tie(x, y) = std::pair(cosine * x + sine * y, cosine * y - sine * x);
    };
    for (std::size_t i = 0; i < a.entries.size(); ++i) mix(a.entries[i], b.entries[i]);
    mix(a.direction, b.direction);
  }
  std::stable_sort(rows.begin(), rows.begin() + (jacobian.flat ? 2 : 3),
                   [&](const Row& a, const Row& b) { return dot(a, a) > dot(b, b); });
  for (std::size_t i = 0; i < 3; ++i) {
    jacobian.directions[i] = rows[i].direction;
    if (i < std::min<std::size_t>(jacobian.flat ? 2 : 3, jacobian.columns.size()))
      jacobian.singular_values.push_back(std::sqrt(dot(rows[i], rows[i])));
  }
}

/// `axis_of(joint, own)` gives a hinge's or a slide's own axis in the world.
template <class AxisOf>
TipJacobian build_jacobian(const ChainFrame& state, const std::vector<Vec3>& joints, const AxisOf& axis_of) {
  TipJacobian jacobian{.flat = lies_flat(state, joints)};
  for (int j = 0; j + 1 < std::ssize(joints); ++j) {
    const ik::JointType& type = state.limb.types[j];
    const auto turn_about = [&](const Vec3& axis, std::string_view name = "") {
      jacobian.columns.push_back({j, name, glm::cross(axis, joints.back() - joints[j]), axis});
    };
    if (std::holds_alternative<ik::Fixed>(type)) continue;
    if (const auto* slide = std::get_if<ik::Slide>(&type)) {
      jacobian.columns.push_back({j, "", axis_of(j, glm::normalize(slide->axis))});
    } else if (jacobian.flat) {
      turn_about({0, 0, 1});
    } else if (const auto* hinge = std::get_if<ik::Hinge>(&type)) {
      turn_about(axis_of(j, glm::normalize(hinge->axis)));
    } else {
      for (int axis = 0; axis < 3; ++axis)
        turn_about(ik::Mat3(1)[axis], std::string_view("xyz").substr(axis, 1));
    }
  }
  if (std::ranges::any_of(jacobian.columns,
                          [](const auto& column) { return std::isnan(ik::squared(column.linear)); }))
    return {};
  find_singular_values(jacobian);
  return jacobian;
}

}  // namespace

TipJacobian jacobian_of(const ChainFrame& state) {
  return build_jacobian(state, state.shown.joints, [&](int joint, const Vec3& own) {
    return frame_above(state.limb, state.shown, joint) * own;
  });
}

TipJacobian jacobian_at(const ChainFrame& state, const std::vector<Vec3>& joints,
                        std::span<const Vec3> axes) {
  const bool is_start = joints == state.start.joints;
  return build_jacobian(state, joints, [&](int joint, const Vec3& own) {
    if (is_start) return frame_above(state.limb, state.start, joint) * own;
    return joint < std::ssize(axes) ? axes[joint] : Vec3(std::nan(""));
  });
}

std::vector<double> null_motion(const TipJacobian& jacobian) {
  // Takes from a zigzag of the joints whatever of it moves the tip: (I − J⁺J) g.
  std::vector<double> motion;
  for (std::size_t i = 0; i < jacobian.columns.size(); ++i) motion.push_back(i % 2 == 0 ? 1 : -2);
  for (std::size_t i = 0; i < jacobian.singular_values.size() && jacobian.singular_values[i] > 1e-9; ++i) {
    std::vector<double> way;
    for (const TipJacobian::Column& column : jacobian.columns)
      way.push_back(glm::dot(column.linear, jacobian.directions[i]) / jacobian.singular_values[i]);
    const double share = std::inner_product(way.begin(), way.end(), motion.begin(), 0.0);
    for (std::size_t k = 0; k < way.size(); ++k) motion[k] -= share * way[k];
  }
  const double size = std::sqrt(std::inner_product(motion.begin(), motion.end(), motion.begin(), 0.0));
  if (size < 1e-6) return {};
  for (double& part : motion) part /= size;
  return motion;
}

}  // namespace play
