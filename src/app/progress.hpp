#pragma once

#include "edit/session.hpp"

namespace app {

/// Keeps the session's records and the file in the config folder the same, while other windows do likewise.
class ProgressFile {
 public:
  /// Call every so often. True if it has changed the session.
  bool tend(edit::Session& session);

 private:
  bool exchange(edit::Session& session);

  std::string text_;      ///< The file's, as it was last read or written.
  edit::Records known_;   ///< The session's, at that time.
  bool failing_ = false;  ///< The user has been told, and it is tried again in silence.
};

}  // namespace app
