#include "scene/units.hpp"

#include "support/failure.hpp"

namespace scene {
namespace {

using support::error_of;
using testing::HasSubstr;

constexpr Info tolerance{.label = "Tolerance", .unit = "m", .logarithmic = true};
constexpr Info length{.label = "Radius", .unit = "m"};
constexpr Info angle{.label = "Roll", .unit = "°"};
constexpr Info count{.label = "Iterations"};

TEST(Units, ALengthOrAnAngleMayBeTypedInAnyOfThem) {
  for (const char* text : {"10 cm", "0.1 m", "100", "100mm", " 0,1 M ", "1e5 µm"})
    EXPECT_EQ(parse_value(tolerance, text), 0.1) << text;
  EXPECT_EQ(parse_value(length, "2"), 2);
  EXPECT_EQ(parse_value(length, "2 in"), 0.0508);
  EXPECT_EQ(parse_value(angle, "−30°"), -30);
  EXPECT_NEAR(parse_value(angle, "1 rad"), 57.29577951, 1e-8);
  EXPECT_EQ(parse_value({.unit = "mm"}, "3.3in"), 83.82);
  EXPECT_EQ(parse_value({.unit = "Hz"}, "30 hz"), 30);
  EXPECT_EQ(parse_value({.unit = "%"}, "99%"), 99);
  EXPECT_EQ(parse_value(count, "50%"), 0.5);
  EXPECT_EQ(value_text(tolerance, 0.0025), "2.5 mm");
}

TEST(Units, WhatIsNotUnderstoodIsRefused) {
  EXPECT_THAT(error_of([] { parse_value(tolerance, "3 furlongs"); }),
              HasSubstr("Tolerance: the unit \"furlongs\""));
  EXPECT_THAT(error_of([] { parse_value(tolerance, "3°"); }), HasSubstr("m, cm, mm"));
  EXPECT_THAT(error_of([] { parse_value(count, "1,000"); }), HasSubstr("two ways"));
  for (const char* text : {"", "cm", "nan", "1e999", "0x10", "1.2.3", "1 2"})
    EXPECT_NE(error_of([&] { parse_value(length, text); }), "") << text;
}

}  // namespace
}  // namespace scene
