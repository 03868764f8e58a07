#include "tune/advice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "play/play.hpp"
#include "play/readout.hpp"
#include "scene/check.hpp"
#include "tune/survey.hpp"

namespace tune {
namespace {

constexpr int tried_one_by_one = 32;  // Warm starts make success no monotonic function of the iterations.
constexpr int most_for_others = 256;

/// Without the last bits of a product, so that it prints as a person would write it.
double tidy(double value) {
  const std::string text = fmt::format("{:.12g}", value);
  double short_value = value;
  std::from_chars(text.data(), text.data() + text.size(), short_value);
  return short_value;
}

/// Replays one chain's timeline under trial settings.
struct Trials {
  scene::World world;
  std::string chain;
  Request request;
  base::Stop stop;
  int own_iterations = tuning_for(world, chain).iterations;  ///< Two-bone's corrections keep to these.

  /// With `give_up` it stops as soon as the request is past saving, and only `meets` means anything.
  base::Job<Setting> run(ik::Solver solver, int iterations, double tolerance, bool give_up) {
    scene::Tuning& tuning = tuning_for(world, chain);
    std::tie(tuning.solver, tuning.tolerance) = std::pair(solver, tolerance);
    tuning.iterations = scene::iterates(tuning) ? iterations : own_iterations;
    play::Frame frame = play::before_start(std::make_shared<scene::World>(world));
    const play::Result& result = frame.chains[*scene::find_named(world.chains, chain)].result;
    Setting setting{.solver = solver,
                    .iterations = iterations,
                    .tolerance = tolerance,
                    .frames = play::frame_count(world)};
    int misses = 0;
    for (int k = 0; k < setting.frames; ++k) {
      play::play_frame(frame, k, {}, stop);
      co_await base::Pause();
      const auto misses_another_goal = [](const play::TaskReport& task) { return task.is_goal && !task.met; };
      const bool close_enough =
          result.error <= request.max_error &&
          std::none_of(result.tasks.begin() + 1, result.tasks.end(), misses_another_goal);
      if (play::out_of_reach(result) && !close_enough) {
        ++setting.unreachable;
        continue;
      }
      setting.mean_iterations += result.iterations;
      misses += !close_enough;
      setting.limited += !close_enough && result.status == ik::Status::limited;
      if (give_up && misses > (1 - request.share) * setting.frames + 1) co_return setting;
    }
    const int counted = setting.frames - setting.unreachable;
    if (counted == 0) co_return setting;
    setting.share = static_cast<double>(counted - misses) / counted;
    setting.mean_iterations /= counted;
    setting.meets = setting.share >= request.share;
    co_return setting;
  }

  /// A tolerance under the bound can save iterations: the next frame starts closer.
  base::Job<Setting> best_with(ik::Solver solver, int iterations) {
    Setting setting;
    const std::array tolerances{request.max_error, request.max_error / 2, tidy(request.max_error / 10)};
    for (const double tolerance : tolerances) {
      setting = co_await run(solver, iterations, tolerance, true);
      if (setting.meets) break;
    }
    co_return setting;
  }

  base::Job<Setting> fewest_iterations(ik::Solver solver, int most) {
    int too_few = 0;
    for (int iterations = 1;;) {
      Setting enough = co_await best_with(solver, iterations);
      while (enough.meets && enough.iterations - too_few > 1) {
        const Setting middle = co_await best_with(solver, (too_few + enough.iterations) / 2);
        if (middle.meets) {
          enough = middle;
        } else {
          too_few = middle.iterations;
        }
      }
      if (enough.meets) co_return enough;
      if (iterations == most) break;
      too_few = iterations;
      iterations = std::min(most, iterations < tried_one_by_one ? iterations + 1 : iterations * 4);
    }
    co_return co_await run(solver, most, request.max_error, false);
  }

  /// Comes down in twentieths of the bound from five times it, which still meets it where a share may miss.
  base::Job<Setting> loosen(Setting setting) {
    for (int twentieths = 100;; --twentieths) {
      const double tolerance =
          twentieths == 20 ? request.max_error : tidy(request.max_error * twentieths / 20);
      if (tolerance <= setting.tolerance) break;
      const Setting looser = co_await run(setting.solver, setting.iterations, tolerance, true);
      if (looser.meets) co_return looser;
    }
    co_return setting;
  }

  base::Job<Setting> search(ik::Solver solver, int most) {
    if (!ik::solver_info(solver).takes(ik::Feature::iterations))
      co_return co_await run(solver, 0, request.max_error, false);
    const Setting setting = co_await fewest_iterations(solver, most);
    if (!setting.meets) co_return setting;
    co_return co_await loosen(setting);
  }
};

}  // namespace

scene::Tuning& tuning_for(scene::World& world, const std::string& chain) {
  return world.chains[scene::trunk_of(world, *scene::find_named(world.chains, chain))].tuning;
}

base::Job<Advice> advise(scene::World world, std::string chain, Request request, base::Stop stop) {
  Trials trials{world_for(world, chain), chain, request, stop};
  const ik::Solver own = tuning_for(trials.world, chain).solver;
  Advice advice;
  advice.own = co_await trials.search(own, scene::max_iterations);
  if (!ik::solver_info(own).takes(ik::Feature::position)) co_return advice;
  const bool two_bones =
      scene::bone_count(world, world.chains[*scene::find_named(world.chains, chain)]) == 2 &&
      std::ranges::none_of(trials.world.chains,
                           [](const scene::Chain& c) { return c.attach || c.target.as<scene::Loop>(); });
  for (const ik::SolverInfo& other : ik::solvers()) {
    const bool fits = other.takes(ik::Feature::branches) || (other.takes(ik::Feature::position) && two_bones);
    if (other.variant == ik::Variant::iklab && other.solver != own && fits)
      advice.others.push_back(co_await trials.search(other.solver, most_for_others));
  }
  co_return advice;
}

std::string why_not(const Setting& setting, const Request& request) {
  if (setting.unreachable == setting.frames) return "the target is out of reach on every frame";
  std::string why = fmt::format(
      "{}{} is within {} on only {:.1f}% of the reachable frames, not {:g}%", ik::name(setting.solver),
      setting.iterations > 0 ? fmt::format(" with {} iterations", setting.iterations) : "",
      fmt::format("{:g} m", request.max_error), std::floor(setting.share * 1000) / 10, request.share * 100);
  if (setting.limited > 0)
    why += fmt::format("; joint limits are in the way on {}", play::count_text(setting.limited, "frame"));
  return why;
}

}  // namespace tune
