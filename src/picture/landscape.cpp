// The error of a two-joint arm at every pair of angles, with its solutions, its limits and the solver's path.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/markup.hpp"
#include "lesson/stepping.hpp"
#include "picture/canvas.hpp"
#include "picture/map_image.hpp"
#include "play/readout.hpp"

namespace picture {
namespace {

/// The arm in its plane. Angles are in radians: each joint's turn from the bone before, or the root's from
/// rest.
struct Arm {
  const play::ChainFrame& state;
  double a = glm::length(play::rest_bone(state.limb, 0));
  double b = glm::length(play::rest_bone(state.limb, 1));
  Vec3 zero = state.limb.turn * play::rest_bone(state.limb, 0);
  double bend_at_rest = turn(play::rest_bone(state.limb, 0), play::rest_bone(state.limb, 1));
  Vec3 way = state.goal.target - state.limb.origin;

  static double turn(const Vec3& from, const Vec3& to) { return ik::angle_around({0, 0, 1}, from, to); }
  Vec2 angles(const std::vector<Vec3>& joints) const {
    return {turn(zero, joints[1] - joints[0]), turn(joints[1] - joints[0], joints[2] - joints[1])};
  }

  bool allows(int joint, double angle) const {
    const ik::JointPose pose{ik::turn_about({0, 0, 1}, angle - (joint == 1 ? bend_at_rest : 0))};
    return ik::is_legal(state.limb.types[joint], play::context_of(state.limb, joint), pose);
  }

