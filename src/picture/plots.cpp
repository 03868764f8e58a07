#include "picture/plots.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/markup.hpp"
#include "picture/text.hpp"
#include "play/readout.hpp"
#include "scene/target.hpp"

namespace picture {
namespace {

constexpr Font heading_font{12.5};
constexpr Font tick_font{10.5};
constexpr double rounding = 1e-11;  // Metres. A smaller error is none.

struct Axes {
  Rect box;
  double x_max = 1;
  double y_min = 0;
  double y_max = 1;
  bool logarithmic = false;  ///< Then the ends are powers of ten.

  double x(double value) const { return box.low.x + box.size().x * value / x_max; }
  double y(double value) const {
    const double level = logarithmic ? std::log10(std::max(value, 1e-300)) : value;
    return box.high.y - box.size().y * std::clamp((level - y_min) / (y_max - y_min), 0.0, 1.0);
  }
  double value_at(double place) const {
    return std::clamp((place - box.low.x) / box.size().x, 0.0, 1.0) * x_max;
  }
};

/// One plot being drawn in its cell.
struct Plot {
  Picture& picture;
  const Subject& subject;
  const Plots& plots;
  Rect cell;
  Axes axes{{cell.low + Vec2{62, 38}, cell.high - Vec2{18, 24}}};

  const Theme& theme() const { return subject.theme; }
  const scene::Chain& chain() const { return subject.frame.world->chains[plots.chain]; }
  bool hovered() const { return plots.pointer && axes.box.inset(-6).contains(*plots.pointer); }

  void rule(double value, std::string label) const {
    const double y = axes.y(value);
    add(picture, Line{{{axes.box.low.x, y}, {axes.box.high.x, y}}, 1, theme().control});
    write(picture, {axes.box.low.x - 8, y}, std::move(label), tick_font, theme().muted, Align::right);
  }

  void x_label(double value, std::string label) const {
    write(picture, {axes.x(value), axes.box.high.y + 12}, std::move(label), tick_font, theme().muted,
          Align::center);
  }

  /// The title on the left, and on the right as many of the coloured entries as fit. A readout takes the
  /// title's place.
  void heading(const std::string& title, const std::vector<std::pair<std::string, Color>>& entries) const {
    const double y = cell.low.y + 19;
    double left = cell.low.x + 18;
    if (!hovered())
      left = write(picture, {left, y}, shorten(title, heading_font, cell.size().x - 30), heading_font,
                   theme().muted)
                 .high.x +
             12;
    double width = 0;
    std::size_t fitting = 0;
    while (fitting < entries.size() &&
           left + width + text_width(entries[fitting].first, tick_font) <= axes.box.high.x) {
      width += text_width(entries[fitting++].first, tick_font) + 10;
    }
    double x = hovered() ? left : axes.box.high.x - width + 10;
    for (std::size_t i = 0; i < fitting; ++i)
      x = write(picture, {x, y}, entries[i].first, tick_font, entries[i].second).high.x + 10;
  }

  /// A logarithmic scale of lengths that holds the chain's size and its tolerance, so that it stands still.
  /// It grows to hold `least` and `most` too.
  void error_scale(double least, double most) {
    const double tolerance = chain().tuning.tolerance;
    axes.logarithmic = true;
    axes.y_max = std::ceil(std::log10(
        std::max(play::reach_of(subject.frame.chains[plots.chain]).outer / 2, std::max(most, 1e-9))));
    const double wanted = std::clamp(
        axes.y_max - std::floor(std::log10(std::max(std::min(tolerance / 3.1, least), 1e-300))), 2.0, 12.0);
    const int step = static_cast<int>(std::ceil(wanted / std::max(1.0, std::floor(axes.box.size().y / 22))));
    const int rules = static_cast<int>(std::ceil(wanted / step));
    axes.y_min = axes.y_max - rules * step;
    for (int i = 0; i <= rules; ++i) {
      const double metres = std::pow(10, axes.y_max - i * step);
      rule(metres, metres >= 0.5    ? fmt::format("{:g} m", metres)
                   : metres >= 5e-5 ? fmt::format("{:g} mm", metres * 1e3)
                                    : fmt::format("{:g} µm", metres * 1e6));
    }
    const double y = axes.y(tolerance);
    add(picture, Line{{{axes.box.low.x, y}, {axes.box.high.x, y}}, 1.1, faded(theme().target, 0.7), 4.5});
  }

