#include "ik/solver.hpp"

#include <array>

#include "ik/core/overloaded.hpp"
#include "ik/engines/engines.hpp"
#include "ik/guards/guards.hpp"
#include "ik/solvers/solvers.hpp"

namespace ik {
namespace {

constexpr auto solver_table = [] {
  using namespace detail;
  using enum Feature;
  constexpr Variant iklab = Variant::iklab;
  constexpr Variant textbook = Variant::textbook;
  constexpr Variant godot = Variant::godot;
  constexpr Variant unity = Variant::unity;
  constexpr Feature limits = hinge_axis | hinge_range | cone | other_joints;
  constexpr Feature converges = iterations | tolerance;
  constexpr Feature limb = position | orientation | pole | warm_start | limits | max_speed;
  constexpr Feature sweep = position | branches | converges | warm_start | limits | stiffness | max_speed;
  constexpr Feature look = aim | converges | limits | stiffness | max_speed;
  constexpr Feature modifier =
      position | converges | warm_start | max_turn | hinge_axis | cone | cone_on_input;
  constexpr Feature links =
      position | iterations | warm_start | max_turn | hinge_axis | hinge_range | keeps_blend;
  constexpr Feature bone_aim = aim | aims_bone | cone | cone_on_input;
  constexpr Feature jacobian = sweep | orientation | aim | loop | tether;
  constexpr Feature guards = orientation | pole | free_root | priority;
  constexpr Feature null_space = stay | avoid;
  // The `iklab` rows come first, in the order of Solver.
  // clang-format off
  return std::to_array<SolverInfo>({
      {Solver::two_bone,      iklab,    "Two-bone",      limb | free_root | soften,                            guarded<two_bone>},
      {Solver::fabrik,        iklab,    "FABRIK",        sweep | guards,                                       guarded<iterate>,     guarded_fabrik},
      {Solver::ccd,           iklab,    "CCD",           sweep | guards | max_turn,                            guarded<iterate>,     guarded_ccd},
      {Solver::transpose,     iklab,    "Transpose",     jacobian | guards | step_size,                        guarded<iterate>,     guarded_transpose},
      {Solver::dls,           iklab,    "DLS",           jacobian | guards | null_space | step_size | damping, guarded<iterate>,     guarded_dls},
      {Solver::robust,        iklab,    "Robust",        jacobian | guards,                                    guarded<robust>},
      {Solver::look_at,       iklab,    "Look-at",       look,                                                 look_at},
      {Solver::pseudoinverse, iklab,    "Pseudoinverse", jacobian | guards | null_space | step_size,           guarded<iterate>,     guarded_pseudoinverse},
      {Solver::script,        iklab,    "Script",        position | converges | warm_start,                    [](State&) {}},
      {Solver::two_bone,      textbook, "Two-bone",      limb,                                                 textbook_two_bone},
      {Solver::fabrik,        textbook, "FABRIK",        sweep,                                                textbook_fabrik_loop, textbook_fabrik},
      {Solver::ccd,           textbook, "CCD",           sweep,                                                textbook_loop,        textbook_ccd},
      {Solver::transpose,     textbook, "Transpose",     jacobian | step_size,                                 textbook_loop,        textbook_transpose},
      {Solver::dls,           textbook, "DLS",           jacobian | step_size | damping,                       textbook_loop,        textbook_dls},
      {Solver::pseudoinverse, textbook, "Pseudoinverse", jacobian | step_size,                                 textbook_loop,        textbook_pseudoinverse},

      {Solver::two_bone,  godot,            "TwoBoneIK3D",         position | pole,                    godot_two_bone},
      {Solver::fabrik,    godot,            "FABRIK3D",            modifier,                           godot_iterate, godot_fabrik},
      {Solver::ccd,       godot,            "CCDIK3D",             modifier,                           godot_iterate, godot_ccd},
      {Solver::transpose, godot,            "JacobianIK3D",        modifier,                           godot_iterate, godot_jacobian},
      {Solver::look_at,   godot,            "LookAtModifier3D",    bone_aim,                           godot_look_at},
      {Solver::ccd,       Variant::threejs, "CCDIKSolver",         links,                              threejs_ccd},
      {Solver::two_bone,  Variant::ozz,     "IKTwoBoneJob",        position | pole | soften,           ozz_two_bone},
      {Solver::look_at,   Variant::ozz,     "IKAimJob",            aim,                                ozz_aim},
      {Solver::two_bone,  unity,            "TwoBoneIKConstraint", position | orientation | pole,      unity_two_bone},
      {Solver::fabrik,    unity,            "ChainIKConstraint",   position | orientation | converges, unity_chain},
      {Solver::look_at,   unity,            "MultiAimConstraint",  bone_aim,                           unity_aim},
  });
  // clang-format on
}();

}  // namespace

std::span<const SolverInfo> solvers() noexcept { return solver_table; }

const SolverInfo& solver_info(Solver solver, Variant variant) noexcept {
  if (variant != Variant::iklab) {
    for (const SolverInfo& row : solver_table) {
      if (row.solver == solver && row.variant == variant) return row;
    }
  }
  return solver_table[static_cast<std::size_t>(solver)];
}

Feature feature_of(const TaskKind& kind) noexcept {
  return std::visit(detail::Overloaded{
                        [](const Position&) { return Feature::position; },
                        [](const Orientation&) { return Feature::orientation; },
                        [](const Aim&) { return Feature::aim; },
                        [](const Loop&) { return Feature::loop; },
                        [](const Tether&) { return Feature::tether; },
                        [](const Pole&) { return Feature::pole; },
                        [](const Stay&) { return Feature::stay; },
                        [](const Avoid&) { return Feature::avoid; },
                    },
                    kind);
}

Feature feature_of(const JointType& type) noexcept {
  if (std::holds_alternative<Free>(type)) return Feature::none;
  if (std::holds_alternative<Hinge>(type)) return Feature::hinge_axis;
  return std::holds_alternative<Cone>(type) ? Feature::cone : Feature::other_joints;
}

}  // namespace ik
