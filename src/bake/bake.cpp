#include "bake/bake.hpp"

#include <algorithm>
#include <iterator>

#include "bake/glb.hpp"
#include "bake/motion.hpp"
#include "base/checksum.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "rig/import/gltf_document.hpp"
#include "scene/rigging.hpp"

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

/// Metres for each unit of the rig's file. A glTF file is in metres unless the scene says otherwise.
double unit_of(const scene::RigUse& use) {
  return use.scale != 1 || !use.data->file_nodes.empty() ? use.scale : suggested_scale(use).value_or(1);
}

/// Puts all that the default scene shows under one scaled node.
void scale_scene(Glb& glb, const rig::Rig& rig, double factor) {
  Json tops = Json::array();
  for (std::size_t node = 0; node < rig.file_nodes.size(); ++node) {
    if (rig.skeleton.nodes[node].parent < 0) tops.push_back(rig.file_nodes[node]);
  }
  const std::size_t top =
      add_item(glb, "nodes", {{"name", "metres"}, {"scale", {factor, factor, factor}}, {"children", tops}});
  glb.json["scenes"] = Json::array({{{"nodes", {top}}}});
  glb.json["scene"] = 0;
}

}  // namespace

void check_destination(const scene::World& world, const os::Path& path) {
  const scene::RigUse use = world.rig.value_or(scene::RigUse());
  for (const std::string& file : {use.file, use.clip_file}) {
    if (std::error_code ignored; std::filesystem::equivalent(path, os::to_path(file), ignored))
      base::fail("{}: is the scene's own rig; bake to another file", os::to_text(path));
  }
  if (os::extension(path) == ".vrm" && (!use.data || use.data->humanoid.empty()))
    base::fail("{}: only a VRM can be baked to a .vrm; choose a .glb", os::to_text(path));
}

base::Job<std::string> bake(scene::World world, std::string clip_name, Travel travel, base::Stop stop) {
  if (!world.rig && world.chains.empty())
    base::fail("there is nothing to bake: the scene has no chain and no rig");
  Glb glb;
  ik::Skeleton skeleton;
  std::vector<int> nodes;
  const double unit = world.rig ? unit_of(*world.rig) : 1;
  if (world.rig) {
    const rig::Rig& rig = *world.rig->data;
    if (!rig.file_nodes.empty()) glb = read_whole(os::to_path(world.rig->file));
    nodes = rig.file_nodes.empty() ? add_rig(glb, rescaled(rig, unit)) : rig.file_nodes;
    if (std::ranges::max(nodes) >= std::ssize(rig::gltf::list(glb.json, "nodes")))
      base::fail("{}: the file has changed since it was opened; open the scene again", world.rig->file);
    if (!rig.file_nodes.empty() && unit != 1) scale_scene(glb, rig, unit);
    skeleton = rig.skeleton;
  }
  clip_name = choose_name(glb, world, clip_name);
  Motion motion = co_await record_motion(world, {}, travel, stop);
  rig::Clip& clip = motion.on_rig;
  clip.name = clip_name;
  if (world.rig && world.rig->data->file_nodes.empty())
    clip = rescaled(rig::Rig{.clips = {clip}}, unit).clips[0];
  if (!motion.plain.joints.empty()) {
    if (world.rig) motion.plain = rescaled(motion.plain, unit / world.rig->scale);
    for (rig::Track& track : motion.plain.clips[0].tracks) {
      track.node += static_cast<int>(nodes.size());
      clip.tracks.push_back(std::move(track));
    }
    std::ranges::copy(add_rig(glb, motion.plain), std::back_inserter(nodes));
    std::ranges::copy(motion.plain.skeleton.nodes, std::back_inserter(skeleton.nodes));
  }
  if (clip.tracks.empty()) base::fail("there is nothing to bake: the rig has no chain, and no clip moves it");
  add_clip(glb, clip, skeleton, nodes);
  if (const int source = world.rig && !world.rig->clip.empty()
                             ? rig::find_clip(*world.rig->data, world.rig->clip).animation
                             : -1;
      source >= 0)
    add_other_channels(glb, source, motion.times, motion.clip_times);
  glb.json["asset"]["generator"] = fmt::format("iklab ({})", base::blank_checksum);
  co_return base::with_checksum(glb_bytes(std::move(glb)));
}

}  // namespace bake
