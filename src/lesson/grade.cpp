#include "lesson/grade.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "play/assembly.hpp"
#include "play/limbs.hpp"
#include "play/readout.hpp"

namespace lesson {
namespace {

using Points = std::vector<ik::Vec3>;
using scene::Homework;

Points textbook_step(const Case& posed, Homework homework, double damping = 0) {
  const scene::Tuning tuning{.solver = solver_of(homework),
                             .variant = ik::Variant::textbook,
                             .tolerance = 0,
                             .iterations = 1,
                             .damping = damping};
  return play::solve_alone(play::plain_limb({.joints = posed.joints}, 0), {.target = posed.target}, tuning)
      .joints;
}

/// CCD from the root outward is coordinate descent too.
Points ccd_outward(const Case& posed) {
  Points p = posed.joints;
  for (std::size_t i = 0; i + 1 < p.size(); ++i) {
    const ik::Quat turn = ik::turn_between(p.back() - p[i], posed.target - p[i]);
    for (std::size_t k = i + 1; k < p.size(); ++k) p[k] = p[i] + turn * (p[k] - p[i]);
  }
  return p;
}

double apart(const Points& a, const Points& b) {
  double most = 0;
  for (std::size_t i = 0; i < a.size(); ++i) most = std::max(most, glm::distance(a[i], b[i]));
  return most;
}

/// The cosine between two moves of all the joints.
double agreement(const Points& from, const Points& a, const Points& b) {
  double ab = 0;
  double aa = 0;
  double bb = 0;
  for (std::size_t i = 0; i < from.size(); ++i) {
    ab += glm::dot(a[i] - from[i], b[i] - from[i]);
    aa += ik::squared(a[i] - from[i]);
    bb += ik::squared(b[i] - from[i]);
  }
  return ab / std::sqrt(aa * bb);
}

/// Why the first iteration is not the algorithm's; empty if it is. A script may choose its own α or λ.
std::string wrong_step(const Case& posed, Homework homework, const Points& after, const ik::Trace& trace) {
  constexpr double same_place = 1e-3;
  constexpr double same_way = 0.995;
  const auto passes_through = [&](const Points& pose) {
    return std::ranges::any_of(trace.steps,
                               [&](const ik::Step& step) { return apart(step.joints, pose) < same_place; });
  };
  if (homework == Homework::fabrik || homework == Homework::ccd) {
    const Points expected = textbook_step(posed, homework);
    if (passes_through(expected) || (homework == Homework::ccd && passes_through(ccd_outward(posed))))
      return "";
    if (homework == Homework::ccd &&
        glm::distance(after.back(), posed.target) > glm::distance(posed.joints.back(), posed.target))
      return "the tip has moved away from the target; is a turn made the wrong way, or in degrees?";
    return fmt::format("after one iteration a joint is {} from where {} puts it; {}",
                       play::length_text(apart(after, expected)), play::solver_title(solver_of(homework)),
                       homework == Homework::ccd
                           ? "turn every joint once, each by the whole angle from the tip as it is by then"
                           : "make one pass from the tip to the root, and then one back");
  }
  for (double damping = 0.001; damping < (homework == Homework::dls ? 1 : 0.0011); damping *= 1.3) {
    const double cosine = agreement(posed.joints, after, textbook_step(posed, homework, damping));
    if (cosine > same_way) return "";
    if (cosine < -same_way)
      return "every joint turns the wrong way; check the order in cross, and that e is target - tip";
  }
  return homework == Homework::dls
             ? "the joints do not turn as Jᵀ(JJᵀ + λ²I)⁻¹e says, for any λ up to the chain's length"
             : "the joints do not turn in the proportions of Jᵀe; work out every turn before you make any";
}

/// The likeliest reason why the tip has not arrived.
std::string_view advice_on(Homework homework, const Case& posed, const script::Run& run) {
  const bool further =
      glm::distance(run.points.back(), posed.target) > glm::distance(posed.joints.back(), posed.target);
  switch (homework) {
    case Homework::two_bone: return "; check the law of cosines, and that angles are in radians";
    case Homework::transpose:
    case Homework::dls:
      return further ? "; that is further than it began, so is the step too large, or the wrong way?"
                     : "; is the step too small to get there, or so large that it overshoots?";
    default: return further ? "; that is further than it began, so is a move made the wrong way?" : "";
  }
}

/// What went wrong; empty if nothing did.
std::string judge(const Case& posed, Homework homework, const script::Run& run, const ik::Trace& trace) {
  if (!run.error.empty() && !run.too_slow) return run.error;
  if (!run.flaw.empty()) return run.flaw;
  const double miss = glm::distance(run.points.back(), posed.target);
  const double moved = apart(run.points, posed.joints);
  const double before = glm::distance(posed.joints.back(), posed.target);
  if (posed.judged == Case::Judged::survives) return "";
  if (posed.judged == Case::Judged::calm_step) {
    return moved < 20 * before
               ? ""
               : fmt::format(
                     "a joint leaps {} for an error of {}; is λ² added to the diagonal, and large enough?",
                     play::length_text(moved), play::length_text(before));
  }
  if (moved == 0) return "no joint has moved; a move is an assignment such as p[2] = …";
  const auto depth = [](const ik::Vec3& point) { return std::round(point.z * 1e9); };
  if (posed.target.z != 0 && std::ranges::equal(run.points, posed.joints, {}, depth, depth))
    return "no joint has moved in z; a joint can turn about any axis, and this target needs that";
  if (posed.judged == Case::Judged::step) return wrong_step(posed, homework, run.points, trace);
  const ik::Reach reach = ik::reach({posed.joints});
  const double distance = glm::distance(posed.joints[0], posed.target);
  const double least = std::max({0.0, distance - reach.outer, reach.inner - distance});
  if (miss <= least + (least > 0 ? 0.01 : posed.tolerance)) return "";
  return fmt::format("the tip is {} from the target after {}{}{}", play::length_text(miss),
                     play::count_text(run.iterations, "iteration"),
                     run.too_slow ? ", when its time ran out" : "",
                     least > 0 ? ", but could be within " + play::length_text(least)
                               : std::string(advice_on(homework, posed, run)));
}

}  // namespace

base::Job<Grade> grade(std::string code, Homework homework, base::Stop stop) {
  constexpr std::size_t most_moves = 2000;
  // The cases share these, so that no script holds up a whole class's.
  constexpr std::int64_t fewest_steps = 300'000;
  std::int64_t steps_left = 50'000'000;
  double seconds_left = 10;
  Grade result;
  for (const Case& posed : cases_for(homework)) {
    ++result.total;
    std::string message = "not run, since the cases before it took too long";
    if (seconds_left > 0) {
      ik::Trace trace{.max_steps = posed.judged == Case::Judged::step ? most_moves : 0};
      const script::Run run = script::run({code, posed.joints, posed.target, posed.tolerance,
                                           posed.iterations, stop, std::max(steps_left, fewest_steps)},
                                          &trace);
      message = judge(posed, homework, run, trace);
      steps_left -= run.steps;
      seconds_left -= run.seconds;
    }
    if (!message.empty()) result.failures.push_back({result.total, posed.name, message});
    co_await base::Pause();
  }
  co_return result;
}

}  // namespace lesson
