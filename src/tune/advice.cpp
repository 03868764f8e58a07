#include "tune/advice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "ik/engines/settings.hpp"
#include "play/play.hpp"
#include "play/readout.hpp"
#include "scene/check.hpp"
#include "scene/engines.hpp"
#include "scene/tracks.hpp"
#include "tune/survey.hpp"

namespace tune {
namespace {

constexpr int tried_one_by_one = 32;  // Warm starts make success no monotonic function of the iterations.
constexpr int most_for_others = 256;
constexpr int most_in_engine = 256;
constexpr int most_for_remedies = 64;

/// Without the last bits of a product, so that it prints as a person would write it.
double tidy(double value) {
  if (!(value > 1e-280)) return value;
  const double scale = std::pow(10, 11 - std::floor(std::log10(value)));
  return std::round(value * scale) / scale;
}

/// Replays one chain's timeline under trial settings.
struct Trials {
  scene::World world;
  std::string chain;
  Request request;
  base::Stop stop;
  Progress progress;
  int own_iterations = tuning_for(world, chain).iterations;  ///< Two-bone's corrections keep to these.

  bool takes(ik::Solver solver, ik::Feature feature) {
    return ik::solver_info(solver, tuning_for(world, chain).variant).takes(feature);
  }
  bool in_unity() { return tuning_for(world, chain).variant == ik::Variant::unity; }
  double loosest(ik::Solver solver) {
    return in_unity() && takes(solver, ik::Feature::tolerance)
               ? std::min(request.max_error, ik::engines::unity_most_tolerance)
               : request.max_error;
  }

