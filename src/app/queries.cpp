// The commands that need no picture.

#include <algorithm>

#include "app/commands.hpp"
#include "app/meter.hpp"
#include "app/outputs.hpp"
#include "bake/bake.hpp"
#include "bake/project.hpp"
#include "base/checksum.hpp"
#include "lesson/texts.hpp"
#include "play/frame_json.hpp"
#include "play/joint_values.hpp"
#include "play/play.hpp"
#include "play/readout.hpp"
#include "rig/import/import.hpp"
#include "scene/check.hpp"
#include "scene/engines.hpp"
#include "scene/json.hpp"
#include "scene/names.hpp"
#include "scene/rigging.hpp"
#include "scene/setup.hpp"
#include "store/files.hpp"
#include "tune/advice.hpp"

namespace app {
namespace {

std::string setting_json(const tune::Setting& setting) {
  const std::string speeds = setting.meets
                                 ? fmt::format(R"(, "share_quarter_speed": {}, "share_double_speed": {})",
                                               setting.share_slow, setting.share_fast)
                                 : "";
  return fmt::format(
      R"("solver": "{}", "meets": {}, "iterations": {}, "tolerance": {}, "share": {}{}, "mean_iterations": {})",
      ik::name(setting.solver), setting.meets, setting.iterations, setting.tolerance, setting.share, speeds,
      setting.mean_iterations);
}

/// The moves a chain that `--trace` may hold, so that one frame of them fits in about a gigabyte.
std::size_t most_traced_moves(const scene::World& world) {
  constexpr std::size_t most_points = 40'000'000;
  constexpr std::size_t overhead = 4;  // Of a move, in points.
  constexpr std::size_t jacobian_points =
      7;  // A joint's place, axis and column, its three columns of J, and its turns.
  std::size_t points = 1;
  for (const scene::Chain& chain : world.chains)
    points += (scene::bone_count(world, chain) + 1) *
                  (takes(chain.tuning, ik::Feature::aim) ? jacobian_points : 1) +
              overhead;
  return most_points / points;
}

scene::Scene open_and_warn(const Options& options) {
  scene::Scene scene = store::open_scene(options.scene, options.overrides);
  for (const std::string& warning : lesson::warnings_of(scene)) fmt::print(stderr, "iklab: {}\n", warning);
  return scene;
}

}  // namespace

void solve(const Options& options) {
  play::Frame frame = play::before_start(std::make_shared<scene::World>(open_and_warn(options).world));
  const std::size_t most_moves = most_traced_moves(*frame.world);
  const int first = frame_at(*frame.world, options.time.value_or(0));
  frame = Meter("Playing up to that time").finish(play::play_to(frame, first - 1, {}));
  for (int index = first; index - first < options.frames; ++index) {
    play::play_frame(frame, index,
                     {.errors = options.trace,
                      .steps = options.trace ? most_moves + 1 : 0,
                      .solutions = options.solutions});
    if (std::ranges::any_of(frame.chains, [&](const play::ChainFrame& chain) {
          return chain.trace.steps.size() > most_moves;
        })) {
      base::fail(
          "--trace: frame {} passes the limit of {} joint moves a chain for a scene of this size; use fewer "
          "iterations",
          index, most_moves);
    }
    for (std::size_t chain = 0; index == first && chain < frame.chains.size(); ++chain) {
      if (options.solutions && !play::joint_values(frame, chain))
        fmt::print(
            stderr,
            "iklab: chain {}: --solutions lists joint values, so it needs a chain of hinges and slides\n",
            scene::quote(frame.world->chains[chain].name));
      if (!frame.chains[chain].result.ignored.empty())
        fmt::print(stderr, "iklab: chain {}: {}\n", scene::quote(frame.world->chains[chain].name),
                   play::ignored_text(frame, chain));
    }
    play::write_frame_json(frame, options.trace, [](std::string_view part) { fmt::print("{}", part); });
    fmt::print("\n");
  }
}

void list_scenes() {
  for (const store::BuiltIn& built_in : store::built_ins())
    fmt::print("{:<26} {}\n", built_in.name, built_in.about);
}

void advise(const Options& options) {
  const scene::World world = open_and_warn(options).world;
  const scene::Chain& trunk = world.chains[scene::trunk_of(world, scene::chain_named(world, options.chain))];
  const tune::Request request{options.max_error, options.share};
  scene::World trial = world;
  for (const std::string& field : tune::drop_advised_tracks(trial, options.chain))
    fmt::print(stderr, "iklab: the keys of {} are left out, since tune looks for one value\n", field);
  Meter meter;
  const tune::Advice advice = meter.finish(
      tune::advise(world, options.chain, request, {}, [&](const std::string& text) { meter.show(text); }));
  std::string others;
  for (const tune::Setting& other : advice.others) {
    others += fmt::format("{}{{{}}}", others.empty() ? "" : ", ", setting_json(other));
  }
  if (!advice.own.meets) {
    const std::string would = tune::what_would(advice);
    base::fail("no setting{} meets the request: {}.{}{}",
               scene::in_engine(trunk.tuning)
                   ? fmt::format(" of {}", ik::solver_info(trunk.tuning.solver, trunk.tuning.variant).title)
                   : "",
               tune::why_not(advice.own, request), would.empty() ? "" : " ", would);
  }
  const tune::Setting& own = advice.own;
  if (own.unreachable > 0) {
    fmt::print(stderr, "iklab: the target is out of reach on {} of {} frames, which the share leaves out\n",
               own.unreachable, own.frames);
  }
  fmt::print(
      R"({{"chain": {}, "apply_to": {}, "variant": "{}", {}, "frames": {}, "unreachable": {}, "share_of_all": {}, "others": [{}]}}{})",
      scene::quote(options.chain), scene::quote(trunk.name), ik::name(trunk.tuning.variant),
      setting_json(own), own.frames, own.unreachable, own.share * (own.frames - own.unreachable) / own.frames,
      others, '\n');
}

void export_settings(const Options& options) {
  const exporter::Engine engine =
      std::ranges::find(exporter::engines(), options.engine, &exporter::EngineInfo::name)->engine;
  if (!options.project.empty() && !info_of(engine).has_project)
    throw UsageError(
        fmt::format("--project: there are projects for godot and threejs, not for {}", options.engine));
  const scene::Scene scene = open_and_warn(options);
  std::vector<std::string> chains = exporter::chain_names(scene.world);
  if (!options.chain.empty())
    chains = {scene.world.chains[scene::chain_named(scene.world, options.chain)].name};
  const exporter::Form form = options.chain.empty() ? exporter::Form::script : exporter::Form::snippet;
  const exporter::Export exported =
      Meter("Replaying the timeline")
          .finish(exporter::export_chains(scene.world, chains, scene.view.time, engine, form));
  if (exported.code.empty()) base::fail("there is no code to give:\n{}", exported.verdict);
  if (!options.project.empty())
    bake::write_project(engine, exported, os::to_path(options.project), options.force);
  fmt::print("{}", exported.text());
}

void set_up(const Options& options) {
  const os::Path output = os::to_path(options.output);
  if (os::extension(output) != ".json")
    throw UsageError(fmt::format("-o: {} must end in .json", options.output));
  scene::Scene scene = options.tip.empty() ? store::scene_of_rig(options.scene)
                                           : store::scene_of_robot(options.scene, options.tip);
  scene::RigUse& use = *scene.world.rig;
  const auto names_own_clip = std::ranges::count(use.data->clips, options.clip, &rig::Clip::name) > 0;
  if (!names_own_clip && rig::is_rig_file(os::to_path(options.clip))) {
    use.clip_file = os::to_text(os::real_path(os::to_path(options.clip)));
    use.data.reset();
    scene::load_rig_of(scene.world, store::load_rig);
    use.clip = use.data->clips[0].name;
  } else if (!options.clip.empty() || use.data->clips.size() == 1) {
    use.clip = options.clip.empty() ? use.data->clips[0].name : rig::find_clip(*use.data, options.clip).name;
  }
  for (const std::string& warning : use.data->warnings) fmt::print(stderr, "iklab: {}\n", warning);
  use.scale = scene::suggested_scale(use).value_or(use.scale);
  if (use.scale != 1 && use.scale == use.data->unit)
    fmt::print(stderr, "iklab: rig.scale is set to the file's own unit, {} m\n", use.scale);
  else if (use.scale != 1)
    fmt::print(stderr, "iklab: {}, so rig.scale is set to {}, which is a guess\n",
               use.data->unit ? "the file's own unit gives no credible size" : "the file is not in metres",
               use.scale);
  scene::fit_duration(scene.world);
  const bool is_robot = rig::is_robot(*use.data);
  if (is_robot && options.tip.empty() && !scene.world.chains.empty())
    fmt::print(stderr, "iklab: the tip is taken to be {}. To end the arm at another link, give --tip.\n",
               scene.world.chains[0].tip);
  for (const std::string& sentence : is_robot ? std::vector<std::string>() : scene::set_up(scene.world))
    fmt::print(stderr, "iklab: {} Check it in the Rig tab.\n", sentence);
  scene::complete(scene, store::load_rig);
  scene.checksum = base::blank_checksum;
  write_output(output, base::with_checksum(store::scene_text(scene, output)), options.force);
  for (const scene::Chain& chain : scene.world.chains)
    fmt::print("{}: {} to {}\n", chain.name, chain.root, chain.tip);
}

void bake_clip(const Options& options) {
  const os::Path output = os::to_path(options.output);
  if (os::extension(output) != ".glb" && os::extension(output) != ".vrm")
    throw UsageError(fmt::format("-o: {} must end in .glb or .vrm", options.output));
  const scene::World world = open_and_warn(options).world;
  bake::check_destination(world, output);
  if (!options.force) refuse_to_replace_work(output, "");  // Before the long part.
  os::write_file(output, Meter("Baking").finish(bake::bake(
                             world, options.clip,
                             options.in_place ? bake::Travel::left_out : bake::Travel::root_motion)));
}

void inspect(const Options& options) {
  const auto rig = store::load_rig(options.scene);
  for (const std::string& warning : rig->warnings) fmt::print(stderr, "iklab: warning: {}\n", warning);
  const auto& nodes = rig->skeleton.nodes;
  const auto matrices = ik::world_matrices(rig->skeleton, ik::rest_locals(rig->skeleton));
  std::string joints;
  std::string clips;
  for (const int joint : rig->joints) {
    const int parent = rig::parent_joint(*rig, joint);
    const ik::Vec3 p = ik::Vec3(matrices[joint][3]) + 0.0;
    joints += options.json
                  ? fmt::format(R"({}{{"name": {}, "parent": {}, "position": [{}, {}, {}]}})",
                                joints.empty() ? "" : ", ", scene::quote(nodes[joint].name),
                                parent < 0 ? "null" : scene::quote(nodes[parent].name), p.x, p.y, p.z)
                  : fmt::format("joint {} at ({:.4g}, {:.4g}, {:.4g}){}\n", nodes[joint].name, p.x, p.y, p.z,
                                parent < 0 ? "" : " below " + nodes[parent].name);
  }
  for (const rig::Clip& clip : rig->clips) {
    clips += options.json ? fmt::format(R"({}{{"name": {}, "duration": {}}})", clips.empty() ? "" : ", ",
                                        scene::quote(clip.name), clip.duration)
                          : fmt::format("clip {} of {:.3g} s\n", clip.name, clip.duration);
  }
  fmt::print("{}", options.json ? fmt::format("{{\"joints\": [{}], \"clips\": [{}]}}\n", joints, clips)
                                : joints + clips);
}

}  // namespace app
