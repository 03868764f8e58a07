#include "picture/svg.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cctype>
#include <map>
#include <set>
#include <span>
#include <utility>

#include "picture/text.hpp"
#include "picture/theme.hpp"
#include "scene/xml.hpp"

namespace picture {
namespace {

std::string number(double value) {
  std::string text = fmt::format("{:.2f}", value);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text == "-0" ? "0" : text;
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

struct SvgWriter {
  const SvgOptions& options;
  std::string body = "<g>\n";
  std::set<std::string> dark_rules;
  std::map<std::string, int> ids;     ///< How often each has been used.
  const Group* next_group = nullptr;  ///< It is opened by its first shape, so that none is empty.
  bool in_group = false;
  const Shape* twin = nullptr;  ///< The present shape in the dark.
  const Shape* following = nullptr;

  /// A class is named after its rule, so that the figures of one page cannot disagree.
  std::string paint(std::string_view property, Color color, Color dark) {
    std::string text = fmt::format(R"({}="{}")", property, hex_of(color));
    if (color.a < 255) text += fmt::format(R"( {}-opacity="{:.3f}")", property, color.a / 255.0);
    if (dark == color) return text;
    const std::string name = fmt::format("dark-{}-{}{:02x}", property, hex_of(dark).substr(1), dark.a);
    dark_rules.insert(
        fmt::format(".{0}{{{1}:{2};{1}-opacity:{3:.3f}}}", name, property, hex_of(dark), dark.a / 255.0));
    return fmt::format(R"({} class="{}")", text, name);
  }

  template <class Kind>
  const Kind& in_the_dark(const Kind& shape) const {
    const Kind* other = std::get_if<Kind>(twin);
    return other ? *other : shape;
  }
  template <class Kind>
  std::string fill(const Kind& shape) {
    return paint("fill", shape.color, in_the_dark(shape).color);
  }
  template <class Kind>
  std::string stroke(const Kind& shape, double width) {
    return fmt::format(R"({} stroke-width="{}")", paint("stroke", shape.color, in_the_dark(shape).color),
                       number(width));
  }

  std::string unique_id(std::string id) {
    for (char& letter : id) letter = std::isalnum(static_cast<unsigned char>(letter)) != 0 ? letter : '-';
    while (ids[id] > 0) id = fmt::format("{}-{}", id, ++ids[id]);
    ids[id] = 1;
    return id;
  }

  void close_group() { body += std::exchange(in_group, false) ? "</g>\n" : ""; }

  void put(const std::string& element) {
    if (const Group* group = std::exchange(next_group, nullptr)) {
      body += fmt::format("<g id=\"{}\" class=\"{}\">\n",
                          unique_id(group->name.empty() ? group->role : group->role + '-' + group->name),
                          group->role);
      in_group = true;
    }
    body += element + '\n';
  }

  void write(const Group& group) {
    close_group();
    next_group = &group;
  }

  void write(const Pane& pane) {
    close_group();
    next_group = nullptr;
    const std::string id = unique_id(fmt::format("pane-{:.0f}-{:.0f}-{:.0f}-{:.0f}", pane.area.low.x,
                                                 pane.area.low.y, pane.area.high.x, pane.area.high.y));
    body += fmt::format("</g>\n<clipPath id=\"{0}\">{1}</clipPath>\n<g clip-path=\"url(#{0})\">\n", id,
                        rect(pane.area, ""));
    if (pane.fill.a > 0)
      body += "<g class=\"panel\">" + rect(pane.area, paint("fill", pane.fill, in_the_dark(pane).fill)) +
              "</g>\n";
  }

  void write(const Capsule& capsule) {
    if (capsule.from == capsule.to) return put(circle(capsule.from, capsule.radius, fill(capsule)));
    put(fmt::format(R"(<polyline points="{}" {} stroke-linecap="round"/>)",
                    point_list(std::array{capsule.from, capsule.to}), stroke(capsule, 2 * capsule.radius)));
  }

  void write(const Ring& ring) { put(circle(ring.center, ring.radius, stroke(ring, ring.width))); }

  void write(const Line& line) {
    put(fmt::format(R"(<{} points="{}" {}{}/>)",
                    line.points.front() == line.points.back() ? "polygon" : "polyline",
                    point_list(line.points), stroke(line, line.width),
                    line.dash > 0 ? fmt::format(R"( stroke-dasharray="{}")", number(line.dash)) : ""));
  }

  void write(const Polygon& polygon) {
    put(fmt::format(R"(<polygon points="{}" {} shape-rendering="crispEdges"/>)", point_list(polygon.points),
                    fill(polygon)));
  }

  void write(const Text& text) {
    // Words that a formula follows keep their length in a viewer that lacks the font.
    const double width = text_width(text.text, text.font);
    const auto* next = std::get_if<Text>(following);
    const bool joined = next && text.text.size() > 3 &&
                        glm::distance(text.origin + Vec2{width, 0}, next->origin) < text.font.size;
    put(fmt::format(R"(<text x="{}" y="{}" font-size="{}"{}{}{}{} {}>{}</text>)", number(text.origin.x),
                    number(text.origin.y), number(text.font.size),
                    text.font.bold ? R"( font-weight="600")" : "",
                    text.font.italic ? R"( font-style="italic")" : "",
                    text.font.code ? R"( font-family="DejaVu Sans Mono, monospace")" : "",
                    joined ? fmt::format(R"( textLength="{}")", number(width)) : "", fill(text),
                    scene::escape_xml(text.text)));
  }

  void write(const Bitmap& bitmap) {
    const Vec2 x = bitmap.across / static_cast<double>(bitmap.image->width);
    const Vec2 y = bitmap.down / static_cast<double>(bitmap.image->height);
    put(fmt::format(
        R"svg(<image width="{}" height="{}" transform="matrix({:.6g} {:.6g} {:.6g} {:.6g} {} {})" xlink:href="{}"/>)svg",
        bitmap.image->width, bitmap.image->height, x.x, x.y, y.x, y.y, number(bitmap.origin.x),
        number(bitmap.origin.y), options.image_uri(*bitmap.image)));
  }

  void write(const Skin&) {}
};

}  // namespace

std::string to_svg(const Picture& picture, const SvgOptions& options) {
  SvgWriter writer{options};
  const Picture& dark =
      options.dark && options.dark->shapes.size() == picture.shapes.size() ? *options.dark : picture;
  const std::string background = picture.background.a == 0
                                     ? ""
                                     : R"(<g id="background" class="background">)" +
                                           rect({Vec2{-1}, picture.size + 1.0},
                                                writer.paint("fill", picture.background, dark.background)) +
                                           "</g>\n";
  for (std::size_t i = 0; i < picture.shapes.size(); ++i) {
    writer.twin = &dark.shapes[i];
    writer.following = i + 1 < picture.shapes.size() ? &picture.shapes[i + 1] : nullptr;
    std::visit([&](const auto& shape) { writer.write(shape); }, picture.shapes[i]);
  }
  writer.close_group();
  std::string style;
  const std::string family = options.font_uri.empty() ? "" : fmt::format("iklab-{}", options.font_uri.size());
  if (!family.empty())
    style = fmt::format("@font-face{{font-family:{};src:url({})}}\n", family, options.font_uri);
  if (!writer.dark_rules.empty())
    style +=
        fmt::format("@media (prefers-color-scheme:dark){{\n{}\n}}\n", fmt::join(writer.dark_rules, "\n"));
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{0}{2}" height="{1}{2}" )"
      R"(viewBox="0 0 {3:.9g} {4:.9g}" fill="none" stroke-miterlimit="2" font-family="{5}Inter, Helvetica, Arial, sans-serif" )"
      R"(style="font-kerning:none;font-variant-ligatures:none" xml:space="preserve">)"
      "\n{6}\n{7}{8}{9}</g>\n</svg>\n",
      number(options.size.x), number(options.size.y), options.unit, picture.size.x, picture.size.y,
      family.empty() ? "" : family + ", ",
      options.scene_json.empty() ? "" : scene::svg_metadata(options.scene_json),
      style.empty() ? "" : "<style>\n" + style + "</style>\n", background, writer.body);
}

}  // namespace picture
