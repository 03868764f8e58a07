#pragma once

// What stands under a chain's title, in the window and on a web page.

#include "edit/session.hpp"

namespace edit {

struct Report {
  /// A word or two that is true of the pose on screen; empty if nothing was solved.
  std::string_view verdict;
  ik::Status status = ik::Status::reached;
  std::string detail;
  std::string ignored;       ///< Names the settings that the solver does not take.
  bool target_held = false;  ///< It has been dragged off its path.
};

Report report_of(const Session& session, std::size_t chain);

}  // namespace edit
