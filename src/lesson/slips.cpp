#include "lesson/slips.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "play/assembly.hpp"
#include "play/limbs.hpp"
#include "play/readout.hpp"

namespace lesson {
namespace {

using ik::Vec3;
using scene::Homework;
using Points = std::vector<Vec3>;
using Kind = Reading::Kind;

constexpr double same_place = 1e-3;  // Metres.

Points textbook_step(const Case& posed, Homework homework, double damping = 0) {
  const scene::Tuning tuning{.solver = solver_of(homework),
                             .variant = ik::Variant::textbook,
                             .tolerance = 0,
                             .iterations = 1,
                             .damping = damping};
  return play::solve_alone(play::plain_limb({.joints = posed.joints}, 0), {.target = posed.target}, tuning)
      .joints;
}

/// A way to write CCD. The first is the right one.
struct CcdForm {
  std::string_view hint;
  double factor = 1;  ///< Of each angle.
  bool stale_tip = false;
  bool next_only = false;
  bool about_origin = false;
};

constexpr CcdForm ccd_forms[]{
    {},
    {"each turn is made the wrong way; the axis is cross(to_tip, to_target), in that order", -1},
    {"each angle is given in degrees, but rotate takes radians", 180 / ik::pi},
    {"each joint makes half of its turn; turn it by the whole angle", 0.5},
    {.hint = "the tip is read once, but every turn moves it; read p[#p] again for each joint",
     .stale_tip = true},
    {.hint = "only the next point is turned; turn every point after the joint", .next_only = true},
    {.hint = "the points are turned about the origin; take p[i] away first, and add it back",
     .about_origin = true}};

/// After the first `turns` joints. From the root outward is coordinate descent too.
Points ccd_step(const Case& posed, const CcdForm& form, bool outward, std::size_t turns = SIZE_MAX) {
  Points p = posed.joints;
  for (std::size_t n = 0; n + 1 < p.size() && n < turns; ++n) {
    const std::size_t i = outward ? n : p.size() - 2 - n;
    const Vec3 to_tip = (form.stale_tip ? posed.joints : p).back() - p[i];
    const ik::Quat turn =
        ik::turn_by(form.factor * ik::turn_vector(ik::turn_between(to_tip, posed.target - p[i])));
    const Vec3 pivot = form.about_origin ? Vec3(0) : p[i];
    for (std::size_t k = i + 1; k < (form.next_only ? i + 2 : p.size()); ++k)
      p[k] = pivot + turn * (p[k] - pivot);
  }
  return p;
}

/// One pass of FABRIK. `length_of(bone)` is negative for a joint that slides the wrong way.
template <class Length>
Points fabrik_pass(Points p, const Vec3& anchor, bool inward, const Length& length_of) {
  (inward ? p.back() : p.front()) = anchor;
  for (std::size_t n = 0; n + 1 < p.size(); ++n) {
    const std::size_t bone = inward ? p.size() - 2 - n : n;
    const Vec3 held = p[inward ? bone + 1 : bone];
    Vec3& moved = p[inward ? bone : bone + 1];
    moved = held + ik::direction_or(moved - held, Vec3(0)) * length_of(bone);
  }
  return p;
}

struct Iteration {
  const Case& posed;
  Homework homework;
  const Points& after;
  const ik::Trace& trace;

  double length(std::size_t bone) const { return glm::distance(posed.joints[bone], posed.joints[bone + 1]); }

  bool passes_through(const Points& pose) const {
    return std::ranges::any_of(
        trace.steps, [&](const ik::Step& step) { return furthest_apart(step.joints, pose) < same_place; });
  }

  /// The cosine between the script's move of all the joints and the one to `pose`.
  double agreement(const Points& pose) const {
    double ab = 0;
    double aa = 0;
    double bb = 0;
    for (std::size_t i = 0; i < pose.size(); ++i) {
      ab += glm::dot(after[i] - posed.joints[i], pose[i] - posed.joints[i]);
      aa += ik::squared(after[i] - posed.joints[i]);
      bb += ik::squared(pose[i] - posed.joints[i]);
    }
    return aa * bb > 0 ? ab / std::sqrt(aa * bb) : 0;
  }

