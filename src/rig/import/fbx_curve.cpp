#include "rig/import/fbx_curve.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace rig::fbx {
namespace {

namespace flag {
constexpr std::uint32_t step = 0x2, cubic = 0x8, step_early = 0x100, tcb = 0x200, given_slopes = 0x400;
constexpr std::uint32_t flat_by_equal = 0x1000, time_independent = 0x2000, no_overshoot = 0x4000;
constexpr std::uint32_t weighted_out = 0x1000000, weighted_next_in = 0x2000000;
}  // namespace flag

/// Of a key: its slope out, the next key's slope in, and their packed weights. A TCB key has its tension,
/// continuity and bias there, and an automatic one its bias in place of the slopes.
using KeyData = std::array<float, 3>;

std::uint32_t to_bits(double number) {
  return std::abs(number) < 1e10 ? static_cast<std::uint32_t>(static_cast<std::int64_t>(number)) : 0;
}

/// Text files from version 7.2 write each float's bits as an integer.
KeyData read_key_data(const File& file, std::span<const double> four) {
  KeyData data{};
  const bool as_bits = !file.binary && (file.version == 0 || file.version >= 7200);
  for (std::size_t i = 0; i < data.size(); ++i) {
    const bool whole = four[i] == std::floor(four[i]);
    data[i] = as_bits && whole ? std::bit_cast<float>(to_bits(four[i])) : static_cast<float>(four[i]);
  }
  return data;
}

double chord(const CurveKey& from, const CurveKey& to) {
  return to.time > from.time ? (to.value - from.value) / (to.time - from.time) : 0;
}

/// `before` or `after` is the key itself at an end of the curve.
double automatic_slope(const CurveKey& before, const CurveKey& key, const CurveKey& after) {
  const bool first = before.time == key.time, last = after.time == key.time;
  const double in = chord(before, key), out = chord(key, after);
  if ((key.flags & flag::flat_by_equal) && ((!first && in == 0) || (!last && out == 0))) return 0;
  double slope = chord(before, after);
  if (!first && !last && !(key.flags & flag::time_independent))
    slope = (slope + std::lerp(in, out, (key.time - before.time) / (after.time - before.time))) / 2;
  if (!(key.flags & flag::no_overshoot)) return slope;
  if (in * out <= 0) return 0;
  return std::copysign(
      std::min({std::abs(slope), std::abs(in) / key.in.weight, std::abs(out) / key.out.weight}), in);
}

/// Kochanek and Bartels's spline.
void set_tcb_slopes(const CurveKey& before, CurveKey& key, const CurveKey& after, const KeyData& data) {
  const auto [tension, continuity, bias] = data;
  const double share = (1 - tension) * (before.time == key.time || after.time == key.time ? 1 : 0.5);
  const double in = share * (1 + bias) * chord(before, key), out = share * (1 - bias) * chord(key, after);
  key.in.slope = in * (1 - continuity) + out * (1 + continuity);
  key.out.slope = in * (1 + continuity) + out * (1 - continuity);
}

void set_handles(Curve& curve, std::size_t place, const KeyData& data) {
  CurveKey& key = curve.keys[place];
  if (!(key.flags & flag::cubic)) return;
  const CurveKey& before = curve.keys[place > 0 ? place - 1 : 0];
  CurveKey beyond = key;
  CurveKey& after = place + 1 < curve.keys.size() ? curve.keys[place + 1] : beyond;
  if (key.flags & flag::tcb) return set_tcb_slopes(before, key, after, data);
  const auto weights = std::bit_cast<std::uint32_t>(data[2]);  // Two of 16 bits, in ten-thousandths.
  if (key.flags & flag::weighted_out) key.out.weight = std::min((weights & 0xffff) / 1e4, 1.0);
  if (key.flags & flag::weighted_next_in) after.in.weight = std::min((weights >> 16) / 1e4, 1.0);
  after.in.slope = data[1];
  if (key.flags & flag::given_slopes) {
    key.out.slope = data[0];
    return;
  }
  if (!(key.flags & flag::time_independent) && (data[0] != 0 || key.in.slope != 0)) curve.biased = true;
  key.in.slope = key.out.slope = automatic_slope(before, key, after);
}

bool runs_on(const Record& extrapolation) {
  const Record& type = child(extrapolation, "Type");
  return !type.values.empty() && text(type) != "C" && integer(type) != 'C';
}

double bezier(double a, double b, double c, double d, double t) {
  const double s = 1 - t;
  return s * s * (s * a + 3 * t * b) + t * t * (3 * s * c + t * d);
}

double evaluate_cubic(const CurveKey& from, const CurveKey& to, double share) {
  double t = share;
  if (from.out.weight != Handle().weight || to.in.weight != Handle().weight) {
    t = 0;
    for (int halvings = 1; halvings <= 40; ++halvings) {
      const double further = t + std::ldexp(1.0, -halvings);
      if (bezier(0, from.out.weight, 1 - to.in.weight, 1, further) <= share) t = further;
    }
  }
  const double span = to.time - from.time;
  return bezier(from.value, from.value + from.out.slope * from.out.weight * span,
                to.value - to.in.slope * to.in.weight * span, to.value, t);
}

}  // namespace

