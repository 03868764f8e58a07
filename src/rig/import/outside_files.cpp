#include "rig/import/outside_files.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "os/platform.hpp"
#include "rig/import/formats.hpp"

namespace rig {

std::string read_named_file(const os::Path& path, const os::Path& folder,
                            std::vector<std::string>& warnings) {
  std::string bytes = os::read_file(path, max_file_megabytes);
  const std::string way = os::path_from(folder / "rig", path);
  if (way.starts_with("../") || os::to_path(way).has_root_path())
    warnings.push_back(
        fmt::format("it reads {}, which is outside its own folder", os::to_text(os::real_path(path))));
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
