#include "edit/report.hpp"

#include <fmt/format.h>

#include "edit/changes.hpp"
#include "play/mistakes.hpp"
#include "play/readout.hpp"
#include "scene/target.hpp"

namespace edit {

Report report_of(const Session& session, std::size_t chain) {
  const scene::World& world = session.scene().world;
  const scene::Target& target = world.chains[scene::target_owner(world, chain)].target;
  Report report{.target_held = target.held && scene::has_motion(target) && !session.open.path};
  const play::ChainFrame* state = state_of(session, chain);
  if (!state) return report;
  const play::Frame& frame = session.open.shot->frame;
  if (state->weight > 0) {
    report.status = state->result.status;
    report.verdict = play::status_text(*state);
    report.detail = play::diagnosis(frame, chain, session.scene().show.from_one);
  }
  // The solve reaches, but the pose on screen is not its last one.
  if (state->weight > 0 && report.status == ik::Status::reached) {
    const auto& step = session.scene().view.step;
    if (step && step->chain == world.chains[chain].name &&
        step->index < std::ssize(play::studied(*state).trace.steps)) {
      report.verdict = "will reach";
    } else if (state->weight < 1) {
      report.verdict = "blended";
    }
  }
  if (report.detail.empty()) report.detail = play::result_text(*state);
  if (!state->result.ignored.empty()) report.ignored = play::ignored_text(frame, chain);
  if (const auto iterations = state->result.robust_iterations;
      iterations && state->weight > 0 && !play::is_mistaken(world.chains[chain]))
    report.advice = fmt::format(
        "{}{} would reach, with {} iterations.",
        state->result.status == ik::Status::out_of_iterations ? "More iterations may be enough. " : "",
        ik::is_engine(state->settings.variant) ? "Outside this engine, iklab's robust" : "Robust",
        *iterations);
  return report;
}

void switch_to_robust(Session& session, std::size_t chain) {
  const play::ChainFrame* state = state_of(session, chain);
  if (!state || !state->result.robust_iterations) return;
  scene::Chain& lead = session.scene().world.chains[state->lead];
  scene::Tuning tuning = lead.tuning;
  tuning.solver = ik::Solver::robust;
  tuning.variant = ik::Variant::iklab;
  tuning.iterations = *state->result.robust_iterations;
  retune(lead, std::move(tuning));
}

std::vector<double> pops_of(const Session& session) {
  const auto& surveys = session.open.findings.surveys;
  return surveys ? tune::pops_of(surveys->current, session.scene().world.duration) : std::vector<double>();
}

}  // namespace edit
