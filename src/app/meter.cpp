#include "app/meter.hpp"

#include <fmt/format.h>

#include <utility>

#include "os/platform.hpp"

namespace app {

void Meter::show(std::string text) {
  text_ = std::move(text);
  update();
}

void Meter::update() {
  constexpr std::chrono::milliseconds every(250);
  const Clock::time_point now = Clock::now();
  if (now - shown_ < every) return;
  shown_ = now;
  if (!os::stderr_is_terminal()) return;
  const std::string line =
      fmt::format("{} ({:.0f} s)", text_, std::chrono::duration<double>(now - began_).count());
  fmt::print(stderr, "\r{:<{}}\r", line, std::exchange(width_, line.size()));
}

void Meter::wipe() {
  if (width_ > 0) std::fputs((std::string(std::exchange(width_, 0), ' ') + '\r').c_str(), stderr);
}

}  // namespace app
