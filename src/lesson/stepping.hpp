#pragma once

// Finding one's way in a recorded solve. Index 0 is the starting pose; index n is the pose after n moves.

#include "play/frame.hpp"
#include "scene/scene.hpp"

namespace lesson {

using ik::Vec3;
using play::ChainFrame;
using scene::Stride;

/// The indices at which a move, a pass or an iteration has just ended, from 0 to the last.
std::vector<int> stops(const ik::Trace& trace, Stride stride);

/// The next such index in `direction`, 1 or -1; the same one at either end.
int next_stop(const ik::Trace& trace, int index, Stride stride, int direction);

/// The joints in the world after `index` moves.
std::vector<Vec3> joints_at(const ChainFrame& state, int index);

// narration.cpp

struct Narration {
  std::string heading;
  std::string sentence;
  std::string formula;
  std::string numbers;   ///< The formula with the live values.
  bool is_code = false;  ///< The sentence is a line of a script.
};

/// The texts have the marks of base/markup.hpp. `code` is the chain's script, if it has one.
Narration narrate(const ChainFrame& state, int index, std::string_view code = "", bool from_one = false);

/// The same, told of whichever chain of a tree the move belongs to.
Narration narrate(const play::Frame& frame, std::size_t chain, int index, bool from_one);

}  // namespace lesson
