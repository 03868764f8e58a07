#pragma once

// A frame depends only on the world and the frame before, so seeking gives the pose that playing gives.

#include "base/job.hpp"
#include "play/frame.hpp"

namespace play {

/// Which traces to keep of a frame's solves.
struct Tracing {
  bool errors = false;
  std::size_t steps = 0;     ///< The most that are kept of every chain.
  std::string steps_of;      ///< One chain's name. Its steps are kept as far as memory is sensible.
  bool asks_robust = false;  ///< For each miss, finds out whether `robust` would reach.
  /// Where a warm start has nothing left to do, the chain also gets the solve `from_input`.
  bool studies = false;
  bool solutions = false;  ///< Each chain gets all its solutions.
  bool playing = false;    ///< Then a chain whose target moves does not, or its plots would flicker.
  bool operator==(const Tracing&) const = default;
};

/// The frames on the timeline; at least one.
int frame_count(const World& world);

using scene::frame_at;

/// Whether a starting state that was taken at `time` replaces the history of this frame.
bool starts_at(const Frame& frame, double time);

Frame before_start(std::shared_ptr<const World> world);

/// Solves frame `index`, with `frame` as the one before it. After a stop, `frame` is good for nothing.
void play_frame(Frame& frame, int index, const Tracing& tracing = {}, base::Stop stop = {});

/// The same at a time of its own, such as the very end of the timeline.
void play_moment(Frame& frame, int index, double time, const Tracing& tracing = {}, base::Stop stop = {});

/// Plays on to `index`, from the start if that lies behind. Only the last frame is traced.
void seek(Frame& frame, int index, const Tracing& tracing = {});

/// The same as a job, with no traces.
base::Job<Frame> play_to(Frame frame, int index, base::Stop stop);

Frame frame_of(const World& world, double time, const Tracing& tracing = {});

/// The frame with that chain's solve from its input pose in place of its own, if it has one.
std::optional<Frame> with_studied(const Frame& frame, std::string_view chain);

}  // namespace play