  /// With `give_up` it stops as soon as the request is past saving, and only `meets` means anything.
  base::Job<Setting> run(ik::Solver solver, int iterations, double tolerance, bool give_up) {
    scene::Tuning& tuning = tuning_for(world, chain);
    std::tie(tuning.solver, tuning.tolerance) = std::pair(solver, tolerance);
    tuning.iterations = scene::iterates(tuning) ? iterations : own_iterations;
    if (progress)
      progress(fmt::format("Trying {} with {}", ik::name(solver), play::count_text(iterations, "iteration")));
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
      setting.held_back += !close_enough && result.gliding;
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
    const std::array tolerances{loosest(solver), loosest(solver) / 2, tidy(loosest(solver) / 10)};
    for (const double tolerance : tolerances) {
      setting = co_await run(solver, iterations, tolerance, true);
      if (setting.meets || !takes(solver, ik::Feature::tolerance)) break;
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
    co_return co_await run(solver, most, loosest(solver), false);
  }

  /// Comes down in twentieths of the bound, which has been tried.
  base::Job<Setting> loosen(Setting setting) {
    for (int twentieths = 19;; --twentieths) {
      const double tolerance = tidy(loosest(setting.solver) * twentieths / 20);
      if (tolerance <= setting.tolerance) break;
      const Setting looser = co_await run(setting.solver, setting.iterations, tolerance, true);
      if (looser.meets) co_return looser;
    }
    co_return setting;
  }

  /// Slower motion is the same motion in more frames.
  base::Job<double> share_at(Setting setting, double speed) {
    Trials other = *this;
    other.world.rate /= speed;
    const Setting replayed = co_await other.run(setting.solver, setting.iterations, setting.tolerance, false);
    co_return replayed.share;
  }

  base::Job<Setting> search(ik::Solver solver, int most) {
    Setting setting;
    if (takes(solver, ik::Feature::iterations)) {
      setting = co_await fewest_iterations(
          solver, in_unity() ? std::min(most, ik::engines::unity_most_iterations) : most);
      if (setting.meets) setting = co_await loosen(setting);
    } else {
      setting = co_await run(solver, 0, request.max_error, false);
    }
    if (!setting.meets) co_return setting;
    setting.share_slow = co_await share_at(setting, 0.25);
    setting.share_fast = co_await share_at(setting, 2);
    co_return setting;
  }
};

scene::Tuning widened(scene::Tuning tuning, double factor) {
  for (std::optional<scene::Limit>& limit : tuning.limits) {
    if (limit && limit->type == scene::LimitType::cone) limit->angle = std::min(180.0, limit->angle * factor);
    if (!limit || limit->type != scene::LimitType::hinge) continue;
    const double range = limit->max - limit->min;
    const double more = std::max(0.0, std::min(range * factor, 360.0) - range) / 2;
    limit->min = std::max(-720.0, limit->min - more);
    limit->max = std::min(720.0, limit->max + more);
  }
  return tuning;
}

/// The changes to try. Each list runs from the mildest, and the first of it that works is the answer.
std::vector<std::vector<Remedy>> changes_to(const scene::Tuning& tuning) {
  using enum ik::Feature;
  const auto changed = [&](std::string words, const auto& change) {
    Remedy remedy{std::move(words), tuning};
    change(remedy.tuning);
    return remedy;
  };
  using T = scene::Tuning&;
  std::vector<std::vector<Remedy>> lists;
  if (!tuning.limits.empty() && (takes(tuning, cone) || takes(tuning, hinge_axis))) {
    lists.push_back({{"limits 1.5 times as wide", widened(tuning, 1.5)},
                     {"limits twice as wide", widened(tuning, 2)},
                     changed("no limits", [](T t) { t.limits.clear(); })});
  }
  if (takes(tuning, max_turn) && tuning.max_turn < 180)
    lists.push_back({changed("no cap on a turn", [](T t) { t.max_turn = 180; })});
  if (takes(tuning, soften) && tuning.soften > 0)
    lists.push_back({changed("no softening", [](T t) { t.soften = 0; })});
  if (takes(tuning, warm_start))
    lists.push_back(
        {changed(tuning.warm_start ? "a cold start" : "a warm start", [](T t) { t.warm_start ^= true; })});
  const Remedy baked = changed("baking iklab's own result", [](T t) { t.variant = ik::Variant::iklab; });
  Remedy robust = baked;
  robust.tuning.solver = ik::Solver::robust;
  lists.push_back({baked});
  if (takes(tuning, position)) lists.back().push_back(robust);
  return lists;
}

base::Job<std::vector<Remedy>> find_remedies(Trials trials, scene::Tuning own) {
  std::vector<Remedy> found;
  std::vector<std::vector<Remedy>> lists = changes_to(own);
  for (std::vector<Remedy>& list : lists) {
    for (Remedy& remedy : list) {
      tuning_for(trials.world, trials.chain) = remedy.tuning;
      remedy.setting = co_await trials.search(remedy.tuning.solver, most_for_remedies);
      if (!remedy.setting.meets) continue;
      remedy.tuning.tolerance = remedy.setting.tolerance;
      if (remedy.setting.iterations > 0) remedy.tuning.iterations = remedy.setting.iterations;
      found.push_back(remedy);
      break;
    }
  }
  co_return found;
}

}  // namespace

scene::Tuning& tuning_for(scene::World& world, const std::string& chain) {
  return world.chains[scene::trunk_of(world, *scene::find_named(world.chains, chain))].tuning;
}

std::vector<std::string> drop_advised_tracks(scene::World& world, const std::string& chain) {
  return drop_tracks(
      world, scene::trunk_of(world, *scene::find_named(world.chains, chain)),
      [](std::string_view key) { return key == "solver" || key == "tolerance" || key == "iterations"; });
}

base::Job<Advice> advise(scene::World world, std::string chain, Request request, base::Stop stop,
                         Progress progress) {
  drop_advised_tracks(world, chain);
  Trials trials{world_for(world, chain), chain, request, stop, std::move(progress)};
  const scene::Tuning own = tuning_for(trials.world, chain);
  const bool in_engine = scene::in_engine(own);
  Advice advice;
  advice.own = co_await trials.search(own.solver, in_engine ? most_in_engine : scene::max_iterations);
  const bool alone = std::ranges::none_of(
      trials.world.chains, [](const scene::Chain& c) { return c.attach || c.target.as<scene::Loop>(); });
  const std::vector<ik::Solver> others =
      scene::solvers_for(world, world.chains[*scene::find_named(world.chains, chain)],
                         in_engine ? own.variant : ik::Variant::iklab);
  for (const ik::Solver other : others) {
    const bool fits = trials.takes(other, ik::Feature::position) && (alone || other != ik::Solver::two_bone);
    if (other != own.solver && fits && takes(own, ik::Feature::position))
      advice.others.push_back(co_await trials.search(other, most_for_others));
  }
  if (in_engine && !advice.own.meets && advice.own.unreachable < advice.own.frames)
    advice.remedies = co_await find_remedies(trials, own);
  co_return advice;
}

std::string what_would(const Advice& advice) {
  std::string solvers;
  for (const Setting& other : advice.others) {
    if (other.meets) solvers.append(solvers.empty() ? "" : ", ").append(ik::name(other.solver));
  }
  std::string text = solvers.empty() ? "" : fmt::format("These solvers would meet it: {}.", solvers);
  std::string changes;
  for (const Remedy& remedy : advice.remedies) {
    changes += (changes.empty() ? "" : "; ") + remedy.change;
    if (!scene::in_engine(remedy.tuning)) changes += fmt::format(" from {}", ik::name(remedy.tuning.solver));
  }
  if (changes.empty()) return text;
  return fmt::format("{}{}It would be met by any one of these: {}.", text, text.empty() ? "" : " ", changes);
}

std::string why_not(const Setting& setting, const Request& request) {
  if (setting.unreachable == setting.frames) return "the target is out of reach on every frame";
  std::string why = fmt::format(
      "{}{} is within {} on only {} of the reachable frames, not {:g}%", ik::name(setting.solver),
      setting.iterations > 0 ? fmt::format(" with {} iterations", setting.iterations) : "",
      fmt::format("{:g} m", request.max_error), play::percent_text(setting.share), request.share * 100);
  if (setting.unreachable > 0)
    why += fmt::format("; {} of {} frames are out of reach", setting.unreachable, setting.frames);
  if (setting.limited > 0)
    why += fmt::format("; joint limits are in the way on {}", play::count_text(setting.limited, "frame"));
  if (setting.held_back > 0)
    why += fmt::format("; max_speed holds it back on {}", play::count_text(setting.held_back, "frame"));
  return why;
}

}  // namespace tune
