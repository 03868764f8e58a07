#pragma once

#include "base/job.hpp"
#include "scene/world.hpp"

namespace tune {

struct Request {
  double max_error = 0.002;  ///< Metres.
  double share = 0.99;       ///< Of the frames on which the target is within reach.
};

/// The fewest iterations with which a solver meets the request, and then the loosest tolerance up to the
/// bound; or, if it does not, its best try.
struct Setting {
  ik::Solver solver = ik::Solver::fabrik;
  bool meets = false;
  int iterations = 0;
  double tolerance = 0;
  double share = 0;
  double share_slow = 0;  ///< Only if it meets the request: the share at a quarter of the speed.
  double share_fast = 0;  ///< The same at twice the speed.
  double mean_iterations = 0;
  int frames = 0;
  int unreachable = 0;
  int limited = 0;    ///< Frames that miss because of a joint limit.
  int held_back = 0;  ///< Those that miss because of `max_speed`.
};

/// A change, beside the solver, the iterations and the tolerance, with which the request is met.
struct Remedy {
  std::string change;    ///< As in "limits twice as wide".
  scene::Tuning tuning;  ///< With that change, and the setting's values.
  Setting setting;
};

struct Advice {
  Setting own;
  std::vector<Setting> others;   ///< Of the same variant.
  std::vector<Remedy> remedies;  ///< Where an engine's solver cannot meet the request as it is.
};

/// Advice gives these settings one value each, so it leaves their keys out. Returns the tracks' paths.
std::vector<std::string> drop_advised_tracks(scene::World& world, const std::string& chain);

/// Is told what is being tried.
using Progress = std::function<void(const std::string&)>;

/// Every setting given has been replayed over the timeline.
base::Job<Advice> advise(scene::World world, std::string chain, Request request, base::Stop stop = {},
                         Progress progress = {});

/// For a setting that does not meet the request.
std::string why_not(const Setting& setting, const Request& request);

/// What would meet the request where the chain's own solver does not, as sentences; empty if nothing does.
std::string what_would(const Advice& advice);

/// The settings that solve this chain: those of its trunk.
scene::Tuning& tuning_for(scene::World& world, const std::string& chain);

}  // namespace tune
