#pragma once

#include "base/job.hpp"
#include "scene/world.hpp"

namespace tune {

struct Request {
  double max_error = 0.001;  ///< Metres.
  double share = 0.99;       ///< Of the frames on which the target is within reach.
};

/// The fewest iterations with which a solver meets the request, and then the loosest tolerance; or, if it
/// does not, its best try.
struct Setting {
  ik::Solver solver = ik::Solver::fabrik;
  bool meets = false;
  int iterations = 0;
  double tolerance = 0;
  double share = 0;
  double mean_iterations = 0;
  int frames = 0;
  int unreachable = 0;
  int limited = 0;  ///< Frames that miss because of a joint limit.
};

struct Advice {
  Setting own;
  std::vector<Setting> others;
};

/// Every setting given has been replayed over the timeline.
base::Job<Advice> advise(scene::World world, std::string chain, Request request, base::Stop stop = {});

/// For a setting that does not meet the request.
std::string why_not(const Setting& setting, const Request& request);

/// The settings that solve this chain: those of its trunk.
scene::Tuning& tuning_for(scene::World& world, const std::string& chain);

}  // namespace tune
