#include "edit/thinning.hpp"

#include <cmath>
#include <optional>

namespace edit {
namespace {

using base::Ease;

struct Misfit {
  double error = 0;
  std::size_t sample = 0;
};

Misfit worst_between(std::span<const Sample> samples, std::size_t first, std::size_t last, Ease ease) {
  const Sample& from = samples[first];
  const Sample& to = samples[last];
  Misfit worst{0, first};
  for (std::size_t i = first + 1; i < last; ++i) {
    const double fraction = eased(ease, (samples[i].time - from.time) / (to.time - from.time));
    for (std::size_t n = 0; n < from.numbers.size(); ++n) {
      const double error =
          std::abs(std::lerp(from.numbers[n], to.numbers[n], fraction) - samples[i].numbers[n]);
      if (error > worst.error) worst = {error, i};
    }
  }
  return worst;
}

/// Douglas and Peucker's method, where a span may have any ease. It adds all the keys but the last.
void thin_run(std::span<const Sample> samples, std::size_t first, std::size_t last,
              base::Track<std::size_t>& keys) {
  for (std::vector<std::size_t> ends{last}; first < last;) {
    const std::size_t end = ends.back();
    std::optional<Ease> fit;
    // Nothing is known between two neighbours, so a jump stays one.
    for (const Ease ease : {Ease::hold, Ease::linear, Ease::smooth}) {
      const double most = ease == Ease::hold ? 0 : 1;
      if (!fit && worst_between(samples, first, end, ease).error <= most) fit = ease;
    }
    if (!fit) {
      ends.push_back(worst_between(samples, first, end, Ease::linear).sample);
      continue;
    }
    keys.push_back(
        {samples[first].time, first, samples[first].numbers == samples[end].numbers ? Ease::linear : *fit});
    first = end;
    ends.pop_back();
  }
}

}  // namespace

base::Track<std::size_t> thin(std::span<const Sample> samples) {
  base::Track<std::size_t> keys;
  for (std::size_t first = 0, last = 0; first < samples.size(); first = ++last) {
    while (last + 1 < samples.size() && samples[last + 1].shape == samples[first].shape) ++last;
    while (last > first && samples[last - 1].numbers == samples[last].numbers) --last;
    thin_run(samples, first, last, keys);
    keys.push_back({samples[last].time, last});
    while (last + 1 < samples.size() && samples[last + 1].shape == samples[first].shape) ++last;
  }
  return keys;
}

}  // namespace edit
