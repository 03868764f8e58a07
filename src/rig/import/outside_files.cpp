#include "rig/import/outside_files.hpp"

#include <fmt/format.h>
#include <glib.h>

#include <algorithm>
#include <memory>

#include "base/error.hpp"
#include "base/text.hpp"
#include "rig/import/formats.hpp"

namespace rig {

std::string decode_uri(const std::string& uri) {
  const std::unique_ptr<char, decltype(&g_free)> text(g_uri_unescape_string(uri.c_str(), nullptr), g_free);
  return text ? text.get() : uri;
}

std::string decode_base64(const std::string& text) {
  gsize size = 0;
  const std::unique_ptr<guchar, decltype(&g_free)> bytes(g_base64_decode(text.c_str(), &size), g_free);
  return {bytes.get(), bytes.get() + size};
}

std::string read_named_file(const os::Path& path, const os::Path& folder,
                            std::vector<std::string>& warnings) {
  std::string bytes = os::read_file(path, max_file_megabytes);
  const os::Path real = std::filesystem::canonical(path);
  const os::Path way = real.lexically_relative(std::filesystem::canonical(folder / "."));
  if (way.empty() || *way.begin() == "..")
    warnings.push_back(fmt::format("it reads {}, which is outside its own folder", os::to_text(real)));
  return bytes;
}

std::string read_texture_file(std::string name, const os::Path& folder, std::vector<std::string>& warnings) {
  std::ranges::replace(name, '\\', '/');
  const os::Path written = os::to_path(base::valid_utf8(name));
  for (const os::Path& path : {folder / written, folder / written.filename()}) {
    std::error_code ignored;
    if (std::filesystem::is_regular_file(path, ignored)) return read_named_file(path, folder, warnings);
  }
  base::fail("the file is missing");
}

}  // namespace rig
