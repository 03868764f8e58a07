#include "kdl_solver.hpp"

#include <kdl/chainiksolverpos_lma.hpp>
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

}  // namespace

std::function<double(const Vec3&)> kdl_solver(int bones, int iterations, double tolerance) {
  return [state = std::make_shared<State>(bones, iterations, tolerance)](const Vec3& target) {
    state->solver.CartToJnt(state->start, KDL::Frame(KDL::Vector(target.x, target.y, target.z)),
                            state->solved);
    return state->solver.lastTransDiff;
  };
}

}  // namespace ik::bench
