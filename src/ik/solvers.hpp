#pragma once

#include "ik/job.hpp"

// The parts that `solve` and `solve_tree` are made of. Each is in the source file of its heading.

namespace ik::detail {

// solve.cpp

/// This thread's job, begun on the first `bones` bones of a chain. `target` is relative to the root.
Job& load_chain(const Chain& chain, std::size_t bones, const Vec3& target, const Settings& settings,
                const Pose& input, const Pose& start, Trace* trace);
void store_chain(const Job& job, Pose& pose);

// iterate.cpp

/// Runs the iterative solver of the job's settings until it arrives, stops moving or has no iterations left.
void iterate(Job& job, std::span<const Sphere> obstacles);

// fabrik.cpp

/// One iteration on a chain without limits. Moves the joints alone, and leaves the rotations stale.
void fabrik_on_points(Job& job);

/// One iteration on any body, cut short if it would leave the cost above `ceiling`.
void fabrik_on_frames(Job& job, double ceiling);

// ccd.cpp
void ccd_sweep(Job& job);

// descent.cpp
void transpose_step(Job& job);
void dls_step(Job& job);

/// One Levenberg-Marquardt step, kept only if it helps. `caution` scales the damping, and is adapted.
void marquardt_step(Job& job, double& caution);
inline constexpr double first_caution = 0.1;

// null_space.cpp

/// Leaves obstacles, or else nears the input pose, with the effectors held. Returns whether it moved.
bool null_space_step(Job& job, std::span<const Sphere> obstacles, double stay);

// robust.cpp

/// `free_chain`: the body is a chain without limits, and its tip the one effector.
void robust(Job& job, bool free_chain);

// in_line.cpp

/// Lays a chain without limits along the line to a target that is at or past an end of its reach. Returns
/// false for any other target, and for one beyond reach unless `straighten_beyond`.
bool lay_in_line(Job& job, bool straighten_beyond);

/// Whether the joints from `first` down to `last` are on one line, within a share of their length.
bool in_line(const Job& job, int first, int last, double slack);

/// Bends each limb that is in line, if that brings its effector closer. Returns whether any was.
bool unlock(Job& job, double slack);

// pole.cpp

/// The joints from `first` down to `last` in the input pose, seen from the first bone.
struct InputShape {
  Vec3 tip{0};
  Vec3 normal{0, 0, 1};  ///< The unit axis that the limb curls right-handedly about.
  bool bent = false;     ///< If neither the input nor the rest pose is, `normal` is only a convention.
};
InputShape input_shape(const Job& job, int first, int last);

/// The unit vector square to `axis`, the direction from root to tip, that a chain should bulge toward.
Vec3 bend_side(const Job& job, const Goal& goal, const Vec3& axis);

/// The root's rotation `rotation`, swivelled about `axis` as little as brings it into the root's cone.
Quat swivel_into_cone(const Job& job, const Quat& rotation, const Vec3& axis);

/// Swivels a solved chain about the line from root to tip, to the side that the goal asks for.
void face_pole(Job& job, const Goal& goal);

// two_bone_solver.cpp
void two_bone(Job& job, const Goal& goal);

// look_at.cpp
Result look_at(Job& job, const Vec3& forward);

// diagnose.cpp

/// Why an effector missed. Needs the pose to be placed, and leaves it as it was.
Result diagnose(Job& job, std::size_t effector);

/// The joint above `effector` whose limit most resists a force on it at `point`.
std::optional<int> blame(const Job& job, std::size_t effector, const Vec3& point);

}  // namespace ik::detail