  /// The best agreement, or with `sign` -1 the worst, with any form of that algorithm.
  double likeness(Homework algorithm, double sign = 1) const {
    double best = sign * agreement(textbook_step(posed, algorithm, 0.001));
    if (algorithm == Homework::ccd) best = std::max(best, sign * agreement(ccd_step(posed, {}, true)));
    for (int k = 1; algorithm == Homework::dls && k <= 52; ++k)
      best =
          std::max(best, sign * agreement(textbook_step(posed, algorithm, std::pow(10, -3 + 3.0 * k / 52))));
    return best;
  }

  /// An algorithm that it is more like than `least`.
  std::optional<Reading> other_algorithm(double least = 0) const {
    least = std::max(least, 0.9999);
    std::optional<Reading> found;
    for (const Homework other : {Homework::fabrik, Homework::ccd, Homework::transpose, Homework::dls}) {
      const double own = other == homework ? 0 : likeness(other);
      if (own <= least) continue;
      least = own;
      found = {Kind::other_algorithm,
               fmt::format("this is a step of {}, and not of {}", play::solver_title(solver_of(other)),
                           play::solver_title(solver_of(homework)))};
    }
    return found;
  }

  Reading unknown(std::string_view advice) const {
    return other_algorithm().value_or(Reading{Kind::unknown, std::string(advice)});
  }

  Reading as_two_bone() const {
    constexpr std::size_t most_moves = 24;
    if (trace.steps.size() > most_moves)
      return {Kind::other_algorithm, "this searches for the pose; the law of cosines gives it at once"};
    const Vec3 way = posed.target - posed.joints[0];
    const double a = length(0);
    const double b = length(1);
    const double d = glm::length(way);
    const auto angle_of = [](double cosine) { return std::acos(std::clamp(cosine, -1.0, 1.0)); };
    const double cosine = (a * a + d * d - b * b) / (2 * a * d);
    const double alpha = angle_of(cosine);
    const auto leans_by = [&](const Vec3& bone, double angle) {
      return std::abs(glm::dot(bone, way) / d - a * std::cos(angle)) < same_place &&
             std::abs(glm::length(bone) - a) < same_place;
    };
    if (leans_by(after[1] - posed.joints[0], alpha))
      return glm::distance(after[2], posed.target) < posed.tolerance
                 ? Reading{Kind::right}
                 : Reading{Kind::slip, "the elbow is right; put the tip one bone from it, toward the target"};
    if (leans_by(after[1], alpha))
      return {Kind::slip, "the elbow is measured from the origin; add p[1] to it"};
    const std::pair<double, std::string_view> slips[]{
        {ik::degrees(alpha), "the angle is in degrees, but math.cos takes radians"},
        {ik::pi / 2 - alpha, "the sine and the cosine are swapped"},
        {ik::pi - alpha, "the law of cosines has the wrong sign; it is a² + d² − b²"},
        {angle_of((a * a + d * d + b * b) / (2 * a * d)),
         "the law of cosines takes b² away; it is a² + d² − b²"},
        {angle_of(2 * cosine), "the law of cosines divides by 2ad; the 2 is missing"},
        {angle_of(cosine * a * a * d * d), "the law of cosines divides by 2ad; put brackets round 2 * a * d"},
        {angle_of((b * b + d * d - a * a) / (2 * b * d)), "a and b are swapped in the law of cosines"},
        {angle_of((a * a + b * b - d * d) / (2 * a * b)),
         "that is the elbow's angle; the law of cosines for the shoulder is (a² + d² − b²) / 2ad"}};
    for (const auto& [angle, hint] : slips) {
      if (leans_by(after[1] - posed.joints[0], angle)) return {Kind::slip, std::string(hint)};
    }
    return unknown("check the law of cosines, and that angles are in radians");
  }

