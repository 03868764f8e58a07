#include "play/strides.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "play/compile.hpp"
#include "play/limbs.hpp"
#include "play/posing.hpp"
#include "scene/rigging.hpp"

namespace play {
namespace {

constexpr Vec3 level{1, 0, 1};
// How far a foot reaches behind its ankle and past its ball, as shares of the way between those.
constexpr double usual_heel = 0.4;
constexpr double usual_toes = 0.4;

/// The places of a leg's hip, its ankle and the ball of its foot, through the lap.
struct FootPoints {
  int hip_node = 0;
  int ankle_node = 0;
  int ball_node = 0;
  std::optional<int> toe_node;
  double leg = 0;
  std::vector<Vec3> hips;
  std::vector<Vec3> ankles;
  std::vector<Vec3> balls;
};

Vec3 rest_position(const Frame& frame, int node) { return frame.compiled->at_rest[node][3]; }

/// The node itself if it has no child.
int farthest_child(const ik::Skeleton& skeleton, const Frame& frame, int parent) {
  int farthest = parent;
  const auto reach = [&](int node) {
    return glm::distance(rest_position(frame, node), rest_position(frame, parent));
  };
  for (int node = parent + 1; node < std::ssize(skeleton.nodes); ++node) {
    if (skeleton.nodes[node].parent == parent && reach(node) > reach(farthest)) farthest = node;
  }
  return farthest;
}

double rest_length(const Frame& frame, const Limb& limb) {
  double length = 0;
  for (std::size_t j = 1; j < limb.nodes.size(); ++j)
    length += glm::distance(rest_position(frame, limb.nodes[j - 1]), rest_position(frame, limb.nodes[j]));
  return length;
}

/// The joint at the end of the toes, on a rig that has one at a likely distance.
std::optional<int> toe_of(const ik::Skeleton& skeleton, const Frame& frame, int ankle, int ball) {
  const int toe = farthest_child(skeleton, frame, ball);
  const double toes = glm::distance(rest_position(frame, toe), rest_position(frame, ball));
  const double foot = glm::distance(rest_position(frame, ball), rest_position(frame, ankle));
  return toes > usual_toes * foot && toes < foot ? std::optional(toe) : std::nullopt;
}

/// For each step of the lap: how the point that the foot stands on moves, or none while the foot is in the
/// air.
std::vector<std::optional<Vec3>> contact_moves(const FootPoints& foot) {
  const double near_floor = 0.025 * foot.leg;
  const auto lowest = [](const std::vector<Vec3>& points) {
    return std::ranges::min(points, {}, [](const Vec3& p) { return p.y; }).y;
  };
  const double ankle_floor = lowest(foot.ankles);
  const double ball_floor = lowest(foot.balls);
  std::vector<std::optional<Vec3>> moves(foot.ankles.size() - 1);
  for (std::size_t k = 0; k < moves.size(); ++k) {
    const double ankle = (foot.ankles[k].y + foot.ankles[k + 1].y) / 2 - ankle_floor;
    const double ball = (foot.balls[k].y + foot.balls[k + 1].y) / 2 - ball_floor;
    const std::vector<Vec3>& lower = ball < ankle + near_floor / 2 ? foot.balls : foot.ankles;
    if (std::min(ankle, ball) < near_floor) moves[k] = (lower[k + 1] - lower[k]) * level;
  }
  return moves;
}

/// It is at 0 if the feet come near that. Feet that are only above it, on a rig that stands on it at rest,
/// are in flight.
double find_floor(const Frame& frame, std::span<const FootPoints> feet) {
  double in_clip = HUGE_VAL;
  double at_rest = HUGE_VAL;
  for (const FootPoints& foot : feet) {
    for (std::size_t k = 0; k < foot.balls.size(); ++k)
      in_clip = std::min({in_clip, foot.balls[k].y, foot.ankles[k].y});
    at_rest = std::min(at_rest, frame.compiled->at_rest[foot.ball_node][3].y);
  }
  const double leg = feet[0].leg;
  const auto is_near = [&](double height) { return height > -0.2 * leg && height < 0.45 * leg; };
  const double sole = (feet[0].ball_node == feet[0].ankle_node ? 0.09 : 0.024) * leg;
  return is_near(in_clip) || (in_clip > 0 && is_near(at_rest)) ? 0 : in_clip - sole;
}

Vec3 median_move(const std::vector<std::vector<std::optional<Vec3>>>& feet) {
  Vec3 median(0);
  for (const int axis : {0, 2}) {
    std::vector<double> parts;
    for (const auto& moves : feet) {
      for (const std::optional<Vec3>& move : moves) {
        if (move) parts.push_back((*move)[axis]);
      }
    }
    std::ranges::sort(parts);
    if (!parts.empty()) median[axis] = parts[parts.size() / 2];
  }
  return median;
}

/// Each stance is held at the middle of its slip, and the foot makes that up in the air.
std::vector<Vec3> holds_for(const std::vector<std::optional<Vec3>>& moves, const Vec3& usual, double still) {
  const std::size_t count = moves.size();
  const auto slip = [&](std::size_t k) -> std::optional<Vec3> {
    const std::optional<Vec3>& move = moves[k % count];
    // A foot that skims the floor on its way forward is not planted.
    return move && glm::distance(*move, usual) < 0.8 * glm::length(usual) + still
               ? std::optional(*move - usual)
               : std::nullopt;
  };
  std::size_t start = 0;
  while (start < count && (slip(start + count - 1) || !slip(start))) ++start;
  std::vector<Vec3> holds(count + 1, Vec3(0));
  if (start == count) return holds;
  const auto hold = [&](std::size_t k) -> Vec3& { return holds[k % count]; };

  std::vector<std::pair<std::size_t, std::size_t>> stances;
  for (std::size_t k = start; k < start + count; ++k) {
    if (!slip(k)) continue;
    const std::size_t first = k;
    Vec3 whole(0);
    for (; slip(k); ++k) whole += *slip(k);
    hold(first) = whole / 2.0;
    for (std::size_t i = first; i < k; ++i) hold(i + 1) = hold(i) - *slip(i);
    stances.emplace_back(first, k);
  }
  for (std::size_t s = 0; s < stances.size(); ++s) {
    const std::size_t lift = stances[s].second;
    const std::size_t land = s + 1 < stances.size() ? stances[s + 1].first : start + count;
    for (std::size_t k = lift + 1; k < land; ++k)
      hold(k) = glm::mix(hold(lift), hold(land),
                         smooth(static_cast<double>(k - lift) / static_cast<double>(land - lift)));
  }
  holds[count] = holds[0];
  return holds;
}

/// `value(k)` at a time, between the samples round it.
template <class Value>
Vec3 sampled(const Strides& strides, std::size_t samples, double time, const Value& value) {
  const double place =
      strides.lap > 0 ? glm::fract(time / strides.lap) * static_cast<double>(samples - 1) : 0;
  const std::size_t k = std::min(static_cast<std::size_t>(place), samples - 2);
  return glm::mix(value(k), value(k + 1), place - static_cast<double>(k));
}

}  // namespace

Strides find_strides(const Frame& frame) {
  const ik::Skeleton& skeleton = frame.compiled->skeleton;
  const World& world = *frame.world;
  const scene::RigUse& use = *world.rig;
  Strides strides{.lap = use.clip.empty() ? 0 : rig::find_clip(*use.data, use.clip).duration};
  std::vector<FootPoints> feet;
  for (std::size_t i = 0; i < world.chains.size(); ++i) {
    if (!world.chains[i].plant) continue;
    const Limb& limb = frame.chains[i].limb;
    const int ankle = world.chains[i].carries.empty() ? limb.nodes.back() : frame.compiled->chains[i].hand;
    const int ball = farthest_child(skeleton, frame, ankle);
    feet.push_back(
        {limb.nodes[0], ankle, ball, toe_of(skeleton, frame, ankle, ball), rest_length(frame, limb)});
    strides.feet.push_back({i, feet.back().leg});
  }
  const auto steps = static_cast<int>(std::clamp(std::ceil(strides.lap * 60), 1.0, 3600.0));
  for (int k = 0; k <= steps; ++k) {
    // The last sample is just short of the loop.
    std::vector<ik::Transform> locals =
        clip_locals(use, strides.lap * std::min(1 - 1e-9, static_cast<double>(k) / steps));
    locals.insert(locals.end(), frame.compiled->ends.begin(), frame.compiled->ends.end());
    const auto position = [&](int node) {
      return ik::transform_point(ik::carrier_of(skeleton, locals, node).posed, locals[node].translation);
    };
    for (std::size_t f = 0; f < feet.size(); ++f) {
      feet[f].hips.push_back(position(feet[f].hip_node));
      const Vec3& ankle = feet[f].ankles.emplace_back(position(feet[f].ankle_node));
      const Vec3 foot = feet[f].balls.emplace_back(position(feet[f].ball_node)) - ankle;
      const Vec3 toe = feet[f].toe_node ? position(*feet[f].toe_node) : ankle + (1 + usual_toes) * foot;
      strides.feet[f].soles.push_back({ankle, ankle - usual_heel * foot, toe});
    }
  }
  if (feet.empty()) return strides;
  strides.floor = find_floor(frame, feet);
  std::vector<std::vector<std::optional<Vec3>>> moves;
  for (const FootPoints& foot : feet) {
    moves.push_back(contact_moves(foot));
    strides.own_travel += (foot.hips.back() - foot.hips.front()) * level / static_cast<double>(feet.size());
  }
  if (glm::length(strides.own_travel) < 0.1 * feet[0].leg) strides.own_travel = Vec3(0);
  const bool travels = use.travel && strides.lap > 0;
  const double step = strides.lap / steps;
  const Vec3 usual = strides.own_travel == Vec3(0) ? median_move(moves) : Vec3(0);
  strides.goes_on = strides.lap > 0 && (travels || strides.own_travel == Vec3(0));
  if (travels) std::tie(strides.velocity, strides.lap_travel) = std::pair(-usual / step, strides.own_travel);
  for (std::size_t f = 0; f < feet.size(); ++f) {
    FootTrack& track = strides.feet[f];
    const double still = 0.1 * feet[f].leg * step;
    track.holds = travels ? holds_for(moves[f], usual, still) : std::vector(steps + 1, Vec3(0));
    // On the spot, a walk's feet slide all the time.
    const bool slides = !travels && glm::length(usual) > 2 * still;
    for (int k = 0; k < steps; ++k)
      track.planted.push_back(moves[f][k] && !slides &&
                              glm::length(*moves[f][k] + strides.velocity * step + track.holds[k + 1] -
                                          track.holds[k]) <= 5 * still);
  }
  return strides;
}

Vec3 travel_at(const Strides& strides, double time) {
  return strides.lap > 0 ? strides.velocity * time + strides.lap_travel * std::floor(time / strides.lap)
                         : Vec3(0);
}

Vec3 hold_at(const Strides& strides, const FootTrack& foot, double time) {
  return sampled(strides, foot.holds.size(), time, [&](std::size_t k) { return foot.holds[k]; });
}

Sole sole_at(const Strides& strides, const FootTrack& foot, double time) {
  const Vec3 moved = travel_at(strides, time) + hold_at(strides, foot, time);
  const auto point = [&](Vec3 Sole::*which) {
    return moved +
           sampled(strides, foot.soles.size(), time, [&](std::size_t k) { return foot.soles[k].*which; });
  };
  return {point(&Sole::at), point(&Sole::heel), point(&Sole::toe)};
}

}  // namespace play
