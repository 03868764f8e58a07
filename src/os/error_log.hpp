#pragma once

#include <mutex>
#include <string>
#include <string_view>

namespace os {

/// The end of what a child wrote to standard error, added on one thread and read on another.
class ErrorLog {
 public:
  void add(std::string_view more) {
    constexpr std::size_t kept = 1 << 16;
    const std::lock_guard lock(mutex_);
    text_ += more;
    if (text_.size() > kept) text_.erase(0, text_.size() - kept);
  }

  std::string text() const {
    const std::lock_guard lock(mutex_);
    return text_;
  }

 private:
  mutable std::mutex mutex_;
  std::string text_;
};

}  // namespace os
