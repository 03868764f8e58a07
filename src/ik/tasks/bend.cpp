#include "ik/tasks/bend.hpp"

#include <algorithm>
#include <cmath>

namespace ik::detail {
namespace {

/// Fills `state.path.points` with the path's joints from index `first` on, as seen from that joint, at rest
/// or in the input pose. Returns its length.
double lay_out(State& state, std::size_t first, bool at_rest) {
  state.path.points.assign(state.path.joints.size(), Vec3(0));
  Quat frame = no_turn;
  double length = 0;
  for (std::size_t i = first + 1; i < state.path.joints.size(); ++i) {
    const Link& link = state.links[state.path.joints[i]];
    state.path.points[i] = state.path.points[i - 1] + frame * link.offset;
    if (!at_rest) frame *= link.context.input.rotation;
    length += glm::length(link.offset);
  }
  return length;
}

/// The way that the inner joints stand out from the line along `axis`, each by its weight.
template <class PositionOf>
Vec3 bulge_of(const State& state, const Vec3& axis, const PositionOf& position_of) {
  Vec3 sum(0);
  for (std::size_t i = 1; i + 1 < state.path.joints.size(); ++i) sum += position_of(i) * state.path.sides[i];
  return across(sum, axis);
}

/// Marks the joints that stand opposite the first one that is clearly off the line. False if none is off it.
bool mark_zigzag(State& state, bool at_rest) {
  const double clear = clear_bend * lay_out(state, 0, at_rest);
  const Vec3 axis = direction_or(state.path.points.back(), Vec3(0));
  Vec3 knee(0);
  for (std::size_t i = 1; i + 1 < state.path.joints.size(); ++i) {
    const Vec3 off = across(state.path.points[i], axis);
    if (squared(knee) == 0 && glm::length(off) > clear) knee = glm::normalize(off);
    if (glm::dot(off, knee) < -clear) state.path.sides[i] *= -1;
  }
  return squared(knee) > 0;
}

/// The joint that a pole's limb ends at: the wrist, where the last bone has an orientation.
int end_of_limb(const State& state, const Pole& pole) {
  const int wrist = state.links[pole.tip].parent;
  const bool oriented = pole.tip > pole.root && state.links[wrist].orientation != none;
  return oriented ? wrist : pole.tip;
}

}  // namespace

void weigh_sides(State& state) {
  state.path.sides.assign(state.path.joints.size(), 0);
  double total = 0;
  for (std::size_t i = 1; i + 1 < state.path.joints.size(); ++i) {
    total += state.path.sides[i] = glm::length(state.links[state.path.joints[i]].offset) +
                                   glm::length(state.links[state.path.joints[i + 1]].offset);
  }
  for (double& weight : state.path.sides) weight /= std::max(total, no_length);
  if (!mark_zigzag(state, true)) mark_zigzag(state, false);
}

InputShape input_shape(State& state, std::size_t first) {
  InputShape shape;
  for (const bool at_rest : {false, true}) {
    const double length = lay_out(state, first, at_rest);
    const Vec3 tip = state.path.points.back();
    const Vec3 line = glm::length(tip) > negligible * length ? tip : state.path.points[first + 1];
    if (!at_rest) shape.tip = line;
    const Vec3 axis = direction_or(line, {1, 0, 0});
    const Vec3 bulge = bulge_of(state, axis, [&](std::size_t i) { return state.path.points[i]; });
    if (glm::length(bulge) > invisible * length) return {shape.tip, glm::cross(glm::normalize(bulge), axis)};
  }
  // A straight limb bends the way that its first hinge has more room for. One along the limb only rolls it.
  const Vec3 axis = direction_or(shape.tip, {1, 0, 0});
  for (std::size_t i = first + 1; i + 1 < state.path.joints.size(); ++i) {
    const auto* hinge = std::get_if<Hinge>(state.links[state.path.joints[i]].type);
    if (hinge && glm::length(across(unit_axis(*hinge), axis)) > clear_bend)
      return {shape.tip, joints::roomier_axis(*hinge)};
  }
  return {shape.tip, turn_axis(axis, axis)};
}

Bend read_bend(State& state, const Pole& pole) {
  const int last = end_of_limb(state, pole);
  choose_path(state, start_of_limb(state, last, pole.root), last);
  Bend bend;
  if (state.path.joints.size() < 3) {
    bend.alone = state.path.joints[0] == pole.root;
    choose_path(state, pole.root, last);
  }
  while (state.path.joints.size() > 3 && state.links[state.path.joints[0]].mobility.kind == Turning::none)
    state.path.joints.erase(state.path.joints.begin());
  weigh_sides(state);
  const int first = state.path.joints[0];
  const Vec3 root = state.positions[first];
  const Vec3 span = state.positions[last] - root;
  if (state.path.joints.size() < 3 || glm::length(span) <= invisible * state.size) return bend;

  bend.axis = glm::normalize(span);
  const auto from_root = [&](std::size_t i) { return state.positions[state.path.joints[i]] - root; };
  double spread = 0;
  for (std::size_t i = 1; i + 1 < state.path.joints.size(); ++i)
    spread += std::abs(state.path.sides[i]) * glm::length(across(from_root(i), bend.axis));
  if (spread <= invisible * state.size) return bend;
  const Vec3 bulge = bulge_of(state, bend.axis, from_root);
  bend.bulge = direction_or(bulge, Vec3(0));

  std::optional<Vec3> point;
  if (pole.point) {
    // Flipped, the pole is mirrored through the root of the whole chain, though the limb may begin below it.
    const Vec3 mirrored = 2.0 * state.positions[pole.root] - *pole.point;
    point = (pole.bend < 0 ? mirrored : *pole.point) - root;
    // A pole in line with the target is off the tip's line only by the miss, which says nothing about a side.
    const int effector = state.links[last].effector;
    const Vec3 toward =
        effector == none ? bend.axis : direction_or(state.effectors[effector].target - root, bend.axis);
    if (squared(across(*point, toward)) <= rounding * squared(*point)) point = Vec3(0);
  }
  const InputShape own = input_shape(state);
  const Quat frame = parent_frame(state, first) * state.links[first].context.input.rotation;
  bend.side = glm::normalize(wanted_side(point, point ? 1 : pole.bend, bend.axis,
                                         {frame * own.tip, frame * own.normal}, [&] { return bend.bulge; }));
  bend.lean = glm::dot(bulge, bend.side) / spread;
  return bend;
}

}  // namespace ik::detail
