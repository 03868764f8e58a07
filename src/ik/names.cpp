#include "ik/solve.hpp"
#include "ik/trace.hpp"

namespace ik {

std::string_view name(Solver solver) {
  switch (solver) {
    case Solver::two_bone: return "two-bone";
    case Solver::fabrik: return "fabrik";
    case Solver::ccd: return "ccd";
    case Solver::transpose: return "transpose";
    case Solver::dls: return "dls";
    case Solver::robust: return "robust";
    case Solver::look_at: return "look-at";
  }
  return {};
}

std::string_view name(Status status) {
  switch (status) {
    case Status::reached: return "reached";
    case Status::too_far: return "too-far";
    case Status::too_close: return "too-close";
    case Status::limited: return "limited";
    case Status::out_of_iterations: return "out-of-iterations";
  }
  return {};
}

std::string_view name(Pass pass) {
  switch (pass) {
    case Pass::tip_to_root: return "tip-to-root";
    case Pass::root_to_tip: return "root-to-tip";
    case Pass::straighten: return "straighten";
    case Pass::fold: return "fold";
    case Pass::unlock: return "unlock";
    case Pass::turn: return "turn";
    case Pass::jacobian: return "jacobian";
    case Pass::bend: return "bend";
    case Pass::aim: return "aim";
    case Pass::pole: return "pole";
    case Pass::orient: return "orient";
    case Pass::shift: return "shift";
    case Pass::restart: return "restart";
  }
  return {};
}

}  // namespace ik
