#pragma once

#include "edit/session.hpp"
#include "os/files.hpp"

namespace ui {

/// Where a capture with this extension goes: never onto an earlier one.
os::Path capture_path(const edit::Session& session, std::string_view extension);

}  // namespace ui
