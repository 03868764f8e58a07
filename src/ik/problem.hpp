#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <vector>

#include "ik/armature.hpp"
#include "ik/body.hpp"
#include "ik/result.hpp"
#include "ik/solver.hpp"

// The solve that all others are built on. It keeps no state of its own, allocates nothing and throws nothing.

namespace ik {

struct Trace;

/// Scratch memory. One serves any number of bodies, on one thread at a time.
class Workspace {
 public:
  explicit Workspace(std::size_t joints = 32, std::size_t tasks = 8);
  Workspace(Workspace&& other) noexcept;
  Workspace& operator=(Workspace&& other) noexcept;
  ~Workspace();

  /// Makes room for problems of up to this size. It allocates only if there is too little.
  void reserve(std::size_t joints, std::size_t tasks);

  detail::State& state() noexcept { return *state_; }

 private:
  std::unique_ptr<detail::State> state_;
};

/// What one body's solves remember from frame to frame: swivel and roll then change smoothly, `max_speed`
/// holds, and the pose is still when the targets are. Only `solve` writes the members.
struct History {
  History() = default;
  History(std::size_t joints, std::size_t tasks)
      : destination(joints), before(joints), pose(joints), input(joints), targets(tasks), points(joints) {}

  /// After a cut, or a change to the body or the settings: the next solve may move as far as it likes.
  void forget() noexcept { frames = 0; }

  /// A task's target in the body's space.
  struct Target {
    Vec3 point{0};
    Quat rotation = no_turn;
    bool operator==(const Target&) const = default;
  };

  std::vector<JointPose> destination;  ///< The solver's own answer.
  std::vector<JointPose> before;       ///< Its answer a frame earlier.
  std::vector<JointPose> pose;         ///< What was returned, which `max_speed` may have held short of that.
  std::vector<JointPose> input;
  std::vector<Target> targets;
  std::vector<Vec3> points;  ///< Godot: its own joints, in the skeleton's space.
  std::uint64_t frames = 0;
  double misses = 0;     ///< Of the goals and of any Stay, by which a change in the body is noticed.
  bool settled = false;  ///< More iterations would change nothing.
};

struct Problem {
  Body body;
  std::span<const Task> tasks;
  /// The pose before IK, such as this frame of an animation. It gives each bone's roll and the side to bend
  /// to.
  std::span<const JointPose> input;
  Settings settings;
  const Armature* armature = nullptr;  ///< Read by engine variants alone, which can do without.
};

/// What a solve can do without.
struct Extras {
  std::span<TaskResult> results;  ///< Empty, or one a task.
  bool diagnose = true;           ///< Finds out why each goal in `results` missed. It can double the time.
  History* history = nullptr;     ///< The same one on every frame. An engine takes it for a warm start.
  const std::atomic<bool>* stop = nullptr;  ///< Once it is true, the solve ends as if out of iterations.
};

/// Moves `pose` toward the tasks. On entry it is where the solver starts: the input pose, or the last solved
/// one for a warm start. Degenerate geometry gives a status, never NaN.
Outcome solve(const Problem& problem, std::span<JointPose> pose, Workspace& workspace,
              const Extras& extras = {}) noexcept;

/// The same solve, appending every move to `trace`, which allocates.
Outcome solve(const Problem& problem, std::span<JointPose> pose, Workspace& workspace, const Extras& extras,
              Trace& trace);

}  // namespace ik
