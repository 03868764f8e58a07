#include "rig/import/outside_files.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "rig/import/formats.hpp"

namespace rig {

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
