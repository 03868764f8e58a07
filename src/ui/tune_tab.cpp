// Tuning with evidence: the question and its answer, the export, the settings with what each would give, and
// the timeline in numbers.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "edit/changes.hpp"
#include "edit/commands.hpp"
#include "play/readout.hpp"
#include "scene/engines.hpp"
#include "ui/capture_path.hpp"
#include "ui/drawing.hpp"
#include "ui/panels.hpp"

namespace ui {
namespace {

/// A name, then values in equal columns.
void table_row(std::string_view name, const std::vector<BoxLine>& cells, std::string_view help) {
  constexpr double name_width = 108;
  ImGui::Dummy(im({room(), 15}));
  const Rect line = item_box();
  push_type(Type::small);
  draw_text({line.low, {line.low.x + name_width, line.high.y}}, name, theme().muted);
  const double width = (line.size().x - name_width) / static_cast<double>(cells.size());
  double x = line.low.x + name_width;
  for (const BoxLine& cell : cells) {
    draw_text({{x, line.low.y}, {x + width, line.high.y}}, cell.words, cell.color, 1);
    x += width;
  }
  pop_type();
  tooltip(help);
}

void rate_row(Session& session) {
  constexpr double rates[]{30, 60, 120};
  const std::string names[]{"30 Hz", "60 Hz", "120 Hz"};
  double& rate = session.scene().world.rate;
  const std::string_view help =
      "The rate at which your game solves. At a lower rate the target moves further between solves.";
  label("Solve rate", help);
  if (const auto picked =
          segments(names, static_cast<std::size_t>(std::ranges::find(rates, rate) - rates), help))
    rate = rates[*picked];
}

void summary(Session& session, const scene::Chain& chain) {
  const auto surveys = session.open.findings.surveys;
  if (!surveys) return hint("Playing the timeline…");
  const tune::Survey* pinned =
      ghost_of(chain) && !surveys->others.empty() ? &surveys->others.back() : nullptr;
  const auto row = [&](std::string_view name, std::string_view help,
                       std::string (*value)(const tune::Survey&)) {
    std::vector<BoxLine> cells{{value(surveys->current), theme().text}};
    if (pinned) cells.insert(cells.begin(), {value(*pinned), theme().accent});
    table_row(name, cells, help);
  };
  using S = const tune::Survey&;
  using play::length_text;
  if (pinned)
    table_row("",
              {{std::string(scene::pinned_title(chain)), theme().accent},
               {std::string(scene::pinned_title(chain) == "pinned" || !chain.pinned
                                ? "now"
                                : ik::title(chain.tuning.variant)),
                theme().text}},
              "");
  const bool some_out = surveys->current.summary.unreachable > 0;
  if (some_out) {
    row("Out of reach", "Frames on which no pose could reach.",
        [](S s) { return fmt::format("{} of {}", s.summary.unreachable, s.summary.frames); });
    row("Missed by up to", "The largest error on those frames.",
        [](S s) { return length_text(s.summary.unreachable_worst); });
    subheading("On the frames in reach");
  }
  // With no control for the tolerance, the row says what it is.
  const bool hidden = scene::in_engine(chain.tuning) && !takes(chain.tuning, ik::Feature::tolerance);
  row(hidden ? "Within " + length_text(chain.tuning.tolerance) : "Reached",
      "The share of the reachable frames that end within the tolerance.",
      [](S s) { return play::percent_text(s.summary.share_reached); });
  row("Error, median", "Half of the reachable frames end closer than this.",
      [](S s) { return length_text(s.summary.error_p50); });
  row("Error, p99", "99 in 100 reachable frames end closer than this.",
      [](S s) { return length_text(s.summary.error_p99); });
  row("Error, worst", "The furthest that the tip ends from a reachable target.",
      [](S s) { return length_text(s.summary.error_worst); });
  row("Mean iterations", "What the solver costs on an average frame.",
      [](S s) { return fmt::format("{:.2f}", s.summary.mean_iterations); });
  if (some_out) subheading("On all frames");
  row("Jitter", "How much a joint's turn changes from one frame to the next: the root mean square.",
      [](S s) { return fmt::format("{:.2f}°", s.summary.jitter); });
  row("Largest pop", "The most that any joint rotates in one frame, twist included.",
      [](S s) { return play::angle_text(s.summary.pop); });
  if (surveys->current.seconds_per_solve > 0)
    row("Time per solve", "The median for iklab's code on this machine, not for an engine's.",
        [](S s) { return fmt::format("{:.1f} µs", s.seconds_per_solve * 1e6); });
  const double width = share_of_line(2);
  std::optional<double> time;
  if (button("Worst frame", "Goes to the frame with the largest error.", {.width = width}))
    time = surveys->current.summary.worst_time;
  same_line();
  if (button("Largest pop", "Goes to the frame on which a joint turns most.", {.width = width}))
    time = surveys->current.summary.pop_time;
  if (!time) return;
  session.scene().view.paused = true;
  seek(session, *time);
}

scene::Tuning under_iklab(scene::Tuning tuning) {
  tuning.variant = ik::Variant::iklab;
  return tuning;
}

/// While it is on, the ghost takes every change that is made here.
void own_result_ghost(scene::Chain& chain, bool was_on) {
  bool on = was_on && scene::in_engine(chain.tuning);
  if (scene::in_engine(chain.tuning))
    checkbox("iklab's own result as a ghost", "Pins these same settings under iklab's own solver.", on);
  if (on) chain.pinned = under_iklab(chain.tuning);
  if (was_on && !on) chain.pinned.reset();
}

void pin_buttons(scene::Chain& chain) {
  const bool pinned = chain.pinned.has_value();
  const double width = share_of_line(pinned ? 3 : 1);
  if (button(pinned ? "Pin again" : "Pin these settings to compare",
             "A ghost chain keeps the present settings while you change them.", {.width = width}))
    chain.pinned = chain.tuning;
  if (!pinned) return;
  same_line();
  if (button("Swap", "Exchanges the pinned settings and the present ones.", {.width = width}))
    edit::retune(chain, std::exchange(*chain.pinned, chain.tuning));
  same_line();
  if (button("Unpin", "Removes the ghost.", {.width = width})) chain.pinned.reset();
}

void plot_files(Session& session) {
  const double width = share_of_line(2);
  if (button("Save the plots", "With the Figure tab's format, size and theme.", {.width = width}))
    request_capture(session, Capture::still, scene::Content::plots);
  same_line();
  if (button("Save as CSV", "The data of every plot.",
             {.width = width, .enabled = session.open.findings.surveys != nullptr})) {
    attempt(session, [&] {
      const os::Path path = capture_path(session, ".csv");
      os::write_file(path, tune::to_csv(*session.open.findings.surveys, *session.open.shot));
      notify(session, "Saved " + os::to_text(path));
    });
  }
}

}  // namespace

void tune_tab(Session& session) {
  const auto index = choose_chain(session);
  if (!index) return hint("There is no chain to tune. Add one in the Build tab.");
  scene::Chain& chain = session.scene().world.chains[*index];
  const Scope scope("tune");
  const bool ghost = scene::in_engine(chain.tuning) && chain.pinned == under_iklab(chain.tuning);
  const play::ChainFrame* state = state_of(session, *index);
  const std::size_t lead = state ? state->lead : *index;
  edit_solver(session, lead);
  advice_section(session, chain.name);
  rule();
  export_section(session, chain);
  rule();
  if (lead != *index)
    hint(fmt::format("These are the settings of \"{}\", which solve both.",
                     session.scene().world.chains[lead].name));
  for (const std::string_view key :
       {"tolerance", "iterations", "soften", "max_turn", "damping", "step_size", "max_speed"}) {
    edit_chain(session, lead, key);
    if (lead == scene::trunk_of(session.scene().world, *index)) slider_curve(session, lead, key);
  }
  edit_chain(session, lead, {"angle_tolerance", "warm_start"});
  own_result_ghost(chain, ghost);
  pin_buttons(chain);
  chain_remarks(session, *index);
  rule();
  if (disclosure("Summary", "The whole timeline in numbers.", true)) {
    summary(session, chain);
    plot_files(session);
  }
  if (disclosure("Motion and rate", "What the chain is tested on.")) {
    rate_row(session);
    edit_chain(session, *index, "target");
  }
  if (disclosure("Map", "Where in its reach the chain struggles.")) edit_map(session, true);
}

}  // namespace ui