  void linear_scale(double most, std::string_view unit) {
    const double power = std::pow(10, std::floor(std::log10(std::max(most, 1.0))));
    axes.y_max = std::max(1.0, std::ceil(most / power)) * power;
    rule(0, "0");
    rule(axes.y_max, fmt::format("{:g}{}", axes.y_max, unit));
  }
};

struct Curve {
  std::string name;
  Color color;
  const std::vector<double>& errors;
};

/// The chosen chain, its pinned twin, and the chains that share its target.
std::vector<Curve> curves_of(const Subject& subject, std::size_t chosen) {
  const auto& chains = subject.frame.world->chains;
  const auto leader = [&](std::size_t i) {
    return !chains[i].target.as<scene::SameAs>() ? chains[i].name : *chains[i].target.as<scene::SameAs>();
  };
  std::vector<Curve> curves;
  if (subject.pinned && ghost_of(chains[chosen]))
    curves.push_back({std::string(scene::pinned_title(chains[chosen])), subject.theme.accent,
                      subject.pinned->chains[chosen].trace.errors});
  for (std::size_t i = 0; i < chains.size() && curves.size() < 8; ++i) {
    if (leader(i) == leader(chosen))
      curves.push_back({base::marked(scene::title_of(chains[i]), subject.scene.maths),
                        chain_color(subject.theme, chains[i]), subject.frame.chains[i].trace.errors});
  }
  return curves;
}

void draw_convergence(Plot plot) {
  const std::vector<Curve> curves = curves_of(plot.subject, plot.plots.chain);
  Axes& axes = plot.axes;
  axes.x_max = scene::iterates(plot.chain().tuning) ? std::clamp(plot.chain().tuning.iterations, 1, 30) : 1;
  for (const Curve& curve : curves)
    axes.x_max = std::max(axes.x_max, static_cast<double>(curve.errors.size()) - 1);
  double least = HUGE_VAL;
  double most = 0;
  for (const Curve& curve : curves) {
    for (const double error : curve.errors) {
      // While the scene plays, the scale holds still.
      if (error > rounding && plot.subject.scene.view.paused) least = std::min(least, error);
      most = std::max(most, error < 1e12 ? error : 0);
    }
  }
  plot.error_scale(least, most);
  const int last = static_cast<int>(axes.x_max);
  const int every = static_cast<int>(std::ceil(last / std::max(1.0, axes.box.size().x / 34)));
  for (int i = 0; i <= last; i += every) plot.x_label(i, std::to_string(i));

  std::optional<std::size_t> marked;
  if (const auto& step = plot.subject.scene.view.step; step && step->chain == plot.chain().name) {
    const auto& steps = plot.subject.frame.chains[plot.plots.chain].trace.steps;
    const auto moves = std::min(static_cast<std::size_t>(step->index), steps.size());
    marked = moves == 0 ? 0 : steps[moves - 1].iteration;
  }
  if (plot.hovered()) marked = std::lround(axes.value_at(plot.plots.pointer->x));
  if (marked) {
    const double x = axes.x(static_cast<double>(*marked));
    add(plot.picture, Line{{{x, axes.box.low.y}, {x, axes.box.high.y}}, 1, plot.theme().muted});
  }
  std::vector<std::pair<std::string, Color>> entries;
  if (plot.hovered())
    entries.emplace_back(fmt::format("After {}", play::count_text(static_cast<int>(*marked), "iteration")),
                         plot.theme().text);
  for (const Curve& curve : curves) {
    std::vector<Vec2> points;
    for (const double error : curve.errors)
      points.emplace_back(axes.x(static_cast<double>(points.size())), axes.y(error));
    add(plot.picture, Line{points, 1.8, curve.color});
    for (const Vec2& point : points) {
      if (curve.errors[&point - points.data()] <
          std::pow(10, axes.y_min)) {  // An arrowhead: it lies below the scale.
        add(plot.picture,
            Line{{point + Vec2{-4, -3}, point + Vec2{0, 3}, point + Vec2{4, -3}}, 1.8, curve.color});
      } else if (axes.box.size().x / axes.x_max > 9 || &point == &points.back()) {
        add(plot.picture, Capsule{point, point, 3.2, curve.color});
      }
    }
    if (plot.hovered() && !points.empty())
      entries.emplace_back(play::length_text(curve.errors[std::min(*marked, points.size() - 1)]),
                           curve.color);
    if (!plot.hovered() && curves.size() > 1) entries.emplace_back(curve.name, curve.color);
  }
  if (!plot.hovered()) entries.emplace_back("- - tolerance", plot.theme().target);
  plot.heading("Error per iteration", entries);
}

enum class Measure { iterations, error, speed };

double measured(const tune::Sample& sample, Measure measure) {
  const double value = measure == Measure::iterations ? sample.iterations
                       : measure == Measure::error    ? sample.error
                                                      : sample.speed;
  return std::isnan(value) ? 0 : value;
}

/// The worst sample of each of `count` stretches, so that no spike is lost between pixels.
std::vector<tune::Sample> worst_of(const std::vector<tune::Sample>& samples, Measure measure, double count) {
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

void draw_bars(const Plot& plot, const std::vector<tune::Sample>& samples, Color color) {
  const Rect& box = plot.axes.box;
  const auto bars = worst_of(samples, Measure::iterations, box.size().x / 6);
  const double pitch = box.size().x / static_cast<double>(bars.size());
  for (std::size_t i = 0; i < bars.size(); ++i) {
    const double x = box.low.x + pitch * (static_cast<double>(i) + 0.5);
    const double top = std::min(plot.axes.y(bars[i].reachable ? bars[i].iterations : 0), box.high.y - 3);
    add(plot.picture,
        Line{{{x, box.high.y}, {x, top}},
             pitch * 0.72,
             bars[i].status == ik::Status::reached ? color : status_color(plot.theme(), bars[i].status)});
  }
}

void draw_series(const Plot& plot, const std::vector<tune::Sample>& samples, Measure measure, Color color) {
  Line line{{}, 1.4, color};
  for (const tune::Sample& sample : worst_of(samples, measure, plot.axes.box.size().x / 2)) {
    line.points.emplace_back(plot.axes.x(sample.time), plot.axes.y(measured(sample, measure)));
  }
  add(plot.picture, std::move(line));
}

std::string readout(const tune::Survey& survey, Measure measure, std::size_t frame) {
  const tune::Sample& sample = survey.samples[std::min(frame, survey.samples.size() - 1)];
  if (measure == Measure::speed) return fmt::format("{:.0f} °/s", sample.speed);
  return fmt::format("{}, {}",
                     measure == Measure::error ? play::length_text(sample.error)
                                               : play::count_text(sample.iterations, "iteration"),
                     play::status_text(sample.status));
}

void draw_timeline(Plot plot, Measure measure) {
  constexpr const char* titles[]{"Iterations along the timeline", "Error along the timeline",
                                 "Fastest joint"};
  const scene::World& world = *plot.subject.frame.world;
  const tune::Surveys* surveys = plot.plots.surveys;
  const Color color = chain_color(plot.theme(), plot.chain());
  Axes& axes = plot.axes;
  axes.x_max = world.duration;
  double most = measure == Measure::iterations ? std::min(plot.chain().tuning.iterations, 30) : 0;
  for (const tune::Survey* survey :
       {surveys ? &surveys->current : nullptr, surveys && surveys->pinned ? &*surveys->pinned : nullptr}) {
    for (std::size_t i = 0; survey && i < survey->samples.size(); ++i)
      most = std::max(most, measured(survey->samples[i], measure));
  }
  if (measure == Measure::error) {
    plot.error_scale(HUGE_VAL, most);
  } else {
    plot.linear_scale(most, measure == Measure::speed ? " °/s" : "");
  }
  for (const double share : {0.0, 0.5, 1.0})
    plot.x_label(world.duration * share, fmt::format("{:.3g} s", world.duration * share));

  std::vector<std::pair<std::string, Color>> entries;
  if (surveys && !surveys->current.samples.empty()) {
    if (measure == Measure::iterations) draw_bars(plot, surveys->current.samples, color);
    if (surveys->pinned) draw_series(plot, surveys->pinned->samples, measure, plot.theme().accent);
    if (measure != Measure::iterations) draw_series(plot, surveys->current.samples, measure, color);
    if (plot.hovered()) {
      const auto frame = static_cast<std::size_t>(axes.value_at(plot.plots.pointer->x) * world.rate);
      entries = {{fmt::format("{:.2f} s", static_cast<double>(frame) / world.rate), plot.theme().text},
                 {readout(surveys->current, measure, frame), color}};
      if (surveys->pinned)
        entries.emplace_back(readout(*surveys->pinned, measure, frame), plot.theme().accent);
    } else {
      if (surveys->pinned) entries.emplace_back(scene::pinned_title(plot.chain()), plot.theme().accent);
      const tune::Summary& summary = surveys->current.summary;
      if (measure == Measure::iterations && summary.share_reached < 1)
        entries.emplace_back("missed", plot.theme().warning);
      if (measure == Measure::iterations && summary.unreachable > 0)
        entries.emplace_back("out of reach", plot.theme().miss);
    }
  }
  if (!surveys) entries.emplace_back("working…", plot.theme().muted);
  plot.heading(titles[static_cast<int>(measure)], entries);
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

void draw_plots(Picture& picture, const Rect& area, const Subject& subject, const Plots& plots) {
  const bool room_for_all = area.size().y >= 200 || area.size().x >= 1200;
  const bool still = stands_still(*subject.frame.world, plots.chain);
  // A solver that does not iterate has nothing to show in the first two plots.
  const int first = scene::iterates(subject.frame.world->chains[plots.chain].tuning) ||
                            curves_of(subject, plots.chain).size() > 1
                        ? 0
                        : 2;
  if (first > 0 && still) {
    write(picture, area.center(),
          "This solver does not iterate and its target stands still, so there is nothing to plot.",
          heading_font, subject.theme.muted, Align::center);
    return;
  }
  const int count = plots.all && room_for_all ? 4 - first : still ? 1 : 2;
  const int columns = area.size().x / count >= 300 && area.size().y < 300 ? count : std::min(count, 2);
  const Vec2 size = area.size() / Vec2(columns, count / columns);
  for (int i = 0; i < count && size.x > 100 && size.y > 70; ++i) {
    const Vec2 low = area.low + size * Vec2(i % columns, i / columns);
    const Plot plot{picture, subject, plots, {low, low + size}};
    if (first + i == 0) {
      draw_convergence(plot);
    } else {
      // With one iteration a frame, their count says nothing.
      const bool counts = count > 2 || first > 0 || plot.chain().tuning.iterations > 1;
      draw_timeline(plot, counts ? static_cast<Measure>(first + i - 1) : Measure::error);
    }
  }
}

std::optional<std::size_t> chain_of_interest(const scene::Scene& scene) {
  const auto& chains = scene.world.chains;
  if (chains.empty()) return std::nullopt;
  if (scene.view.step) return scene::find_named(chains, scene.view.step->chain);
  if (const auto named = scene::find_named(chains, scene.figure.chain)) return named;
  if (scene.map) return scene::find_named(chains, scene.map->chain);
  for (std::size_t i = 0; i < chains.size(); ++i) {
    if (scene::iterates(chains[i].tuning)) return i;
  }
  return 0;
}

}  // namespace picture
