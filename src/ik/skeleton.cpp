#include "ik/skeleton.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>
#include <stdexcept>

#include "ik/jacobian.hpp"
#include "ik/solvers.hpp"

namespace ik {
namespace {

using Mat3 = glm::dmat3;

constexpr int max_refinements = 40;

Mat4 matrix_of(const Transform& transform) {
  Mat4 matrix = glm::mat4_cast(glm::normalize(transform.rotation));
  for (int axis = 0; axis < 3; ++axis) matrix[axis] *= transform.scale[axis];
  matrix[3] = glm::dvec4(transform.translation, 1);
  return matrix;
}

/// The even scale with the same change of volume: negative for a mirror, and 0 for a squashed space.
double mean_scale(const Mat3& matrix) {
  const double scale = std::cbrt(glm::determinant(matrix));
  const double extent = glm::length(matrix[0]) + glm::length(matrix[1]) + glm::length(matrix[2]);
  return std::abs(scale) > 1e-5 * extent ? scale : 0;
}

/// The rotation nearest to `matrix` / `mean_scale`, by Newton's polar decomposition.
Quat rotation_of(const Mat3& matrix) {
  const double scale = mean_scale(matrix);
  if (scale == 0) return no_turn;
  Mat3 nearest = matrix / scale;
  for (int i = 0; i < 50; ++i) {
    const Mat3 change = (glm::transpose(glm::inverse(nearest)) - nearest) / 2.0;
    nearest += change;
    if (squared(change[0]) + squared(change[1]) + squared(change[2]) < 1e-20) break;
  }
  return glm::normalize(glm::quat_cast(nearest));
}

/// `matrix` without its uneven scale and shear; a mirror stays.
Mat4 evened(const Mat4& matrix) {
  const double scale = mean_scale(Mat3(matrix));
  return matrix_of({Vec3(matrix[3]), rotation_of(Mat3(matrix)), Vec3(scale == 0 ? 1 : scale)});
}

/// At least the most that `matrix` lengthens a vector, and exactly that for an even scale.
double most_stretch(const Mat3& matrix) {
  const Mat3 gram = glm::transpose(matrix) * matrix;
  double most = 0;
  for (int i = 0; i < 3; ++i) most = std::max(most, glm::dot(glm::abs(gram[i]), Vec3(1)));
  return std::sqrt(most);
}

bool is_uneven(const Vec3& scale) {
  const Vec3 size = glm::abs(scale);
  return std::max({size.x, size.y, size.z}) > 1.0001 * std::min({size.x, size.y, size.z});
}

std::vector<int> path_between(const Skeleton& skeleton, int root, int tip) {
  const int count = static_cast<int>(skeleton.nodes.size());
  if (root < 0 || root >= count || tip < 0 || tip >= count) {
    throw std::invalid_argument("the skeleton lacks node " + std::to_string(root) + " or " +
                                std::to_string(tip));
  }
  std::vector<int> path{tip};
  while (path.back() > root && skeleton.nodes[path.back()].parent < path.back()) {
    path.push_back(skeleton.nodes[path.back()].parent);
  }
  if (path.size() < 2 || path.back() != root) {
    throw std::invalid_argument("the tip \"" + skeleton.nodes[tip].name + "\" is not below the root \"" +
                                skeleton.nodes[root].name + "\"");
  }
  std::reverse(path.begin(), path.end());
  return path;
}

void require_fit(const Skeleton& skeleton, std::span<const Transform> locals) {
  if (locals.size() != skeleton.nodes.size())
    throw std::invalid_argument("a skeleton needs one transform a node");
}

/// The local rotation of a bone's node that gives the bone this rotation in the chain.
Quat local_rotation(const Limb& limb, std::size_t bone, const Quat& rotation) {
  const Quat& basis = limb.bases[bone];
  return glm::normalize(glm::conjugate(basis) * rotation * basis * limb.bind[bone].rotation);
}

/// From root to tip in the chain's space, as the skeleton's own matrices have it.
Vec3 true_arm(const Limb& limb, std::span<const Quat> rotations) {
  Vec3 arm(0);
  for (std::size_t bone = limb.bases.size(); bone-- > 0;) {
    arm = local_rotation(limb, bone, rotations[bone]) *
          (limb.bind[bone].scale * (limb.bind[bone + 1].translation + arm));
  }
  return Mat3(limb.from_parent) * arm;
}

/// Brings the true tip of a limb that stretches onto `target`, by damped steps whose Jacobian is measured.
void refine(const Limb& limb, const Vec3& target, const Settings& settings, Pose& pose) {
  using namespace detail;
  constexpr double nudge = 1e-6;  // Radians.
  const Vec3 wanted = target - pose.joints[0];
  Job& job = load_chain(limb.chain, limb.bases.size(), wanted, settings, pose, pose, nullptr);
  double caution = first_caution;
  for (int step = 0; step < max_refinements && job.size > 0; ++step) {
    const Vec3 arm = true_arm(limb, job.rotations);
    const double cost = squared(wanted - arm);
    if (std::sqrt(cost) <= job.settings.tolerance) break;

    linearize(job);
    job.jacobian.misses[0] = wanted - arm;
    job.before_step = job.rotations;
    for (std::size_t f = 0; f < job.jacobian.freedoms.size(); ++f) {
      const Freedom& freedom = job.jacobian.freedoms[f];
      Quat& rotation = job.rotations[freedom.joint];
      rotation =
          turn_about(glm::conjugate(parent_frame(job, freedom.joint)) * freedom.axis, nudge) * rotation;
      const Vec3 ahead = true_arm(limb, job.rotations);
      rotation = job.before_step[freedom.joint];
      rotation =
          turn_about(glm::conjugate(parent_frame(job, freedom.joint)) * freedom.axis, -nudge) * rotation;
      job.jacobian.columns[f] = (ahead - true_arm(limb, job.rotations)) / (2 * nudge);
      rotation = job.before_step[freedom.joint];
    }
    choose_damped_turns(job.jacobian, caution * cost + 1e-12 * job.size * job.size);
    make_turns(job, 1);
    const bool closer = squared(wanted - true_arm(limb, job.rotations)) < cost;
    caution *= closer ? 0.5 : 8;
    if (!closer) restore(job, job.before_step);
  }
  store_chain(job, pose);
}

/// Overwrites `local` with the goal in the limb's space, reusing its room for obstacles.
void take_to_limb(const Limb& limb, const Goal& goal, Goal& local) {
  const double scale = std::abs(mean_scale(Mat3(limb.to_world)));
  const Mat4 to_limb = scale > 0 ? glm::inverse(limb.to_world) : Mat4(1);
  local = goal;
  local.target = transform_point(to_limb, goal.target);
  if (goal.pole) local.pole = transform_point(to_limb, *goal.pole);
  if (goal.orientation) local.orientation = rotation_of(Mat3(to_limb)) * *goal.orientation;
  for (Sphere& obstacle : local.obstacles) {
    obstacle = {transform_point(to_limb, obstacle.center), obstacle.radius * most_stretch(Mat3(to_limb))};
  }
}

}  // namespace

std::vector<Transform> rest_locals(const Skeleton& skeleton) {
  std::vector<Transform> locals;
  locals.reserve(skeleton.nodes.size());
  for (const Node& node : skeleton.nodes) locals.push_back(node.rest);
  return locals;
}

std::vector<Mat4> world_matrices(const Skeleton& skeleton, std::span<const Transform> locals) {
  require_fit(skeleton, locals);
  std::vector<Mat4> worlds(locals.size(), Mat4(1));
  for (std::size_t i = 0; i < locals.size(); ++i) {
    const int parent = skeleton.nodes[i].parent;
    worlds[i] = (parent < 0 ? skeleton.placement : worlds.at(parent)) * matrix_of(locals[i]);
  }
  return worlds;
}

Limb cut_limb(const Skeleton& skeleton, std::span<const Transform> locals, int root, int tip) {
  require_fit(skeleton, locals);
  Limb limb{.nodes = path_between(skeleton, root, tip)};

  Mat4 rest_parent(1);
  Mat4 posed_parent(1);
  for (int node = skeleton.nodes[root].parent; node >= 0; node = skeleton.nodes[node].parent) {
    rest_parent = matrix_of(skeleton.nodes[node].rest) * rest_parent;
    posed_parent = matrix_of(locals[node]) * posed_parent;
  }
  limb.from_parent = evened(skeleton.placement * rest_parent);
  limb.to_world = skeleton.placement * posed_parent * glm::inverse(limb.from_parent);

  // A clip may move or scale the nodes as well as turn them, so only the rotations are taken from rest.
  Mat4 above = limb.from_parent;
  for (const int node : limb.nodes) {
    const Transform bind{locals[node].translation, glm::normalize(skeleton.nodes[node].rest.rotation),
                         locals[node].scale};
    limb.bind.push_back(bind);
    limb.chain.rest.push_back(transform_point(above, bind.translation));
    if (node == tip) break;
    const Quat basis = rotation_of(Mat3(above));
    limb.bases.push_back(basis);
    limb.input.rotations.push_back(
        glm::normalize(basis * locals[node].rotation * glm::conjugate(basis * bind.rotation)));
    limb.stretches = limb.stretches || (node != skeleton.nodes[tip].parent && is_uneven(bind.scale));
    above *= matrix_of(bind);
  }
  limb.input.joints = limb.chain.rest;
  forward_kinematics(limb.chain, limb.input);
  return limb;
}

Result solve_limb(const Limb& limb, const Goal& goal, const Settings& settings, Pose& pose, Trace* trace) {
  thread_local Goal local;
  take_to_limb(limb, goal, local);
  const Vec3 target = local.target;
  const double stretch = most_stretch(Mat3(limb.to_world));
  Settings scaled = settings;
  if (stretch > 0) scaled.tolerance /= stretch;

  const bool looking = settings.solver == Solver::look_at;
  if (limb.stretches && !looking && !pose.joints.empty()) {
    // Aim the rigid chain off by as much as it is wrong now, so that a solved pose stays as it is.
    forward_kinematics(limb.chain, pose);
    local.target += pose.joints.back() - pose.joints[0] - true_arm(limb, pose.rotations);
  }
  const std::size_t first_error = trace ? trace->errors.size() : 0;
  Result result = solve(limb.chain, local, scaled, limb.input, pose, trace);
  result.error *= stretch;

  if (!looking && !limb.nodes.empty()) {
    const auto true_error = [&] {
      return glm::distance(goal.target,
                           transform_point(limb.to_world, pose.joints[0] + true_arm(limb, pose.rotations)));
    };
    const double rounding = 1e-12 * (glm::length(goal.target) + stretch * reach(limb.chain).outer);
    const double tolerance = std::max(settings.tolerance, rounding);
    const bool exact = settings.solver == Solver::two_bone && result.status == Status::reached;
    if (exact) scaled.tolerance = 0;
    if (true_error() > (exact ? rounding : tolerance) && (limb.stretches || result.status == Status::reached))
      refine(limb, target, scaled, pose);
    result.error = true_error();
    if (result.error <= tolerance) {
      result.status = Status::reached;
      result.limited_joint.reset();
    } else if (result.status == Status::reached) {
      const bool outward = squared(target - pose.joints[0]) >= squared(true_arm(limb, pose.rotations));
      result.status = outward ? Status::too_far : Status::too_close;
    }
  }
  if (trace) {
    for (std::size_t i = first_error; i < trace->errors.size(); ++i) trace->errors[i] *= stretch;
    trace->errors.back() = result.error;
  }
  return result;
}

void place_limb(const Limb& limb, Pose& pose) {
  Mat3 axes(limb.from_parent);
  for (std::size_t bone = 0; bone < limb.bases.size(); ++bone) {
    axes *= Mat3(matrix_of(
        {.rotation = local_rotation(limb, bone, pose.rotations.at(bone)), .scale = limb.bind[bone].scale}));
    pose.joints.at(bone + 1) = pose.joints[bone] + axes * limb.bind[bone + 1].translation;
  }
}

void write_limb(const Limb& limb, const Pose& pose, std::span<Transform> locals) {
  if (pose.joints.empty() || pose.rotations.size() != limb.bases.size() ||
      static_cast<std::size_t>(limb.nodes.back()) >= locals.size()) {
    throw std::invalid_argument("the pose or the transforms do not fit the limb");
  }
  for (std::size_t bone = 0; bone < limb.bases.size(); ++bone) {
    locals[limb.nodes[bone]].rotation = local_rotation(limb, bone, pose.rotations[bone]);
  }
  if (pose.joints[0] != limb.input.joints[0]) {
    locals[limb.nodes[0]].translation = transform_point(glm::inverse(limb.from_parent), pose.joints[0]);
  }
}

}  // namespace ik
