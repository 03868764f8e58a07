#pragma once

// One solve by a solver that a user has written in Lua. docs/scripts.md says what a script can use.

#include <span>
#include <string>

#include "base/stop.hpp"
#include "ik/trace.hpp"

namespace script {

using ik::Vec3;

inline constexpr std::size_t max_kilobytes = 64;

struct Request {
  std::string_view code;
  std::vector<Vec3> points;  ///< Root first.
  Vec3 target{0};
  double tolerance = 1e-3;
  int iterations = 10;
  base::Stop stop;
  std::int64_t steps = 100'000'000;  ///< No iteration begins once this many of Lua's are spent.
};

struct Run {
  std::vector<Vec3> points;  ///< As the script left them.
  int iterations = 0;
  std::string error;  ///< "line 3: …"; empty if it ran to its end.
  int error_line = 0;
  bool too_slow = false;  ///< The error is that the request's steps ran out.
  std::string flaw;  ///< A bone whose length has changed, or a root that has moved; empty if there is none.
  std::string printed;
  std::int64_t steps = 0;  ///< What it cost.
  double seconds = 0;
};

/// Calls the script's `iterate` until the tip is within the tolerance or the iterations are spent. Each
/// assignment to a point is appended to `trace`. Nothing is kept from one run to the next.
Run run(const Request& request, ik::Trace* trace = nullptr);

/// A script's bytes as editors save them, without a byte-order mark or carriage returns. Throws base::Error
/// if they are too many, or no text.
std::string clean_code(std::string_view bytes);

/// Line `number`, from 1, without its indentation.
std::string_view code_line(std::string_view code, int number);

}  // namespace script
