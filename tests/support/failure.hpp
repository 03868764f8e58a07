#pragma once

// Ways to cause a failure and to read its message.

#include <sys/resource.h>

#include <string>

#include "base/error.hpp"
#include "os/platform.hpp"

namespace support {

/// The message of the base::Error that `action` throws.
template <class Action>
std::string error_of(const Action& action) {
  try {
    action();
  } catch (const base::Error& error) {
    return error.what();
  }
  return "(no error)";
}

/// While it lives, this process and its children can write no file past `bytes`.
class FullDisk {
 public:
  explicit FullDisk(rlim_t bytes) {
    os::catch_signals();
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit cap{bytes, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &cap);
  }
  FullDisk(const FullDisk&) = delete;
  FullDisk& operator=(const FullDisk&) = delete;
  ~FullDisk() { setrlimit(RLIMIT_FSIZE, &before_); }

 private:
  rlimit before_{};
};

}  // namespace support
