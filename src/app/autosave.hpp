#pragma once

#include "edit/session.hpp"
#include "os/files.hpp"

namespace app {

/// Keeps a copy of unsaved work in the config folder.
class Autosave {
 public:
  /// Offers the work that an earlier run left behind, if there is any.
  explicit Autosave(edit::Session& session);

  Autosave(const Autosave&) = delete;
  Autosave& operator=(const Autosave&) = delete;

  /// Call every so often. True if it has changed the session.
  bool tend(edit::Session& session);

  /// The user has saved the work or given it up.
  void forget();

 private:
  void back_up(const edit::Session& session);
  void keep_first(std::size_t count);
  os::Path backup_path(std::size_t index) const;

  std::string run_;                      ///< Begins the name of each of this run's backups.
  std::vector<scene::Scene> backed_up_;  ///< One for each unsaved document.
  bool failing_ = false;                 ///< The user has been told, and it is tried again in silence.
};

}  // namespace app
