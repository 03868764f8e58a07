#include "app/outputs.hpp"

#include "base/checksum.hpp"
#include "base/error.hpp"

namespace app {

void refuse_to_replace_work(const os::Path& path, std::string_view bytes) {
  constexpr std::size_t most_megabytes = 4096;
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) return;
  std::string old = os::read_file(path, most_megabytes);
  if (old.empty() || old == bytes || base::fits_checksum(std::move(old))) return;
  base::fail(
      "{}: iklab did not write this file, or it has been changed since, so nothing was written; add --force "
      "to "
      "replace it",
      os::to_text(path));
}

void write_output(const os::Path& path, std::string_view bytes, bool force) {
  if (!force) refuse_to_replace_work(path, bytes);
  os::write_file(path, bytes);
}

}  // namespace app
