#include "picture/labels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <tuple>
#include <utility>

#include "base/markup.hpp"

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

void Labels::avoid(const Vec2& from, const Vec2& to, double radius) {
  if (avoided_.size() < most_avoided) avoided_.push_back({from, to, radius});
}

void Labels::add(Label label) {
  if (waiting_.size() < most_labels) waiting_.push_back(std::move(label));
}

std::optional<Rect> Labels::find_room(const Label& label, const Vec2& half, const Rect& area) const {
  constexpr int directions = 12;
  constexpr int rings = 3;
  if (label.offset) return Rect{label.anchor + *label.offset - half, label.anchor + *label.offset + half};
  if (!area.contains(label.anchor) || std::isnan(label.side.x + label.side.y)) return std::nullopt;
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
  if (best || !label.authored) return best;
  const Vec2 middle =
      glm::min(glm::max(label.anchor - Vec2{0, label.gap + half.y}, area.low + half), area.high - half);
  return Rect{middle - half, middle + half};
}

void Labels::place(Picture& picture, const Rect& area, const Theme& theme, bool plate) {
  std::stable_partition(waiting_.begin(), waiting_.end(),
                        [](const Label& label) { return label.offset.has_value(); });
  for (Label& label : waiting_) {
    label.font = theme.font(label.font);
    const std::string uncut = std::exchange(
        label.text, shorten(label.text, label.font, area.size().x * (label.authored ? 1 : 0.5)));
    const Rect extent = extent_of(typeset(label.text, label.font), label.font);
    Vec2 half = extent.size() / 2.0 + Vec2{2, 0};
    if (label.ringed) half = Vec2(std::max(half.x, half.y) + 2.5);
    const std::optional<Rect> box = find_room(label, half, area);
    if (label.authored && !uncut.empty() && (!box || label.text != uncut))
      picture.omissions.push_back(
          fmt::format("The note \"{:.40}\" does not fit in the picture.", base::plain_text(uncut)));
    if (!box || label.text.empty()) continue;
    taken_.push_back(*box);
    const Vec2 reach{std::max(0.0, half.x - half.y / 2), 0};
    if (const Vec2 edge = glm::clamp(label.anchor, box->low - 3.0, box->high + 3.0); label.leader) {
      picture::add(picture, Line{{label.anchor, edge}, theme.line_width, label.color});
      picture::add(picture, Capsule{label.anchor, label.anchor, 2, label.color});
    }
    // Behind a lone symbol a plate would only be a blot.
    if (plate && !label.ringed && half.x > 1.6 * half.y)
      picture::add(picture, Capsule{box->center() - reach, box->center() + reach, half.y + 1,
                                    faded(theme.background, 0.8 * label.color.a / 255)});
    if (label.ringed) picture::add(picture, Capsule{box->center(), box->center(), half.x, theme.background});
    if (label.ringed) picture::add(picture, Ring{box->center(), half.x, 1.3, label.color});
    write(picture, box->center() - Vec2{0, extent.center().y}, label.text, label.font, label.color,
          Align::center);
    if (label.spot)
      picture.hotspots.push_back(
          {label.spot->handle, label.spot->place, box->center() - reach, box->center() + reach, half.y});
  }
  waiting_.clear();
}

}  // namespace picture
