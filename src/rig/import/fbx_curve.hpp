#pragma once

// One number over time.

#include "rig/import/fbx_records.hpp"

namespace rig::fbx {

/// The control point of a Bézier span on one side of a key.
struct Handle {
  double slope = 0;         ///< The change in value in a second.
  double weight = 1.0 / 3;  ///< Its distance in time, as a share of the span.
};

struct CurveKey {
  double time = 0;  ///< Seconds.
  double value = 0;
  std::uint32_t flags = 0;  ///< How it leads to the next key.
  Handle in;
  Handle out;
};

struct Curve {
  std::vector<CurveKey> keys;
  bool runs_before = false;  ///< The file has it repeat or slope on before its first key; here it is held.
  bool runs_after = false;
  bool biased = false;  ///< Its automatic tangents have a bias, which is not read.
};

/// A second, in the file's unit of time.
double ticks_per_second(const File& file);

/// With times counted from the tick `start`.
Curve read_curve(const File& file, const Record& record, double start, Allowance& allowance);

/// At a step, the value after it. The curve must have a key.
double evaluate(const Curve& curve, double time);

}  // namespace rig::fbx
