#include "bake/project.hpp"

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>
#include <map>

#include "assets.hpp"
#include "bake/glb.hpp"
#include "bake/motion.hpp"
#include "base/checksum.hpp"
#include "base/error.hpp"
#include "export/bone_names.hpp"
#include "export/replay.hpp"
#include "ik/engines/settings.hpp"
#include "os/platform.hpp"
#include "play/play.hpp"
#include "rig/import/formats.hpp"
#include "rig/import/gltf_document.hpp"
#include "scene/rigging.hpp"
#include "store/files.hpp"

namespace bake {
namespace {

namespace fs = std::filesystem;

/// Contents by name.
using Files = std::map<std::string, std::string>;

constexpr const char* manifest_name = "iklab-files.json";

/// The model that the engine loads, with at most one clip.
struct Model {
  Glb glb;
  double loop = 0;          ///< The seconds after which its clip repeats; 0 if it runs the whole timeline.
  bool is_the_rig = false;  ///< It has the rig's own nodes and clip, so the scene can be played on it.
};

/// A glTF rig keeps its own file and keys, so that the engine's reading of them is checked too.
Model model_for(const scene::World& world, const std::vector<std::string>& chains, bool carried) {
  Model model;
  const auto record = [&] { return base::finish(record_motion(world, chains, Travel::root_motion, {})); };
  if (!scene::on_rig(world.chains[*scene::find_named(world.chains, chains[0])])) {
    const rig::Rig plain = record().plain;
    add_clip(model.glb, plain.clips[0], plain.skeleton, add_rig(model.glb, plain));
    return model;
  }
  const rig::Rig& rig = *world.rig->data;
  if (!rig.file_nodes.empty()) model.glb = read_whole(os::to_path(world.rig->file));
  const bool is_own_file = model.glb.json.contains("skins") && !model.glb.json.contains("extensionsRequired");
  if (!is_own_file) model.glb = {};
  const std::vector<int> nodes = is_own_file ? rig.file_nodes : add_rig(model.glb, rig);
  // An export finds its bones by name.
  bool same_names = true;
  for (const int joint : rig.joints) {
    if (Json& node = model.glb.json["nodes"][nodes[joint]]; node.value("name", "").empty()) {
      node["name"] = rig::name_in_file(rig, joint);
      same_names &= node["name"] == rig.skeleton.nodes[joint].name;
    }
  }
  Json animations = rig::gltf::list(model.glb.json, "animations");
  model.glb.json.erase("animations");
  model.is_the_rig = is_own_file && world.rig->clip_file.empty() && same_names && !carried;
  if (carried) {
    add_clip(model.glb, record().on_rig, rig.skeleton, nodes);
  } else if (!world.rig->clip.empty()) {
    const rig::Clip& clip = rig::find_clip(rig, world.rig->clip);
    const auto number = static_cast<std::size_t>(clip.animation);
    model.loop = clip.duration;
    if (number < animations.size()) {
      animations[number]["name"] = clip.name;  // Its name may have come from its place among the others.
      add_item(model.glb, "animations", animations[number]);
    } else {
      add_clip(model.glb, clip, rig.skeleton, nodes);
    }
  }
  return model;
}

/// Whether anything but the clip and these chains moves their bones.
bool is_carried(const scene::World& world, const std::vector<std::string>& chains) {
  const auto is_other = [&](const std::string& name) { return std::ranges::count(chains, name) == 0; };
  const play::Frame frame = play::frame_of(world, 0);
  return std::ranges::any_of(world.chains, [&](const scene::Chain& any) {
    return (any.tuning.free_root && takes(any.tuning, ik::Feature::free_root)) ||
           (any.plant && (!world.ground.empty() || world.rig->travel)) ||
           (!is_other(any.name) &&
            (!any.stretch.empty() || std::ranges::any_of(exporter::carriers_of(frame, any.name), is_other)));
  });
}

/// The target in the skeleton's space, and the incoming pose of each bone from the chain's last upward.
Json exact_start(const play::ChainFrame& state) {
  const ik::Armature& armature = *state.limb.armature;
  std::vector<ik::Transform> locals = armature.above;
  for (std::size_t j = 0; j < armature.binds.size(); ++j) {
    locals.push_back(armature.binds[j]);
    if (j < state.limb.types.size())
      locals.back().rotation = ik::engines::local_rotation(armature, j, state.limb.input.rotations[j]);
  }
  Json bones;
  std::ranges::reverse(locals);
  for (const auto& [t, r, s] : locals) {
    bones.push_back({t.x, t.y, t.z, r.x, r.y, r.z, r.w, s.x, s.y, s.z});
  }
  const ik::Vec3 target = ik::transform_point(glm::inverse(armature.to_world), state.goal.target);
  return {{"target", {target.x, target.y, target.z}}, {"bones", bones}};
}

/// What one chain is given on one frame.
Json chain_moment(const play::Frame& frame, std::size_t index, bool is_alone) {
  const scene::Chain& chain = frame.world->chains[index];
  const play::ChainFrame& state = frame.chains[index];
  const ik::Vec3& target = state.goal.target;
  Json moment{{"name", chain.name},
              {"target", {target.x, target.y, target.z}},
              {"fade", chain.tuning.weight > 0 ? state.weight / chain.tuning.weight : 0}};
  if (state.goal.tip_turn) {
    const ik::Quat q =
        *state.goal.tip_turn * state.limb.armature->bases.back() * state.limb.armature->binds.back().rotation;
    moment["rotation"] = {q.x, q.y, q.z, q.w};
  }
  // The last bits matter to Godot's iterative solvers.
  if (is_alone && chain.tuning.variant == ik::Variant::godot && scene::iterates(chain.tuning))
    moment["exact"] = exact_start(state);
  return moment;
}

/// All that came from the user goes in here, as data.
std::string motion_json(const scene::World& world, const std::vector<std::string>& chains, double loop) {
  play::Frame frame = play::before_start(std::make_shared<scene::World>(world));
  Json frames;
  for (int k = 0; k < play::frame_count(world); ++k) {
    play::play_frame(frame, k);
    frames.push_back({{"time", frame.time},
                      {"clip_time", loop > 0 ? frame.motion_time - loop * std::floor(frame.motion_time / loop)
                                             : frame.motion_time}});
    for (const std::string& name : chains)
      frames.back()["chains"].push_back(
          chain_moment(frame, *scene::find_named(world.chains, name), chains.size() == 1));
  }
  const std::size_t first = *scene::find_named(world.chains, chains[0]);
  Json bones;
  for (const std::string& name : chains)
    bones[name] = exporter::godot_names(world, world.chains[*scene::find_named(world.chains, name)]);
  return Json{{"rate", world.rate},
              {"scale", scene::on_rig(world.chains[first]) ? world.rig->scale : 1},
              {"reach", play::reach_of(frame.chains[first]).outer * (chains.size() > 1 ? 1.6 : 1)},
              {"keys_a_second", loop > 0 ? 120 * std::clamp(std::floor(160 / loop), 1.0, 10.0) : world.rate},
              {"bones", bones},
              {"frames", frames}}
             .dump() +
         '\n';
}

/// The engine's fixed files, and the script that they run.
Files sources_for(exporter::Engine engine, const std::string& script) {
  const std::string prefix = fmt::format("{}-", info_of(engine).name);
  Files files{{engine == exporter::Engine::godot ? "ik.gd" : "ik.mjs", script}};
  for (const auto& [name, bytes] : assets::files()) {
    if (name.starts_with(prefix)) files.emplace(name.substr(prefix.size()), bytes);
  }
  if (engine == exporter::Engine::threejs)
    files["package.json"] = R"({"private": true, "dependencies": {"three": "^0.188.0"}})"
                            "\n";
  return files;
}

/// The scene that the project replays. It names no file outside the project, and may add one to `files`.
std::string scene_json(scene::World world, const Model& model, const os::Path& folder, Files& files) {
  for (scene::Chain& chain : world.chains) {
    for (scene::Tuning* tuning : {&chain.tuning, chain.pinned ? &*chain.pinned : nullptr}) {
      if (!tuning || !tuning->script) continue;
      tuning->script =
          is_scripted(*tuning)
              ? std::optional(scene::Script{.code = tuning->script->text, .as = tuning->script->as})
              : std::nullopt;
    }
  }
  const auto copy_in = [&](std::string& file, const std::string& stem) {
    if (file.empty() || file == scene::builtin_rig) return;
    const os::Path original = os::to_path(file);
    const bool is_gltf = os::extension(original) != ".fbx" && os::extension(original) != ".bvh";
    const std::string name =
        model.is_the_rig ? "model.glb" : stem + (is_gltf ? ".glb" : os::extension(original));
    if (!model.is_the_rig)
      files[name] =
          is_gltf ? glb_bytes(read_whole(original)) : os::read_file(original, rig::max_file_megabytes);
    file = os::to_text(os::whole_path(name, folder));
  };
  if (world.rig) copy_in(world.rig->file, "rig");
  if (world.rig) copy_in(world.rig->clip_file, "clips");
  return store::scene_text({.world = std::move(world)}, folder / "scene.json");
}

/// What running a project leaves in its folder.
bool is_engine_cache(const os::Path& name) {
  return name == ".godot" || name == "node_modules" || name == "package-lock.json" ||
         name.extension() == ".uid" || name.extension() == ".import";
}

void refuse_other_things(const os::Path& folder, const Files& files) {
  constexpr std::size_t most_megabytes = 4096;
  if (!fs::exists(folder)) return;
  if (!fs::is_directory(folder)) base::fail("{}: is a file, not a folder", os::to_text(folder));
  const Json written = fs::is_regular_file(folder / manifest_name)
                           ? Json::parse(os::read_file(folder / manifest_name, 1), nullptr, false)
                           : Json();
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string name = os::to_text(entry.path().filename());
    if (written.is_object() && (name == manifest_name || is_engine_cache(entry.path().filename()))) continue;
    const bool ours = written.is_object() && written.contains(name) && files.contains(name) &&
                      entry.is_regular_file() && !entry.is_symlink();
    if (ours && written[name] == base::fingerprint(os::read_file(entry.path(), most_megabytes))) continue;
    base::fail("{}: holds {}, which {}; choose a new or empty folder, or add --force", os::to_text(folder),
               name, ours ? "has been changed since iklab wrote it" : "is no part of this project");
  }
}

}  // namespace

