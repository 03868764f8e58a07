#include "ui/capture_path.hpp"

#include <fmt/format.h>

#include "os/platform.hpp"

namespace ui {

os::Path capture_path(const edit::Session& session, std::string_view extension) {
  const std::string stem = os::to_text(os::to_path(session.open.document.source()).stem());
  const os::Path name = os::to_path(fmt::format("{}{}", stem.empty() ? "iklab" : stem, extension));
  return os::unused_path(os::whole_path(name, os::to_path(session.preferences.capture_folder)));
}

}  // namespace ui
