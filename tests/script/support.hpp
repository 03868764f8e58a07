#pragma once

#include <gmock/gmock.h>

#include "os/files.hpp"

namespace support {

inline os::Path solutions_folder() { return os::to_path(IKLAB_SOURCE_DIR "/tests/script/solutions"); }

inline std::string solution(const std::string& name) {
  return os::read_file(solutions_folder() / (name + ".lua"), 1);
}

}  // namespace support
