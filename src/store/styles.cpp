#include "store/styles.hpp"

#include "assets.hpp"
#include "base/error.hpp"
#include "os/platform.hpp"
#include "picture/font.hpp"
#include "scene/check.hpp"
#include "scene/json.hpp"

namespace store {

scene::Style open_style(const std::string& source) {
  const os::Path path = os::to_path(source);
  const std::string name = source == "gray" ? "grey" : source == "color-blind" ? "colour-blind" : source;
  const auto built_in = assets::files().find(name + ".style");
  std::error_code ignored;
  const bool in_file = std::filesystem::is_regular_file(path, ignored) || path.has_extension();
  if (!in_file && built_in == assets::files().end())
    base::fail("{}: no such style; the built-in ones are grey and colour-blind", source);
  const std::string json = in_file ? os::read_file(path, 1) : std::string(built_in->second);
  scene::Style style;
  try {
    read_json(field_of(style), json);
    scene::check_style(style);
    read_font(style, os::real_folder(path));
  } catch (const base::Error& error) {
    base::fail("{}: {}", source, error.what());
  }
  return style;
}

std::string font_path_from(const scene::Style& style, const os::Path& destination) {
  return style.font.empty() ? "" : os::path_from(destination, os::to_path(style.font));
}

std::string style_text(scene::Style style, const os::Path& destination) {
  style.font = font_path_from(style, destination);
  return write_json(field_of(style)) + '\n';
}

void read_font(scene::Style& style, const os::Path& folder) {
  style.font_bytes.reset();
  if (style.font.empty()) return;
  const os::Path path = os::whole_path(os::to_path(style.font), folder);
  try {
    style.font_bytes = std::make_shared<std::string>(os::read_file(path, scene::max_font_megabytes));
  } catch (const base::Error& error) {
    base::fail("font: {}", error.what());
  }
  try {
    picture::typeface_of(style.font_bytes);
  } catch (const base::Error& error) {
    base::fail("font: {}: {}", style.font, error.what());
  }
  style.font = os::to_text(path);
}

}  // namespace store
