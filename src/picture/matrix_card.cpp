// The Jacobian as numbers, with its singular values and what damping makes of them.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/markup.hpp"
#include "picture/canvas.hpp"
#include "play/readout.hpp"

namespace picture {
namespace {

constexpr double row_pitch = 20;
constexpr double column_pitch = 54;
constexpr double least_pitch = 36;
constexpr Font entry_font{14.5};
constexpr Font card_font{12};
// In a card narrower than these, the singular values and the gain's plot go under the matrix.
constexpr double values_beside = 440;
constexpr double gain_beside = 556;
constexpr double gain_height = 120;

bool has_angular_rows(const scene::Scene& scene) {
  return std::ranges::any_of(scene.world.chains,
                             [](const scene::Chain& chain) { return chain.orientation.has_value(); });
}

/// Returns its right edge.
double draw_matrix(const Canvas& canvas, std::size_t chain, const play::TipJacobian& jacobian,
                   const Rect& room) {
  constexpr std::string_view names[]{"x", "y", "z", "\\omega_x", "\\omega_y", "\\omega_z"};
  std::vector<int> rows = jacobian.flat ? std::vector{0, 1} : std::vector{0, 1, 2};
  for (int row = jacobian.flat ? 5 : 3;
       row < 6 && rows.size() < jacobian.rows.size() && has_angular_rows(canvas.scene); ++row)
    rows.push_back(row);
  // Columns close up if that lets all of them fit, as a robot's six do on a phone.
  const double width = room.size().x - 92;
  const double share = width / static_cast<double>(jacobian.columns.size());
  const double pitch = share >= least_pitch ? std::min(share, column_pitch) : column_pitch;
  const Font font{entry_font.size * (1 + pitch / column_pitch) / 2};
  const auto fitting = static_cast<std::size_t>(std::max(1.0, width / pitch + 1e-9));
  const std::size_t count = std::min(jacobian.columns.size(), fitting);
  const Rect box{room.low + Vec2{38, 22},
                 room.low + Vec2{48, 24} + Vec2(count, rows.size()) * Vec2{pitch, row_pitch}};
  const Color text = canvas.theme.text;
  canvas.write({room.low.x, box.center().y}, base::tex("J ="), {16}, text);
  for (const auto& [x, way] : {std::pair(box.low.x, 5.0), {box.high.x, -5.0}})
    canvas.add(
        Line{{{x + way, box.low.y}, {x, box.low.y}, {x, box.high.y}, {x + way, box.high.y}}, 1.3, text});
  const auto row_at = [&](std::size_t row) { return box.low.y + 11 + row_pitch * static_cast<double>(row); };
  for (std::size_t i = 0; i < count; ++i) {
    const play::TipJacobian::Column& column = jacobian.columns[i];
    const Handle handle{Handle::Kind::column, chain, i};
    const Color color = column_color(canvas.theme, i);
    const double x = box.low.x + 5 + pitch * (static_cast<double>(i) + 0.5);
    const Vec2 top{x, room.low.y + 18};
    const Vec2 bottom{x, box.high.y - 16};
    if (canvas.hovered(handle)) canvas.add(Capsule{top, bottom, pitch / 2 - 2, faded(color, 0.2)});
    if (canvas.editing) canvas.picture.hotspots.push_back({handle, {}, top, bottom, pitch / 2});
    canvas.write({x, room.low.y + 8},
                 base::tex(fmt::format("J_{{{}{}}}", canvas.number_of(column.joint), column.axis)), font,
                 color, Align::center);
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const double value = jacobian.rows[row][i];
      canvas.write({x + pitch * 7 / 18, row_at(row)}, play::number_text(value, 2), font, color, Align::right);
    }
  }
  for (std::size_t row = 0; row < rows.size(); ++row)
    canvas.write({box.high.x + 8, row_at(row)}, base::tex(names[rows[row]]), entry_font, canvas.theme.muted);
  if (count < jacobian.columns.size())
    canvas.write({box.high.x + 4, room.low.y + 8}, fmt::format("+{}", jacobian.columns.size() - count),
                 card_font, canvas.theme.muted);
  return box.high.x + 46;
}

/// Every singular value is at most this.
double largest_possible(const play::ChainFrame& state) {
  double reach = 0;
  double sum = 0;
  for (std::size_t bone = state.limb.types.size(); bone-- > 0;) {
    reach += glm::length(play::rest_bone(state.limb, bone));
    sum += std::holds_alternative<ik::Slide>(state.limb.types[bone]) ? 1 : reach * reach;
  }
  return std::sqrt(sum);
}

void write_singular_value(const Canvas& canvas, const play::TipJacobian& jacobian, std::size_t i,
                          const Vec2& at) {
  canvas.write(
      at, base::tex(fmt::format("\\sigma_{} = {}", i + 1, play::number_text(jacobian.singular_values[i], 3))),
      entry_font, canvas.theme.accent);
}

void draw_singular_values(const Canvas& canvas, const play::ChainFrame& state,
                          const play::TipJacobian& jacobian, const Rect& room) {
  if (room.size().x > 95)
    canvas.write(room.low + Vec2{0, 8}, "Singular values", card_font, canvas.theme.muted);
  for (std::size_t i = 0; i < jacobian.singular_values.size(); ++i) {
    const double value = jacobian.singular_values[i];
    const Vec2 at = room.low + Vec2{0, 33 + row_pitch * static_cast<double>(i)};
    write_singular_value(canvas, jacobian, i, at);
    const double width = std::min(room.size().x - 92, 130.0);
    if (width < 30) continue;
    canvas.add(Line{{at + Vec2{88, 0}, at + Vec2{88 + width, 0}}, 8, canvas.theme.control});
    canvas.add(
        Line{{at + Vec2{88, 0}, at + Vec2{88 + width * std::min(1.0, value / largest_possible(state)), 0}},
             8,
             canvas.theme.accent});
  }
}

void draw_gain(const Canvas& canvas, const play::ChainFrame& state, const play::TipJacobian& jacobian,
               const Rect& room) {
  constexpr double most_gain = 8;
  const Theme& theme = canvas.theme;
  const bool damped = state.settings.solver == ik::Solver::dls;
  const double lambda = damped ? state.settings.damping * play::reach_of(state).outer : 0;
  const double widest = largest_possible(state);
  const Rect box{room.low + Vec2{16, 4}, room.high - Vec2{4, 16}};
  const auto at = [&](double sigma, double damping) {
    const double gain = sigma / (sigma * sigma + damping * damping);
    return Vec2{box.low.x + box.size().x * sigma / widest,
                box.high.y - box.size().y * (gain < most_gain ? gain / most_gain : 1)};
  };
  canvas.add(Line{{box.low, {box.low.x, box.high.y}, box.high}, 1, theme.muted});
  for (const auto& [y, text] : {std::pair(box.low.y + 4, "8"), {box.high.y, "0"}})
    canvas.write({box.low.x - 5, y}, text, card_font, theme.muted, Align::right);
  for (const double damping : {0.0, lambda}) {
    Line curve{{}, damping > 0 ? 2 : 1.4, damping > 0 ? theme.accent : theme.warning, damping > 0 ? 0.0 : 4};
    for (int i = 1; i <= 200; ++i) {
      const double sigma = widest * i * i / 40'000;
      if (damping > 0 || sigma * most_gain > 0.95) curve.points.push_back(at(sigma, damping));
    }
    canvas.add(std::move(curve));
  }
  if (lambda > 0 && lambda < widest) {
    const Vec2 top = at(lambda, lambda);
    canvas.add(Line{{top, {top.x, box.high.y}}, 1, theme.accent, 3});
    canvas.write({top.x + 4, box.high.y - 9}, base::tex("\\lambda"), {13}, theme.accent);
  }
  for (std::size_t i = 0; i < jacobian.singular_values.size(); ++i) {
    const Vec2 point = at(std::min(jacobian.singular_values[i], widest), lambda);
    canvas.disc(point, 4.5, theme.text);
    canvas.write({point.x, box.high.y + 9}, base::tex(fmt::format("\\sigma_{}", i + 1)), card_font,
                 theme.text, Align::center);
  }
  canvas.write({box.high.x, box.low.y + 8}, "undamped gain " + base::tex("1 / \\sigma"), {13}, theme.warning,
               Align::right);
  if (damped)
    canvas.write({box.high.x, box.low.y + 28}, "damped " + base::tex("\\sigma / (\\sigma^2 + \\lambda^2)"),
                 {13}, theme.accent, Align::right);
}

std::string_view footnote_of(const Canvas& canvas, const play::ChainFrame& state,
                             const play::TipJacobian& jacobian) {
  if (jacobian.columns.empty()) return "There is no Jacobian to show on this move.";
  const bool has_orientation = jacobian.rows.size() > (jacobian.flat ? 2 : 3);
  if (std::ranges::count(canvas.frame.chains, state.lead, &play::ChainFrame::lead) > 1)
    return has_orientation ? "This chain's joints only. ω rows × a fifth of its length."
                           : "This chain's joints only, in m/rad. Drawn half size.";
  return has_orientation             ? "The ω rows are scaled by a fifth of the chain's length."
         : canvas.scene.show.ellipse ? "Metres per radian. Arrows and ellipse are half size."
                                     : "Metres per radian. Arrows are half size.";
}

}  // namespace

