#pragma once

#include "edit/session.hpp"

namespace app {

/// The defaults if there is no settings file or it cannot be read, which `problem` then explains.
edit::Preferences load_preferences(std::string& problem);
void save_preferences(edit::Preferences preferences);

/// What the student has done. These throw base::Error.
std::vector<edit::Record> load_records();
/// Other records stay as they are in the file, where another window may have put them.
void save_records(std::span<const edit::Record> changed);

}  // namespace app
