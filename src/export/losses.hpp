#pragma once

// What does not carry over into an engine, where that is the same for several.

#include "export/export_writer.hpp"
#include "export/replay.hpp"

namespace exporter {

/// Notes whatever has a say in the scene's own chain, and none in the engine's solver.
void lose_features(ExportWriter& writer, const scene::Chain& own, const ik::SolverInfo& solver);

/// Notes the tree or the loop that the chain is taken out of.
void lose_company(ExportWriter& writer, const play::Frame& frame, std::size_t index);

/// Notes how the replay differs from the scene.
void lose_pose(ExportWriter& writer, const Replay& replay);

/// Notes how far an aim is off for an engine that can only point one of a bone's own axes.
void lose_oblique_sight(ExportWriter& writer);

/// Notes it if looking a bone up by its name could find another.
void lose_namesakes(ExportWriter& writer);

void lose_keys(ExportWriter& writer, std::span<const std::string> fields, double time);

}  // namespace exporter
