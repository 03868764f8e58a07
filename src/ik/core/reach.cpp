#include <algorithm>
#include <variant>

#include "ik/core/state.hpp"
#include "ik/core/stretch.hpp"

namespace ik::detail {

Shell shell_of(const State& state, int joint) {
  Shell shell{state.positions[joint]};
  double total = 0;
  double longest = 0;
  double travel = 0;
  double growth = 1;
  for (int j = joint; j != none; j = state.links[j].parent) {
    const Link& link = state.links[j];
    const auto* slide = std::get_if<Slide>(link.type);
    if (stretches(state)) growth *= std::max(1.0, most_stretch(state.body.stretches[j]));
    if (slide) travel += joints::most_travel(*slide);
    if (slide || (j != joint && link.mobility.kind != Turning::none)) {
      const Vec3 at_rest =
          state.positions[j] - (slide ? parent_frame(state, j) * state.pose[j].shift : Vec3(0));
      shell = {at_rest, {2 * longest - total - travel, total + travel}};
    }
    const double length = glm::length(state.body.joints[j].offset + (slide ? Vec3(0) : state.pose[j].shift));
    total += length;
    longest = std::max(longest, length);
  }
  // A stretch can shorten bones as well as lengthen them, and by about as much.
  const double doubt = (growth - 1) * shell.reach.outer;
  shell.reach = {std::max(0.0, shell.reach.inner - 3 * doubt), shell.reach.outer + doubt};
  return shell;
}

bool within_reach(const State& state) {
  return std::ranges::all_of(state.effectors, [&](const EndEffector& effector) {
    const auto [center, reach] = shell_of(state, effector.joint);
    const double distance = glm::distance(center, effector.target);
    const double tolerance = tolerance_of(state, effector);
    return distance <= reach.outer + tolerance && distance >= reach.inner - tolerance;
  });
}

}  // namespace ik::detail
