#include "picture/labels.hpp"

#include <algorithm>
#include <cmath>

#include "picture/font.hpp"

namespace picture {
namespace {

// Placing is quadratic, and no picture can show more than this.
constexpr std::size_t most_labels = 200;
constexpr std::size_t most_avoided = 400;

bool touches(const Rect& box, const Capsule& capsule) {
  const double radius = box.size().y / 2;
  const int probes = static_cast<int>(box.size().x / radius) + 1;
  for (int i = 0; i <= probes; ++i) {
    const Vec2 probe{box.low.x + radius + (box.size().x - 2 * radius) * i / probes, box.center().y};
    if (distance_to_segment(probe, capsule.from, capsule.to) < radius + capsule.radius + 3) return true;
  }
  return false;
}

}  // namespace

Rect write(Picture& picture, const Vec2& at, std::string text, const Font& font, Color color, Align align) {
  constexpr double half_cap_height = 0.36;
  const double width = text_width(text, font);
  const double left = at.x - (align == Align::left ? 0 : align == Align::center ? width / 2 : width);
  add(picture, Text{{left, at.y + half_cap_height * font.size}, std::move(text), font, color});
  return {{left, at.y - 0.6 * font.size}, {left + width, at.y + 0.6 * font.size}};
}

void Labels::avoid(const Vec2& from, const Vec2& to, double radius) {
  if (avoided_.size() < most_avoided) avoided_.push_back({from, to, radius});
}

void Labels::add(Label label) {
  if (waiting_.size() < most_labels) waiting_.push_back(std::move(label));
}

void Labels::place(Picture& picture, const Rect& area, std::optional<Color> plate) {
  constexpr int directions = 12;
  constexpr int rings = 3;
  for (Label& label : waiting_) {
    if (!area.contains(label.anchor) || std::isnan(label.side.x + label.side.y)) continue;
    label.text = shorten(std::move(label.text), label.font, area.size().x / 2);
    const Vec2 half{text_width(label.text, label.font) / 2 + 2, 0.6 * label.font.size};
    std::optional<Rect> best;
    std::ptrdiff_t fewest = 0;
    for (int attempt = 0; attempt < directions * rings && !(best && fewest == 0); ++attempt) {
      const int swing = (attempt % directions + 1) / 2 * (attempt % 2 == 0 ? 1 : -1);
      const int ring = attempt / directions;
      const double angle = std::atan2(label.side.y, label.side.x) + swing * 2 * ik::pi / directions;
      const Vec2 way{std::cos(angle), std::sin(angle)};
      const Vec2 middle = label.anchor + way * (label.gap + 12.0 * ring) + way * half;
      const Rect box{middle - half, middle + half};
      if (!area.contains(box.low) || !area.contains(box.high)) continue;
      if (std::ranges::any_of(taken_, [&](const Rect& other) { return other.overlaps(box); })) continue;
      const auto crossed =
          std::ranges::count_if(avoided_, [&](const Capsule& capsule) { return touches(box, capsule); });
      if (!best || crossed < fewest) std::tie(best, fewest) = std::pair(box, crossed);
    }
    if (!best) continue;
    taken_.push_back(*best);
    const Vec2 reach{std::max(0.0, half.x - half.y / 2), 0};
    if (plate && !label.text.empty())
      picture::add(picture, Capsule{best->center() - reach, best->center() + reach, half.y + 1, *plate});
    write(picture, best->center(), std::move(label.text), label.font, label.color, Align::center);
  }
  waiting_.clear();
}

}  // namespace picture
