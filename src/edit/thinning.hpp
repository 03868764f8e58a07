#pragma once

// From a sample on every frame to a few keys.

#include <span>

#include "base/track.hpp"

namespace edit {

struct Sample {
  double time = 0;
  std::size_t shape = 0;        ///< Samples of two shapes have nothing between them.
  std::vector<double> numbers;  ///< Each in units of the error that it may have.
};

/// The indices of the samples to keep, as keys. No sample is further than 1 from where their track is within
/// `lag` seconds of it.
base::Track<std::size_t> thin(std::span<const Sample> samples, double lag = 0);

}  // namespace edit
