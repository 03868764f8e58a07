// Tuning with evidence: a summary, A/B, advice and export.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "edit/changes.hpp"
#include "edit/commands.hpp"
#include "export/engines.hpp"
#include "play/readout.hpp"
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

std::string percent(double share) { return fmt::format("{:.1f}%", std::floor(share * 1000 + 1e-9) / 10); }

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

void summary(Session& session) {
  const auto surveys = session.open.findings.surveys;
  if (!surveys) return hint("Playing the timeline…");
  const auto row = [&](std::string_view name, std::string_view help,
                       std::string (*value)(const tune::Survey&)) {
    std::vector<BoxLine> cells{{value(surveys->current), theme().text}};
    if (surveys->pinned) cells.insert(cells.begin(), {value(*surveys->pinned), theme().accent});
    table_row(name, cells, help);
  };
  using S = const tune::Survey&;
  using play::length_text;
  if (surveys->pinned) table_row("", {{"pinned", theme().accent}, {"now", theme().text}}, "");
  row("Reached", "The share of the reachable frames that end within the tolerance.",
      [](S s) { return percent(s.summary.share_reached); });
  row("Out of reach",
      "Frames on which no pose could reach. They count in no other figure of error or iterations.",
      [](S s) { return fmt::format("{} of {}", s.summary.unreachable, s.summary.frames); });
  row("Error, median", "Half of the reachable frames end closer than this.",
      [](S s) { return length_text(s.summary.error_p50); });
  row("Error, p99", "99 in 100 reachable frames end closer than this.",
      [](S s) { return length_text(s.summary.error_p99); });
  row("Error, worst", "The furthest that the tip ends from a reachable target.",
      [](S s) { return length_text(s.summary.error_worst); });
  row("Mean iterations", "What the solver costs on an average frame.",
      [](S s) { return fmt::format("{:.2f}", s.summary.mean_iterations); });
  row("Jitter", "How much a joint's turn changes from one frame to the next: the root mean square.",
      [](S s) { return fmt::format("{:.2f}°", s.summary.jitter); });
  row("Largest pop", "The most that any joint turns in one frame.",
      [](S s) { return play::angle_text(s.summary.pop); });
  if (surveys->current.seconds_per_solve > 0)
    row("Time per solve", "The median for iklab's own solver on this machine.",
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

void pin_buttons(scene::Chain& chain) {
  const bool pinned = chain.pinned.has_value();
  const double width = share_of_line(pinned ? 3 : 1);
  if (button(pinned ? "Pin again" : "Pin these settings to compare",
             "A ghost chain keeps the present settings while you change them.", {.width = width}))
    chain.pinned = chain.tuning;
  if (!pinned) return;
  same_line();
  if (button("Swap", "Exchanges the pinned settings and the present ones.", {.width = width})) {
    std::swap(*chain.pinned, chain.tuning);
    edit::retitle(chain, chain.pinned->solver);
  }
  same_line();
  if (button("Unpin", "Removes the ghost.", {.width = width})) chain.pinned.reset();
}

void advice_row(Session& session, const AdviceAnswer& answer, const tune::Setting& setting) {
  const std::string_view solver = play::solver_title(setting.solver);
  const Scope scope(solver);
  const std::string why = setting.meets ? fmt::format("{} of frames; {:.2f} iterations on average.",
                                                      percent(setting.share), setting.mean_iterations)
                                        : tune::why_not(setting, answer.request);
  label(solver, why);
  const std::string words =
      !setting.meets ? "only " + percent(setting.share)
      : setting.iterations == 0
          ? "Apply: exact"
          : fmt::format("Apply: {} it., {:.3g} mm", setting.iterations, setting.tolerance * 1000);
  const bool clicked = button(
      words, why,
      {.width = room(), .chosen = &setting == &answer.advice.own && setting.meets, .enabled = setting.meets});
  mark("Apply");
  if (clicked) apply_advice(session, answer.chain, setting);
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

void advice(Session& session, const std::string& chain) {
  tune::Request& request = session.advice_request;
  edit_number(
      {"", "Error bound", "The tip should end at least this close…", "m", {1e-9, 1e6}, {{1e-5, 0.1}}, true},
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
  advice_row(session, *answer, answer->advice.own);
  for (const tune::Setting& other : answer->advice.others) advice_row(session, *answer, other);
}

void exports(Session& session, std::size_t chain) {
  static std::size_t engine = 0;
  const std::string names[]{"Godot", "Unity", "Unreal", "three.js", "ozz", "C++"};
  label("Engine", "Whose names and units to use.");
  engine = dropdown("Engine", names, names[engine]).value_or(engine);
  const bool copy =
      button("Copy the settings", "Puts them on the clipboard, with a list of what does not carry over.",
             {.width = room(), .enabled = in_step(session)});
  if (in_step(session)) {
    const std::string code =
        exporter::export_chain(session.open.shot->frame, chain, static_cast<exporter::Engine>(engine));
    constexpr std::size_t longest_preview = 3000;
    if (copy) {
      ImGui::SetClipboardText(code.c_str());
      notify(session, fmt::format("Copied the settings for {}.", names[engine]));
    }
    box({{code.substr(0, code.rfind('\n', longest_preview)), theme().muted, Type::small}});
  }
}

void plot_files(Session& session) {
  const double width = share_of_line(2);
  if (button("Save the plots", "As PNG or SVG, with the Figure tab's format, size and theme.",
             {.width = width}))
    capture(session, Capture::still, scene::Content::plots);
  same_line();
  if (button("Save as CSV", "A row a frame.",
             {.width = width, .enabled = session.open.findings.surveys != nullptr})) {
    attempt(session, [&] {
      const os::Path path = capture_path(session, ".csv");
      os::write_file(path, tune::to_csv(*session.open.findings.surveys));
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
  chain_status(session, *index);
  edit_chain(session, *index,
             {"solver", "variant", "tolerance", "angle_tolerance", "iterations", "soften", "max_turn",
              "damping", "step_size", "warm_start"});
  pin_buttons(chain);
  rule();
  if (disclosure("Motion and rate", "What the chain is tested on.")) {
    rate_row(session);
    edit_chain(session, *index, "target");
  }
  if (disclosure("Summary", "The whole timeline in numbers.", true)) {
    summary(session);
    plot_files(session);
  }
  if (disclosure("Map", "Where in its reach the chain struggles.")) edit_map(session, true);
  if (disclosure("Advice", "The cheapest settings that meet your bound.")) advice(session, chain.name);
  if (disclosure("Export", "These settings for your engine.")) exports(session, *index);
}

}  // namespace ui
