#include "scene/engines.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "ik/engines/settings.hpp"
#include "scene/check.hpp"
#include "scene/rigging.hpp"

namespace scene {
namespace {

bool fits(const ik::SolverInfo& solver, const Chain& chain, std::size_t bones) {
  if (solver.solver != ik::Solver::two_bone) return solver.solver != ik::Solver::script;
  const bool holds_last_bone = solver.takes(ik::Feature::orientation) &&
                               (chain.orientation ? chain.orientation->joint.value_or(bones - 1) + 1U == bones
                                                  : is_leg(chain) && bones == 3);
  return bones == (holds_last_bone ? 3 : 2) ||
         ((bones == 2 || (on_character(chain) && chain.tuning.solver == solver.solver)) &&
          !ik::is_engine(solver.variant));
}

/// Another chain that would have to be solved together with this one, or the chain itself for a loop.
const Chain* partner_of(const World& world, const Chain& chain) {
  const auto tied = [](const Chain& from, const Chain& to) {
    const auto* loop = from.target.as<Loop>();
    return (from.attach && from.attach->chain == to.name) || (loop && loop->chain == to.name);
  };
  const auto turned = [&](const Chain& limb) {
    std::vector<int> nodes = on_rig(limb) ? limb_nodes(*world.rig->data, limb) : std::vector<int>(1);
    if (!limb.end) nodes.pop_back();
    return nodes;
  };
  const std::vector<int> own = turned(chain);
  for (const Chain& other : world.chains) {
    if (tied(chain, other) || tied(other, chain)) return &other;
    if (other.name == chain.name || own.empty() || !other.enabled || !chain.enabled) continue;
    if (std::ranges::find_first_of(own, turned(other)) != own.end()) return &other;
  }
  return nullptr;
}

void check_layout(const World& world, const Chain& chain, ik::Variant variant) {
  if (is_robot(chain) && on_rig(chain))
    base::fail("{} solves a skeleton, not a robot's file", ik::title(variant));
  const Chain* partner = partner_of(world, chain);
  if (!partner) return;
  if (partner->name == chain.name) base::fail("{} cannot close a loop", ik::title(variant));
  base::fail(R"({} solves one chain at a time, but "{}" shares joints with "{}")", ik::title(variant),
             chain.name, partner->name);
}

std::string solver_list(ik::Variant variant) {
  std::string list;
  for (const ik::SolverInfo& row : ik::solvers()) {
    if (row.variant == variant) list.append(list.empty() ? "" : ", ").append(ik::name(row.solver));
  }
  return list;
}

}  // namespace

std::vector<ik::Solver> solvers_for(const World& world, const Chain& chain, ik::Variant variant) {
  const std::size_t bones = bone_count(world, chain);
  std::vector<ik::Solver> found;
  for (const ik::SolverInfo& row : ik::solvers()) {
    if (row.variant == variant && fits(row, chain, bones)) found.push_back(row.solver);
  }
  return found;
}

Tuning with_variant(const World& world, const Chain& chain, ik::Variant variant) {
  using enum ik::Solver;
  Tuning tuning = chain.tuning;
  tuning.variant = variant;
  if (!ik::is_engine(variant)) return tuning;
  check_layout(world, chain, variant);
  const std::vector<ik::Solver> able = solvers_for(world, chain, variant);
  const ik::Solver own = tuning.solver;
  const ik::Solver akin = own == dls || own == pseudoinverse ? transpose : own;
  for (const ik::Solver solver :
       own == look_at ? std::vector{own} : std::vector{akin, fabrik, ccd, two_bone}) {
    tuning.solver = solver;
    if (std::ranges::find(able, solver) != able.end()) return tuning;
  }
  if (own == look_at) base::fail("{} has no solver that aims a chain", ik::title(variant));
  base::fail("{} reaches with exactly two bones, and this chain has {}", ik::title(variant),
             bone_count(world, chain));
}

void check_engine(const World& world, const Chain& chain, const Tuning& tuning) {
  if (!in_engine(tuning)) return;
  const ik::SolverInfo& solver = ik::solver_info(tuning.solver, tuning.variant);
  if (solver.variant != tuning.variant) {
    base::fail("{} has no {}; set the solver to one of: {}", ik::title(tuning.variant),
               ik::name(tuning.solver), solver_list(tuning.variant));
  }
  if (!fits(solver, chain, bone_count(world, chain))) {
    base::fail("{} needs exactly two bones{}", solver.title,
               solver.takes(ik::Feature::orientation) ? ", and a third if there is an orientation" : "");
  }
  check_layout(world, chain, tuning.variant);
}

const Parameter* parameter_of(const Tuning& tuning, std::string_view key) {
  // clang-format off
  static constexpr Parameter godot[]{
      {"tolerance", "min_distance"},
      {"iterations", "max_iterations"},
      {"weight", "influence"},
      {"max_turn", "angular_delta_limit"},
      {"warm_start", "deterministic", true, "Start each frame from the incoming pose, not from the last frame's answer."}};
  static constexpr Parameter threejs[]{
      {"iterations", "iteration"},
      {"weight", "blendFactor"},
      {"max_turn", "maxAngle"}};
  static constexpr Parameter ozz[]{
      {"weight", "weight"},
      {"soften", "soften", true, "The share of the reach at which easing starts. 1 is off.", Range{0.7, 1}}};
  static constexpr Parameter unity[]{
      {"tolerance", "tolerance", false, "", Range{1e-5, ik::engines::unity_most_tolerance}},
      {"iterations", "maxIterations", false, "", Range{1, ik::engines::unity_most_iterations}},
      {"weight", "weight"}};
  // clang-format on
  static constexpr std::span<const Parameter> by_variant[]{{}, {}, godot, threejs, ozz, unity};
  const std::span<const Parameter> own = by_variant[static_cast<std::size_t>(tuning.variant)];
  const auto found = std::ranges::find(own, key, &Parameter::key);
  return found == own.end() ? nullptr : &*found;
}

}  // namespace scene
