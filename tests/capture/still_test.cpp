#include <gmock/gmock.h>

#include <numeric>
#include <random>

#include "capture/compare.hpp"
#include "capture/drawing.hpp"
#include "capture/palette.hpp"
#include "image/png.hpp"
#include "support/failure.hpp"

namespace capture {
namespace {

using namespace image;
using support::error_of;
using testing::HasSubstr;

TEST(Png, FiveByThreeKeepsEveryByte) {
  base::Image image = filled(5, 3, ground);
  std::iota(image.rgba.begin(), image.rgba.end(), 0);
  const base::Image back = decode_png(encode_png(image, ""));
  EXPECT_EQ(back.width, 5);
  EXPECT_EQ(back.height, 3);
  EXPECT_EQ(back.rgba, image.rgba);
}

TEST(Png, CarriesItsScene) {
  const base::Image image = filled(2, 2, ground);
  EXPECT_EQ(scene_in_png(encode_png(image, R"({"name": "骨é"})")), R"({"name": "骨é"})");
  EXPECT_EQ(scene_in_png(encode_png(image, "")), std::nullopt);
  EXPECT_EQ(encode_png(image, "{}"), encode_png(image, "{}"));
}

TEST(Png, NamesItsLimits) {
  const std::string largest(16 << 20, ' ');
  const std::string bytes = encode_png(filled(1, 1, ground), largest);
  EXPECT_LT(bytes.size(), 100'000U);
  EXPECT_TRUE(scene_in_png(bytes) == largest);
  EXPECT_THAT(error_of([&] { encode_png(filled(1, 1, ground), largest + " "); }), HasSubstr("16 MB"));
  EXPECT_EQ(decode_png(encode_png(filled(16384, 1, ground), "")).width, 16384);
  EXPECT_THAT(error_of([] { encode_png(filled(16385, 1, ground), ""); }), HasSubstr("16,384 px"));
  EXPECT_THAT(error_of([] { encode_png({}, ""); }), HasSubstr("0x0"));
}

TEST(Png, DamageNeverGivesAWrongScene) {
  const std::string good = encode_png(filled(4, 4, ground), "the scene");
  for (std::size_t at = 0; at < good.size(); ++at) {
    std::string flipped = good;
    flipped[at] = static_cast<char>(~flipped[at]);
    for (const std::string& bytes : {good.substr(0, at), flipped}) {
      error_of([&] { EXPECT_EQ(scene_in_png(bytes).value_or("the scene"), "the scene"); });
      error_of([&] { EXPECT_EQ(decode_png(bytes).width, 4); });
    }
  }
  EXPECT_THAT(error_of([] { scene_in_png("GIF89a"); }), HasSubstr("not a PNG"));
  EXPECT_THAT(error_of([&] { scene_in_png(good.substr(0, 60)); }), HasSubstr("cut short"));
}

TEST(Palette, KeepsFlatColoursExactAmongManyOthers) {
  Histogram histogram;
  histogram.add_run(0xff0f1218, 500);
  std::mt19937 random(1);
  for (int i = 0; i < 300'000; ++i) histogram.add_run(0xff000000 | random(), 1);
  EXPECT_LT(histogram.uses().size(), 170'000U);
  const std::vector<Color> palette = fit_palette(histogram, 255);
  EXPECT_EQ(palette.size(), 255U);
  EXPECT_EQ(palette[nearest_color(palette, 0xff0f1218)], 0xff0f1218);
}

base::Image joint_at(double x, double softness = 1, const Rgba& color = yellow) {
  base::Image image = filled(1200, 600, ground);
  draw_disc(image, x, 300, 6, color, softness);
  return image;
}

TEST(LooksSame, ToleratesRoundingAntialiasingAndLonePixels) {
  base::Image other = joint_at(600.1, 1.3);
  std::mt19937 random(1);
  for (std::uint8_t& level : other.rgba) level -= random() % 3;
  draw_disc(other, 50, 50, 0.5, grey);
  EXPECT_TRUE(looks_same(joint_at(600), other));
}

TEST(LooksSame, IgnoresTheColourOfClearPixels) {
  EXPECT_TRUE(looks_same(filled(8, 8, {255, 0, 0, 0}), filled(8, 8, {0, 0, 0, 1})));
}

TEST(LooksSame, NoticesAMovedJointAColourAndASize) {
  EXPECT_FALSE(looks_same(joint_at(600), joint_at(602)));
  EXPECT_FALSE(looks_same(joint_at(600), joint_at(600, 1, {0xff, 0xc0, 0x4a, 255})));
  EXPECT_FALSE(looks_same(filled(4, 2, ground), filled(2, 4, ground)));
}

TEST(LooksSame, NoticesAnEightThatBecomesASix) {
  const auto digit = [](std::string_view rows) {
    base::Image image = filled(400, 300, ground);
    for (int i = 0; i < 45; ++i) {
      const int column = i % 5, row = i / 5;
      if (rows[i] == '#') draw_disc(image, 200 + column, 150 + row, 0.5, grey);
    }
    return image;
  };
  EXPECT_FALSE(looks_same(digit(" ### #   ##   ##   # ### #   ##   ##   # ### "),
                          digit(" ### #    #    #     ### #   ##   ##   # ### ")));
}

}  // namespace
}  // namespace capture