double ticks_per_second(const File& file) {
  const Record& header = child(file.top, "FBXHeaderExtension");
  constexpr std::int64_t classic = 127;
  const bool newer = integer(child(header, "FBXHeaderVersion")) >= 1004 &&
                     integer(child(child(header, "OtherFlags"), "TCDefinition"), 0, classic) != classic;
  return newer ? 141'120'000.0 : 46'186'158'000.0;
}

Curve read_curve(const File& file, const Record& record, double start, Allowance& allowance) {
  const auto ticks = numbers(child(record, "KeyTime")), values = numbers(child(record, "KeyValueFloat"));
  if (ticks.size() != values.size())
    base::fail("a curve has {} times and {} values", ticks.size(), values.size());
  spend(allowance, ticks.size());
  Curve curve{.runs_before = runs_on(child(record, "Pre-Extrapolation")),
              .runs_after = runs_on(child(record, "Post-Extrapolation"))};
  const double rate = ticks_per_second(file);
  for (std::size_t i = 0; i < ticks.size(); ++i) {
    if (!(std::abs(ticks[i]) < 1e19 && std::abs(values[i]) < 1e30))
      base::fail("a curve has a key out of range");
    if (i > 0 && ticks[i] < ticks[i - 1]) base::fail("a curve has keys out of order");
    curve.keys.push_back({(ticks[i] - start) / rate, values[i]});
  }
  // Runs of keys share their flags and data. Keys that have none are linear.
  const auto flags = numbers(child(record, "KeyAttrFlags")), runs = numbers(child(record, "KeyAttrRefCount"));
  const auto data = numbers(child(record, "KeyAttrDataFloat"));
  if (flags.size() != runs.size() || data.size() != 4 * runs.size())
    base::fail("the arrays that describe a curve's keys differ in length");
  for (std::size_t run = 0, place = 0; run < runs.size(); ++run) {
    const KeyData shared = read_key_data(file, data.subspan(4 * run, 4));
    for (std::uint32_t left = to_bits(runs[run]); left > 0 && place < ticks.size(); --left, ++place) {
      curve.keys[place].flags = to_bits(flags[run]);
      set_handles(curve, place, shared);
    }
  }
  return curve;
}

double evaluate(const Curve& curve, double time) {
  const auto next = std::ranges::upper_bound(curve.keys, time, {}, &CurveKey::time);
  if (next == curve.keys.begin()) return next->value;
  const CurveKey& last = *(next - 1);
  if (next == curve.keys.end()) return last.value;
  if (last.flags & flag::step) return last.flags & flag::step_early ? next->value : last.value;
  const double share = (time - last.time) / (next->time - last.time);
  return last.flags & flag::cubic ? evaluate_cubic(last, *next, share)
                                  : std::lerp(last.value, next->value, share);
}

}  // namespace rig::fbx
