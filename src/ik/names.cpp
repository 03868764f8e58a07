#include "ik/result.hpp"
#include "ik/solver.hpp"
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
    case Solver::pseudoinverse: return "pseudoinverse";
    case Solver::script: return "script";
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
    case Status::stalled: return "stalled";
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
    case Pass::retreat: return "retreat";
    case Pass::swing: return "swing";
    case Pass::rebuild: return "rebuild";
    case Pass::predict: return "predict";
    case Pass::assign: return "assign";
  }
  return {};
}

std::string_view name(Variant variant) {
  switch (variant) {
    case Variant::iklab: return "iklab";
    case Variant::textbook: return "textbook";
    case Variant::godot: return "godot";
    case Variant::threejs: return "threejs";
    case Variant::ozz: return "ozz";
    case Variant::unity: return "unity";
  }
  return {};
}

std::string_view title(Variant variant) {
  switch (variant) {
    case Variant::godot: return "Godot";
    case Variant::threejs: return "three.js";
    case Variant::unity: return "Unity";
    default: return name(variant);
  }
}

std::string_view name(Guard guard) {
  switch (guard) {
    case Guard::none: return "none";
    case Guard::freeze: return "freeze";
    case Guard::cap: return "cap";
    case Guard::halve: return "halve";
    case Guard::in_line: return "in-line";
    case Guard::unlock: return "unlock";
    case Guard::degenerate: return "degenerate";
    case Guard::correct: return "correct";
    case Guard::limit: return "limit";
    case Guard::orient: return "orient";
    case Guard::pole: return "pole";
    case Guard::avoid: return "avoid";
    case Guard::stay: return "stay";
    case Guard::relax: return "relax";
    case Guard::free_root: return "free-root";
    case Guard::swivel: return "swivel";
    case Guard::refine: return "refine";
    case Guard::centre: return "centre";
    case Guard::shorten: return "shorten";
    case Guard::priority: return "priority";
    case Guard::max_speed: return "max-speed";
  }
  return {};
}

std::string_view describe(Misuse misuse) {
  switch (misuse) {
    case Misuse::none: return "";
    case Misuse::malformed_body:
      return "a body's root comes first, and every other joint after its parent and any leader";
    case Misuse::wrong_size: return "a pose needs one entry a joint, and results one a task";
    case Misuse::no_such_joint: return "a task names a joint that the body does not have there";
    case Misuse::small_workspace: return "the workspace was reserved for fewer joints or tasks";
    case Misuse::not_finite: return "a position or rotation is not finite";
    case Misuse::wrong_shape:
      return "the two-bone solver needs two bones, or three and an orientation; look-at needs one aim; an "
             "engine needs one chain";
  }
  return {};
}

}  // namespace ik
