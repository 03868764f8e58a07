#include "scene/xml.hpp"

#include <algorithm>
#include <array>

namespace scene {
namespace {

struct Entity {
  std::string_view plain;
  std::string_view escaped;
};

constexpr std::array<Entity, 5> entities{
    {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}, {"'", "&apos;"}}};

std::string translate(std::string_view text, std::string_view Entity::*from, std::string_view Entity::*to) {
  std::string result;
  while (!text.empty()) {
    const auto entity =
        std::ranges::find_if(entities, [&](const Entity& e) { return text.starts_with(e.*from); });
    result += entity != entities.end() ? (*entity).*to : text.substr(0, 1);
    text.remove_prefix(entity != entities.end() ? ((*entity).*from).size() : 1);
  }
  return result;
}

}  // namespace

std::string escape_xml(std::string_view text) {
  std::string result = translate(text, &Entity::plain, &Entity::escaped);
  std::ranges::replace_if(
      result, [](unsigned char byte) { return byte < ' ' && byte != '\n'; }, ' ');
  for (const std::string_view banned : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"}) {
    for (std::size_t at = 0; (at = result.find(banned, at)) != std::string::npos;)
      result.replace(at, 3, "   ");
  }
  return result;
}

std::string svg_metadata(std::string_view scene_json) {
  return "<metadata id=\"iklab\">" + escape_xml(scene_json) + "</metadata>";
}

std::optional<std::string> scene_in_svg(std::string_view svg) {
  const std::size_t begin = svg.find('>', svg.find("id=\"iklab\""));
  const std::size_t end = svg.find('<', begin);
  if (end == std::string_view::npos) return std::nullopt;
  return translate(svg.substr(begin + 1, end - begin - 1), &Entity::escaped, &Entity::plain);
}

}  // namespace scene