  Reading as_fabrik() const {
    const auto right = [&](std::size_t bone) { return length(bone); };
    const auto backward = [&](std::size_t bone) { return -length(bone); };
    const Points halfway = fabrik_pass(posed.joints, posed.target, true, right);
    constexpr std::string_view wrong_way =
        "a joint slides to the far side of its neighbour; the direction is the moving joint less the held "
        "one";
    if (passes_through(fabrik_pass(halfway, posed.joints[0], false, right))) return {Kind::right};
    if (const auto other = other_algorithm()) return *other;
    if (passes_through(fabrik_pass(halfway, posed.joints[0], false, backward)))
      return {Kind::slip, fmt::format("on the second pass {}", wrong_way)};
    if (passes_through(fabrik_pass(posed.joints, posed.target, true, backward)))
      return {Kind::slip, fmt::format("on the first pass {}", wrong_way)};
    if (passes_through(halfway))
      return {Kind::slip, "the first pass is right; then put the root back, and slide every joint after it"};
    if (passes_through(fabrik_pass(posed.joints, posed.target, true, [&](std::size_t) { return length(0); })))
      return {Kind::slip, "every bone is given the first one's length; use lengths[i]"};
    Points tip_moved = posed.joints;
    tip_moved.back() = posed.target;
    if (passes_through(fabrik_pass(tip_moved, posed.joints[0], false, right)))
      return {Kind::slip,
              "the pass from the tip to the root moves nothing; a loop that counts down needs a step of -1"};
    return {Kind::unknown, "make one pass from the tip to the root, and then one back"};
  }

  Reading as_ccd() const {
    for (const CcdForm& form : ccd_forms) {
      if (passes_through(ccd_step(posed, form, false)) || passes_through(ccd_step(posed, form, true)))
        return {form.hint.empty() ? Kind::right : Kind::slip, std::string(form.hint)};
    }
    constexpr std::string_view advice =
        "turn every joint once, each by the whole angle from the tip as it is by then";
    // The first move is a whole turn, at whichever joint the loop begins.
    for (std::size_t i = 0; i + 1 < posed.joints.size(); ++i) {
      Case below = posed;
      below.joints.erase(below.joints.begin(), below.joints.begin() + static_cast<std::ptrdiff_t>(i));
      Points pose = posed.joints;
      std::ranges::copy(ccd_step(below, {}, true, 1), pose.begin() + static_cast<std::ptrdiff_t>(i));
      if (passes_through(pose) && furthest_apart(pose, posed.joints) > 5 * same_place)
        return {Kind::slip, fmt::format("the first turn is right; {}", advice)};
    }
    return unknown(advice);
  }

  Reading as_jacobian() const {
    constexpr double same_way = 0.995;
    const double own = likeness(homework);
    if (const auto other = other_algorithm(own)) return *other;
    if (own > same_way) return {Kind::right};
    if (likeness(homework, -1) > same_way)
      return {Kind::slip,
              "every joint turns the wrong way; check the order in cross, and that e is target - tip"};
    return {
        Kind::unknown,
        homework == Homework::dls
            ? "the joints do not turn as Jᵀ(JJᵀ + λ²I)⁻¹e says, for any λ up to the chain's length"
            : "the joints do not turn in the proportions of Jᵀe; work out every turn before you make any"};
  }
};

}  // namespace

Reading read_iteration(const Case& posed, Homework homework, const Points& after, const ik::Trace& trace) {
  const Iteration iteration{posed, homework, after, trace};
  switch (homework) {
    case Homework::two_bone: return iteration.as_two_bone();
    case Homework::fabrik: return iteration.as_fabrik();
    case Homework::ccd: return iteration.as_ccd();
    default: return iteration.as_jacobian();
  }
}

}  // namespace lesson
