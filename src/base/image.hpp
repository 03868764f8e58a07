#pragma once

#include <cstdint>
#include <vector>

namespace base {

/// Top row first, no padding, sRGB with straight alpha.
struct Image {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> rgba;
};

}  // namespace base
