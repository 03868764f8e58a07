#include <algorithm>

#include "ik/tasks/tasks.hpp"

// Each bone near the sphere has one row: the speed, away from the centre, of its nearest point.

namespace ik::detail::tasks {
namespace {

constexpr double obstacle_margin = 0.02;  // Of the size: bones are steered this far clear.

/// Calls `visit(joint, point, outward, depth)` for each bone within the margin, with the joint that turns it.
template <class Visit>
void for_each_contact(const State& state, const Sphere& sphere, Visit visit) {
  for (int j = 1; j <= last_joint(state); ++j) {
    const int parent = state.links[j].parent;
    const Vec3 bone = state.positions[j] - state.positions[parent];
    // A fixed root that only ties several limbs to one body has no bones.
    const bool is_ground =
        parent == 0 && is_hub(state, 0) && std::holds_alternative<Fixed>(*state.links[0].type);
    if (squared(bone) == 0 || is_ground) continue;
    const Vec3 point = nearest_on_bone(state.positions[parent], bone, sphere.center);
    const double distance = glm::distance(point, sphere.center);
    const double depth = sphere.radius + obstacle_margin * state.size - distance;
    if (depth <= 0) continue;
    visit(parent, point,
          distance > negligible * state.size ? (point - sphere.center) / distance : perpendicular(bone),
          depth);
  }
}

}  // namespace

Miss miss(State& state, const Avoid& task, double tolerance) {
  Miss result;
  for_each_contact(state, task.sphere, [&](int, const Vec3&, const Vec3&, double depth) {
    result.distance = std::max(result.distance, depth - obstacle_margin * state.size);
    result.cost += depth * depth;
  });
  result.met = result.distance <= tolerance;
  return result;
}

void add_rows(State& state, const Avoid& task, const Rows& rows) {
  for_each_contact(state, task.sphere, [&](int joint, const Vec3& point, const Vec3& outward, double depth) {
    rows.add({.joint = joint, .point = point, .linear = outward, .residual = depth});
  });
}

bool is_flat(const Avoid& task) { return task.sphere.center.z == 0; }

History::Target target(const Avoid& task) { return {task.sphere.center}; }

}  // namespace ik::detail::tasks
