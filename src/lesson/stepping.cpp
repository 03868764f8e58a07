#include "lesson/stepping.hpp"

#include <algorithm>

namespace lesson {

std::vector<int> stops(const ik::Trace& trace, Stride stride) {
  std::vector<int> indices{0};
  const auto& steps = trace.steps;
  for (std::size_t i = 1; i <= steps.size(); ++i) {
    const bool iteration_ends = i == steps.size() || steps[i].iteration != steps[i - 1].iteration;
    if (stride == Stride::move || iteration_ends ||
        (stride == Stride::pass && steps[i].pass != steps[i - 1].pass)) {
      indices.push_back(static_cast<int>(i));
    }
  }
  return indices;
}

int next_stop(const ik::Trace& trace, int index, Stride stride, int direction) {
  const std::vector<int> all = stops(trace, stride);
  index = std::min(index, all.back());
  if (direction > 0) return index == all.back() ? index : *std::ranges::upper_bound(all, index);
  return index == 0 ? 0 : *(std::ranges::lower_bound(all, index) - 1);
}

std::vector<Vec3> joints_at(const ChainFrame& state, int index) {
  const auto moves = std::min(static_cast<std::size_t>(index), state.trace.steps.size());
  return moves == 0 ? state.start.joints : state.trace.steps[moves - 1].joints;
}

}  // namespace lesson
