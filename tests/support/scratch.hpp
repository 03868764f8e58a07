#pragma once

#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include "os/files.hpp"

namespace support {

/// A temporary folder, removed with all that it holds.
class Scratch {
 public:
  Scratch() {
    do {
      path_ =
          std::filesystem::temp_directory_path() / ("iklab-test-" + std::to_string(std::random_device()()));
    } while (!std::filesystem::create_directory(path_));
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  const os::Path& path() const { return path_; }
  os::Path operator/(std::string_view name) const { return path_ / os::to_path(name); }

  /// What it holds, sorted, hidden files included.
  std::vector<std::string> names() const {
    std::vector<std::string> found;
    for (const auto& entry : std::filesystem::directory_iterator(path_)) {
      found.push_back(os::to_text(entry.path().filename()));
    }
    std::sort(found.begin(), found.end());
    return found;
  }

 private:
  os::Path path_;
};

}  // namespace support
