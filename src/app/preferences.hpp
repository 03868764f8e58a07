#pragma once

#include "edit/session.hpp"

namespace app {

/// The defaults if there is no settings file or it cannot be read, which `problem` then explains.
edit::Preferences load_preferences(std::string& problem);
void save_preferences(edit::Preferences preferences);

}  // namespace app
