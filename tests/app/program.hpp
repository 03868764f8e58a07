#pragma once

// Runs the real program.

#include <gmock/gmock.h>

#include "os/platform.hpp"
#include "support/scratch.hpp"

namespace support {

using Words = std::vector<std::string>;

inline Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

struct Outcome {
  int status = 0;
  std::string output;
  std::string errors;
};

inline Outcome run(const Words& command) {
  os::Process process(command);
  Outcome outcome;
  for (std::string part; !(part = process.read(1 << 16)).empty();) outcome.output += part;
  outcome.status = process.wait();
  outcome.errors = process.errors();
  return outcome;
}

inline bool installed(const std::string& program) {
  return run({"sh", "-c", "command -v \"$0\"", program}).status == 0;
}

/// A test that runs iklab in a folder of its own, with no display and settings of its own.
class ProgramTest : public testing::Test {
 protected:
  /// GL drivers leak, so the leak check is left to the tests that load none.
  virtual Words command(const Words& arguments, const Words& environment) const {
    const char* other = std::getenv("IKLAB_PROGRAM");  // Such as a build with ThreadSanitizer.
    return Words{"env",
                 "-C",
                 os::to_text(scratch.path()),
                 "-u",
                 "DISPLAY",
                 "-u",
                 "WAYLAND_DISPLAY",
                 "ASAN_OPTIONS=detect_leaks=0",
                 "XDG_CONFIG_HOME=" + os::to_text(scratch / "config")} +
           environment + Words{other ? other : IKLAB_PROGRAM} + arguments;
  }

  Outcome iklab(const Words& arguments, const Words& environment = {}) const {
    return run(command(arguments, environment));
  }

  std::string succeed(const Words& arguments) const {
    const Outcome outcome = iklab(arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    return outcome.output;
  }

  void expect_failure(int status, const std::string& message, const Words& arguments,
                      const Words& environment = {}) const {
    const Outcome outcome = iklab(arguments, environment);
    EXPECT_EQ(outcome.status, status) << outcome.errors;
    EXPECT_THAT(outcome.errors, testing::HasSubstr(message));
    EXPECT_EQ(outcome.output, "");
  }

  std::string read(const std::string& name) const { return os::read_file(scratch / name, 256); }

  Words files() const {
    Words names;
    for (const auto& item : std::filesystem::directory_iterator(scratch.path()))
      names.push_back(os::to_text(item.path().filename()));
    std::ranges::sort(names);
    return names;
  }

  Scratch scratch;
};

}  // namespace support
