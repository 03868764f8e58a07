#include "capture/palette.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

namespace capture {
namespace {

constexpr std::size_t max_exact_colors = 1 << 17;
constexpr std::size_t flat_run = 6;  ///< Pixels.

int channel(Color color, int index) { return static_cast<int>(color >> (8 * index) & 0xff); }

struct Sample {
  Color color = 0;
  double weight = 0;
  double flat_pixels = 0;
};

/// The colours that will share one palette entry.
struct Box {
  std::span<Sample> samples;
  std::array<double, 3> mean{};
  std::array<double, 3> error{};  ///< Weighted squares about the mean.

  double total_error() const { return samples.size() > 1 ? error[0] + error[1] + error[2] : 0; }
};

Box measure(std::span<Sample> samples) {
  Box box{samples};
  double weight = 0;
  for (const Sample& sample : samples) weight += sample.weight;
  for (int c = 0; c < 3; ++c) {
    for (const Sample& sample : samples) box.mean[c] += channel(sample.color, c) * sample.weight / weight;
    for (const Sample& sample : samples) {
      box.error[c] += std::pow(channel(sample.color, c) - box.mean[c], 2) * sample.weight;
    }
  }
  return box;
}

/// Cuts the worst box at its mean, across its widest channel, until there are `count`.
std::vector<Box> split(std::span<Sample> samples, std::size_t count) {
  if (samples.empty()) return {};
  std::vector<Box> boxes{measure(samples)};
  while (boxes.size() < count) {
    Box& worst = *std::ranges::max_element(boxes, {}, &Box::total_error);
    if (worst.total_error() == 0) break;
    const auto widest = static_cast<int>(std::ranges::max_element(worst.error) - worst.error.begin());
    const std::span<Sample> all = worst.samples;
    const auto middle = std::partition(all.begin(), all.end(), [&](const Sample& sample) {
      return channel(sample.color, widest) < worst.mean[widest];
    });
    worst = measure({all.begin(), middle});
    boxes.push_back(measure({middle, all.end()}));
  }
  return boxes;
}

}  // namespace

void Histogram::add_run(Color color, std::size_t length) {
  // Once the table is full, new colours are rounded to one of 32,768.
  if (uses_.size() >= max_exact_colors && !uses_.contains(color)) color = (color & 0xfff8f8f8) | 0x040404;
  Use& use = uses_[color];
  use.pixels += static_cast<double>(length);
  if (length >= flat_run) use.flat_pixels += static_cast<double>(length);
}

std::vector<Color> fit_palette(const Histogram& histogram, std::size_t size) {
  std::vector<Sample> samples;
  samples.reserve(histogram.uses().size());
  // The square root keeps rare colours, such as those of a small label, from being outvoted.
  for (const auto& [color, use] : histogram.uses()) {
    samples.push_back({color, std::sqrt(use.pixels), use.flat_pixels});
  }
  std::ranges::sort(samples, [](const Sample& a, const Sample& b) {
    return std::tie(a.flat_pixels, a.color) > std::tie(b.flat_pixels, b.color);
  });

  std::vector<Color> palette;
  for (const Sample& sample : samples) {
    if (sample.flat_pixels == 0 || palette.size() == size / 8) break;
    palette.push_back(sample.color);
  }
  for (const Box& box : split(std::span(samples).subspan(palette.size()), size - palette.size())) {
    Color color = 0xff000000;
    for (int c = 0; c < 3; ++c) color |= static_cast<Color>(std::lround(box.mean[c])) << (8 * c);
    palette.push_back(color);
  }
  return palette;
}

std::size_t nearest_color(std::span<const Color> palette, Color color) {
  std::size_t best = 0;
  int least = 1 << 30;
  for (std::size_t i = 0; i < palette.size(); ++i) {
    int distance = 0;
    for (int c = 0; c < 3; ++c) {
      const int difference = channel(palette[i], c) - channel(color, c);
      distance += difference * difference;
    }
    if (distance < least) {
      least = distance;
      best = i;
    }
  }
  return best;
}

}  // namespace capture
