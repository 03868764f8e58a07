#include "picture/theme.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "picture/font.hpp"

namespace picture {

const Theme& theme_of(scene::ThemeName name) {
  static constexpr Theme dark{
      .background = rgb(0x0f1218),
      .panel = rgb(0x171b23),
      .control = rgb(0x252b38),
      .filled = rgb(0x32537e),
      .text = rgb(0xe6e9ef),
      .muted = rgb(0x8b93a5),
      .grid = faded(rgb(0x8b93a5), 0.07),
      .solid = rgb(0x3a425a),
      .accent = rgb(0x5aa9ff),
      .target = rgb(0x3ee09a),
      .miss = rgb(0xff5c5c),
      .warning = rgb(0xff9a57),
      .solvers = {rgb(0xf2f4f8), rgb(0xffd24a), rgb(0xff9466), rgb(0xf58ad6), rgb(0x55d6ec), rgb(0xab92ff),
                  rgb(0xf2f4f8), rgb(0xb5e065), rgb(0xffd24a)},
      .columns = {rgb(0x55d6ec), rgb(0xf58ad6), rgb(0xffd24a), rgb(0xab92ff), rgb(0xff9466), rgb(0xb5e065)},
      .axes = {rgb(0xff6b6b), rgb(0x7bdc65), rgb(0x5aa9ff)}};
  static constexpr Theme light{
      .background = rgb(0xffffff),
      .panel = rgb(0xf2f4f8),
      .control = rgb(0xdfe3ec),
      .filled = rgb(0xa8caf4),
      .text = rgb(0x1b2130),
      .muted = rgb(0x626b7f),
      .grid = faded(rgb(0x626b7f), 0.09),
      .solid = rgb(0xbcc3d4),
      .accent = rgb(0x1769d2),
      .target = rgb(0x0b9560),
      .miss = rgb(0xd92d2d),
      .warning = rgb(0xd2600c),
      .solvers = {rgb(0x2a3246), rgb(0xc48a00), rgb(0xdb5a1e), rgb(0xc2359c), rgb(0x0891ad), rgb(0x7048e0),
                  rgb(0x2a3246), rgb(0x5f8a0c), rgb(0xc48a00)},
      .columns = {rgb(0x0891ad), rgb(0xc2359c), rgb(0xb07c00), rgb(0x7048e0), rgb(0xdb5a1e), rgb(0x5f8a0c)},
      .axes = {rgb(0xd92d2d), rgb(0x2f9420), rgb(0x1769d2)}};
  return name == scene::ThemeName::dark ? dark : light;
}

std::array<Color*, scene::role_count> roles_of(Theme& theme) {
  std::array<Color*, scene::role_count> roles{&theme.background, &theme.text,  &theme.muted,   &theme.accent,
                                              &theme.target,     &theme.miss,  &theme.warning, &theme.solid,
                                              &theme.grid,       &theme.panel, &theme.control};
  auto next = std::ranges::find(roles, nullptr);
  for (Color& color : theme.solvers) *next++ = &color;
  for (Color& color : theme.columns) *next++ = &color;
  for (Color& color : theme.axes) *next++ = &color;
  return roles;
}

Theme styled_theme(scene::ThemeName name, const scene::Style& style) {
  Theme theme = theme_of(name);
  const auto& colors = (name == scene::ThemeName::dark ? style.dark : style.light).colors;
  const auto roles = roles_of(theme);
  for (std::size_t i = 0; i < roles.size(); ++i) {
    if (!colors[i].empty()) *roles[i] = faded(color_of(colors[i]), roles[i]->a / 255.0);
  }
  if (style.font_bytes) theme.face = typeface_of(style.font_bytes);
  theme.line_width = style.line_width;
  theme.patterns = style.patterns;
  return theme;
}

Theme figure_theme(const scene::Scene& scene) {
  Theme theme = styled_theme(scene.figure.theme, scene.style);
  theme.one_text_size = scene.figure.print_width.has_value();
  return theme;
}

Color color_of(const std::string& text) {
  const std::string digits =
      text.size() == 4 ? fmt::format("{0}{0}{1}{1}{2}{2}", text[1], text[2], text[3]) : text.substr(1);
  return rgb(static_cast<std::uint32_t>(std::stoul(digits, nullptr, 16)));
}

std::string hex_of(Color color) { return fmt::format("#{:02x}{:02x}{:02x}", color.r, color.g, color.b); }

Color chain_color(const Theme& theme, const scene::Chain& chain) {
  const Color of_solver = theme.solvers[static_cast<std::size_t>(chain.tuning.solver)];
  // The two-bone arm's white would be lost on a pale skin.
  if (chain.color.empty())
    return scene::on_character(chain) && of_solver == theme.solvers[0] ? theme.solvers[1] : of_solver;
  return color_of(chain.color);
}

Color status_color(const Theme& theme, ik::Status status) {
  if (status == ik::Status::reached) return theme.target;
  return status == ik::Status::too_far || status == ik::Status::too_close ? theme.miss : theme.warning;
}

Color mix(Color from, Color to, double share) {
  const auto part = [share](std::uint8_t a, std::uint8_t b) {
    return static_cast<std::uint8_t>(std::lround(a + (b - a) * share));
  };
  return {part(from.r, to.r), part(from.g, to.g), part(from.b, to.b), part(from.a, to.a)};
}

}  // namespace picture
