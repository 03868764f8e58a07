#include "export/export_writer.hpp"

#include <cmath>

#include "base/text.hpp"
#include "scene/json.hpp"

namespace exporter {

std::string one_line(std::string_view text) {
  std::string line;
  for (const char32_t letter : base::code_points(text)) {
    const bool control = letter < 0x20 || (letter >= 0x7f && letter <= 0x9f) || letter == 0x200e ||
                         letter == 0x200f || (letter >= 0x2028 && letter <= 0x202e) ||
                         (letter >= 0x2066 && letter <= 0x2069);
    line += control ? fmt::format("\\u{:04x}", static_cast<unsigned>(letter)) : base::to_utf8({&letter, 1});
  }
  return line;
}

std::string string_literal(std::string_view name) { return one_line(scene::quote(name)); }

std::string string_literals(const std::vector<std::string>& names) {
  std::string list;
  for (const std::string& name : names) list.append(list.empty() ? "" : ", ").append(string_literal(name));
  return list;
}

std::string xyzw(const ik::Quat& q, std::string_view suffix) {
  return fmt::format("{}, {}{}", xyz({q.x, q.y, q.z}, suffix), static_cast<float>(q.w), suffix);
}

std::string xyz(const ik::Vec3& v, std::string_view suffix) {
  const auto tidy = [&](double part) {
    return std::abs(part) < 1e-12 * glm::length(v) ? 0 : static_cast<float>(part) + 0.0F;
  };
  return fmt::format("{1}{0}, {2}{0}, {3}{0}", suffix, tidy(v.x), tidy(v.y), tidy(v.z));
}

}  // namespace exporter
