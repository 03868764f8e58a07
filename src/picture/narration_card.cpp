// The card under the stepper that explains the move shown.

#include "lesson/stepping.hpp"
#include "picture/canvas.hpp"
#include "scene/tracks.hpp"

namespace picture {
namespace {

/// In a narrower picture the card's formula gets a line of its own.
constexpr double wide_card = 600;

}  // namespace

double narration_height(const scene::Scene& scene, double width) {
  const bool has_card = (scene.view.step || is_keyed(scene.world, "step")) && scene.show.explanation;
  return !has_card ? 0 : width < wide_card ? 156 : 96;
}

void draw_narration(const Canvas& canvas, const Rect& card) {
  const auto chain = scene::find_named(canvas.world().chains, canvas.scene.view.step->chain);
  if (!chain) return;
  const Theme& theme = canvas.theme;
  const lesson::Narration story =
      lesson::narrate(canvas.frame, *chain, *canvas.step_in(*chain), canvas.scene.show.from_one);
  const Rect inner = card.inset(12);
  const double width = inner.size().x;
  const bool tall = card.size().y > 100;
  const auto fitted = [&](const std::string& text, const Font& font, double room) {
    return shrink_to_fit(text, theme.font(font), room);
  };
  canvas.outlined(card.corners(), theme.panel, theme.control);
  const Rect heading = canvas.write(inner.low + Vec2{0, 6}, story.heading, {14, true}, theme.accent);
  write(canvas.picture, tall ? Vec2{inner.low.x, inner.high.y - 24} : Vec2{inner.high.x, inner.low.y + 6},
        story.formula, fitted(story.formula, {14}, tall ? width : width - heading.size().x - 16), theme.text,
        tall ? Align::left : Align::right);
  const std::size_t most_lines = tall ? 4 : 2;
  const Font small = fitted(story.sentence, {.size = 13, .code = story.is_code},
                            0.9 * static_cast<double>(most_lines) * width);
  const auto lines = wrap(story.sentence, small, width);
  for (std::size_t i = 0; i < lines.size() && i < most_lines; ++i) {
    write(canvas.picture, inner.low + Vec2{0, (lines.size() == 1 ? 33 : 26) + 16.0 * static_cast<double>(i)},
          lines[i], small, theme.text);
  }
  write(canvas.picture, {inner.low.x, inner.high.y - 3}, story.numbers, fitted(story.numbers, {13}, width),
        theme.muted);
}

}  // namespace picture
