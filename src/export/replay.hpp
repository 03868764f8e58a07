#pragma once

// A chain's timeline in an engine's variant, beside the scene's own.

#include "base/job.hpp"
#include "play/frame.hpp"

namespace exporter {

/// The frame's world as an export sets it up: the chain in the variant, without the chains that share its
/// joints or a saved starting pose. If the engine lacks its solver, there is a world for each that could
/// stand in, the nearest first. Throws base::Error if there is none.
std::vector<scene::World> in_engine(const play::Frame& frame, std::size_t chain, ik::Variant variant);

/// The chains on the rig that move this one's root.
std::vector<std::string> carriers_of(const play::Frame& frame, const std::string& chain);

struct Replay {
  int frames = 0;
  int unreachable = 0;
  double share = 0;      ///< Of the other frames, reached in the engine.
  double own_share = 0;  ///< Of the same frames, reached in the scene.
  double error_p99 = 0;  ///< Of the same frames, in the engine.
  double gap = 0;        ///< The furthest that a joint is from its place in the scene.
  double turn_gap = 0;   ///< The same for a bone's rotation, in degrees.
  bool skeleton_moves = false;
};

base::Job<Replay> compare(scene::World own, scene::World there, std::string chain, base::Stop stop);

}  // namespace exporter
