#pragma once

// The axes, scales and legend of one plot. Private to this folder.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "picture/canvas.hpp"
#include "picture/marks.hpp"
#include "picture/plots.hpp"
#include "picture/text.hpp"

namespace picture {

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

/// A line of a legend, after a sample of its curve if it has a `kind` or a `dash`.
struct Entry {
  std::string text;
  Color color;
  std::optional<std::size_t> kind;
  double dash = 0;

  double indent() const { return kind || dash > 0 ? 28 : 0; }
};

/// One plot being drawn in its cell.
struct PlotCell {
  Picture& picture;
  const Subject& subject;
  const Plots& plots;
  Rect cell;
  Font heading_font = subject.theme.font({12.5});
  Font tick_font = subject.theme.font({10.5});
  Axes axes{{cell.low + Vec2{5.9 * tick_font.size, 38}, cell.high - Vec2{18, 24}}};

  const Theme& theme() const { return subject.theme; }
  const scene::Chain& chain() const { return subject.frame.world->chains[plots.chain]; }
  bool hovered() const { return plots.pointer && axes.box.inset(-6).contains(*plots.pointer); }

  void rule(double value, const std::string& label) const {
    const double y = axes.y(value);
    add(picture, Line{{{axes.box.low.x, y}, {axes.box.high.x, y}}, theme().line_width, theme().control});
    write(picture, {axes.box.low.x - 8, y}, label, tick_font, theme().muted, Align::right);
  }

  void x_label(double value, const std::string& label) const {
    write(picture, {axes.x(value), axes.box.high.y + 12}, label, tick_font, theme().muted, Align::center);
  }

  /// The title on the left and the legend on the right or, where that is too long, on lines under it that
  /// the axes make room for. While the pointer is over the plot, a readout takes their place.
  void heading(const std::string& title, const std::vector<Entry>& entries) {
    constexpr double gap = 10;
    const auto width_of = [&](const Entry& entry) {
      return entry.indent() + text_width(entry.text, tick_font);
    };
    double width = -gap;
    for (const Entry& entry : entries) width += width_of(entry) + gap;
    const double left = cell.low.x + 18;
    const double title_end = left + text_width(title, heading_font) + 12;
    Vec2 at{title_end + width <= axes.box.high.x ? axes.box.high.x - width : HUGE_VAL, cell.low.y + 19};
    std::vector<Vec2> places;
    for (const Entry& entry : entries) {
      if (at.x + width_of(entry) > axes.box.high.x + 1) at = {left, at.y + 17};
      places.push_back(at);
      at.x += width_of(entry) + gap;
    }
    axes.box.low.y = std::min(at.y + 19, axes.box.high.y - 1);
    if (hovered()) return;
    add(picture, Group{"legend"});
    write(picture, {left, cell.low.y + 19}, shorten(title, heading_font, cell.size().x - 30), heading_font,
          theme().muted);
    for (std::size_t i = 0; i < entries.size(); ++i) {
      const auto& [text, color, kind, dash] = entries[i];
      if (entries[i].indent() > 0)
        add(picture, Line{{places[i], places[i] + Vec2{24, 0}},
                          (kind ? 1.8 : 1.1) * theme().line_width,
                          color,
                          kind ? dash_of(*kind) : dash});
      if (kind) draw_marker(picture, theme(), *kind, places[i] + Vec2{12, 0}, 3.2, color);
      write(picture, places[i] + Vec2{entries[i].indent(), 0}, text, tick_font, color);
    }
    add(picture, Group{"axes"});
  }

  void readout(const std::vector<Entry>& entries) const {
    Vec2 at = cell.low + Vec2{18, 19};
    for (const Entry& entry : entries) {
      if (at.x + text_width(entry.text, tick_font) > cell.high.x) break;
      at.x = write(picture, at, entry.text, tick_font, entry.color).high.x + 10;
    }
  }

  /// A logarithmic scale that holds these lengths.
  void length_scale(double least, double most) {
    axes.logarithmic = true;
    axes.y_max = std::ceil(std::log10(std::max(most, 1e-9)));
    const double wanted = std::clamp(axes.y_max - std::floor(std::log10(std::max(least, 1e-300))), 2.0, 12.0);
    const int step = static_cast<int>(std::ceil(wanted / std::max(1.0, std::floor(axes.box.size().y / 22))));
    const int rules = static_cast<int>(std::ceil(wanted / step));
    axes.y_min = axes.y_max - rules * step;
    for (int i = 0; i <= rules; ++i) {
      const double metres = std::pow(10, axes.y_max - i * step);
      rule(metres, metres >= 0.5    ? fmt::format("{:g} m", metres)
                   : metres >= 5e-5 ? fmt::format("{:g} mm", metres * 1e3)
                   : metres >= 5e-8 ? fmt::format("{:g} µm", metres * 1e6)
                                    : fmt::format("{:g} nm", metres * 1e9));
    }
  }

  /// One that also holds the chain's size and its tolerance, so that it stands still.
  void error_scale(double least, double most) {
    length_scale(std::min(chain().tuning.tolerance / 3.1, least),
                 std::max(play::reach_of(subject.frame.chains[plots.chain]).outer / 2, most));
  }

  void tolerance_line(double tolerance, Color color) const {
    const double y = axes.y(tolerance);
    add(picture,
        Line{{{axes.box.low.x, y}, {axes.box.high.x, y}}, 1.1 * theme().line_width, faded(color, 0.7), 4.5});
  }

  /// An orientation's error goes on the scale of lengths, with the two tolerances level. Call before any
  /// scale.
  void make_room_for_angles() { axes.box.high.x -= 22; }
  double as_length(double degrees) const {
    return degrees / std::max(chain().tuning.angle_tolerance, 1e-6) *
           std::max(chain().tuning.tolerance, 1e-9);
  }
  void angle_labels() const {
    for (double last = HUGE_VAL; const double times : {1.0, 10.0, 100.0, 1000.0}) {
      const double degrees = times * std::max(chain().tuning.angle_tolerance, 1e-6);
      const double y = axes.y(as_length(degrees));
      if (y > last - 16 || y <= axes.box.low.y) continue;
      write(picture, {axes.box.high.x + 5, last = y}, fmt::format("{:g}°", degrees), tick_font,
            theme().accent);
    }
  }

  void linear_scale(double most, std::string_view unit) {
    const double power = std::pow(10, std::floor(std::log10(std::max(most, 1.0))));
    axes.y_max = std::max(1.0, std::ceil(most / power)) * power;
    rule(0, "0");
    rule(axes.y_max, fmt::format("{:g}{}", axes.y_max, unit));
  }
};

// value_plot.cpp

std::vector<Entry> value_entries(const PlotCell& plot, const tune::Survey& survey);

/// Each joint's value along the timeline, between its limits. It sets the scale.
void draw_value_curves(PlotCell& plot, const tune::Survey& survey);

}  // namespace picture