  std::vector<Vec2> solutions() const {
    const double cosine = (ik::squared(way) - a * a - b * b) / (2 * a * b);
    std::vector<Vec2> both;
    for (const double side : {1, -1}) {
      const double elbow = side * std::acos(cosine);
      if (std::abs(cosine) <= 1)
        both.emplace_back(
            std::remainder(turn(zero, way) - std::atan2(b * std::sin(elbow), a + b * std::cos(elbow)),
                           2 * ik::pi),
            elbow);
    }
    return both;
  }
};

std::shared_ptr<const base::Image> landscape_image(const Arm& arm) {
  constexpr int side = 240;
  constexpr double contours = 10;
  const auto angle_at = [](int cell) { return ((cell + 0.5) / side * 2 - 1) * ik::pi; };
  const double distance = glm::length(arm.way);
  std::vector<Vec2> targets;  // As the first bone sees them.
  std::vector<bool> legal;
  for (int column = 0; column < side; ++column) {
    const double bearing = Arm::turn(arm.zero, arm.way) - angle_at(column);
    targets.push_back(Vec2{std::cos(bearing), std::sin(bearing)} * distance);
    legal.push_back(arm.allows(0, angle_at(column)));
  }
  auto image = std::make_shared<base::Image>(base::Image{side, side});
  for (int row = 0; row < side; ++row) {
    const double elbow = -angle_at(row);
    const Vec2 tip{arm.a + arm.b * std::cos(elbow), arm.b * std::sin(elbow)};
    const bool row_is_legal = arm.allows(1, elbow);
    for (int column = 0; column < side; ++column) {
      const double share = glm::distance(tip, targets[column]) / (arm.a + arm.b + distance);
      const double from_contour = std::abs(std::remainder(share * contours, 1));
      Color color = mix(ramp_color(0.85 - share), rgb(0), 0.22 * std::max(0.0, 1 - from_contour * 11));
      if (!row_is_legal || !legal[column])
        color = mix(color, rgb(0x202020), (row + column) / 3 % 2 == 0 ? 0.8 : 0.62);
      for (const std::uint8_t part : {color.r, color.g, color.b, color.a}) image->rgba.push_back(part);
    }
  }
  return image;
}

/// The poses that the solver has passed through, leaving out those inside a pass that have stretched bones.
std::vector<Vec2> solver_path(const Canvas& canvas, std::size_t chain, const Arm& arm) {
  const int last = canvas.step_in(chain).value_or(static_cast<int>(arm.state.trace.steps.size()));
  std::vector<Vec2> path;
  for (int index = 0; index <= last && arm.state.weight > 0; ++index) {
    const std::vector<Vec3> joints = lesson::joints_at(arm.state, index);
    const double strain = glm::distance(joints[0], arm.state.limb.origin) +
                          std::abs(glm::distance(joints[0], joints[1]) - arm.a) +
                          std::abs(glm::distance(joints[1], joints[2]) - arm.b);
    if (strain < 1e-5 * (arm.a + arm.b)) path.push_back(arm.angles(joints));
  }
  return path;
}

}  // namespace

void draw_landscape(const Canvas& canvas, std::size_t chain, const Rect& card) {
  const play::ChainFrame& state = canvas.frame.chains[chain];
  const Theme& theme = canvas.theme;
  constexpr Font font{12};
  const play::TipJacobian jacobian = play::jacobian_of(state);
  const bool turns_only =
      std::ranges::all_of(jacobian.columns, [](const auto& column) { return column.angular.z == 1; });
  const double side = std::min(card.size().x - 62, card.size().y - 116);
  if (state.limb.types.size() != 2 || jacobian.columns.size() != 2 || !jacobian.flat || !turns_only ||
      side < 40) {
    canvas.write(card.center(),
                 shorten("The landscape needs two joints that turn in a plane.", font, card.size().x), font,
                 theme.muted, Align::center);
    return;
  }
  const Arm arm{state};
  const Vec2 middle = card.center() + Vec2{18, -14};
  const Rect box{middle - side / 2, middle + side / 2};
  const auto at = [&](const Vec2& angles) { return middle + angles * Vec2{1, -1} * (side / 2 / ik::pi); };
  canvas.add(Bitmap{landscape_image(arm), box.low, {side, 0}, {0, side}});
  if (canvas.editing && !scene::on_rig(canvas.world().chains[chain]))
    canvas.picture.hotspots.push_back({{Handle::Kind::landscape, chain}, {}, box.low, box.high, 0});
  canvas.write({box.center().x, box.low.y - 14}, "Error at every pose: bright is low",
               shrink_to_fit("Error at every pose: bright is low", {13}, side), theme.text, Align::center);
  for (const int degrees : {-180, 0, 180}) {
    const Vec2 place = at(Vec2(ik::radians(degrees)));
    const std::string text = play::number_text(degrees, 0) + "°";
    canvas.write({std::clamp(place.x, box.low.x + 16, box.high.x - 14), box.high.y + 11}, text, font,
                 theme.muted, Align::center);
    canvas.write({box.low.x - 5, std::clamp(place.y, box.low.y + 6, box.high.y - 6)}, text, font, theme.muted,
                 Align::right);
  }
  canvas.write({box.low.x + 0.75 * side, box.high.y + 12},
               base::tex(fmt::format("\\theta_{}", canvas.number_of(0))), {15}, theme.text, Align::center);
  canvas.write({box.low.x - 10, box.low.y + 0.25 * side},
               base::tex(fmt::format("\\theta_{}", canvas.number_of(1))), {15}, theme.text, Align::right);

  const Color ink = rgb(0x10131a);
  const Color paper = rgb(0xffffff);
  const auto solution_mark = [&](const Vec2& place) {
    canvas.add(Ring{place, 7, 4, ink});
    canvas.add(Ring{place, 7, 1.6, paper});
  };
  const auto pose_mark = [&](const Vec2& place) {
    canvas.disc(place, 6, ink);
    canvas.disc(place, 4.5, rgb(0xff4d6d));
  };
  Vec2 key{box.low.x - 10, box.high.y + 38};
  solution_mark(key);
  key.x = canvas.write(key + Vec2{13, 0}, "solution", font, theme.muted).high.x + 18;
  pose_mark(key);
  key.x = canvas.write(key + Vec2{11, 0}, "this pose", font, theme.muted).high.x + 12;
  if (!canvas.world().chains[chain].tuning.limits.empty())
    canvas.write(key, "striped: past a limit", font, theme.muted);

  canvas.add(Pane{box});
  for (const Vec2& solution : arm.solutions()) solution_mark(at(solution));
  const std::vector<Vec2> path = solver_path(canvas, chain, arm);
  for (const auto& [width, color] : {std::pair(2.2, ink), {1.0, paper}}) {
    for (std::size_t i = 0; i < path.size(); ++i) {
      // Angles wrap, so a move that leaves by one edge comes in by the other.
      const Vec2 change = path[i] - path[i > 0 ? i - 1 : 0];
      const Vec2 move{std::remainder(change.x, 2 * ik::pi), std::remainder(change.y, 2 * ik::pi)};
      canvas.add(Capsule{at(path[i] - move), at(path[i]), width, color});
      if (glm::distance(move, change) > 1)
        canvas.add(Capsule{at(path[i] - change), at(path[i] - change + move), width, color});
      canvas.disc(at(path[i]), width + 1.6, color);
    }
  }
  pose_mark(at(canvas.step_in(chain) && !path.empty() ? path.back() : arm.angles(state.shown.joints)));
}

}  // namespace picture