double matrix_card_height(const scene::Scene& scene, double width) {
  if (!scene.show.jacobian || !scene.show.matrix) return 0;
  const bool gain_under = scene.show.gain && width < gain_beside;
  const double matrix = has_angular_rows(scene) ? 184 : scene.show.gain && !gain_under ? 150 : 124;
  return matrix +
         (width >= values_beside    ? 0
          : has_angular_rows(scene) ? 2 * row_pitch
                                    : row_pitch) +
         (gain_under ? gain_height : 0);
}

void draw_matrix_card(const Canvas& canvas, std::size_t chain, const Rect& card) {
  const play::TipJacobian jacobian = shown_jacobian(canvas, chain);
  const play::ChainFrame& state = canvas.frame.chains[chain];
  Rect room{card.low + Vec2{20, 12}, card.high - Vec2{16, 8}};
  const bool gain = canvas.scene.show.gain && card.size().x >= gain_beside;
  if (canvas.scene.show.gain && !gain &&
      card.size().y >= matrix_card_height(canvas.scene, card.size().x) - 1) {
    room.high.y -= gain_height;
    if (!jacobian.columns.empty())
      draw_gain(canvas, state, jacobian, {{room.low.x, room.high.y + 8}, room.high + Vec2{0, gain_height}});
  }
  canvas.write({room.low.x, room.high.y - 7}, footnote_of(canvas, state, jacobian), card_font,
               canvas.theme.muted);
  if (jacobian.columns.empty()) return;
  if (card.size().x < values_beside) {
    draw_matrix(canvas, chain, jacobian, room);
    for (std::size_t i = 0; i < jacobian.singular_values.size(); ++i) {
      const std::size_t lines_below = (jacobian.singular_values.size() - 1) / 3 - i / 3;
      write_singular_value(canvas, jacobian, i,
                           {room.low.x + 100 * static_cast<double>(i % 3),
                            room.high.y - 27 - row_pitch * static_cast<double>(lines_below)});
    }
    return;
  }
  const double right = draw_matrix(canvas, chain, jacobian, {room.low, room.high - Vec2{gain ? 280 : 90, 0}});
  const double plot = gain ? std::max(right + 104, room.low.x + 310) : room.high.x;
  draw_singular_values(canvas, state, jacobian, {{right, room.low.y}, {plot, room.high.y}});
  if (gain) draw_gain(canvas, state, jacobian, {{plot, room.low.y}, room.high});
}

}  // namespace picture
