#include "export/bone_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "scene/rigging.hpp"

namespace exporter {
namespace {

std::string with_underscores(std::string name, std::string_view letters) {
  std::ranges::replace_if(
      name, [&](char letter) { return letters.find(letter) != std::string_view::npos; }, '_');
  return name;
}

std::string threejs_name(const std::string& name) {
  constexpr std::u32string_view spaces = U" \t\n\v\f\r\u00a0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff";
  std::u32string kept;
  for (const char32_t letter : base::code_points(name)) {
    const bool is_space =
        spaces.find(letter) != std::u32string_view::npos || (letter >= 0x2000 && letter <= 0x200a);
    if (std::u32string_view(U"[].:/").find(letter) == std::u32string_view::npos)
      kept += is_space ? U'_' : letter;
  }
  return base::to_utf8(kept);
}

/// Takes `stem`, or failing that the first of stem + separator + 2, 3 and so on that is free.
std::string take_unique(std::set<std::string>& taken, const std::string& stem, std::string_view separator) {
  std::string name = stem;
  for (int number = 2; !taken.insert(name).second; ++number)
    name = fmt::format("{}{}{}", stem, separator, number);
  return name;
}

}  // namespace

std::string plain_joint_name(const scene::Chain& chain, std::size_t joint) {
  return fmt::format("{}_{}", chain.name, joint);
}

std::vector<std::string> file_names(const scene::World& world, const scene::Chain& chain) {
  std::vector<std::string> names;
  for (std::size_t j = 0; j < chain.joints.size(); ++j) names.push_back(plain_joint_name(chain, j));
  if (!scene::on_rig(chain)) return names;
  for (const int node : scene::limb_nodes(*world.rig->data, chain))
    names.push_back(rig::name_in_file(*world.rig->data, node));
  return names;
}

// Godot names the nodes that are no bones first, and a bone that would have one of those names is numbered.
std::vector<std::string> godot_names(const scene::World& world, const scene::Chain& chain) {
  std::vector<std::string> names = file_names(world, chain);
  for (std::string& name : names) name = with_underscores(name, ":/");
  if (!scene::on_rig(chain)) return names;
  const rig::Rig& rig = *world.rig->data;
  const std::vector<int> nodes = scene::limb_nodes(rig, chain);
  const auto is_bone = [&](int node) {
    return std::ranges::binary_search(rig.joints, node) || std::ranges::binary_search(nodes, node);
  };
  std::set<std::string> taken{"Skeleton3D"};
  const auto count = static_cast<int>(rig.skeleton.nodes.size());
  for (int node = 0; node < count; ++node) {
    if (!is_bone(node)) take_unique(taken, with_underscores(rig::name_in_file(rig, node), ".:@/\"%"), "");
  }
  for (int node = 0; node < count; ++node) {
    if (!is_bone(node)) continue;
    const std::string name = take_unique(taken, with_underscores(rig::name_in_file(rig, node), ":/"), "_");
    if (const auto own = std::ranges::find(nodes, node); own != nodes.end())
      names[own - nodes.begin()] = name;
  }
  if (chain.end) names.push_back(names.back() + "_ik_end");
  return names;
}

std::string unreal_name(const std::string& name) {
  std::string bare = with_underscores(name.substr(name.rfind(':') + 1), ".,/`%");
  bare.erase(bare.find_last_not_of(' ') + 1).erase(0, bare.find_first_not_of(' '));
  std::ranges::replace(bare, ' ', '-');
  return bare;
}

std::optional<std::vector<std::string>> threejs_names(const scene::World& world, const scene::Chain& chain) {
  std::multiset<std::string> all;
  for (int node = 0; scene::on_rig(chain) && node < std::ssize(world.rig->data->skeleton.nodes); ++node)
    all.insert(threejs_name(rig::name_in_file(*world.rig->data, node)));
  std::vector<std::string> names = file_names(world, chain);
  for (std::string& name : names) {
    name = threejs_name(name);
    if (all.count(name) > 1 || name.empty()) return std::nullopt;
  }
  return names;
}

bool has_unnamed(const scene::World& world, const scene::Chain& chain) {
  if (!scene::on_rig(chain) || world.rig->data->file_nodes.empty()) return false;
  const rig::Rig& rig = *world.rig->data;
  return std::ranges::any_of(scene::limb_nodes(rig, chain), [&](int node) {
    return rig::name_in_file(rig, node) == fmt::format("node_{}", rig.file_nodes[node]);
  });
}

bool has_namesake(const scene::World& world, const scene::Chain& chain) {
  if (!scene::on_rig(chain)) return false;
  const rig::Rig& rig = *world.rig->data;
  return std::ranges::any_of(file_names(world, chain), [&](const std::string& name) {
    return std::ranges::count(rig.joints, name, [&](int joint) { return rig::name_in_file(rig, joint); }) > 1;
  });
}

}  // namespace exporter
