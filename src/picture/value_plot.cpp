// Joint values against time. Hinges are in degrees, and each slide is scaled so that its travel fills the
// plot.

#include <algorithm>

#include "base/text.hpp"
#include "picture/canvas.hpp"
#include "picture/plot_cell.hpp"

namespace picture {
namespace {

double most_travel(const play::JointInfo& joint) {
  return std::max({std::abs(joint.min), std::abs(joint.max), 1e-9});
}

bool has_limits(const play::JointInfo& joint) {
  return joint.slides || std::abs(joint.max - joint.min - 360) > 1e-7;
}

}  // namespace

std::vector<Entry> value_entries(const PlotCell& plot, const tune::Survey& survey) {
  if (survey.joints.empty()) return {{"only for hinges and slides", plot.theme().muted}};
  std::vector<Entry> entries;
  for (const play::JointInfo& joint : survey.joints)
    entries.push_back(
        {fmt::format("q{}{}", entries.size() + 1,
                     joint.slides ? " (top " + play::length_text(most_travel(joint)) + ')' : ""),
         column_color(plot.theme(), entries.size())});
  if (std::ranges::any_of(survey.joints, has_limits))
    entries.push_back({"limits", plot.theme().muted, std::nullopt, 2});
  return entries;
}

void draw_value_curves(PlotCell& plot, const tune::Survey& survey) {
  Axes& axes = plot.axes;
  const std::vector<play::JointInfo>& joints = survey.joints;
  double most = 180;
  for (const tune::Sample& sample : survey.samples) {
    for (std::size_t j = 0; j < sample.values.size(); ++j)
      most = std::max(most, joints[j].slides ? 0 : std::abs(sample.values[j]) - 1e-6);
  }
  axes.y_max = 90 * std::ceil(most / 90);
  axes.y_min = -axes.y_max;
  for (const double degrees : {axes.y_min, 0.0, axes.y_max})
    plot.rule(degrees, base::number_text(degrees, 0) + "°");

  const auto stride = 1 + static_cast<std::size_t>(static_cast<double>(survey.samples.size()) /
                                                   std::max(1.0, axes.box.size().x));
  const auto pointed = static_cast<std::size_t>(
      plot.hovered() ? axes.value_at(plot.plots.pointer->x) * plot.subject.frame.world->rate : 0);
  std::vector<Entry> readouts;
  for (std::size_t j = 0; j < joints.size(); ++j) {
    const double scale = joints[j].slides ? axes.y_max / most_travel(joints[j]) : 1;
    const Color color = column_color(plot.theme(), j);
    const bool has_ends = has_limits(joints[j]);
    for (const double limit : {joints[j].min * scale, joints[j].max * scale}) {
      if (has_ends && std::abs(limit) <= axes.y_max + 1e-6)
        add(plot.picture, Line{{{axes.box.low.x, axes.y(limit)}, {axes.box.high.x, axes.y(limit)}},
                               1,
                               faded(color, 0.55),
                               2});
    }
    const Line blank{{}, 1.5 * plot.theme().line_width, color, j < plot.theme().columns.size() ? 0.0 : 5};
    Line line = blank;
    for (std::size_t k = 0; k < survey.samples.size(); k += stride) {
      const tune::Sample& sample = survey.samples[k];
      if (j >= sample.values.size()) continue;
      const Vec2 point{axes.x(sample.time), axes.y(sample.values[j] * scale)};
      // A hinge with no ends goes out at the top and comes in at the bottom.
      if (!has_ends && !line.points.empty() &&
          std::abs(point.y - line.points.back().y) > axes.y(0) - axes.y(180))
        add(plot.picture, std::exchange(line, blank));
      line.points.push_back(point);
    }
    add(plot.picture, std::move(line));
    const std::vector<double>& values = survey.samples[std::min(pointed, survey.samples.size() - 1)].values;
    if (j < values.size()) readouts.push_back({play::value_text(joints[j], values[j]), color});
  }
  if (plot.hovered()) plot.readout(readouts);
}

}  // namespace picture
