#include "edit/report.hpp"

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
    report.detail = play::diagnosis(frame, chain);
  }
  // The solve reaches, but the pose on screen is not its last one.
  if (state->weight > 0 && report.status == ik::Status::reached) {
    const auto& step = session.scene().view.step;
    if (step && step->chain == world.chains[chain].name && step->index < std::ssize(state->trace.steps)) {
      report.verdict = "will reach";
    } else if (state->weight < 1) {
      report.verdict = "blended";
    }
  }
  if (report.detail.empty()) report.detail = play::result_text(*state);
  if (!state->result.ignored.empty()) report.ignored = play::ignored_text(frame, chain);
  return report;
}

}  // namespace edit
