#include "picture/plots.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/markup.hpp"
#include "picture/plot_cell.hpp"
#include "play/readout.hpp"
#include "scene/sweep.hpp"
#include "scene/target.hpp"

namespace picture {
namespace {

constexpr double rounding = 1e-11;  // Metres. A smaller error is none.

std::string curve_title(const Subject& subject, const tune::Convergence& curve) {
  const scene::Chain& chain = subject.frame.world->chains[curve.chain];
  return curve.variation ? subject.variations[*curve.variation].labels[curve.chain]
                         : base::marked(scene::title_of(chain), subject.scene.maths);
}

/// A sweep's panels do not show the scene's own settings, so its plots leave those out too.
bool shows_own(const PlotCell& plot) {
  const scene::Scene& scene = plot.subject.scene;
  const auto& variations = plot.subject.variations;
  return !scene.sweep || scene.sweep->as != scene::SweepAs::panels || scene.view.step || variations.empty() ||
         !play::twin_of(variations[0], *plot.subject.frame.world, plot.plots.chain);
}

std::string plot_title(const PlotCell& plot, scene::Plot which) {
  return fmt::format("{} · {}", plot_titles[static_cast<int>(which)],
                     base::marked(scene::title_of(plot.chain()), plot.subject.scene.maths));
}

/// Marks an iteration in which a guard acted.
void draw_guard_ring(const PlotCell& plot, const Vec2& center) {
  constexpr int sides = 16;
  Line ring{{}, plot.theme().line_width, plot.theme().text};
  for (int i = 0; i <= sides; ++i)
    ring.points.push_back(center +
                          6.0 * Vec2{std::cos(2 * ik::pi * i / sides), std::sin(2 * ik::pi * i / sides)});
  add(plot.picture, std::move(ring));
}

void draw_convergence(PlotCell plot) {
  using Curve = tune::Convergence;
  std::vector<Curve> curves =
      tune::convergence(plot.subject.frame, plot.subject.variations, plot.plots.chain);
  if (!shows_own(plot)) std::erase_if(curves, [](const Curve& curve) { return !curve.variation; });
  const auto& chains = plot.subject.frame.world->chains;
  const auto color_of_curve = [&](const Curve& curve) {
    return curve.variation ? variation_color(plot.theme(), plot.subject.variations, *curve.variation)
                           : chain_color(plot.theme(), chains[curve.chain]);
  };
  std::vector<Entry> entries;
  const bool alike =
      std::ranges::all_of(curves, [&](const Curve& curve) { return curve.stand_in == curves[0].stand_in; });
  ik::Guards guards;
  for (std::size_t i = 0; i < curves.size(); ++i) {
    for (const ik::Guards& each : curves[i].guards) guards |= each;
    const std::string title = curve_title(plot.subject, curves[i]);
    const bool says_more = !alike && title.find(curves[i].stand_in) == std::string::npos;
    if (curves.size() > 1 || curves[i].variation)
      entries.push_back({says_more ? fmt::format("{} ({})", title, curves[i].stand_in) : title,
                         color_of_curve(curves[i]), i});
  }
  if (alike && !curves[0].stand_in.empty()) entries.push_back({curves[0].stand_in, plot.theme().muted});
  if (!guards.empty()) entries.push_back({"ringed: " + play::guards_text(guards), plot.theme().text});
  if (std::ranges::any_of(curves, &Curve::from_input))
    entries.push_back({"from the input pose", plot.theme().text});
  const bool with_angles = curves.size() == 1 && curves[0].angle_errors.size() == curves[0].errors.size();
  if (with_angles) entries.push_back({"orientation", plot.theme().accent, std::nullopt, 2});
  if (with_angles) plot.make_room_for_angles();
  const bool one_tolerance =
      std::ranges::all_of(curves, [&](const Curve& curve) { return curve.tolerance == curves[0].tolerance; });
  entries.push_back({one_tolerance ? "tolerance" : "tolerances",
                     one_tolerance ? plot.theme().target : plot.theme().muted, std::nullopt, 4.5});
  const bool one_chain =
      std::ranges::all_of(curves, [&](const Curve& curve) { return curve.chain == curves[0].chain; });
  plot.heading(one_chain ? plot_title(plot, scene::Plot::convergence) : plot_titles[0], entries);
  Axes& axes = plot.axes;
  axes.x_max = scene::iterates(plot.chain().tuning) ? std::clamp(plot.chain().tuning.iterations, 1, 30) : 1;
  if (!plot.plots.chosen.empty() && plot.subject.scene.view.paused && !plot.subject.editing)
    axes.x_max = 1;  // A figure is cut to its data.
  for (const Curve& curve : curves)
    axes.x_max = std::max(axes.x_max, static_cast<double>(curve.errors.size()) - 1);
  double least = HUGE_VAL;
  double most = 0;
  for (const Curve& curve : curves) {
    least = std::min(least, curve.tolerance / 3.1);
    for (const double error : curve.errors) {
      // While the scene plays, the scale holds still.
      if (error > rounding && plot.subject.scene.view.paused) least = std::min(least, error);
      most = std::max(most, error < 1e12 ? error : 0);
    }
  }
  plot.error_scale(least, most);
  if (with_angles) {
    plot.angle_labels();
    Line line{{}, 1.6 * plot.theme().line_width, plot.theme().accent, 2};
    for (const double radians : curves[0].angle_errors)
      line.points.emplace_back(axes.x(static_cast<double>(line.points.size())),
                               axes.y(plot.as_length(ik::degrees(radians))));
    add(plot.picture, std::move(line));
  }
  for (const Curve& curve : std::span(curves).first(one_tolerance ? 1 : curves.size()))
    plot.tolerance_line(curve.tolerance, one_tolerance ? plot.theme().target : color_of_curve(curve));
  const int last = static_cast<int>(axes.x_max);
  const int every = static_cast<int>(std::ceil(last / std::max(1.0, axes.box.size().x / 34)));
  for (int i = 0; i <= last; i += every) plot.x_label(i, std::to_string(i));

  std::optional<std::size_t> marked;
  if (const auto& step = plot.subject.scene.view.step; step && step->chain == plot.chain().name) {
    const auto& steps = play::studied(plot.subject.frame.chains[plot.plots.chain]).trace.steps;
    const auto moves = std::min(static_cast<std::size_t>(step->index), steps.size());
    marked = moves == 0 ? 0 : steps[moves - 1].iteration;
  }
  if (plot.hovered()) marked = std::lround(axes.value_at(plot.plots.pointer->x));
  if (marked) {
    const double x = axes.x(static_cast<double>(*marked));
    add(plot.picture, Line{{{x, axes.box.low.y}, {x, axes.box.high.y}}, 1, plot.theme().muted});
  }
  entries = {{fmt::format("After {}", play::count_text(static_cast<int>(marked.value_or(0)), "iteration")),
              plot.theme().text}};
  // Markers stand apart, and the last point always has one.
  const auto stride = static_cast<std::size_t>(
      std::ceil(axes.x_max * (curves.size() > 1 ? 22 : 9) / std::max(1.0, axes.box.size().x)));
  for (std::size_t kind = 0; kind < curves.size(); ++kind) {
    const std::vector<double>& errors = curves[kind].errors;
    const Color color = color_of_curve(curves[kind]);
    const double width = 1.8 * plot.theme().line_width;
    std::vector<Vec2> points;
    points.reserve(errors.size());
    for (const double error : errors)
      points.emplace_back(axes.x(static_cast<double>(points.size())), axes.y(error));
    add(plot.picture, Group{"curve", chains[curves[kind].chain].name});
    add(plot.picture, Line{points, width, color, dash_of(kind)});
    for (std::size_t i = 0; i < points.size(); ++i) {
      const Vec2& point = points[i];
      if (!curves[kind].guards[i].empty()) draw_guard_ring(plot, point);
      if (errors[i] < std::pow(10, axes.y_min)) {  // An arrowhead: it lies below the scale.
        add(plot.picture,
            Line{{point + Vec2{-4, -3}, point + Vec2{0, 3}, point + Vec2{4, -3}}, width, color});
      } else if (i % stride == 0 || i + 1 == points.size()) {
        draw_marker(plot.picture, plot.theme(), kind, point, 3.2, color);
      }
    }
    if (marked && !errors.empty())
      entries.push_back({play::length_text(errors[std::min(*marked, errors.size() - 1)]), color});
    if (marked && !errors.empty() && with_angles)
      entries.push_back(
          {play::angle_text(ik::degrees(curves[0].angle_errors[std::min(*marked, errors.size() - 1)])),
           plot.theme().accent});
  }
  if (plot.hovered()) plot.readout(entries);
}

double measured(const tune::Sample& sample, scene::Plot measure) {
  const double value = measure == scene::Plot::iterations ? sample.iterations
                       : measure == scene::Plot::error    ? sample.error
                                                          : sample.speed;
  return std::isnan(value) ? 0 : value;
}

/// The worst sample of each of `count` stretches, so that no spike is lost between pixels.
std::vector<tune::Sample> worst_of(const std::vector<tune::Sample>& samples, scene::Plot measure,
                                   double count) {
  const std::size_t stretches = std::min(samples.size(), static_cast<std::size_t>(std::max(count, 1.0)));
  std::vector<tune::Sample> worst;
  for (std::size_t i = 0; i < stretches; ++i) {
    const auto at = [&](std::size_t stretch) {
      return samples.begin() + static_cast<std::ptrdiff_t>(stretch * samples.size() / stretches);
    };
    worst.push_back(*std::ranges::max_element(
        at(i), at(i + 1), {}, [&](const tune::Sample& sample) { return measured(sample, measure); }));
  }
  return worst;
}

void draw_bars(const PlotCell& plot, const std::vector<tune::Sample>& samples, Color color) {
  const Rect& box = plot.axes.box;
  const auto bars = worst_of(samples, scene::Plot::iterations, box.size().x / 6);
  const double pitch = box.size().x / static_cast<double>(bars.size());
  for (std::size_t i = 0; i < bars.size(); ++i) {
    const double x = box.low.x + pitch * (static_cast<double>(i) + 0.5);
    const double top = std::min(plot.axes.y(bars[i].reachable ? bars[i].iterations : 0), box.high.y - 3);
    // A miss is striped, since a chain may have any colour.
    const bool missed = bars[i].reachable && bars[i].status != ik::Status::reached;
    add(plot.picture, Line{{{x, box.high.y}, {x, top}},
                           pitch * 0.72,
                           missed              ? plot.theme().text
                           : bars[i].reachable ? color
                                               : plot.theme().miss,
                           missed ? 2.0 : 0});
  }
}

/// The times at which `flag` has that value.
void shade(const PlotCell& plot, const std::vector<tune::Sample>& samples, bool tune::Sample::*flag,
           bool value) {
  for (auto first = samples.begin();
       (first = std::ranges::find(first, samples.end(), value, flag)) != samples.end();) {
    const auto end = std::ranges::find(first, samples.end(), !value, flag);
    const Rect span{{plot.axes.x(first->time), plot.axes.box.low.y},
                    {plot.axes.x((end - 1)->time) + 1, plot.axes.box.high.y}};
    add(plot.picture, Polygon{span.corners(), faded(plot.theme().miss, 0.16)});
    first = end;
  }
}

void draw_series(const PlotCell& plot, const std::vector<tune::Sample>& samples, scene::Plot measure,
                 Color color, double dash = 0) {
  Line line{{}, 1.4 * plot.theme().line_width, color, dash};
  for (const tune::Sample& sample : worst_of(samples, measure, plot.axes.box.size().x / 2)) {
    line.points.emplace_back(plot.axes.x(sample.time), plot.axes.y(measured(sample, measure)));
  }
  add(plot.picture, std::move(line));
}

std::string readout(const tune::Survey& survey, scene::Plot measure, std::size_t frame) {
  const tune::Sample& sample = survey.samples[std::min(frame, survey.samples.size() - 1)];
  if (measure == scene::Plot::speed) return fmt::format("{:.0f} °/s", sample.speed);
  return fmt::format("{}, {}",
                     measure == scene::Plot::error ? play::length_text(sample.error)
                                                   : play::count_text(sample.iterations, "iteration"),
                     play::status_text(sample.status));
}

void draw_timeline(PlotCell plot, scene::Plot measure) {
  const scene::World& world = *plot.subject.frame.world;
  const tune::Surveys* surveys = plot.plots.surveys;
  const Color color = chain_color(plot.theme(), plot.chain());
  Axes& axes = plot.axes;
  std::vector<Entry> entries;
  const std::span<const tune::Survey> others =
      surveys ? std::span(surveys->others) : std::span<const tune::Survey>();
  const auto color_of_other = [&](const tune::Survey& other) {
    return variation_color(plot.theme(), plot.subject.variations, other.variation);
  };
  const bool own = shows_own(plot);
  const double others_dash = own ? 3 : 0;
  entries.reserve(others.size());
  for (const tune::Survey& other : others)
    entries.push_back({other.label, color_of_other(other), std::nullopt, others_dash});
  if (surveys && own && measure == scene::Plot::iterations && surveys->current.summary.share_reached < 1)
    entries.push_back({"striped: missed", plot.theme().text});
  if (surveys && (own || measure == scene::Plot::error) && measure != scene::Plot::speed &&
      surveys->current.summary.unreachable > 0)
    entries.push_back({"out of reach", plot.theme().miss});
  const std::vector<double> pops =
      surveys ? tune::pops_of(surveys->current, world.duration) : std::vector<double>();
  const auto any = [&](bool tune::Sample::*flag) {
    return surveys && std::ranges::any_of(surveys->current.samples, flag);
  };
  const bool of_values = measure == scene::Plot::values;
  if (of_values) entries = surveys ? value_entries(plot, surveys->current) : std::vector<Entry>();
  const bool with_angles =
      measure == scene::Plot::error && own && plot.subject.frame.chains[plot.plots.chain].goal.orientation;
  if (with_angles) entries.push_back({"orientation", plot.theme().accent, std::nullopt, 2});
  if (with_angles) plot.make_room_for_angles();
  const bool shows_speed = (of_values || measure == scene::Plot::speed) && any(&tune::Sample::too_fast);
  if (shows_speed) entries.push_back({"over rated speed", plot.theme().miss});
  if (!pops.empty())
    entries.push_back({any(&tune::Sample::reconfigures) ? "ticks: new configuration" : "ticks: pops",
                       plot.theme().warning});
  if (!surveys) entries.push_back({"working…", plot.theme().muted});
  plot.heading(plot_title(plot, measure), entries);
  axes.x_max = world.duration;
  double most = measure == scene::Plot::iterations ? std::min(plot.chain().tuning.iterations, 30) : 0;
  const auto make_room_for = [&](const tune::Survey& survey) {
    for (const tune::Sample& sample : survey.samples) most = std::max(most, measured(sample, measure));
  };
  if (surveys) make_room_for(surveys->current);
  std::ranges::for_each(others, make_room_for);
  if (measure == scene::Plot::error) {
    plot.error_scale(HUGE_VAL, most);
    plot.tolerance_line(plot.chain().tuning.tolerance, plot.theme().target);
    if (surveys) shade(plot, surveys->current.samples, &tune::Sample::reachable, false);
    if (with_angles) plot.angle_labels();
  } else if (of_values) {
    if (surveys) draw_value_curves(plot, surveys->current);
  } else {
    plot.linear_scale(most, measure == scene::Plot::speed ? " °/s" : "");
  }
  if (shows_speed) shade(plot, surveys->current.samples, &tune::Sample::too_fast, true);
  for (const double share : {0.0, 0.5, 1.0})
    plot.x_label(world.duration * share, fmt::format("{:.3g} s", world.duration * share));

  for (const double fraction : pops) {
    const double x = axes.x(fraction * world.duration);
    add(plot.picture, Line{{{x, axes.box.low.y - 7}, {x, axes.box.low.y - 1}}, 2, plot.theme().warning});
  }

  add(plot.picture, Group{"curve", plot.chain().name});
  if (surveys && !surveys->current.samples.empty() && !of_values) {
    if (with_angles) {
      std::vector<tune::Sample> angles = surveys->current.samples;
      for (tune::Sample& sample : angles) sample.error = plot.as_length(sample.angle_error);
      draw_series(plot, angles, measure, plot.theme().accent, 2);
    }
    if (own && measure == scene::Plot::iterations) draw_bars(plot, surveys->current.samples, color);
    for (const tune::Survey& other : others)
      draw_series(plot, other.samples, measure, color_of_other(other), others_dash);
    if (own && measure != scene::Plot::iterations)
      draw_series(plot, surveys->current.samples, measure, color);
    if (plot.hovered()) {
      const auto frame = static_cast<std::size_t>(axes.value_at(plot.plots.pointer->x) * world.rate);
      entries = {{fmt::format("{:.2f} s", static_cast<double>(frame) / world.rate), plot.theme().text},
                 {readout(surveys->current, measure, frame), color}};
      if (with_angles)
        entries.push_back(
            {play::angle_text(
                 surveys->current.samples[std::min(frame, surveys->current.samples.size() - 1)].angle_error),
             plot.theme().accent});
      for (const tune::Survey& other : others)
        entries.push_back({readout(other, measure, frame), color_of_other(other)});
      plot.readout(entries);
    }
  }
  const double now = axes.x(std::min(plot.subject.frame.time, world.duration));
  add(plot.picture,
      Line{{{now, axes.box.low.y - 3}, {now, axes.box.high.y + 3}}, 1.2, faded(plot.theme().text, 0.7)});
  plot.picture.hotspots.push_back({{Handle::Kind::timeline}, {}, axes.box.low, axes.box.high, 0});
}

/// Whether every frame is the same, so that the timeline has nothing to show.
bool stands_still(const scene::World& world, std::size_t index) {
  const scene::Chain& chain = world.chains[index];
  const scene::Target& target = world.chains[scene::target_owner(world, index)].target;
  return !scene::has_motion(target) && !(chain.tuning.warm_start && scene::iterates(chain.tuning)) &&
         chain.input.size() < 2 && !scene::on_rig(chain);
}

}  // namespace

std::vector<scene::Plot> usual_plots(const Vec2& room, const play::Frame& frame,
                                     std::span<const play::Variation> variations, const Plots& plots) {
  using enum scene::Plot;
  const scene::Tuning& tuning = frame.world->chains[plots.chain].tuning;
  const bool still = stands_still(*frame.world, plots.chain);
  if (!scene::iterates(tuning) && tune::convergence(frame, variations, plots.chain).size() == 1)
    return still ? std::vector<scene::Plot>() : std::vector{error, speed};
  if (scene::is_robot(frame.world->chains[plots.chain]))
    return plots.all && room.y >= 200 ? std::vector{convergence, values, error, speed}
           : room.x < 440             ? std::vector{values}
                                      : std::vector{error, values};
  if (plots.all && (room.y >= 200 || room.x >= 1200)) return {convergence, iterations, error, speed};
  if (still || room.x < 440) return {convergence};
  // With one iteration a frame, their count says nothing.
  return {convergence, tuning.iterations > 1 ? iterations : error};
}

void draw_plots(Picture& picture, const Rect& area, const Subject& subject, const Plots& plots) {
  const std::vector<scene::Plot> chosen =
      plots.chosen.empty() ? usual_plots(area.size(), subject.frame, subject.variations, plots)
                           : plots.chosen;
  if (chosen.empty()) {
    const Font font = subject.theme.font({12.5});
    Vec2 at = area.center();
    for (const std::string& line :
         wrap("This solver does not iterate and its target stands still, so there is nothing to plot.", font,
              area.size().x - 20))
      at.y += write(picture, at, line, font, subject.theme.muted, Align::center).size().y;
    return;
  }
  const auto count = static_cast<int>(chosen.size());
  const int columns = area.size().x / count >= 300 && area.size().y < 300 ? count
                      : area.size().x < 440                               ? 1
                                                                          : std::min(count, 2);
  std::vector<Rect> cells = grid_of(area, count, columns);
  if (columns == 1 && count > 1 && chosen[0] == scene::Plot::convergence &&
      tune::convergence(subject.frame, subject.variations, plots.chain).size() > 2) {
    // Its legend takes several lines.
    cells[0].high.y += 0.5 * cells[0].size().y * (count - 1) / count;
    std::ranges::copy(grid_of({{area.low.x, cells[0].high.y}, area.high}, count - 1, 1), cells.begin() + 1);
  }
  if (const Vec2 size = cells.back().size(); size.x <= 100 || size.y <= 70) {
    picture.omissions.emplace_back(
        "There is no room for the plots. Make the figure taller, or choose fewer.");
    return;
  }
  for (int i = 0; i < count; ++i) {
    const PlotCell plot{picture, subject, plots, cells[i]};
    if (chosen[i] == scene::Plot::convergence) {
      draw_convergence(plot);
    } else {
      draw_timeline(plot, chosen[i]);
    }
  }
}

std::optional<std::size_t> chain_of_interest(const scene::Scene& scene) {
  const auto& chains = scene.world.chains;
  if (chains.empty()) return std::nullopt;
  if (scene.view.step) return scene::find_named(chains, scene.view.step->chain);
  if (const auto swept = scene::swept_chain(scene)) return swept;
  if (const auto named = scene::find_named(chains, scene.figure.chain)) return named;
  if (scene.map) return scene::find_named(chains, scene.map->chain);
  for (std::size_t i = 0; i < chains.size(); ++i) {
    if (scene::iterates(chains[i].tuning)) return i;
  }
  return 0;
}

}  // namespace picture
