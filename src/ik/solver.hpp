#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "ik/task.hpp"

namespace ik {

/// `script` moves nothing and only measures: it stands for a solver that the caller runs.
enum class Solver { two_bone, fabrik, ccd, transpose, dls, robust, look_at, pseudoinverse, script };

/// Whose version of a solver runs.
enum class Variant {
  iklab,     ///< The classic step with guards round it.
  textbook,  ///< The classic step alone. It may deadlock and thrash.
  // These behave as that engine's own solver does, on one chain at a time.
  godot,
  threejs,
  ozz,
  unity,
};

constexpr bool is_engine(Variant variant) {
  return variant != Variant::iklab && variant != Variant::textbook;
}

struct Settings {
  Solver solver = Solver::fabrik;
  double tolerance = 1e-3;  ///< A position is met once its joint is this close.
  int iterations = 10;      ///< The most sweeps or Jacobian steps, restarts and guards' steps included.
  double soften = 0;        ///< `two_bone`: the share of the reach, 0 to 1, over which straightening eases.
  double max_turn = pi;     ///< `ccd`: the most radians that one joint turns in one step.
  double damping = 0.1;     ///< `dls`: as a share of the chain's length.
  double stay = 0;          ///< For a Chain: the weight of a Stay task near the input pose.
  bool free_root = false;   ///< The root follows, as little as it must, where the tip cannot reach.
  Variant variant = Variant::iklab;
  double angle_tolerance = radians(0.1);  ///< An orientation is met once it is this many radians off.
  std::optional<double> step_size;        ///< Multiplies a Jacobian step; for `transpose` it replaces alpha.
  double weight = 1;                      ///< Engines only: the pose is blended as that engine blends it.
  int free_joint = 0;                     ///< The root that `free_root` frees, where limbs share a fixed one.
  double swivel = 0;                      ///< `two_bone`: radians added to the input's side, about its line.
  std::optional<double> max_speed;        ///< With a History: radians a second that no joint exceeds.
  double frame_time = 1.0 / 60;           ///< With a History: the seconds since the last solve.
  bool position_first = false;            ///< Other goals get only the freedom that the positions leave.
};

/// A task or a setting that a solver may take.
enum class Feature : std::uint32_t {
  none = 0,
  position = 1U << 0U,
  orientation = 1U << 1U,
  aim = 1U << 2U,
  loop = 1U << 3U,
  pole = 1U << 4U,
  stay = 1U << 5U,
  avoid = 1U << 6U,
  branches = 1U << 7U,    ///< Any body, with any number of goals.
  iterations = 1U << 8U,  ///< It works by iterating.
  warm_start = 1U << 9U,  ///< It starts from the pose that it is given.
  free_root = 1U << 10U,
  soften = 1U << 11U,
  max_turn = 1U << 12U,
  damping = 1U << 13U,
  step_size = 1U << 14U,
  tolerance = 1U << 15U,  ///< It stops iterating once it is close enough.
  hinge_axis = 1U << 16U,
  hinge_range = 1U << 17U,
  cone = 1U << 18U,
  other_joints = 1U << 19U,  ///< Swing-twist, sliding and fixed joints.
  stiffness = 1U << 23U,     ///< Below 1. At 1 a joint is a fixed one.
  max_speed = 1U << 24U,
  tether = 1U << 25U,
  priority = 1U << 26U,
  // Ways in which an engine differs.
  cone_on_input = 1U << 20U,  ///< A cone is centred on the input pose, not on rest.
  keeps_blend = 1U << 21U,    ///< A warm start begins from the blended pose.
  aims_bone = 1U << 22U,      ///< The line of sight starts at the last bone's root, not at its tip.
};

constexpr Feature operator|(Feature a, Feature b) {
  return static_cast<Feature>(static_cast<std::uint32_t>(a) | static_cast<std::uint32_t>(b));
}

/// What a solver must take in order to use a task.
Feature feature_of(const TaskKind& kind) noexcept;

/// What it must take in order to use a joint's type at all.
Feature feature_of(const JointType& type) noexcept;

namespace detail {
struct State;
}

/// A row of the table of solvers.
struct SolverInfo {
  Solver solver;
  Variant variant;
  std::string_view title;  ///< "FABRIK", "Two-bone" and so on, or an engine's name for it.
  Feature features;
  void (*run)(detail::State&);   ///< A whole solve.
  void (*step)(detail::State&);  ///< One iteration, where `run` is a loop that several solvers share.

  constexpr bool takes(Feature wanted) const { return (features | wanted) == features; }
};

std::span<const SolverInfo> solvers() noexcept;

/// The row that runs for these settings: the `iklab` variant, where the solver has no other.
const SolverInfo& solver_info(Solver solver, Variant variant = Variant::iklab) noexcept;

/// "two-bone", "textbook" and so on.
std::string_view name(Solver solver);
std::string_view name(Variant variant);

/// "Godot", "three.js" and so on.
std::string_view title(Variant variant);

}  // namespace ik
