#include <gmock/gmock.h>

#include "picture/frame_sequence.hpp"
#include "picture/skins.hpp"
#include "support/scenes.hpp"

namespace picture::solid_tests {
namespace {

Picture still_of(const scene::Scene& scene) {
  FrameSequence sequence(scene);
  sequence.wind(0);
  return sequence.picture();
}

std::string words_of(const Picture& picture) {
  std::string words;
  for (const Shape& shape : picture.shapes) {
    if (const auto* text = std::get_if<Text>(&shape)) words += text->text + '|';
  }
  return words;
}

TEST(Solids, TheBoneThatIsNearerWhereTheyCrossIsOnTop) {
  // The long red bone's middle is the further away, but it passes in front.
  const auto on_top = [](int yaw) {
    const Picture picture = still_of(support::scene_with(
        R"({"color": "#ff0000", "weight": 0, "joints": [[-0.5, 0, 0.6], [4, 0, -3]], "target": [9, 9]},
           {"color": "#0000ff", "weight": 0, "joints": [[0, -1, -0.2], [0, 1, -0.2]], "target": [9, 9]})",
        fmt::format(R"("show": {{"titles": false}}, "camera": {{"yaw": {}, "span": [6, 4]}},)", yaw)));
    char last = 0;
    for (const Shape& shape : picture.shapes) {
      const auto* rod = std::get_if<Capsule>(&shape);
      if (rod && glm::distance(rod->from, rod->to) > 50) last = rod->color.r > rod->color.b ? 'r' : 'b';
    }
    return last;
  };
  EXPECT_EQ(on_top(1), 'r');
  EXPECT_EQ(on_top(181), 'b');
}

TEST(Solids, ARobotShowsItsValuesAndNoReachCircle) {
  const Picture picture = still_of(support::built_in(
      "ur5", {"show.angles=true", "chains.arm.weight=0", "chains.arm.values=[20, -70, 80, -100, -90, 0]"}));
  for (const char* value : {"20.0°", "−70.0°", "80.0°", "−100.0°", "−90.0°", " 0.0°"})
    EXPECT_THAT(words_of(picture), testing::HasSubstr(value));
  std::string role;
  for (const Shape& shape : picture.shapes) {
    if (const auto* group = std::get_if<Group>(&shape)) role = group->role;
    EXPECT_FALSE(role == "reach" && std::holds_alternative<Line>(shape));
  }
}

TEST(Solids, AMeshBecomesABitmapWithNoHoles) {
  const Picture picture = with_bitmaps(still_of(support::built_in("character")), 1);
  const auto found = std::ranges::find_if(
      picture.shapes, [](const Shape& shape) { return std::holds_alternative<Bitmap>(shape); });
  ASSERT_NE(found, picture.shapes.end());
  const base::Image& image = *std::get<Bitmap>(*found).image;
  const auto alpha = [&](int x, int y) { return image.rgba[4 * (y * image.width + x) + 3]; };
  int solid = 0;
  int holes = 0;
  for (int y = 1; y + 1 < image.height; ++y) {
    for (int x = 1; x + 1 < image.width; ++x) {
      solid += alpha(x, y) == 255;
      holes += alpha(x, y) < 255 &&
               std::min({alpha(x - 1, y), alpha(x + 1, y), alpha(x, y - 1), alpha(x, y + 1)}) == 255;
    }
  }
  EXPECT_GT(solid, image.width * image.height / 8);
  EXPECT_LT(holes, 5);
}

}  // namespace
}  // namespace picture::solid_tests
