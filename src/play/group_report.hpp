#pragma once

// What a group's solve says about each of its chains.

#include "play/play.hpp"

namespace play {

/// Gives each chain its result.
void report(GroupFrame& group, const Solution& solution, Frame& frame);

/// A trace that keeps as many steps as any of the group's chains wants.
ik::Trace trace_for(const GroupFrame& group, const Tracing& tracing, const World& world);

/// Gives each chain the trace as it sees it.
void share_trace(const GroupFrame& group, const Tracing& tracing, ik::Trace trace, Frame& frame);

/// Tells each chain that has missed whether `robust` would reach from `start`.
void ask_robust(const GroupFrame& group, std::span<const ik::JointPose> start, base::Stop stop, Frame& frame);

}  // namespace play
