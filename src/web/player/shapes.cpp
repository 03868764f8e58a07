#include "web/player/shapes.hpp"

#include <fmt/format.h>

#include <cmath>

#include "picture/font.hpp"
#include "picture/theme.hpp"
#include "scene/json.hpp"

namespace web {
namespace {

using picture::Vec2;

std::string css_color(picture::Color color) {
  return fmt::format("\"#{:02x}{:02x}{:02x}{:02x}\"", color.r, color.g, color.b, color.a);
}

/// In hundredths of a point: whole numbers are written several times as fast.
long long hundredths(double value) { return std::llround(100 * value); }

std::string coordinates(const std::vector<Vec2>& points) {
  std::string text;
  for (const Vec2& point : points)
    fmt::format_to(std::back_inserter(text), "{}{},{}", text.empty() ? "" : ",", hundredths(point.x),
                   hundredths(point.y));
  return text;
}

std::string entry(std::string_view kind, const std::vector<Vec2>& points, picture::Color color,
                  double width = 0, std::string_view more = "") {
  return fmt::format(R"({{"kind":"{}","at":[{}],"color":{},"width":{}{}}},)", kind, coordinates(points),
                     css_color(color), hundredths(width), more);
}

}  // namespace

std::string css_font(const picture::Font& font) {
  return fmt::format("{}{}{:.2f}px {}", font.italic ? "italic " : "", font.bold ? "600 " : "", font.size,
                     font.code   ? "ui-monospace, monospace"
                     : font.face ? fmt::format("{}, sans-serif", picture::file_of(*font.face))
                                 : "Inter, system-ui, sans-serif");
}

std::string shapes_json(const picture::Picture& picture) {
  std::string json = '[' + entry("pane", {{0, 0}, picture.size}, picture.background);
  for (const picture::Shape& shape : picture.shapes) {
    json += std::visit(
        scene::Overloaded{[](const picture::Capsule& c) {
                            return c.from == c.to ? entry("disc", {c.from}, c.color, 2 * c.radius)
                                                  : entry("capsule", {c.from, c.to}, c.color, 2 * c.radius);
                          },
                          [](const picture::Ring& r) {
                            return entry("ring", {r.center, Vec2(r.radius)}, r.color, r.width);
                          },
                          [](const picture::Line& l) {
                            return entry("line", l.points, l.color, l.width,
                                         fmt::format(R"(,"dash":{})", hundredths(l.dash)));
                          },
                          [](const picture::Polygon& p) { return entry("polygon", p.points, p.color); },
                          [](const picture::Text& t) {
                            return entry("text", {t.origin}, t.color, 0,
                                         fmt::format(R"(,"text":{},"font":{})", scene::quote(t.text),
                                                     scene::quote(css_font(t.font))));
                          },
                          [](const picture::Bitmap& b) {
                            return entry("bitmap", {b.across, b.down, b.origin}, {}, 0,
                                         fmt::format(R"(,"image":[{},{},{}])",
                                                     reinterpret_cast<std::uintptr_t>(b.image->rgba.data()),
                                                     b.image->width, b.image->height));
                          },
                          [](const picture::Pane& p) {
                            return entry("pane", {p.area.low, p.area.high}, p.fill);
                          },
                          [](const auto&) { return std::string(); }},
        shape);
  }
  json.back() = ']';
  return json;
}

}  // namespace web
