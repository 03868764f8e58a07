#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace base {

/// Bad input or a failed file operation. The message names the file, the place in it and the cause.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> message, Args&&... args) {
  throw Error(fmt::format(message, std::forward<Args>(args)...));
}

}  // namespace base
