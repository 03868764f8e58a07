#pragma once

// Which chains are solved together: those that share a joint, or close a loop.

#include "play/frame.hpp"

namespace play {

/// Each chain's index by its name.
class ChainIndex {
 public:
  explicit ChainIndex(const World& world);

  /// For a name that a chain of a completed world refers to.
  std::size_t operator[](std::string_view name) const;

 private:
  std::vector<std::pair<std::string_view, std::size_t>> sorted_;
};

/// Every chain's group, in the order to solve them. On a rig those nearer its root come first, so that an arm
/// starts from where the spine has put it. A chain on a rig whose IK is off has no say in any other's pose:
/// it comes last, by itself. The chains of `frame` need their weights, and on a rig their nodes.
std::vector<Group> groups_of(const Frame& frame);

}  // namespace play
