#pragma once

// What the window keeps on disk beside the user's own files.

#include "ui/session.hpp"

namespace app {

/// The defaults if there is no settings file or it cannot be read, which `problem` then explains.
ui::Preferences load_preferences(std::string& problem);
void save_preferences(ui::Preferences preferences);

/// Keeps a copy of unsaved work in the config folder, and watches the scene's file.
class Keeper {
 public:
  /// Offers the work that an earlier run left behind, if there is any.
  explicit Keeper(ui::Session& session);

  /// Call every so often. True if it has changed the session.
  bool tend(ui::Session& session);

  /// The user has saved the work or given it up.
  void forget();

 private:
  void back_up(const ui::Session& session);

  base::Path backup_;
  std::optional<scene::Scene> backed_up_;
  std::pair<std::string, int> watched_;  ///< The source, and how often it had been saved from here.
  std::filesystem::file_time_type written_;
};

}  // namespace app
