#include "bake/bake.hpp"

#include <algorithm>
#include <iterator>

#include "bake/glb.hpp"
#include "bake/motion.hpp"
#include "base/checksum.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "rig/import/gltf_document.hpp"

namespace bake {
namespace {

std::string choose_name(const Glb& glb, const scene::World& world, const std::string& wanted) {
  const auto taken = [&](const std::string& name) {
    return std::ranges::any_of(rig::gltf::list(glb.json, "animations"),
                               [&](const Json& clip) { return clip.value("name", "") == name; });
  };
  if (!wanted.empty() && taken(wanted))
    base::fail("the rig already has a clip named \"{}\"; choose another name", wanted);
  if (!wanted.empty()) return base::valid_utf8(wanted);
  const std::string stem = world.rig && !world.rig->clip.empty() ? world.rig->clip + "-ik" : "ik";
  std::string name = stem;
  for (int number = 2; taken(name); ++number) name = fmt::format("{}-{}", stem, number);
  return name;
}

}  // namespace

base::Job<std::string> bake(scene::World world, std::string clip_name, base::Stop stop) {
  if (!world.rig && world.chains.empty())
    base::fail("there is nothing to bake: the scene has no chain and no rig");
  Glb glb;
  ik::Skeleton skeleton;
  std::vector<int> nodes;
  if (world.rig) {
    const rig::Rig& rig = *world.rig->data;
    if (!rig.file_nodes.empty()) glb = read_whole(os::to_path(world.rig->file));
    nodes = rig.file_nodes.empty() ? add_rig(glb, rig) : rig.file_nodes;
    if (std::ranges::max(nodes) >= std::ssize(rig::gltf::list(glb.json, "nodes")))
      base::fail("{}: the file has changed since it was opened; open the scene again", world.rig->file);
    skeleton = rig.skeleton;
  }
  clip_name = choose_name(glb, world, clip_name);
  Motion motion = co_await record_motion(world, std::nullopt, stop);
  rig::Clip& clip = motion.on_rig;
  clip.name = clip_name;
  if (!motion.plain.joints.empty()) {
    for (rig::Track& track : motion.plain.clips[0].tracks) {
      track.node += static_cast<int>(nodes.size());
      clip.tracks.push_back(std::move(track));
    }
    std::ranges::copy(add_rig(glb, motion.plain), std::back_inserter(nodes));
    std::ranges::copy(motion.plain.skeleton.nodes, std::back_inserter(skeleton.nodes));
  }
  if (clip.tracks.empty()) base::fail("there is nothing to bake: the rig has no chain, and no clip moves it");
  add_clip(glb, clip, skeleton, nodes);
  glb.json["asset"]["generator"] = fmt::format("iklab ({})", base::blank_checksum);
  co_return base::with_checksum(glb_bytes(std::move(glb)));
}

}  // namespace bake
