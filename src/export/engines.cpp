#include "export/engines.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "export/bone_names.hpp"
#include "export/export_writer.hpp"
#include "export/replay.hpp"
#include "play/ignored.hpp"
#include "play/play.hpp"
#include "play/readout.hpp"
#include "scene/engines.hpp"

namespace exporter {
namespace {

struct EngineInfo {
  std::string_view title;
  std::string_view comment;
  std::optional<ik::Variant> variant;
  void (*write)(ExportWriter&);
};

const EngineInfo& info_of(Engine engine) {
  static constexpr EngineInfo engines[]{
      {"Godot 4.6", "#", ik::Variant::godot, write_godot},
      {"Unity Animation Rigging", "//", ik::Variant::unity, write_unity},
      {"Unreal Engine", "//", std::nullopt, write_unreal},
      {"three.js", "//", ik::Variant::threejs, write_threejs},
      {"ozz-animation", "//", ik::Variant::ozz, write_ozz},
      {"iklab::ik", "//", std::nullopt, write_cpp},
  };
  return engines[static_cast<std::size_t>(engine)];
}

void lose_limits(ExportWriter& writer, const ik::SolverInfo& solver) {
  const auto& limits = writer.tuning.limits;
  for (std::size_t j = 0; j < limits.size(); ++j) {
    if (play::takes_whole(solver, limits[j])) continue;
    if (!solver.takes(ik::Feature::hinge_axis) && !solver.takes(ik::Feature::cone))
      return writer.lose(true, "Joint limits: this solver has no limits.");
    const bool hinge = limits[j]->type == scene::LimitType::hinge;
    writer.lose(true, hinge && solver.takes(ik::Feature::hinge_axis)
                          ? fmt::format("The range of hinge {}, {:g}° to {:g}°: only its axis is kept.", j,
                                        limits[j]->min, limits[j]->max)
                          : fmt::format("The {} of joint {}: this solver has none.",
                                        limits[j]->type == scene::LimitType::cone ? "cone" : "limit", j));
  }
}

/// Whatever has a say in the scene and none in the engine's solver.
void lose_features(ExportWriter& writer, const scene::Chain& own, const ik::SolverInfo& solver) {
  using enum ik::Feature;
  const scene::Tuning& tuning = own.tuning;
  const auto lose = [&](ik::Feature feature, bool is_set, std::string what) {
    writer.lose(is_set && takes(tuning, feature) && !solver.takes(feature), std::move(what));
  };
  writer.lose(solver.solver != tuning.solver,
              fmt::format("The {} solver: {} stands in. Choose this engine in the Tune tab, and tune again.",
                          play::solver_title(tuning.solver), play::solver_title(solver.solver)));
  writer.lose(has_unnamed(writer.world, own),
              "The bones' names: the file leaves some without one. Name them as this code does.");
  const auto& rest = writer.state.limb.rest;
  writer.lose(solver.variant == ik::Variant::godot && solver.takes(position) &&
                  std::adjacent_find(rest.begin(), rest.end()) != rest.end(),
              "A bone of no length: Godot passes over it, and then misses. Begin the chain below it.");
  lose_limits(writer, solver);
  writer.lose(own.pole && !solver.takes(pole), "The pole: this solver has none.");
  writer.lose(!own.pole && tuning.bend < 0 && !solver.takes(pole), "The bend side.");
  writer.lose(own.orientation && !solver.takes(orientation), "The orientation.");
  writer.lose(own.keep_rotation || own.rotation || own.plant,
              "The tip's own rotation: in the engine it turns with the limb.");
  writer.lose(own.swivel.value_or(0) != 0, "The swivel: give the chain a pole.");
  writer.lose(own.plant && (!writer.world.ground.empty() || writer.world.rig->travel),
              "Finding the ground, and lowering the pelvis: your game must place the target and the body.");
  writer.lose(own.aim.has_value(), "The aim.");
  lose(warm_start, tuning.warm_start && scene::iterates(tuning),
       "Warm start: the engine starts from the incoming pose on every frame.");
  lose(tolerance, solver.takes(iterations), "The tolerance: this solver has none, and runs every iteration.");
  lose(max_turn, tuning.max_turn < 180, "The turn cap.");
  lose(damping, true, fmt::format("The damping of {}.", tuning.damping));
  lose(soften, tuning.soften > 0, "Soft reach.");
  lose(step_size, tuning.step_size.has_value(), "The step size.");
  lose(free_root, tuning.free_root, "The free root.");
  lose(stay, tuning.stay > 0, "Staying near the input pose.");
  lose(avoid, !writer.world.obstacles.empty(), "The obstacles.");
  writer.lose(own.start && solver.takes(warm_start) && tuning.warm_start,
              "The saved starting pose: the engine begins from the incoming one.");
  writer.lose(!own.stretch.empty(), "The stretch: move the bones' positions in the skeleton.");
}

void lose_company(ExportWriter& writer, const play::Frame& frame, std::size_t index) {
  const auto shares_joints = [&](const play::ChainFrame& other) {
    return &other != &frame.chains[index] && other.lead == frame.chains[index].lead;
  };
  writer.lose(std::ranges::any_of(frame.chains, shares_joints),
              "The tree: this chain is exported by itself.");
  writer.lose(scene::closes_loop(frame.world->chains[index]),
              "The loop: where it closes on this frame is given as the target.");
}

std::string replay_text(const Replay& replay, ik::Variant variant, bool tuned_there, double tolerance) {
  const std::string model =
      variant == ik::Variant::unity ? ", which was never checked against Unity itself" : "";
  const std::string result =
      replay.unreachable == replay.frames
          ? "The target is out of reach on every frame."
          : fmt::format(
                "It reaches {} of frames in {}{}, to within {}; {} of {} are out of reach and not "
                "counted.\nOn 99 in 100 of the others, the tip ends within {}.",
                play::percent_text(replay.share), ik::title(variant),
                tuned_there ? "" : ", and " + play::percent_text(replay.own_share) + " here",
                play::length_text(tolerance), replay.unreachable, replay.frames,
                play::length_text(replay.error_p99));
  return fmt::format("Replayed in iklab's {} variant{}.\n{}", ik::title(variant), model, result);
}

void lose_pose(ExportWriter& writer, const Replay& replay) {
  constexpr double same_place = 1e-4;  // Metres.
  constexpr double same_turn = 0.5;    // Degrees.
  writer.lose(replay.gap > same_place,
              fmt::format("The pose: joints end up to {} from where iklab draws them.",
                          play::length_text(replay.gap)));
  writer.lose(replay.gap <= same_place && replay.turn_gap > same_turn,
              fmt::format("The roll: the joints are in the same places, but bones are turned by up to {}.",
                          play::angle_text(replay.turn_gap)));
  writer.lose(replay.gap <= same_place && replay.share < replay.own_share,
              "The accuracy: fewer frames end within the tolerance.");
}

std::string as_comments(std::string_view mark, std::string text, const std::vector<std::string>& lost) {
  text += fmt::format("{}Does not carry over:{}", text.empty() ? "" : "\n", lost.empty() ? " nothing." : "");
  for (const std::string& what : lost) text += "\n- " + what;
  std::string comments = fmt::format("{} ", mark);
  for (const char letter : text)
    comments += letter == '\n' ? fmt::format("\n{} ", mark) : std::string(1, letter);
  return comments + '\n';
}

ExportWriter begin(const play::Frame& frame, const std::string& name, const EngineInfo& engine) {
  const std::size_t index = *scene::find_named(frame.world->chains, name);
  const scene::Chain& chain = frame.world->chains[index];
  ExportWriter writer{*frame.world, chain, chain.tuning, frame.chains[index]};
  writer.line("{} Chain {} for {}, tuned at {:g} solves per second.", engine.comment, quoted(name),
              engine.title, frame.world->rate);
  return writer;
}

}  // namespace

std::optional<ik::Variant> variant_of(Engine engine) { return info_of(engine).variant; }

base::Job<Export> export_chain(scene::World world, std::string chain, double time, Engine engine,
                               base::Stop stop) {
  const EngineInfo& info = info_of(engine);
  const std::size_t index = *scene::find_named(world.chains, chain);
  const scene::Chain& own = world.chains[index];
  if (is_scripted(own.tuning))
    co_return Export{
        "", as_comments(info.comment, "",
                        {"The whole chain: a Lua script solves it. Bake it, or choose another solver."})};
  const play::Frame frame = co_await play::play_to(play::before_start(std::make_shared<scene::World>(world)),
                                                   play::frame_at(world, time), stop);
  if (!info.variant) {
    ExportWriter writer = begin(frame, chain, info);
    info.write(writer);
    if (engine == Engine::unreal) lose_features(writer, own, unreal_solver(own.tuning));
    lose_company(writer, frame, index);
    co_return Export{writer.text, as_comments(info.comment, "", writer.lost)};
  }

  scene::World there;
  try {
    there = in_engine(frame, index, *info.variant);
  } catch (const base::Error& error) {
    const std::string why =
        fmt::format("The whole chain: {}. Bake it, or use the cpp export.", one_line(error.what()));
    co_return Export{begin(frame, chain, info).text, as_comments(info.comment, "", {why})};
  }
  const Replay replay = co_await compare(world, there, chain, stop);
  const play::Frame played =
      co_await play::play_to(play::before_start(std::make_shared<scene::World>(there)), frame.index, stop);
  ExportWriter writer = begin(played, chain, info);
  writer.skeleton_moves = replay.skeleton_moves;
  lose_pose(writer, replay);
  lose_features(writer, own, ik::solver_info(writer.tuning.solver, writer.tuning.variant));
  info.write(writer);
  lose_company(writer, frame, index);
  std::string told =
      replay_text(replay, *info.variant, own.tuning.variant == *info.variant, own.tuning.tolerance);
  for (const std::string& carrier : carriers_of(played, chain))
    told += fmt::format("\nChain {} carries this one. Export it too, and run it first.", quoted(carrier));
  co_return Export{writer.text, as_comments(info.comment, told, writer.lost), there};
}

}  // namespace exporter
