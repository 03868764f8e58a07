#include "play/torso.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "play/compile.hpp"
#include "play/posing.hpp"
#include "scene/rigging.hpp"
#include "scene/target.hpp"

// The torso is a body like any other: three slides that carry the pelvis, and then the spine, each joint with
// its stiffness. Each limb is a tether, which asks that its root be within its length of its target. The
// solver is the transpose with a fixed step, since its answer changes smoothly as tethers go taut and slack.
// It starts from the clip on every frame, so it cannot drift.

namespace play {
namespace {

constexpr int slides = 3;
constexpr double most_lean = ik::radians(50);  // Of a joint with no stiffness.
constexpr double most_shift = 0.45;            // Of the shortest limb that holds on.
constexpr double strongest_pull = 3;           // Levers. A target further off pulls no harder.

struct Tether {
  std::size_t joint = 0;  ///< The joint of the torso that carries the limb's root.
  Vec3 root{0};
  Vec3 target{0};
  double length = 0;
  bool pulls = false;

  double excess() const { return glm::distance(root, target) - length; }
};

/// Such a target would flee from a body that leant toward it.
bool is_carried_by_rig(const World& world, std::size_t chain) {
  const Target& target = world.chains[scene::target_owner(world, chain)].target;
  const auto* ride = target.held ? nullptr : target.as<scene::Ride>();
  return ride && (ride->prop.empty() || !world.props[*find_named(world.props, ride->prop)].joint.empty());
}

std::vector<Tether> tethers_of(const Frame& frame) {
  constexpr double straightest = 0.985;  // Of a limb's length. Nearer to straight, an elbow would pop.
  const World& world = *frame.world;
  const std::vector<int>& torso = frame.compiled->torso;
  std::vector<Tether> tethers;
  for (std::size_t i = 0; i < world.chains.size(); ++i) {
    const Chain& chain = world.chains[i];
    const ChainFrame& state = frame.chains[i];
    if (!on_rig(chain) || looks(chain) || closes_loop(chain) || goes_with_body(chain) ||
        is_carried_by_rig(world, i) || state.weight == 0)
      continue;
    auto carrier = torso.end();
    for (int node = state.limb.nodes[0]; node >= 0 && carrier == torso.end();)
      carrier = std::ranges::find(torso, node = frame.compiled->skeleton.nodes[node].parent);
    if (carrier == torso.end()) continue;
    const Vec3 root = node_position(frame, state.limb.nodes[0]);
    const Vec3 tip = node_position(frame, state.limb.nodes.back());
    const Vec3 target = glm::mix(tip, state.goal.target, state.weight);
    const double length = std::max({straightest * limb_length(frame, state.limb), glm::distance(root, tip),
                                    state.pulls_body ? 0 : glm::distance(root, target)});
    tethers.push_back(
        {static_cast<std::size_t>(carrier - torso.begin()), root, target, length, state.pulls_body});
  }
  return tethers;
}

double stiffness_of(const scene::RigUse& use, int node) {
  const auto given =
      std::ranges::find(use.stiffness, use.data->skeleton.nodes[node].name, &scene::Stiffness::joint);
  return given == use.stiffness.end() ? scene::usual_stiffness : given->value;
}

/// The torso as it stands now, with a leaf at each tether's root. Its unit of length is `lever`, so the
/// pelvis slides as readily as it turns something that far away.
Assembly torso_of(const Frame& frame, std::span<const Tether> tethers, double lever) {
  const scene::RigUse& use = *frame.world->rig;
  const std::vector<int>& nodes = frame.compiled->torso;
  const auto place_of = [&](std::size_t joint) { return node_position(frame, nodes[joint]) / lever; };
  double travel = 1e9;
  for (const Tether& tether : tethers)
    travel = tether.pulls ? travel : std::min(travel, most_shift * tether.length / lever);

  Assembly torso{.origin = place_of(0)};
  for (int axis = 0; axis < slides; ++axis)
    torso.joints.push_back({axis - 1, Vec3(0), ik::Slide{ik::Mat3(1)[axis], -travel, travel}, Vec3(0),
                            stiffness_of(use, nodes[0])});
  for (std::size_t j = 0; j < nodes.size(); ++j) {
    const auto above = std::ranges::find(nodes, rig::parent_joint(*use.data, nodes[j]));
    const auto parent = static_cast<std::size_t>(above == nodes.end() ? 0 : above - nodes.begin());
    const double stiffness = stiffness_of(use, nodes[j]);
    const double lean = most_lean * (1 - stiffness);
    torso.joints.push_back(
        {j == 0 ? slides - 1 : slides + static_cast<int>(parent),
         place_of(j) - place_of(parent),
         ik::SwingTwist{.swing = lean, .side_swing = lean, .min_twist = -lean, .max_twist = lean},
         {0, 1, 0},
         stiffness});
  }
  for (const Tether& tether : tethers)
    torso.joints.push_back(
        {slides + static_cast<int>(tether.joint), tether.root / lever - place_of(tether.joint), ik::Fixed{}});
  torso.input.resize(torso.joints.size());
  return torso;
}

/// With nothing to hold it, the body goes most of the way to distant targets before it leans.
Vec3 head_start(std::span<const Tether> tethers, double lever) {
  Vec3 sum(0);
  for (const Tether& tether : tethers) {
    if (!tether.pulls) return Vec3(0);
    sum += ik::direction_or(tether.target - tether.root, Vec3(0)) *
           std::max(0.0, tether.excess() / lever - strongest_pull);
  }
  return sum / static_cast<double>(tethers.size());
}

/// Solves for the tethers that hold on and, `with_pulls`, for the others too.
void solve_torso(Assembly& torso, std::span<const Tether> tethers, double lever, bool with_pulls,
                 std::span<ik::JointPose> pose) {
  const std::span<const ik::PlacedJoint> placed = place(torso, pose);
  double gain = 0;  // At least the largest eigenvalue of J Jᵀ, so that any step below 2 / gain converges.
  torso.tasks.clear();
  for (std::size_t t = 0; t < tethers.size(); ++t) {
    if (tethers[t].pulls && !with_pulls) continue;
    const auto leaf = static_cast<int>(torso.joints.size() - tethers.size() + t);
    const Vec3 target = tethers[t].target / lever;
    const double radius =
        std::max(tethers[t].length / lever, glm::distance(placed[leaf].position, target) - strongest_pull);
    torso.tasks.push_back({ik::Tether{leaf, {target, radius}}});
    gain += 1 - torso.joints[0].stiffness;
    for (int j = torso.joints[leaf].parent; j >= slides; j = torso.joints[j].parent)
      gain += (1 - torso.joints[j].stiffness) * ik::squared(placed[leaf].position - placed[j].position);
  }
  if (gain == 0) return;
  torso.settings = {.solver = ik::Solver::transpose,
                    .tolerance = 1e-4,
                    .iterations = with_pulls ? 60 : 40,
                    .variant = ik::Variant::textbook,
                    .step_size = 1.5 / gain};
  Solution solution;
  solve(torso, pose, solution);
}

/// The least `max_speed` of the chains that pull it.
std::optional<double> torso_speed(const Frame& frame) {
  std::optional<double> least;
  for (std::size_t i = 0; i < frame.chains.size(); ++i) {
    const std::optional<double>& speed = frame.world->chains[i].tuning.max_speed;
    if (speed && frame.chains[i].pulls_body) least = std::min(*speed, least.value_or(*speed));
  }
  return least;
}

}  // namespace

bool goes_with_body(const Chain& chain) {
  const auto* follow = chain.target.as<scene::Follow>();
  if (!follow || chain.target.held || follow->joint != chain.tip || chain.plant) return false;
  return looks(chain) || (chain.tuning.free_root && follow->offset == chain.end.value_or(Vec3(0)));
}

void pull_torso(Frame& frame) {
  const std::vector<int>& nodes = frame.compiled->torso;
  if (nodes.empty()) return;
  const std::vector<Tether> tethers = tethers_of(frame);
  const bool is_pulled = std::ranges::any_of(
      tethers, [](const Tether& tether) { return tether.excess() > 1e-6 * tether.length; });
  const std::optional<double> speed = torso_speed(frame);
  const std::vector<ik::JointPose> last =
      std::exchange(frame.torso_pull, std::vector<ik::JointPose>(slides + nodes.size()));
  frame.torso_held_back = false;
  if (!is_pulled && (!speed || last.empty() || last == frame.torso_pull)) return;
  const double lever = tethers.empty() ? 1 : std::ranges::max(tethers, {}, &Tether::length).length / 2;
  if (!(lever > 0)) return;

  Assembly torso = torso_of(frame, tethers, lever);
  std::vector<ik::JointPose> pose = torso.input;
  if (is_pulled) {
    for (int axis = 0; axis < slides && torso.joints[0].stiffness < 1; ++axis)
      pose[axis].shift[axis] = head_start(tethers, lever)[axis];
    solve_torso(torso, tethers, lever, true, pose);
    solve_torso(torso, tethers, lever, false, pose);  // Those that hold on have the last word.
  }
  pose.resize(frame.torso_pull.size());
  if (speed && last.size() == pose.size()) {
    const ik::Body body{std::span(torso.joints).first(pose.size())};
    frame.torso_held_back =
        ik::limit_rotation(body, frame.torso_pull, last, ik::radians(*speed) / frame.world->rate, pose);
  }
  frame.torso_pull = pose;

  // Last first, so that each is turned in the world as it was.
  for (std::size_t j = nodes.size(); j-- > 0;) turn_node(frame, nodes[j], pose[slides + j].rotation);
  move_node(frame, nodes[0], (pose[0].shift + pose[1].shift + pose[2].shift) * lever);
}

}  // namespace play
