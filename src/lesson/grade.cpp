#include "lesson/grade.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "ik/chain.hpp"
#include "lesson/slips.hpp"
#include "play/readout.hpp"
#include "script/run.hpp"

namespace lesson {
namespace {

constexpr double unmoved = 1e-9;  // Metres that rounding can add up to.

/// A script's run on one case.
struct Trial {
  Case posed;
  script::Run run;
  std::optional<Reading> reading;  ///< Where the case shows the first iteration.
};

/// What is wrong with the chain or the code, whatever the case asks; empty if nothing is.
std::string breakdown_of(const script::Run& run) {
  return !run.error.empty() && !run.too_slow ? run.error : run.flaw;
}

/// What the first iterations mostly are, with the hint of the first that says so.
Reading overall_reading(const std::vector<Trial>& trials) {
  using enum Reading::Kind;
  std::vector<Reading> readings;
  for (const Trial& trial : trials) {
    if (trial.reading) readings.push_back(*trial.reading);
  }
  for (const Reading::Kind kind : {other_algorithm, right, slip}) {
    if (2 * std::ranges::count(readings, kind, &Reading::kind) >=
            std::ssize(readings) + (kind == other_algorithm) &&
        !readings.empty())
      return *std::ranges::find(readings, kind, &Reading::kind);
  }
  const auto first = std::ranges::find(readings, unknown, &Reading::kind);
  return first == readings.end() ? Reading{unknown, "the first iteration is not the algorithm's"} : *first;
}

/// The likeliest reason why steps in the right direction do not bring the tip to the target.
std::string_view advice_on(scene::Homework homework, const Trial& trial) {
  if (homework != scene::Homework::transpose && homework != scene::Homework::dls) return "";
  const ik::Vec3& target = trial.posed.target;
  return glm::distance(trial.run.points.back(), target) > glm::distance(trial.posed.joints.back(), target)
             ? "that is further than it began, so is the step too large?"
             : "is the step too small to get there, or so large that it overshoots?";
}

/// What went wrong, with `hint` as the reason where there is no better one; empty if nothing did.
std::string judge(const Trial& trial, std::string_view hint) {
  const auto& [posed, run, reading] = trial;
  if (reading && reading->kind != Reading::Kind::right) hint = trial.reading->hint;
  const std::string reason = hint.empty() ? "" : fmt::format("; {}", hint);
  if (const std::string breakdown = breakdown_of(run); !breakdown.empty())
    return breakdown + (reading && reading->kind == Reading::Kind::slip ? reason : "");
  if (posed.judged == Case::Judged::survives) return "";
  const double moved = furthest_apart(run.points, posed.joints);
  if (moved < unmoved) return "no joint has moved; a move is an assignment such as p[2] = …";
  if (const double before = glm::distance(posed.joints.back(), posed.target);
      posed.judged == Case::Judged::calm_step) {
    return moved < 20 * before
               ? ""
               : fmt::format(
                     "a joint leaps {} for an error of {}; is λ² added to the diagonal, and large enough?",
                     play::length_text(moved), play::length_text(before));
  }
  const auto depth = [](const ik::Vec3& point) { return std::round(point.z * 1e9); };
  if (posed.target.z != 0 && std::ranges::equal(run.points, posed.joints, {}, depth, depth))
    return "no joint has moved in z; a joint can turn about any axis, and this target needs that";
  if (posed.judged == Case::Judged::step) return reading->hint;

  const ik::Reach reach = ik::reach({posed.joints});
  const double distance = glm::distance(posed.joints[0], posed.target);
  const double least = std::max({0.0, distance - reach.outer, reach.inner - distance});
  const double miss = glm::distance(run.points.back(), posed.target);
  if (miss <= least + (least > 0 ? 0.01 : posed.tolerance)) return "";
  return fmt::format("the tip is {} from the target after {}{}{}", play::length_text(miss),
                     play::count_text(run.iterations, "iteration"),
                     run.too_slow ? ", when its time ran out" : "",
                     least > 0 ? ", but could be within " + play::length_text(least) : reason);
}

/// Marks as a teacher would. A slip is charged on the ordinary cases, and not again on the special ones.
/// Arriving by another algorithm earns nothing, and nor does a chain that stays whole because it is never
/// moved.
Grade mark(const std::vector<Trial>& trials, scene::Homework homework) {
  const Reading overall = overall_reading(trials);
  const bool is_slip = overall.kind == Reading::Kind::slip;
  const bool is_algorithm = is_slip || overall.kind == Reading::Kind::right;
  const bool moves = std::ranges::any_of(trials, [](const Trial& trial) {
    return furthest_apart(trial.run.points, trial.posed.joints) > unmoved;
  });
  Grade grade;
  for (const Trial& trial : trials) {
    const Case& posed = trial.posed;
    std::string message = judge(trial, overall.hint.empty() ? advice_on(homework, trial) : overall.hint);
    const bool fails_anew = !trial.run.error.empty() && !trial.run.too_slow && trials[0].run.error.empty();
    if (is_slip && posed.is_special && !fails_anew) message.clear();
    if (message.empty() && !moves) message = "no joint has moved in any case";
    if (message.empty() && !is_algorithm && posed.judged != Case::Judged::survives &&
        posed.judged != Case::Judged::nears)
      message =
          "it earns no mark, since " +
          (overall.kind == Reading::Kind::unknown ? "the steps are not the algorithm's; " : std::string()) +
          overall.hint;
    ++grade.total;
    if (!message.empty()) grade.failures.push_back({grade.total, posed.name, message});
  }
  return grade;
}

}  // namespace

base::Job<Grade> grade(std::string code, scene::Homework homework, base::Stop stop) {
  constexpr std::size_t most_moves = 2000;
  // The cases share these, so that no script holds up a whole class's.
  constexpr std::int64_t fewest_steps = 300'000;
  std::int64_t steps_left = 50'000'000;
  double seconds_left = 10;
  std::vector<Trial> trials;
  for (const Case& posed : cases_for(homework)) {
    const bool is_read = posed.iterations == 1 && !posed.is_special;
    ik::Trace trace{.max_steps = is_read ? most_moves : 0};
    Trial trial{posed, {.points = posed.joints, .error = "not run, since the cases before it took too long"}};
    if (seconds_left > 0)
      trial.run = script::run({code, posed.joints, posed.target, posed.tolerance, posed.iterations, stop,
                               std::max(steps_left, fewest_steps)},
                              &trace);
    if (is_read) trial.reading = read_iteration(posed, homework, trial.run.points, trace);
    if (is_read && trial.reading->kind == Reading::Kind::right && !trial.run.error.empty())
      trial.reading->kind = Reading::Kind::slip;  // Such as a loop that runs one too far.
    steps_left -= trial.run.steps;
    seconds_left -= trial.run.seconds;
    trials.push_back(std::move(trial));
    co_await base::Pause();
  }
  co_return mark(trials, homework);
}

}  // namespace lesson
