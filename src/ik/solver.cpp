#include "ik/solver.hpp"

#include <array>

#include "ik/core/overloaded.hpp"
#include "ik/guards/guards.hpp"
#include "ik/solvers/solvers.hpp"

namespace ik {
namespace {

constexpr auto solver_table = [] {
  using namespace detail;
  using enum Feature;
  constexpr Variant iklab = Variant::iklab;
  constexpr Variant textbook = Variant::textbook;
  constexpr Feature limb = position | orientation | pole | warm_start;
  constexpr Feature sweep = position | branches | iterations | warm_start;
  constexpr Feature jacobian = sweep | orientation | aim | loop;
  constexpr Feature guards = orientation | pole | free_root;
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
      {Solver::look_at,       iklab,    "Look-at",       aim | iterations,                                     look_at},
      {Solver::pseudoinverse, iklab,    "Pseudoinverse", jacobian | guards | null_space | step_size,           guarded<iterate>,     guarded_pseudoinverse},
      {Solver::two_bone,      textbook, "Two-bone",      limb,                                                 textbook_two_bone},
      {Solver::fabrik,        textbook, "FABRIK",        sweep,                                                textbook_fabrik_loop, textbook_fabrik},
      {Solver::ccd,           textbook, "CCD",           sweep,                                                textbook_loop,        textbook_ccd},
      {Solver::transpose,     textbook, "Transpose",     jacobian | step_size,                                 textbook_loop,        textbook_transpose},
      {Solver::dls,           textbook, "DLS",           jacobian | step_size | damping,                       textbook_loop,        textbook_dls},
      {Solver::pseudoinverse, textbook, "Pseudoinverse", jacobian | step_size,                                 textbook_loop,        textbook_pseudoinverse},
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
                        [](const Pole&) { return Feature::pole; },
                        [](const Stay&) { return Feature::stay; },
                        [](const Avoid&) { return Feature::avoid; },
                    },
                    kind);
}

}  // namespace ik
