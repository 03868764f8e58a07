// The controls that choose an engine, and those that an engine states in a way of its own.

#include <utility>

#include "edit/changes.hpp"
#include "scene/engines.hpp"
#include "ui/panels.hpp"

namespace ui {
namespace {

void edit_variant(Session& session, scene::Chain& chain, const scene::Field& field) {
  std::vector<std::string> titles;
  for (std::size_t i = 0; i < std::get<scene::Choice>(field.slot).names.size(); ++i)
    titles.emplace_back(ik::title(static_cast<ik::Variant>(i)));
  label(field.info.label, field.info.help);
  const auto picked = dropdown(field.info.label, titles, ik::title(chain.tuning.variant));
  if (!picked) return;
  attempt(session, [&] {
    edit::retune(chain, scene::with_variant(session.scene().world, chain, static_cast<ik::Variant>(*picked)));
  });
}

void edit_engine_solver(const Session& session, scene::Chain& chain, const scene::Info& info) {
  const ik::Variant variant = chain.tuning.variant;
  const std::vector<ik::Solver> solvers = scene::solvers_for(session.scene().world, chain, variant);
  std::vector<std::string> titles;
  titles.reserve(solvers.size());
  for (const ik::Solver solver : solvers) titles.emplace_back(ik::solver_info(solver, variant).title);
  label(info.label, "Those of the engine's solvers that can take this chain.");
  if (const auto picked = dropdown(info.label, titles, ik::solver_info(chain.tuning.solver, variant).title))
    edit::retitle(chain, std::exchange(chain.tuning.solver, solvers[*picked]));
}

}  // namespace

bool edit_engine_field(Session& session, scene::Chain& chain, const scene::Field& field) {
  const std::string_view key = field.info.key;
  scene::Tuning& tuning = chain.tuning;
  if (key == "variant") {
    edit_variant(session, chain, field);
  } else if (key == "solver" && scene::in_engine(tuning)) {
    edit_engine_solver(session, chain, field.info);
  } else if (key == "warm_start" && tuning.variant == ik::Variant::godot) {
    if (bool cold = !tuning.warm_start;
        checkbox(field.info.label,
                 "Start each frame from the incoming pose, not from the last frame's answer.", cold))
      tuning.warm_start = !cold;
  } else if (key == "soften" && tuning.variant == ik::Variant::ozz) {
    const scene::Info info{"", field.info.label, "The share of the reach at which easing starts. 1 is off.",
                           "", {0, 1},           {{0.7, 1}}};
    if (double start = 1 - tuning.soften; edit_number(info, start)) tuning.soften = 1 - start;
  } else {
    return false;
  }
  return true;
}

}  // namespace ui
