// The question that tuning answers: whether the present settings meet a bound, the cheapest that do,
// and what to change where none does.

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "edit/changes.hpp"
#include "edit/commands.hpp"
#include "play/readout.hpp"
#include "scene/engines.hpp"
#include "scene/units.hpp"
#include "ui/panels.hpp"

namespace ui {
namespace {

void three_shares(const tune::Setting& setting) {
  using play::percent_text;
  hint(fmt::format("{} · at ¼ speed {} · at 2× {}", percent_text(setting.share),
                   percent_text(setting.share_slow), percent_text(setting.share_fast)));
}

void advice_row(Session& session, const AdviceAnswer& answer, const tune::Setting& setting) {
  const scene::World& world = *answer.world;
  const ik::Variant variant =
      world.chains[scene::trunk_of(world, *scene::find_named(world.chains, answer.chain))].tuning.variant;
  const ik::SolverInfo& solver = ik::solver_info(setting.solver, variant);
  const Scope scope(solver.title);
  const std::string why = setting.meets
                              ? fmt::format("{:.2f} iterations on average. The tolerance becomes {:.3g} mm.",
                                            setting.mean_iterations, setting.tolerance * 1000)
                              : tune::why_not(setting, answer.request);
  label(solver.title, why);
  const std::string words =
      !setting.meets            ? "only " + play::percent_text(setting.share)
      : setting.iterations == 0 ? "Apply: exact"
      : solver.takes(ik::Feature::tolerance)
          ? fmt::format("Apply: {} it., {:.3g} mm", setting.iterations, setting.tolerance * 1000)
          : fmt::format("Apply: {} it.", setting.iterations);
  const bool clicked = button(
      words, why,
      {.width = room(), .chosen = &setting == &answer.advice.own && setting.meets, .enabled = setting.meets});
  mark("Apply");
  if (setting.meets) three_shares(setting);
  if (clicked) apply_advice(session, answer.chain, setting);
}

void remedy_row(Session& session, const std::string& chain, const tune::Remedy& remedy) {
  const std::string help =
      scene::in_engine(remedy.tuning)
          ? "Makes this change, with the iterations and the tolerance that then meet the request."
          : "Goes back to iklab's own solver, with settings that meet the request. File, Bake then writes "
            "the clip.";
  const bool clicked = button("Apply: " + remedy.change, help, {.width = room()});
  three_shares(remedy.setting);
  auto& chains = session.scene().world.chains;
  if (clicked) edit::retune(chains[*scene::find_named(chains, chain)], remedy.tuning);
}

void present_answer(const Session& session) {
  const tune::Request& request = session.advice_request;
  const auto& surveys = session.open.findings.surveys;
  if (!surveys)
    return box({{"…", theme().muted, Type::bold}, {"Playing the timeline", theme().muted, Type::small}});
  const tune::Summary& summary = surveys->current.summary;
  const auto within = std::ranges::count_if(surveys->current.samples, [&](const tune::Sample& sample) {
    return sample.reachable && sample.error <= request.max_error;
  });
  const int in_reach = summary.frames - summary.unreachable;
  const double share = static_cast<double>(within) / std::max(1, in_reach);
  const bool meets = share >= request.share;
  box({{fmt::format("{}: within {} on {}", meets ? "Yes" : "No",
                    scene::value_text({.unit = "m", .logarithmic = true}, request.max_error),
                    play::percent_text(share)),
        meets ? theme().target : theme().warning, Type::bold},
       {summary.unreachable > 0
            ? fmt::format("of the {} frames in reach. {} are out of reach.", in_reach, summary.unreachable)
            : fmt::format("of {} frames", in_reach),
        theme().muted, Type::small}});
}

/// Advice holds for as long as only what it advises on has changed.
bool still_holds(const AdviceAnswer& answer, const Session& session, const std::string& chain) {
  const tune::Request& request = session.advice_request;
  if (answer.chain != chain || answer.request.max_error != request.max_error ||
      answer.request.share != request.share)
    return false;
  const auto basis = [&](const scene::World& world) {
    scene::World part = tune::world_for(world, chain);
    scene::Tuning& tuning = tune::tuning_for(part, chain);
    std::tie(tuning.solver, tuning.tolerance, tuning.iterations, tuning.weight) =
        std::tuple(ik::Solver{}, 0, 0, 0);
    for (scene::Chain& any : part.chains) {
      any.pinned.reset();
      any.title.clear();
    }
    return part;
  };
  return basis(*answer.world) == basis(*session.open.document.world());
}

}  // namespace

void advice_section(Session& session, const std::string& chain) {
  tune::Request& request = session.advice_request;
  heading("Does it end close enough?", {}, "", {});
  edit_number(
      {"", "Within", "The tip should end at least this close…", "m", {1e-9, 1e6}, {{1e-5, 0.1}}, true},
      request.max_error);
  if (double share = request.share * 100;
      edit_number({"",
                   "Share of frames",
                   "…on this share of the frames on which the target is in reach.",
                   "%",
                   {1, 100},
                   {{80, 100}}},
                  share))
    request.share = share / 100;
  present_answer(session);
  if (button(
          session.open.advice_asked ? "Searching… click to stop" : "Find the cheapest settings",
          "Replays the timeline to find the fewest iterations, then the loosest tolerance, for each solver.",
          {.width = room()})) {
    session.open.advice_asked ^= true;
  }
  const auto answer = session.open.advice;
  if (!answer || !scene::find_named(session.open.document.world()->chains, chain) ||
      !still_holds(*answer, session, chain))
    return;
  const tune::Advice& advice = answer->advice;
  if (!advice.own.meets)
    paragraph("No setting meets it: " + tune::why_not(advice.own, request) + ".", theme().warning,
              Type::small);
  advice_row(session, *answer, advice.own);
  for (const tune::Setting& other : advice.others) advice_row(session, *answer, other);
  for (const tune::Remedy& remedy : advice.remedies) remedy_row(session, chain, remedy);
  if (std::ranges::none_of(advice.others, &tune::Setting::meets) && advice.remedies.empty() &&
      !advice.own.meets)
    return;
  if (advice.own.unreachable > 0) hint("The shares leave out the frames that are out of reach.");
}

}  // namespace ui
