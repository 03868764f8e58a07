#pragma once

#include <optional>
#include <string_view>

namespace ik {

enum class Status {
  reached,
  too_far,            ///< No pose could reach: the target is beyond the sum of the bones.
  too_close,          ///< No pose could reach: the target is nearer than the bones can fold.
  limited,            ///< A joint at its limit is in the way.
  out_of_iterations,  ///< Every iteration was spent.
  stalled,            ///< The solver stopped, for none of those reasons, with iterations left.
};

/// "reached", "out-of-iterations" and so on.
std::string_view name(Status status);

/// One task, measured on the pose that is returned.
struct TaskResult {
  /// Without diagnosis a miss is `out_of_iterations` or `stalled`. A missed preference is always `stalled`.
  Status status = Status::reached;
  /// The miss as a length: from the target, from the line of sight, across the loop, or into the sphere.
  double error = 0;
  /// The miss in radians: from the orientation, from upright, from the pole's side, or from the pose.
  double angle_error = 0;
  std::optional<int> limited_joint;  ///< With `Status::limited`: the joint whose limit is most in the way.
  bool ignored = false;              ///< The solver does not take this kind of task.
};

/// Why a solve was refused. The pose is then untouched.
enum class Misuse {
  none,
  malformed_body,   ///< It has no joints, or a parent that does not come before its child.
  wrong_size,       ///< A span or the history does not have one entry a joint, or a task.
  no_such_joint,    ///< A task names a joint that the body lacks, or a pole's tip is not below its root.
  small_workspace,  ///< It was reserved for fewer joints or tasks.
  not_finite,
  wrong_shape,  ///< `two_bone` or `look_at` was given a body or goals that it cannot solve.
};

/// A sentence that names the cause.
std::string_view describe(Misuse misuse);

/// A whole solve.
struct Outcome {
  Misuse misuse = Misuse::none;
  bool reached = false;  ///< Every goal of some weight is met, those that the solver ignores too.
  int iterations = 0;
  bool restarted = false;      ///< `robust` jumped to another pose to reach the target.
  bool gliding = false;        ///< The move was cut short so as not to pop. Later solves finish it.
  std::string_view breakdown;  ///< Why a textbook solver stopped where it would have given NaN, if it did.
};

}  // namespace ik
