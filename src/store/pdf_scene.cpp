#include "store/pdf_scene.hpp"

namespace store {
namespace {

constexpr std::string_view scene_line = "\n%iklab ";

}  // namespace

std::string with_scene(std::string pdf, std::string_view json) {
  if (json.empty()) return pdf;
  std::string lines(scene_line);
  for (const char letter : json) lines += letter == '\n' ? scene_line : std::string_view(&letter, 1);
  return pdf.insert(pdf.rfind("\nstartxref"), lines);
}

std::optional<std::string> scene_in_pdf(std::string_view pdf) {
  std::optional<std::string> json;
  for (std::size_t at = pdf.find(scene_line); at != std::string_view::npos; at = pdf.find(scene_line, at)) {
    at += scene_line.size();
    (json ? json->append("\n") : json.emplace()).append(pdf.substr(at, pdf.find('\n', at) - at));
  }
  return json;
}

}  // namespace store
