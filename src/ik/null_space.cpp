#include <algorithm>

#include "ik/jacobian.hpp"
#include "ik/solvers.hpp"

// The side goals of DLS, pursued with the turns that leave the effectors where they are.

namespace ik::detail {
namespace {

constexpr double margin = 0.02;         // Of the size: bones are steered this far clear of an obstacle.
constexpr double grazing = 1e-3;        // Of the size: a bone this little into the margin is left there.
constexpr double hold_damping2 = 1e-7;  // Times the size squared.
constexpr double max_turn = 0.3;        // Radians.
constexpr double least_turn = 1e-4;     // Radians.
constexpr int max_tries = 6;
constexpr int corrections = 3;

/// Calls `visit(joint, point, push)` for each bone within an obstacle's margin: the joint that turns the
/// bone, its deepest point, and the shortest move out.
template <class Visit>
void for_each_contact(const Job& job, std::span<const Sphere> obstacles, Visit visit) {
  for (int j = 1; j <= tip_of(job); ++j) {
    const int parent = job.links[j].parent;
    const Vec3 start = job.joints[parent];
    const Vec3 bone = job.joints[j] - start;
    if (squared(bone) == 0) continue;
    for (const Sphere& obstacle : obstacles) {
      const Vec3 center = obstacle.center - job.origin;
      const Vec3 point = nearest_on_bone(start, bone, center);
      const double distance = glm::distance(point, center);
      const double depth = obstacle.radius + margin * job.size - distance;
      if (depth <= 0) continue;
      visit(parent, point,
            depth * (distance > 1e-9 * job.size ? (point - center) / distance : perpendicular(bone)));
    }
  }
}

/// The sum of the depths squared.
double intrusion(const Job& job, std::span<const Sphere> obstacles) {
  double sum = 0;
  for_each_contact(job, obstacles, [&](int, const Vec3&, const Vec3& push) { sum += squared(push); });
  return sum;
}

/// The turn back to the input pose, as a vector in the body's space.
Vec3 way_to_input(const Job& job, int joint) {
  return parent_frame(job, joint) *
         turn_vector(job.links[joint].input * glm::conjugate(job.rotations[joint]));
}

double straying(const Job& job) {
  double sum = 0;
  for (int j = 0; j <= tip_of(job); ++j) sum += squared(way_to_input(job, j)) / job.links[j].ease;
  return sum;
}

/// Chooses the turns that would just clear the obstacles if the body were linear.
void choose_to_avoid(Job& job, std::span<const Sphere> obstacles, double intruding) {
  std::vector<Vec3>& torques = job.bends;
  torques.assign(job.links.size(), Vec3(0));
  for_each_contact(job, obstacles, [&](int joint, const Vec3& point, const Vec3& push) {
    for (int j = joint; j != none; j = job.links[j].parent)
      torques[j] += glm::cross(point - job.joints[j], push);
  });
  const double size2 = job.size * job.size;
  for (Freedom& freedom : job.jacobian.freedoms)
    freedom.wish = glm::dot(freedom.axis, torques[freedom.joint]) / size2;
  choose_damped_turns(job.jacobian, hold_damping2 * size2);

  double gain = 0;
  for (const Freedom& freedom : job.jacobian.freedoms) gain += freedom.wish * freedom.turn * size2;
  for (Freedom& freedom : job.jacobian.freedoms)
    freedom.turn *= gain > 1e-12 * intruding ? intruding / gain : 0;
}

void choose_to_stay(Job& job, double stay) {
  for (Freedom& freedom : job.jacobian.freedoms) {
    freedom.wish = stay * glm::dot(freedom.axis, way_to_input(job, freedom.joint));
  }
  choose_damped_turns(job.jacobian, hold_damping2 * job.size * job.size);
}

/// Linearizes, asking the effectors to be at `job.tips`.
void linearize_held(Job& job) {
  linearize(job);
  for (std::size_t e = 0; e < job.tips.size(); ++e) {
    job.jacobian.misses[e] = job.tips[e] - job.joints[job.effectors[e].joint];
  }
}

/// The null space is curved, so a straight step along it moves the effectors a little: put them back.
void correct(Job& job) {
  for (int i = 0; i < corrections; ++i) {
    linearize_held(job);
    choose_damped_turns(job.jacobian, 100 * hold_damping2 * job.size * job.size);
    make_turns(job, 1);
  }
}

}  // namespace

bool null_space_step(Job& job, std::span<const Sphere> obstacles, double stay) {
  const double harmless = grazing * grazing * job.size * job.size;
  const double intruding = intrusion(job, obstacles);
  const bool avoiding = intruding > harmless;
  if (!avoiding && stay <= 0) return false;

  const double strayed = straying(job);
  const double allowed_error = reached(job) ? job.settings.tolerance : job.error * 1.001;
  job.tips.clear();
  for (const Effector& effector : job.effectors) {
    job.tips.push_back(reached(job) ? effector.target : job.joints[effector.joint]);
  }
  job.before_trial = job.rotations;

  double scale = 1;
  for (int i = 0; i < max_tries; ++i, scale /= 2) {
    linearize(job);
    std::fill(job.jacobian.misses.begin(), job.jacobian.misses.end(), Vec3(0));
    avoiding ? choose_to_avoid(job, obstacles, intruding) : choose_to_stay(job, stay);
    const double largest = largest_turn(job.jacobian);
    if (largest * scale < least_turn) return false;
    make_turns(job, scale * std::min(1.0, max_turn / largest));
    correct(job);

    const double now = intrusion(job, obstacles);
    const bool better = avoiding ? now < 0.999 * intruding : now <= harmless && straying(job) < strayed;
    if (better && job.error <= allowed_error) {
      record_turns(job);
      return true;
    }
    restore(job, job.before_trial);
  }
  return false;
}

}  // namespace ik::detail
