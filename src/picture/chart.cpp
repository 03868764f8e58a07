// A sweep as a chart: one measure of the whole timeline against the field's value.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/markup.hpp"
#include "picture/plot_cell.hpp"

namespace picture {
namespace {

using scene::Measure;

double measure_of(const tune::Tally& tally, Measure measure) {
  return measure == Measure::reached ? 100 * tally.share(tally.reached)
         : measure == Measure::error ? tally.worst_error
                                     : tally.mean_iterations;
}

/// From 0 to 1. Numbers stand as on their slider, and other values evenly.
std::vector<double> places_of(const tune::Chart& chart) {
  const std::vector<scene::Value>& values = chart.sweep.variable.values;
  const bool numbers =
      std::ranges::all_of(values, [](const auto& value) { return scene::number_in(value).has_value(); });
  std::vector<double> places;
  places.reserve(values.size());
  for (const scene::Value& value : values)
    places.push_back(numbers ? *scene::number_in(value) : static_cast<double>(places.size()));
  const bool logarithmic = numbers && chart.kind.info.logarithmic && std::ranges::min(places) > 0;
  for (double& place : places) place = logarithmic ? std::log(place) : place;
  const auto [low, high] = std::ranges::minmax(places);
  for (double& place : places) place = high > low ? std::lerp(0.03, 0.97, (place - low) / (high - low)) : 0.5;
  return places;
}

void draw_scale_of(PlotCell& plot, const tune::Chart& chart) {
  const Measure measure = chart.sweep.measure;
  double least = HUGE_VAL;
  double most = 0;
  for (const tune::Chart::Curve& curve : chart.curves) {
    for (const tune::Tally& tally : curve.tallies) {
      const double value = measure_of(tally, measure);
      if (value > 1e-11) least = std::min(least, value);
      if (value < 1e12) most = std::max(most, value);
    }
  }
  if (measure == Measure::error) return plot.length_scale(std::min(least, 1e-3), std::max(most, 1e-3));
  if (measure == Measure::iterations) return plot.linear_scale(most, "");
  plot.axes.y_max = 100;
  for (const int percent : {0, 25, 50, 75, 100}) plot.rule(percent, fmt::format("{}%", percent));
}

}  // namespace

void draw_chart(Picture& picture, const Rect& area, const Subject& subject) {
  constexpr std::string_view titles[]{"Frames reached, of those in reach", "Worst error in reach",
                                      "Mean iterations"};
  add(picture, Pane{area});
  if (!subject.chart) {
    write(picture, area.center(), "Playing the sweep…", subject.theme.font({13}), subject.theme.muted,
          Align::center);
    return;
  }
  const tune::Chart& chart = *subject.chart;
  const Theme& theme = subject.theme;
  const auto& chains = subject.scene.world.chains;
  const auto chain = scene::find_named(chains, chart.chain);
  const auto color_of_curve = [&](std::size_t c) {
    const bool by_solver = !chart.sweep.curves || chart.sweep.curves->field.ends_with(".solver");
    return by_solver ? theme.solvers[static_cast<std::size_t>(chart.curves[c].tallies[0].solver)]
                     : column_color(theme, c);
  };
  const Plots none;
  PlotCell plot{picture,          subject,         none, {area.low + 6.0, area.high - Vec2{10, 24}},
                theme.font({14}), theme.font({12})};
  std::vector<Entry> entries;
  for (std::size_t c = 0; c < chart.curves.size() && chart.sweep.curves; ++c)
    entries.push_back({chart.curves[c].label, color_of_curve(c), c});
  const std::string name =
      chain ? base::marked(chart.sweep.curves ? chart.chain : scene::title_of(chains[*chain]),
                           subject.scene.maths)
            : "";
  plot.heading(fmt::format("{} · {}", titles[static_cast<int>(chart.sweep.measure)], name), entries);
  draw_scale_of(plot, chart);

  const std::vector<double> places = places_of(chart);
  std::vector<std::size_t> order(places.size());
  for (std::size_t i = 0; i < order.size(); ++i) order[i] = i;
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return places[i]; });
  double free_from = area.low.x;
  for (const std::size_t i : order) {
    const std::string label = scene::value_label(chart.kind, chart.sweep.variable.values[i]);
    const double half = text_width(label, plot.tick_font) / 2;
    if (plot.axes.x(places[i]) - half < free_from || plot.axes.x(places[i]) + half > area.high.x) continue;
    plot.x_label(places[i], label);
    free_from = plot.axes.x(places[i]) + half + 8;
  }
  write(picture, {plot.axes.box.center().x, area.high.y - 16}, chart.kind.info.label, plot.heading_font,
        theme.muted, Align::center);
  for (std::size_t c = 0; c < chart.curves.size(); ++c) {
    add(picture, Group{"curve", chart.curves[c].label});
    std::vector<Vec2> points;
    points.reserve(order.size());
    for (const std::size_t i : order)
      points.emplace_back(plot.axes.x(places[i]),
                          plot.axes.y(measure_of(chart.curves[c].tallies[i], chart.sweep.measure)));
    if (chart.kind.is_number) add(picture, Line{points, 2 * theme.line_width, color_of_curve(c), dash_of(c)});
    for (const Vec2& point : points) draw_marker(picture, theme, c, point, 3.6, color_of_curve(c));
  }
}

}  // namespace picture
