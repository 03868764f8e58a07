// The loupe: the target, magnified until the tolerance and the miss can be seen.

#include <algorithm>
#include <cmath>
#include <tuple>

#include "lesson/stepping.hpp"
#include "picture/canvas.hpp"
#include "play/readout.hpp"
#include "scene/units.hpp"

namespace picture {
namespace {

constexpr Font loupe_font{12};
constexpr double loupe_line = 16;  // Points between the lines under it.

struct Lens {
  const Canvas& canvas;
  Vec2 center;
  double radius;
  double metres = 1;  ///< That radius.
  double strength = 1;

  /// A point keeps its true distance from the target, even where that lies along the line of sight.
  Vec2 operator()(const Vec3& offset) const {
    const Vec2 flat = canvas.projection.direction(offset);
    const double length = glm::length(flat);
    return center + (length > 0 ? flat / length : Vec2{1, 0}) * (glm::length(offset) / metres * radius);
  }
  bool holds(const Vec2& point) const { return glm::distance(point, center) < radius - 3; }

  /// Only the part inside the lens is drawn.
  void segment(const Vec2& from, const Vec2& to, double width, Color color, double dash = 0) const {
    const Vec2 way = to - from;
    const double square = glm::dot(way, way);
    const double middle = glm::dot(center - from, way) / square;
    const double nearest = glm::distance(from + way * middle, center);
    const double inner = radius - width / 2;
    const double half = std::sqrt((inner * inner - nearest * nearest) / square);
    const double first = std::max(0.0, middle - half);
    const double last = std::min(1.0, middle + half);
    if (half > 0 && first < last)
      canvas.add(Line{{from + way * first, from + way * last}, width, faded(color, strength), dash});
  }
  void write(const Vec2& at, const std::string& text, Color color) const {
    canvas.write(at, text, loupe_font, faded(color, strength), Align::center);
  }
  void write_on(Color backing, const Vec2& at, const std::string& text, Color color) const {
    const Vec2 half{text_width(text, canvas.theme.font(loupe_font)) / 2, 0};
    canvas.add(Capsule{at - half, at + half, loupe_line / 2, faded(backing, 0.85 * strength)});
    write(at, text, color);
  }
};

std::string round_length(double metres) {
  return scene::value_text({.unit = "m", .logarithmic = metres < 1}, metres);
}

/// The next of 1, 3, 10, 30 and so on, so that the scale holds still while the numbers change a little.
double next_round(double value) {
  const double power = std::pow(10, std::floor(std::log10(value)));
  return value <= power ? power : value <= 3 * power ? 3 * power : 10 * power;
}

/// The place on the rim of `room` that is furthest from every chain and nearest to this one.
Rect place_loupe(const Canvas& canvas, std::size_t chain, const Rect& room, const Vec2& size,
                 std::span<const Rect> taken) {
  Rect best;
  double least = HUGE_VAL;
  for (const double y : {1.0, 0.0, 0.5}) {
    for (const double x : {1.0, 0.0, 0.5, 0.25, 0.75}) {
      const Vec2 low = room.low + (room.size() - size) * Vec2{x, y};
      const Rect box{low, low + size};
      double cost =
          (y == 0 ? 40 : 0) + 1e6 * static_cast<double>(std::ranges::count_if(
                                        taken, [&](const Rect& other) { return other.overlaps(box); }));
      for (std::size_t i = 0; i < canvas.frame.chains.size(); ++i) {
        const play::ChainFrame& state = canvas.frame.chains[i];
        const double distance = glm::distance(box.center(), canvas.projection(state.limb.rest[0]));
        if (canvas.shows(i))
          cost += 4 * std::max(0.0,
                               play::reach_of(state).outer * canvas.projection.scale + size.x / 2 - distance);
        if (i == chain) cost += 0.3 * distance;
      }
      if (cost >= least) continue;
      least = cost;
      best = box;
    }
  }
  return best;
}

void draw_tolerance(const Lens& lens, double tolerance, Color color) {
  const double radius = tolerance / lens.metres * lens.radius;
  lens.canvas.disc(lens.center, radius, faded(color, 0.13 * lens.strength));
  lens.canvas.add(Ring{lens.center, radius, 1.5, faded(color, lens.strength)});
}

/// The tip's place after each iteration, up to `moves`.
void draw_approach(const Lens& lens, const play::ChainFrame& state, int moves, Color color) {
  const auto seen = [&](const Vec3& point) { return lens(point - state.goal.target); };
  const std::vector<Vec3>& solved = state.solved.joints;
  const Vec2 bone = lens.canvas.projection.direction(solved.back() - solved[solved.size() - 2]);
  const Vec2 aside =
      std::abs(bone.x) > std::abs(bone.y) ? Vec2{0, -12} : Vec2{bone.x * bone.y > 0 ? 11 : -11, -4};
  std::optional<Vec2> last;
  Vec2 last_label(HUGE_VAL);
  std::vector<int> stops = lesson::stops(state.trace, scene::Stride::iteration);
  std::erase_if(stops, [&](int stop) { return stop > moves; });
  std::ranges::reverse(stops);
  for (const int stop : stops) {
    const Vec2 tip = seen(lesson::joints_at(state, stop).back());
    if (last) lens.segment(tip, *last, 1.2, faded(lens.canvas.theme.text, 0.6), 3);
    last = tip;
    if (!lens.holds(tip)) continue;
    lens.canvas.disc(tip, 2.6, faded(color, lens.strength));
    const Vec2 label = tip + aside;
    if (stop == 0 || glm::distance(label, last_label) < 15 ||
        glm::distance(label, lens.center) > lens.radius - 10)
      continue;
    lens.write(last_label = label, std::to_string(state.trace.steps[stop - 1].iteration),
               lens.canvas.theme.text);
  }
}

/// Returns a point on the last bone, a little behind the tip.
Vec2 draw_tip(const Lens& lens, const std::vector<Vec3>& joints, const Vec3& target, Color color) {
  const Vec2 tip = lens(joints.back() - target);
  const Vec2 back = lens.canvas.projection.direction(joints[joints.size() - 2] - joints.back());
  const Vec2 bone = back * (2 * lens.radius / std::max(glm::length(back), 1e-9));
  lens.segment(tip, tip + bone, 3.5, color);
  if (lens.holds(tip)) lens.canvas.disc(tip, 4.5, faded(color, lens.strength));
  return tip + bone / 5.0;
}

/// At the bottom for a `side` of 1, and at the top for -1.
void draw_scale(const Lens& lens, double side) {
  const double metres = next_round(lens.metres / 5);
  const Vec2 half{metres / lens.metres * lens.radius / 2, 0};
  const Vec2 at = lens.center + Vec2{0, side * (lens.radius - 10)};
  const Vec2 tick{0, side * 3};
  lens.canvas.add(Line{{at - half - tick, at - half, at + half, at + half - tick},
                       1.2,
                       faded(lens.canvas.theme.text, lens.strength)});
  lens.write_on(lens.canvas.theme.panel, at - Vec2{0, side * 13}, round_length(metres),
                lens.canvas.theme.text);
}

/// What the lens must hold of a chain.
double extent_of(const play::ChainFrame& state) {
  return std::max({state.result.error, state.settings.tolerance, 1e-12});
}

/// A lens's radius in metres, in one of a sweep's panels. The panels share a scale if all can be read at it.
/// If not, the smaller extents are magnified more, but never until they look as large as a larger one.
double radius_among(std::span<const play::Variation> panels, std::size_t chain, double extent) {
  constexpr double readable = 5;  // The largest extent to the smallest, as they are drawn.
  double least = extent;
  double most = extent;
  for (const play::Variation& panel : panels) {
    if (chain >= panel.frame.chains.size()) continue;
    const double other = extent_of(play::studied(panel.frame.chains[chain]));
    if (std::isfinite(other))
      std::tie(least, most) = std::pair(std::min(least, other), std::max(most, other));
  }
  const double extra = most > readable * least ? 1 - std::log(readable) / std::log(most / least) : 0;
  return 1.5 * most * std::pow(extent / most, extra);
}

void draw_loupe(Canvas& canvas, std::size_t chain, const Rect& box, double radius, double strength,
                std::span<const play::Variation> panels) {
  const Theme& theme = canvas.theme;
  const bool has_captions = box.size().y > 2 * radius + loupe_line;
  const play::ChainFrame& state = play::studied(canvas.frame.chains[chain]);
  const Color color = chain_color(theme, canvas.world().chains[chain]);
  const auto step = canvas.step_in(chain);
  const std::vector<Vec3> joints = step ? lesson::joints_at(state, *step) : state.solved.joints;
  const double miss = glm::distance(joints.back(), state.goal.target);
  const double tolerance = state.settings.tolerance;

  std::vector<std::pair<const play::ChainFrame*, Color>> twins;
  double widest = std::max({miss, tolerance, 1e-12});
  for (std::size_t v = 0; v < canvas.variations.size(); ++v) {
    const auto twin = play::twin_of(canvas.variations[v], canvas.world(), chain);
    if (!twin) continue;
    const play::ChainFrame& other = play::studied(canvas.variations[v].frame.chains[*twin]);
    twins.emplace_back(&other, variation_color(theme, canvas.variations, v));
    widest = std::max(widest, extent_of(other));
  }
  if (!std::isfinite(widest)) return;
  const Lens lens{canvas,
                  {box.center().x, box.low.y + (has_captions ? loupe_line : 0) + radius},
                  radius,
                  panels.empty() ? next_round(1.6 * widest) : radius_among(panels, chain, widest),
                  strength};

  const Vec2 target = canvas.projection(state.goal.target);
  const Vec2 way = (lens.center - target) / std::max(glm::distance(lens.center, target), 1.0);
  if (glm::distance(lens.center, target) > radius + 14)
    canvas.add(
        Line{{target + way * 14.0, lens.center - way * radius}, 1, faded(theme.muted, 0.7 * strength)});
  canvas.disc(lens.center, radius, faded(theme.panel, strength));
  draw_tolerance(lens, tolerance, theme.target);
  for (const auto& [other, shade] : twins) {
    if (other->settings.tolerance != tolerance) draw_tolerance(lens, other->settings.tolerance, shade);
    draw_tip(lens, other->solved.joints, other->goal.target, shade);
  }
  const Vec2 on_bone = draw_tip(lens, joints, state.goal.target, color);
  for (const Vec2& arm : {Vec2{5, 0}, Vec2{0, 5}})
    lens.segment(lens.center - arm, lens.center + arm, 1.4, theme.target);
  draw_approach(lens, state, step.value_or(static_cast<int>(state.trace.steps.size())), color);
  draw_scale(lens, on_bone.y > lens.center.y ? -1 : 1);
  canvas.add(Ring{lens.center, radius, 1.5, faded(theme.muted, strength)});

  canvas.labels.keep_clear(box);
  if (!has_captions) return;
  const auto caption = [&](double y, const std::string& text, Color shade) {
    const Vec2 at = lens.center + Vec2{0, y};
    canvas.picture.background.a > 0 ? lens.write_on(theme.background, at, text, shade)
                                    : lens.write(at, text, shade);
  };
  caption(-radius - 10, "tolerance " + round_length(tolerance), theme.target);
  caption(radius + 11, play::length_text(miss) + " off", miss <= tolerance ? theme.text : theme.warning);
  if (!step)
    caption(radius + 11 + loupe_line, "after " + play::count_text(state.result.iterations, "iteration"),
            theme.muted);
  if (state.is_from_input)
    caption(radius + 11 + (step ? 1 : 2) * loupe_line, "from the input pose", theme.muted);
}

}  // namespace

void draw_loupes(Canvas& canvas, const Rect& room, std::span<const play::Variation> panels) {
  const double radius = std::clamp(std::min(room.size().x, room.size().y) / 5.5, 34.0, 88.0);
  // In a small panel the heading has the numbers.
  const bool is_cramped = std::min(room.size().x, room.size().y) < 200;
  const Vec2 size =
      is_cramped ? Vec2(2 * radius) : Vec2{std::max(2 * radius, 124.0), 2 * radius + 4 * loupe_line + 4};
  std::vector<Rect> taken;
  for (std::size_t i = 0; i < canvas.frame.chains.size(); ++i) {
    const double strength = canvas.previewed(i, Preview::loupe);
    if (strength <= 0 || !canvas.shows(i) || canvas.frame.chains[i].goal.looks) continue;
    canvas.group("loupe", i);
    taken.push_back(place_loupe(canvas, i, room.inset(8), size, taken));
    draw_loupe(canvas, i, taken.back(), radius, strength, panels);
  }
}

}  // namespace picture
