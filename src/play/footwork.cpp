#include "play/footwork.hpp"

#include <algorithm>

#include "play/limbs.hpp"
#include "scene/ground.hpp"

namespace play {
namespace {

constexpr Vec3 flat{1, 0, 1};

/// The samples from `first` to `last`, in which a foot stands still.
struct Foothold {
  int first = 0;
  int last = 0;
  Vec3 place{0};  ///< Of the ankle, at the ground's height.
  Vec3 shift{0};
  Vec3 gradient{0};

  double height_at(const Vec3& ankle) const { return place.y + glm::dot(gradient, ankle + shift - place); }
};

struct FootPlan {
  const FootTrack& track;
  std::vector<Sole> soles;
  std::vector<Foothold> holds;
  std::vector<Placing> placings;
};

Sole moved(const Sole& sole, const Vec3& by) { return {sole.at + by, sole.heel + by, sole.toe + by}; }

/// Slides the foot along its length, as little as will get it off an edge or out of a gap.
void choose_foothold(const scene::Ground& ground, const Sole& sole, const Vec3& heading, double leg,
                     Foothold& hold) {
  constexpr int tries = 10;  // Each way, to a quarter of the leg.
  const Vec3 along = glm::length((sole.toe - sole.heel) * flat) > 0.02 * leg
                         ? glm::normalize((sole.toe - sole.heel) * flat)
                         : heading;
  const Vec3 margin = 0.02 * leg * along;
  double highest = -HUGE_VAL;
  for (int i = -tries; i <= tries; ++i)
    highest = std::max(highest, ground_height(ground, sole.at + along * (0.025 * leg * i)));
  double least = HUGE_VAL;
  for (int i = 0; i <= 2 * tries && least > 5e-4 * leg * i / 2; ++i) {
    const double distance = 0.025 * leg * std::ceil(i / 2.0);
    const Vec3 shift = along * (i % 2 == 0 ? distance : -distance);
    const Sole tried = moved(sole, shift);
    const Vec3 gradient = gradient_under(ground, tried, leg);
    const double height = clear_height(ground, {tried.at, tried.heel - margin, tried.toe + margin}, gradient);
    const auto gap = [&](const Vec3& point) {
      return height + glm::dot(gradient, point - tried.at) - ground_height(ground, point);
    };
    const double unsupported = (gap(tried.heel) + gap(tried.toe) + 3 * gap(tried.at) +
                                3 * gap(glm::mix(tried.at, tried.toe, 0.75))) /
                               8;
    // Close to a wall, the foot would have to leave or land straight up and down.
    const double wall = -std::min(gap(tried.toe + 6.0 * margin), gap(tried.heel - 6.0 * margin));
    const double cost = std::max(0.0, unsupported - 0.01 * leg) + 0.02 * distance +
                        (wall > 0.05 * leg ? 0.004 * leg : 0) + (height < highest - 0.6 * leg ? leg : 0);
    if (cost < least) {
      least = cost;
      hold = {hold.first, hold.last, {tried.at.x, height, tried.at.z}, shift, gradient};
    }
  }
}

/// `offset` is the first sample's index in the lap.
void find_footholds(const scene::Ground& ground, const Vec3& heading, int offset, FootPlan& plan) {
  const auto steps = static_cast<int>(plan.track.planted.size());
  const auto count = static_cast<int>(plan.soles.size());
  for (int i = 0; i + 1 < count; ++i) {
    if (!plan.track.planted[((i + offset) % steps + steps) % steps]) continue;
    // A foot that comes down where it left is on the same foothold.
    if (plan.holds.empty() || glm::length((plan.soles[i].at - plan.soles[plan.holds.back().last].at) * flat) >
                                  0.08 * plan.track.leg)
      plan.holds.push_back({i});
    plan.holds.back().last = i + 1;
  }
  for (Foothold& hold : plan.holds) {
    const std::span<const Sole> stance =
        std::span(plan.soles).subspan(hold.first, hold.last - hold.first + 1);
    const Sole flattest =
        std::ranges::min(stance, {}, [](const Sole& sole) { return sole.at.y + sole.toe.y; });
    choose_foothold(ground, flattest, heading, plan.track.leg, hold);
  }
  // Elsewhere it follows the ground: at the ends, and all through a clip in which it never stands.
  const auto under = [&](int i) {
    const Sole& sole = plan.soles[i];
    const Vec3 gradient = gradient_under(ground, sole, plan.track.leg);
    return Foothold{i, i, {sole.at.x, clear_height(ground, sole, gradient), sole.at.z}, Vec3(0), gradient};
  };
  constexpr int sliding_stride = 6;
  const bool slides = plan.holds.empty();
  for (int i = 0; slides && i < count; ++i) {
    if (((i + offset) % steps + steps) % steps % sliding_stride == 0) plan.holds.push_back(under(i));
  }
  if (plan.holds.empty() || plan.holds.front().first > 0) plan.holds.insert(plan.holds.begin(), under(0));
  if (plan.holds.back().last < count - 1) plan.holds.push_back(under(count - 1));
}

void join_footholds(FootPlan& plan) {
  plan.placings.resize(plan.soles.size());
  for (std::size_t h = 0; h < plan.holds.size(); ++h) {
    const Foothold& from = plan.holds[h];
    for (int i = from.first; i <= from.last; ++i)
      plan.placings[i] = {from.shift + Vec3(0, from.height_at(plan.soles[i].at), 0), from.gradient};
    if (h + 1 == plan.holds.size()) break;
    const Foothold& to = plan.holds[h + 1];
    const Vec3 start = plan.soles[from.last].at;
    const Vec3 way = (plan.soles[to.first].at - start) * flat;
    for (int i = from.last + 1; i < to.first; ++i) {
      const Vec3 come = (plan.soles[i].at - start) * flat;
      const double in_time = static_cast<double>(i - from.last) / (to.first - from.last);
      const double share = glm::length(way) > 0.1 * plan.track.leg
                               ? std::clamp(glm::dot(come, way) / ik::squared(way), 0.0, 1.0)
                               : in_time;
      const Vec3 gradient = glm::mix(from.gradient, to.gradient, smooth(in_time));
      const double height = glm::mix(from.height_at(start), to.height_at(start + way), share) +
                            glm::dot(gradient, come - share * way);
      plan.placings[i] = {glm::mix(from.shift, to.shift, share) + Vec3(0, height, 0), gradient};
    }
  }
}

/// A foot whose ground is far below another's hangs where the clip has it.
bool hang_over_drops(std::vector<FootPlan>& plans) {
  bool any = false;
  for (FootPlan& plan : plans) {
    for (Foothold& hold : plan.holds) {
      for (const FootPlan& other : plans) {
        double level = HUGE_VAL;
        for (int i = hold.first; i <= hold.last; ++i) level = std::min(level, other.placings[i].offset.y);
        const double apart = glm::length((other.soles[hold.first].at - hold.place) * flat);
        if (&other == &plan || level - hold.place.y < 0.6 * plan.track.leg + 0.5 * apart) continue;
        hold.place.y = level;
        hold.gradient = Vec3(0);
        any = true;
      }
    }
  }
  return any;
}

void find_supports(int reach, FootPlan& plan) {
  const auto count = static_cast<int>(plan.placings.size());
  for (int i = 0; i < count; ++i) {
    const int width = std::min({reach, i, count - 1 - i}) + 1;
    double sum = 0;
    for (int k = 1 - width; k < width; ++k) sum += (width - std::abs(k)) * plan.placings[i + k].offset.y;
    plan.placings[i].support = sum / (width * width);
  }
}

/// Lifts a foot that is in the air over whatever it would pass through, in good time.
void clear_obstacles(const scene::Ground& ground, int reach, FootPlan& plan) {
  const auto count = static_cast<int>(plan.soles.size());
  std::vector<bool> stands(count);
  for (const Foothold& hold : plan.holds) {
    if (hold.last > hold.first) std::fill(stands.begin() + hold.first, stands.begin() + hold.last + 1, true);
  }
  std::vector<double> needs(count);
  for (const auto point : {&Sole::at, &Sole::heel, &Sole::toe}) {
    const double lowest =
        (std::ranges::min(plan.track.soles, {}, [&](const Sole& sole) { return (sole.*point).y; }).*point).y;
    for (int i = 0; i < count; ++i) {
      const Placing& placing = plan.placings[i];
      const Vec3& place = plan.soles[i].*point;
      const double height =
          placing.offset.y + glm::dot(placing.gradient, place - plan.soles[i].at) + place.y - lowest;
      if (!stands[i]) needs[i] = std::max(needs[i], ground_height(ground, place + placing.offset) - height);
    }
  }
  std::vector<double> lifts = needs;
  for (int i = 0; i < count; ++i) {
    for (const int way : {-1, 1}) {
      int width = 1;
      const auto is_free = [&](int k) { return k >= 0 && k < count && !stands[k]; };
      while (needs[i] > 1e-9 && width < reach && is_free(i + way * width)) ++width;
      for (int k = 1; k < width; ++k)
        lifts[i + way * k] =
            std::max(lifts[i + way * k], needs[i] * smooth(static_cast<double>(width - k) / (width - 1)));
    }
  }
  for (int i = 0; i < count; ++i) plan.placings[i].lift = lifts[i];
}

}  // namespace

Footwork plan_footwork(const scene::Ground& ground, const Strides& strides, double lap,
                       std::vector<Vec3> asides) {
  const auto steps = static_cast<int>(strides.feet[0].planted.size());
  const double step = strides.lap > 0 ? strides.lap / steps : 1;
  const auto samples = [&](double seconds) {
    return static_cast<int>(std::ceil(seconds / std::max(step, 1.0 / 240)));
  };
  const int margin = strides.goes_on ? std::min(2 * steps + samples(0.4), samples(4)) : 0;
  Footwork footwork{lap, std::move(asides), lap * strides.lap - margin * step, step};
  std::vector<FootPlan> plans;
  for (const FootTrack& track : strides.feet) {
    FootPlan& plan = plans.emplace_back(FootPlan{track});
    for (int i = -margin; i <= steps + margin; ++i) {
      const double inside = i == steps + margin ? -1e-6 : 1e-6;  // So that rounding stays within the lap.
      plan.soles.push_back(moved(sole_at(strides, track, lap * strides.lap + (i + inside) * step),
                                 footwork.asides[plans.size() - 1]));
    }
    find_footholds(ground, ik::direction_or(strides.velocity + strides.own_travel, {0, 0, 1}), -margin, plan);
    join_footholds(plan);
  }
  if (hang_over_drops(plans)) std::ranges::for_each(plans, join_footholds);
  for (FootPlan& plan : plans) {
    find_supports(samples(0.4), plan);
    clear_obstacles(ground, samples(0.25), plan);
    footwork.feet.push_back(std::move(plan.placings));
  }
  return footwork;
}

Placing placing_at(const Footwork& footwork, std::size_t foot, double time) {
  const std::vector<Placing>& placings = footwork.feet[foot];
  const double place =
      std::clamp((time - footwork.start) / footwork.step, 0.0, static_cast<double>(placings.size() - 1));
  const std::size_t k = std::min(static_cast<std::size_t>(place), placings.size() - 2);
  const double share = place - static_cast<double>(k);
  return {glm::mix(placings[k].offset, placings[k + 1].offset, share),
          glm::mix(placings[k].gradient, placings[k + 1].gradient, share),
          glm::mix(placings[k].support, placings[k + 1].support, share),
          glm::mix(placings[k].lift, placings[k + 1].lift, share)};
}

}  // namespace play
