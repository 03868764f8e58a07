#pragma once

#include <cstdint>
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

/// Something beside the named algorithm's own step that moved the pose.
enum class Guard {
  none,
  freeze,      ///< A joint was held at its limit, and the others solved again.
  cap,         ///< The step was scaled down, since a joint would have turned too far.
  halve,       ///< The move made things worse, and was halved until it did not.
  in_line,     ///< The target is at an end of the reach, where the answer is known.
  unlock,      ///< The solver was deadlocked, so the chain was bent.
  degenerate,  ///< The textbook step would have divided by zero.
  correct,     ///< The law of cosines missed, through a limit or an uneven scale, and is being corrected.
  limit,       ///< A limit denied the two-bone pose that was asked for, and another was taken.
  orient,      ///< A joint was given its orientation directly.
  pole,
  avoid,
  stay,
  relax,  ///< A tree's shared joints were eased back toward the input pose.
  free_root,
  swivel,     ///< A limb was kept near its last side, with its tip held.
  refine,     ///< In motion, `robust` went on past the tolerance, so that its next guess is good.
  centre,     ///< In motion, a redundant arm was eased away from its limits, with its tip held.
  shorten,    ///< In motion, `robust` looked for a solution nearer to the last frame's pose.
  priority,   ///< Not every goal could be met, so the position was put first.
  max_speed,  ///< The move was cut short.
};

/// "freeze", "in-line" and so on.
std::string_view name(Guard guard);

/// A set of guards.
class Guards {
 public:
  constexpr void add(Guard guard) { bits_ |= guard == Guard::none ? 0U : bit(guard); }
  constexpr bool has(Guard guard) const { return (bits_ & bit(guard)) != 0; }
  constexpr bool empty() const { return bits_ == 0; }
  constexpr Guards& operator|=(Guards other) {
    bits_ |= other.bits_;
    return *this;
  }
  bool operator==(const Guards&) const = default;

  template <class Visit>
  constexpr void for_each(const Visit& visit) const {
    for (int guard = 0; guard <= static_cast<int>(Guard::max_speed); ++guard) {
      if (has(static_cast<Guard>(guard))) visit(static_cast<Guard>(guard));
    }
  }

 private:
  static constexpr std::uint32_t bit(Guard guard) { return 1U << static_cast<unsigned>(guard); }

  std::uint32_t bits_ = 0;
};

/// A whole solve.
struct Outcome {
  Misuse misuse = Misuse::none;
  bool reached = false;  ///< Every goal of some weight is met, those that the solver ignores too.
  int iterations = 0;
  bool restarted = false;      ///< `robust` jumped to another pose.
  bool gliding = false;        ///< `max_speed` held the body back. Later solves finish the move.
  std::string_view breakdown;  ///< Why a textbook solver stopped where it would have given NaN, if it did.
  Guards guards;
};

}  // namespace ik