void write_project(exporter::Engine engine, const exporter::Export& exported, const os::Path& folder,
                   bool force) {
  if (!exported.replayed) base::fail("there is no project to write:\n{}", exported.verdict);
  const scene::World& world = *exported.replayed;
  const std::vector<std::string>& chains = exported.chains;
  const auto is_on_rig = [&](const std::string& name) {
    return on_rig(world.chains[*scene::find_named(world.chains, name)]);
  };
  if (std::ranges::any_of(chains, is_on_rig) && !std::ranges::all_of(chains, is_on_rig))
    base::fail(
        "a project has one model, and only some of these chains are on the rig; choose one with --chain");
  const Model model = model_for(world, chains, is_carried(world, chains));
  const std::string script =
      base::finish(export_chains(world, chains, exported.time, engine, exporter::Form::script)).code;
  Files files = sources_for(engine, script + '\n' + exported.verdict);
  files["model.glb"] = glb_bytes(model.glb);
  files["motion.json"] = motion_json(world, chains, model.loop);
  files["scene.json"] = scene_json(world, model, folder, files);
  Json manifest;
  for (const auto& [name, bytes] : files) manifest[name] = base::fingerprint(bytes);
  files[manifest_name] = manifest.dump(2) + '\n';

  try {
    if (fs::is_directory(folder)) os::remove_abandoned(folder / manifest_name);
    if (!force) refuse_other_things(folder, files);
    fs::create_directories(folder);
  } catch (const fs::filesystem_error& error) {
    base::fail("{}: cannot write there: {}", os::to_text(folder), error.code().message());
  }
  os::PendingFolder pending(folder / manifest_name);
  for (const auto& [name, bytes] : files) pending.write(folder / name, bytes);
  for (const auto& [name, bytes] : files) pending.commit(folder / name);
}

}  // namespace bake
