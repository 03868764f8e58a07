#include "play/groups.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <numeric>

#include "play/compile.hpp"
#include "scene/rigging.hpp"

namespace play {
namespace {

/// Each set is known by its least member.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t size) : parents_(size) { std::iota(parents_.begin(), parents_.end(), 0); }

  std::size_t find(std::size_t item) {
    while (parents_[item] != item) item = parents_[item] = parents_[parents_[item]];
    return item;
  }
  void join(std::size_t a, std::size_t b) {
    a = find(a);
    b = find(b);
    parents_[std::max(a, b)] = std::min(a, b);
  }

 private:
  std::vector<std::size_t> parents_;
};

bool moves_its_root(const Chain& chain) {
  const Limit* limit = limit_of(chain.tuning, 0);
  return chain.tuning.free_root || (limit && limit->type == LimitType::slide);
}

/// Joins the chains that turn one node. A loop depends on all the nodes between its ends, and a tip on its
/// own place.
void join_on_rig(const Frame& frame, const ChainIndex& index, DisjointSets& sets) {
  const World& world = *frame.world;
  const ik::Skeleton& skeleton = world.rig->data->skeleton;
  std::map<int, std::size_t> turned_by;
  std::multimap<int, std::size_t> tips;
  const auto claim = [&](int node, std::size_t chain) {
    sets.join(turned_by.try_emplace(node, chain).first->second, chain);
  };
  const auto active = [&](std::size_t i) { return on_rig(world.chains[i]) && frame.chains[i].weight > 0; };
  for (std::size_t i = 0; i < world.chains.size(); ++i) {
    const std::vector<int>& nodes = frame.chains[i].limb.nodes;
    const auto* loop = world.chains[i].target.as<scene::Loop>();
    if (!active(i) && !(loop && on_rig(world.chains[i]))) continue;
    for (std::size_t j = 0; j + 1 < nodes.size(); ++j) {
      if (!is_robot(world.chains[i])) {
        claim(nodes[j], i);
      } else if (const rig::RobotJoint& joint = world.rig->data->robot[nodes[j]];
                 j > 0 && ik::has_value(joint.type)) {
        claim(joint.mimic.joint >= 0 ? joint.mimic.joint : nodes[j], i);
      }
    }
    tips.emplace(nodes.back(), i);
    if (!loop) continue;
    const int other = frame.chains[index[loop->chain]].limb.nodes[0];
    const int top = scene::common_ancestor(skeleton, nodes[0], other);
    for (int node : {nodes[0], other}) {
      while (node != top) claim(node = skeleton.nodes[node].parent, i);
    }
  }
  for (std::size_t i = 0; i < world.chains.size(); ++i) {
    if (!active(i) || !moves_its_root(world.chains[i])) continue;
    const auto [first, last] = tips.equal_range(frame.chains[i].limb.nodes[0]);
    for (auto tip = first; tip != last; ++tip) sets.join(tip->second, i);
  }
}

}  // namespace

ChainIndex::ChainIndex(const World& world) {
  const auto refers = [](const Chain& chain) {
    return chain.attach || chain.target.as<scene::Loop>() || chain.target.as<scene::SameAs>();
  };
  if (std::ranges::none_of(world.chains, refers)) return;
  for (const Chain& chain : world.chains) sorted_.emplace_back(chain.name, sorted_.size());
  std::ranges::sort(sorted_);
}

std::size_t ChainIndex::operator[](std::string_view name) const {
  return std::ranges::lower_bound(sorted_, std::pair(name, std::size_t{0}))->second;
}

std::vector<Group> groups_of(const Frame& frame) {
  const ChainIndex& index = frame.compiled->index;
  const World& world = *frame.world;
  DisjointSets sets(world.chains.size());
  for (std::size_t i = 0; i < world.chains.size(); ++i) {
    const Chain& chain = world.chains[i];
    if (chain.attach) sets.join(index[chain.attach->chain], i);
    if (chain.target.as<scene::Loop>()) sets.join(index[chain.target.as<scene::Loop>()->chain], i);
  }
  if (world.rig) join_on_rig(frame, index, sets);

  std::vector<Group> groups(world.chains.size());
  for (std::size_t i = 0; i < world.chains.size(); ++i) groups[sets.find(i)].push_back(i);
  std::erase_if(groups, [](const Group& group) { return group.empty(); });
  if (!world.rig) return groups;

  const auto depth = [&](std::size_t chain) {
    const ChainFrame& state = frame.chains[chain];
    return state.limb.nodes.empty() || (state.weight == 0 && !is_robot(world.chains[chain]))
               ? std::numeric_limits<int>::max()
               : state.limb.nodes[0];
  };
  for (Group& group : groups) {
    const auto lead = std::ranges::min_element(group, {}, depth);
    std::rotate(group.begin(), lead, lead + 1);
  }
  std::ranges::stable_sort(groups, {}, [&](const Group& group) { return depth(group[0]); });
  return groups;
}

}  // namespace play
