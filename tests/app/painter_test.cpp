#include <gmock/gmock.h>

#include "app/disk.hpp"
#include "app/figure_renderer.hpp"
#include "app/screen.hpp"
#include "edit/documents.hpp"
#include "store/files.hpp"
#include "ui/window.hpp"

// GL drivers leak.
extern "C" const char* __asan_default_options() { return "detect_leaks=0"; }

namespace {

using picture::rgb;

int red_at(const base::Image& image, int x, int y) { return image.rgba[4 * (y * image.width + x)]; }

TEST(Painter, AFourPixelLineIsFourPixelsWideAtAnyAngle) {
  app::Screen screen;
  for (const double rise : {0.0, 13.3, 64.0}) {
    picture::Picture picture{{64, 128}, rgb(0)};
    add(picture, picture::Line{{{0, 30.3}, {64, 30.3 + rise}}, 4, rgb(0xffffff)});
    const base::Image image = screen.painter().render(picture, 1, 64, 128);  // Throws on a GL error.
    double covered = 0;
    for (int y = 0; y < 128; ++y) covered += red_at(image, 32, y) / 255.0;
    EXPECT_NEAR(covered * std::cos(std::atan(rise / 64)), 4, 0.15);
  }
}

TEST(Painter, AFiveByThreeImageIsTheRightWayUp) {
  app::Screen screen;
  picture::Picture picture{{5, 3}, rgb(0)};
  add(picture, picture::Pane{{{3, 0}, {5, 1}}, rgb(0xff0000)});
  const base::Image image = screen.painter().render(picture, 1, 5, 3);
  for (int i = 0; i < 15; ++i) EXPECT_EQ(red_at(image, i % 5, i / 5), i == 3 || i == 4 ? 255 : 0) << i;
}

TEST(Painter, TextSurvivesAFullGlyphTexture) {
  app::Screen screen;
  picture::Picture alone{{200, 200}, rgb(0)};
  add(alone, picture::Text{{10, 150}, "A", {150}, rgb(0xffffff)});
  picture::Picture crowded = alone;
  for (int size = 200; size < 260; ++size)
    add(crowded, picture::Text{{900, 900}, "MW", {static_cast<double>(size)}, rgb(0xffffff)});
  const base::Image expected = screen.painter().render(alone, 1, 200, 200);
  EXPECT_GT(std::ranges::count(expected.rgba, 255), 200 * 200 + 1000);
  EXPECT_TRUE(screen.painter().render(crowded, 1, 200, 200).rgba == expected.rgba);
}

TEST(Panels, AreDrawnTheSameAfterTheScaleHasChangedAndComeBack) {
  app::Screen screen;
  ui::Backend panels(nullptr);
  edit::Session session(app::disk(), store::open_scene("demo"), "demo");
  edit::greet(session);
  const auto shoot = [&](double scale) {
    const picture::Vec2 size{800, 600};
    for (int pass = 0; pass < 3; ++pass) {
      panels.begin(size, scale, 0);
      ui::lay_out(session, size / scale);
      panels.end();
    }
    return screen.painter().render({size / scale, rgb(0)}, scale, 800, 600, [&](const gl::Tile& tile) {
      panels.draw({tile.x, tile.y}, {tile.width, tile.height});
    });
  };
  const base::Image first = shoot(1);
  EXPECT_GT(red_at(shoot(1.5), 795, 595), 0);
  EXPECT_TRUE(shoot(1).rgba == first.rgba);
}

}  // namespace
