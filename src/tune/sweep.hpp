#pragma once

// The whole timeline in a few numbers, at each of several values of a field.

#include "base/job.hpp"
#include "scene/sweep.hpp"

namespace tune {

/// All but the first two are of the frames in reach.
struct Tally {
  int frames = 0;
  int unreachable = 0;
  int reached = 0;
  int within = 0;  ///< Of the bound that was asked for.
  double mean_iterations = 0;
  double worst_error = 0;
  ik::Solver solver = ik::Solver::fabrik;  ///< The one that ran.

  double share(int count) const { return frames > unreachable ? 1.0 * count / (frames - unreachable) : 0; }
};

/// Plays the timeline once, in constant memory.
base::Job<Tally> tally(scene::World world, std::string chain, double bound = 0, base::Stop stop = {});

/// A sweep as a chart.
struct Chart {
  struct Curve {
    std::string label;
    std::vector<Tally> tallies;  ///< One for each value.
  };
  scene::Sweep sweep;
  scene::FieldKind kind;
  std::string chain;
  std::vector<Curve> curves;
};

/// The scene must have a sweep.
base::Job<Chart> chart(scene::Scene scene, std::string chain, base::Stop stop = {});

/// What each value along one of a chain's sliders would give.
struct SliderCurve {
  std::string_view key;
  std::vector<double> values;
  std::vector<Tally> tallies;
};
struct SliderCurves {
  std::string chain;
  std::vector<SliderCurve> curves;
};

/// For each solver setting that has a slider and a say.
base::Job<SliderCurves> slider_curves(scene::World world, std::string chain, double bound,
                                      base::Stop stop = {});

}  // namespace tune
