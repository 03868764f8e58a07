#include "picture/svg.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "scene/field.hpp"
#include "scene/xml.hpp"

namespace picture {
namespace {

std::string number(double value) {
  std::string text = fmt::format("{:.2f}", value);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text == "-0" ? "0" : text;
}

std::string paint(std::string_view attribute, Color color) {
  std::string text = fmt::format(R"({}="#{:02x}{:02x}{:02x}")", attribute, color.r, color.g, color.b);
  return color.a == 255 ? text : text + fmt::format(R"( {}-opacity="{:.3f}")", attribute, color.a / 255.0);
}

std::string point_list(std::span<const Vec2> points) {
  std::string text;
  for (const Vec2& point : points)
    text += fmt::format("{}{},{}", text.empty() ? "" : " ", number(point.x), number(point.y));
  return text;
}

std::string circle(const Vec2& center, double radius, const std::string& style) {
  return fmt::format(R"(<circle cx="{}" cy="{}" r="{}" {}/>)", number(center.x), number(center.y),
                     number(radius), style);
}

std::string rect(const Rect& area, const std::string& style) {
  return fmt::format(R"(<rect x="{}" y="{}" width="{}" height="{}" {}/>)", number(area.low.x),
                     number(area.low.y), number(area.size().x), number(area.size().y), style);
}

std::string stroke(Color color, double width) {
  return fmt::format(R"({} stroke-width="{}")", paint("stroke", color), number(width));
}

std::string element(const Capsule& capsule) {
  if (capsule.from == capsule.to) return circle(capsule.from, capsule.radius, paint("fill", capsule.color));
  return fmt::format(R"(<polyline points="{}" {} stroke-linecap="round"/>)",
                     point_list(std::array{capsule.from, capsule.to}),
                     stroke(capsule.color, 2 * capsule.radius));
}

std::string element(const Ring& ring) {
  return circle(ring.center, ring.radius, stroke(ring.color, ring.width));
}

std::string element(const Line& line) {
  return fmt::format(R"(<{} points="{}" {}{}/>)",
                     line.points.front() == line.points.back() ? "polygon" : "polyline",
                     point_list(line.points), stroke(line.color, line.width),
                     line.dash > 0 ? fmt::format(R"( stroke-dasharray="{}")", number(line.dash)) : "");
}

std::string element(const Polygon& polygon) {
  return fmt::format(R"(<polygon points="{}" {} shape-rendering="crispEdges"/>)", point_list(polygon.points),
                     paint("fill", polygon.color));
}

std::string element(const Text& text) {
  return fmt::format(R"(<text x="{}" y="{}" font-size="{}"{} {}>{}</text>)", number(text.origin.x),
                     number(text.origin.y), number(text.font.size),
                     fmt::format("{}{}{}", text.font.bold ? R"( font-weight="600")" : "",
                                 text.font.italic ? R"( font-style="italic")" : "",
                                 text.font.code ? R"( font-family="DejaVu Sans Mono, monospace")" : ""),
                     paint("fill", text.color), scene::escape_xml(text.text));
}

std::string bitmap_element(const Bitmap& bitmap, ImageUri image_uri) {
  const Vec2 x = bitmap.across / static_cast<double>(bitmap.image->width);
  const Vec2 y = bitmap.down / static_cast<double>(bitmap.image->height);
  return fmt::format(
      R"svg(<image width="{}" height="{}" transform="matrix({:.6g} {:.6g} {:.6g} {:.6g} {} {})" xlink:href="{}"/>)svg",
      bitmap.image->width, bitmap.image->height, x.x, x.y, y.x, y.y, number(bitmap.origin.x),
      number(bitmap.origin.y), image_uri(*bitmap.image));
}

std::string element(const Skin&) {
  return "<desc>The rig's mesh is left out: SVG holds the skeleton alone.</desc>";
}

}  // namespace

std::string to_svg(const Picture& picture, int width, int height, std::string_view scene_json,
                   ImageUri image_uri) {
  std::string svg = fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{}" height="{}" )"
      R"(viewBox="0 0 {:.9g} {:.9g}" fill="none" stroke-miterlimit="2" font-family="Inter, Helvetica, Arial, sans-serif" )"
      R"(style="font-kerning:none;font-variant-ligatures:none" xml:space="preserve">)"
      "\n{}\n",
      width, height, picture.size.x, picture.size.y,
      scene_json.empty() ? "" : scene::svg_metadata(scene_json));
  if (picture.background.a > 0)
    svg += rect({Vec2{-1}, picture.size + 1.0}, paint("fill", picture.background)) + '\n';
  svg += "<g>\n";
  int panes = 0;
  const auto open_pane = [&](const Pane& pane) {
    ++panes;
    return fmt::format("</g>\n<clipPath id=\"pane{0}\">{1}</clipPath>\n<g clip-path=\"url(#pane{0})\">{2}",
                       panes, rect(pane.area, ""),
                       pane.fill.a > 0 ? rect(pane.area, paint("fill", pane.fill)) : "");
  };
  for (const Shape& shape : picture.shapes) {
    svg += std::visit(scene::Overloaded{
                          open_pane, [&](const Bitmap& bitmap) { return bitmap_element(bitmap, image_uri); },
                          [](const auto& other) { return element(other); }},
                      shape) +
           '\n';
  }
  return svg + "</g>\n</svg>\n";
}

}  // namespace picture
