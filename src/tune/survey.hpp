#pragma once

// One chain's results along the whole timeline.

#include "base/job.hpp"
#include "play/frame.hpp"
#include "play/joint_values.hpp"
#include "play/player.hpp"

namespace tune {

struct Sample {
  double time = 0;
  ik::Status status = ik::Status::reached;
  int iterations = 0;
  double error = 0;
  double speed = 0;  ///< Of the fastest joint shown, in degrees per second.
  double jolt = 0;   ///< The largest change in a joint's turn from one frame to the next, in degrees.
  bool reachable = true;
  bool pop = false;  ///< That joint jumps: it rotates much further than on the frame before or after.
  ik::Guards guards;
  double angle_error = 0;      ///< Of an orientation, in degrees.
  std::vector<double> values;  ///< Of a chain of hinges and slides.
  bool reconfigures = false;   ///< It has jumped to another solution, or gone through a singular pose.
  bool too_fast = false;       ///< A joint is over the speed that it is rated for.
};

/// Errors and iterations are over the reachable frames alone.
struct Summary {
  int frames = 0;
  int unreachable = 0;
  double share_reached = 0;
  double error_p50 = 0;
  double error_p99 = 0;
  double error_worst = 0;
  double worst_time = 0;
  double unreachable_worst = 0;  ///< The largest error of the other frames.
  double mean_iterations = 0;
  double jitter = 0;  ///< The root mean square of the jolts.
  double pop = 0;     ///< The largest turn of a joint in one frame, in degrees.
  double pop_time = 0;
};

struct Survey {
  std::string chain;
  std::string label;          ///< Of a variation.
  std::size_t variation = 0;  ///< Its place among the scene's.
  std::vector<Sample> samples;
  std::vector<play::JointInfo> joints;  ///< What the samples' values are of.
  Summary summary;
  double seconds_per_solve = 0;
  const ik::SolverInfo* solver = nullptr;  ///< The one that ran.
};

/// The times of the pops and of the changes of configuration, as fractions of the timeline.
std::vector<double> pops_of(const Survey& survey, double duration);

/// The world without the chains that cannot affect this one.
scene::World world_for(const scene::World& world, const std::string& chain);

base::Job<Survey> survey(scene::World world, std::string chain, base::Stop stop = {});

/// The survey, and one for each variation that changes the chain.
struct Surveys {
  Survey current;
  std::vector<Survey> others;
};
base::Job<Surveys> surveys(scene::World world, std::string chain,
                           std::vector<play::Variation> variations = {}, base::Stop stop = {});

/// A solve's error before its first iteration, and after each.
struct Convergence {
  std::size_t chain = 0;
  std::optional<std::size_t> variation;
  double tolerance = 0;
  bool from_input = false;  ///< The warm start had nothing to do, so this is the solve from the input pose.
  std::vector<double> errors;
  std::vector<ik::Guards> guards;    ///< One for each error: those that acted on the way to it.
  std::string stand_in;              ///< What ran, if not the chain's own solver as iklab has it.
  std::vector<double> angle_errors;  ///< With an orientation: radians, one for each error.
};

/// Of the chain's variations, the chain, and those that share its target. The frames need their errors
/// traced.
std::vector<Convergence> convergence(const play::Frame& frame, std::span<const play::Variation> variations,
                                     std::size_t chain);

/// A row a frame. Further columns hold the convergence of `shot`, with a row an iteration. Names stay text in
/// a spreadsheet.
std::string to_csv(const Surveys& surveys, const play::Shot& shot);

}  // namespace tune
