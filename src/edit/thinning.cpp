#include "edit/thinning.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace edit {
namespace {

using base::Ease;

struct Misfit {
  double error = 0;
  std::size_t sample = 0;
};

Misfit worst_between(std::span<const Sample> samples, std::size_t first, std::size_t last, Ease ease,
                     double lag) {
  const Sample& from = samples[first];
  const Sample& to = samples[last];
  Misfit worst{0, first};
  for (std::size_t i = first + 1; i < last; ++i) {
    const auto fraction = [&](double shift) {
      return eased(ease, std::clamp((samples[i].time + shift - from.time) / (to.time - from.time), 0.0, 1.0));
    };
    for (std::size_t n = 0; n < from.numbers.size(); ++n) {
      const double early = std::lerp(from.numbers[n], to.numbers[n], fraction(-lag)) - samples[i].numbers[n];
      const double late = std::lerp(from.numbers[n], to.numbers[n], fraction(lag)) - samples[i].numbers[n];
      const double error = early * late <= 0 ? 0 : std::min(std::abs(early), std::abs(late));
      if (error > worst.error) worst = {error, i};
    }
  }
  return worst;
}

/// Douglas and Peucker's method, where a span may have any ease. It adds all the keys but the last.
void thin_run(std::span<const Sample> samples, std::size_t first, std::size_t last, double lag,
              base::Track<std::size_t>& keys) {
  for (std::vector<std::size_t> ends{last}; first < last;) {
    const std::size_t end = ends.back();
    std::optional<Ease> fit;
    // Nothing is known between two neighbours, so a jump stays one.
    for (const Ease ease : {Ease::hold, Ease::linear, Ease::smooth}) {
      const double most = ease == Ease::hold ? 0 : 1;
      if (!fit && worst_between(samples, first, end, ease, lag).error <= most) fit = ease;
    }
    if (!fit) {
      ends.push_back(worst_between(samples, first, end, Ease::linear, 0).sample);
      continue;
    }
    keys.push_back(
        {samples[first].time, first, samples[first].numbers == samples[end].numbers ? Ease::linear : *fit});
    first = end;
    ends.pop_back();
  }
}

}  // namespace

base::Track<std::size_t> thin(std::span<const Sample> samples, double lag) {
  base::Track<std::size_t> keys;
  for (std::size_t first = 0, last = 0; first < samples.size(); first = ++last) {
    while (last + 1 < samples.size() && samples[last + 1].shape == samples[first].shape) ++last;
    while (last > first && samples[last - 1].numbers == samples[last].numbers) --last;
    thin_run(samples, first, last, lag, keys);
    keys.push_back({samples[last].time, last});
    while (last + 1 < samples.size() && samples[last + 1].shape == samples[first].shape) ++last;
  }
  return keys;
}

}  // namespace edit
