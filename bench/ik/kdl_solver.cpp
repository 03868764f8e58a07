#include "kdl_solver.hpp"

#include <algorithm>
#include <kdl/chainfksolverpos_recursive.hpp>
#include <kdl/chainiksolverpos_lma.hpp>
#include <kdl/chainiksolverpos_nr_jl.hpp>
#include <kdl/chainiksolvervel_pinv.hpp>
#include <memory>

namespace ik::bench {
namespace {

KDL::Chain straight_chain(int bones) {
  KDL::Chain chain;
  for (int i = 0; i < bones; ++i) {
    chain.addSegment(KDL::Segment(KDL::Joint(KDL::Joint::RotZ)));
    chain.addSegment(KDL::Segment(KDL::Joint(KDL::Joint::RotY), KDL::Frame(KDL::Vector(1.0 / bones, 0, 0))));
  }
  return chain;
}

Eigen::Matrix<double, 6, 1> position_only() { return {1, 1, 1, 0, 0, 0}; }

/// The solver keeps a reference to its chain, so the two live together.
struct State {
  State(int bones, int iterations, double tolerance)
      : chain(straight_chain(bones)),
        solver(chain, position_only(), tolerance, iterations),
        start(chain.getNrOfJoints()),
        solved(chain.getNrOfJoints()) {}

  KDL::Chain chain;
  KDL::ChainIkSolverPos_LMA solver;
  KDL::JntArray start;
  KDL::JntArray solved;
};

KDL::Vector kdl_vector(const Vec3& v) { return {v.x, v.y, v.z}; }

KDL::Chain hinged_chain(const Chain& chain) {
  KDL::Chain hinged;
  for (std::size_t i = 0; i < chain.limits.size(); ++i) {
    const KDL::Joint joint(KDL::Vector::Zero(), kdl_vector(std::get<Hinge>(chain.limits[i]).axis),
                           KDL::Joint::RotAxis);
    hinged.addSegment(KDL::Segment(joint, KDL::Frame(kdl_vector(chain.rest[i + 1] - chain.rest[i]))));
  }
  return hinged;
}

template <class Angle>
KDL::JntArray each_hinge(const Chain& chain, const Angle& angle) {
  KDL::JntArray angles(chain.limits.size());
  for (unsigned i = 0; i < chain.limits.size(); ++i) angles(i) = angle(std::get<Hinge>(chain.limits[i]));
  return angles;
}

struct LimitedState {
  static constexpr double tolerance =
      5e-4;  // Of each coordinate, which keeps the whole within 1 mm and 0.1 degrees.

  LimitedState(const Chain& arm, int iterations)
      : chain(hinged_chain(arm)),
        forward(chain),
        velocity(chain),
        solver(chain, each_hinge(arm, [](const Hinge& hinge) { return hinge.min; }),
               each_hinge(arm, [](const Hinge& hinge) { return hinge.max; }), forward, velocity, iterations,
               tolerance),
        start(each_hinge(arm, [](const Hinge& hinge) { return std::clamp(0.0, hinge.min, hinge.max); })),
        solved(start) {}

  KDL::Chain chain;
  KDL::ChainFkSolverPos_recursive forward;
  KDL::ChainIkSolverVel_pinv velocity;
  KDL::ChainIkSolverPos_NR_JL solver;
  KDL::JntArray start;
  KDL::JntArray solved;
};

}  // namespace

std::function<double(const Vec3&)> kdl_solver(int bones, int iterations, double tolerance) {
  return [state = std::make_shared<State>(bones, iterations, tolerance)](const Vec3& target) {
    state->solver.CartToJnt(state->start, KDL::Frame(KDL::Vector(target.x, target.y, target.z)),
                            state->solved);
    return state->solver.lastTransDiff;
  };
}

std::function<Pose(const Goal&)> kdl_limited_solver(const Chain& chain, int iterations) {
  return [chain, state = std::make_shared<LimitedState>(chain, iterations)](const Goal& goal) {
    const Quat turn = goal.orientation.value_or(no_turn);
    const KDL::Frame frame(KDL::Rotation::Quaternion(turn.x, turn.y, turn.z, turn.w),
                           kdl_vector(goal.target));
    state->solver.CartToJnt(state->start, frame, state->solved);
    Pose pose = rest_pose(chain);
    for (unsigned i = 0; i < pose.rotations.size(); ++i)
      pose.rotations[i] = turn_about(std::get<Hinge>(chain.limits[i]).axis, state->solved(i));
    return pose;
  };
}

}  // namespace ik::bench
