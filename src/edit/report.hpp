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
  std::string advice;        ///< Says that `robust` would reach, if it would.
  bool target_held = false;  ///< It has been dragged off its path.
};

Report report_of(const Session& session, std::size_t chain);

/// Takes a report's advice: the chain, or the one whose settings solve it, gets `robust` and enough
/// iterations.
void switch_to_robust(Session& session, std::size_t chain);

/// The selected chain's pops, as fractions of the timeline.
std::vector<double> pops_of(const Session& session);

}  // namespace edit
