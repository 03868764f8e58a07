#include "export/engines.hpp"

#include "base/error.hpp"
#include "export/export_writer.hpp"
#include "export/losses.hpp"
#include "export/replay.hpp"
#include "play/play.hpp"
#include "play/readout.hpp"
#include "scene/patch.hpp"
#include "scene/tracks.hpp"

namespace exporter {
namespace {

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

std::string as_comments(std::string_view mark, std::string text, const std::vector<std::string>& lost) {
  text += fmt::format("{}Does not carry over:{}", text.empty() ? "" : "\n", lost.empty() ? " nothing." : "");
  for (const std::string& what : lost) text += "\n- " + what;
  std::string comments = fmt::format("{} ", mark);
  for (const char letter : text)
    comments += letter == '\n' ? fmt::format("\n{} ", mark) : std::string(1, letter);
  return comments + '\n';
}

/// An export has one value for each of a chain's fields, and the game moves the target. Returns the fields
/// that had keys.
std::vector<std::string> freeze_settings(scene::World& world, std::size_t chain, double time) {
  play::KeyedWorld moment(std::make_shared<scene::World>(world));
  moment.go_to(time);
  world.chains[chain] = moment->chains[chain];
  return drop_tracks(world, chain, [](std::string_view key) { return !scene::is_within(key, "target"); });
}

ExportWriter start_writer(const play::Frame& frame, const std::string& name, const EngineInfo& engine) {
  const std::size_t index = *scene::find_named(frame.world->chains, name);
  const scene::Chain& chain = frame.world->chains[index];
  ExportWriter writer{*frame.world, chain, chain.tuning, frame.chains[index]};
  writer.line("{} Chain {} for {}, tuned at {:g} solves per second.", engine.comment, string_literal(name),
              engine.product, frame.world->rate);
  return writer;
}

}  // namespace

std::span<const EngineInfo> engines() {
  static constexpr EngineInfo table[]{
      {Engine::godot, "godot", "Godot", "Godot 4.6", "#", ik::Variant::godot, true, write_godot},
      {Engine::unity, "unity", "Unity", "Unity Animation Rigging", "//", ik::Variant::unity, false,
       write_unity},
      {Engine::unreal, "unreal", "Unreal", "Unreal Engine", "//", std::nullopt, false, write_unreal},
      {Engine::threejs, "threejs", "three.js", "three.js", "//", ik::Variant::threejs, true, write_threejs},
      {Engine::ozz, "ozz", "ozz", "ozz-animation", "//", ik::Variant::ozz, false, write_ozz},
      {Engine::cpp, "cpp", "C++", "iklab::ik", "//", std::nullopt, false, write_cpp},
  };
  return table;
}

base::Job<Export> export_chain(scene::World world, std::string chain, double time, Engine engine,
                               base::Stop stop) {
  const EngineInfo& info = info_of(engine);
  const std::size_t index = *scene::find_named(world.chains, chain);
  const std::vector<std::string> keyed = freeze_settings(world, index, time);
  const scene::Chain& own = world.chains[index];
  if (is_scripted(own.tuning))
    co_return Export{
        "", as_comments(info.comment, "",
                        {"The whole chain: a Lua script solves it. Bake it, or choose another solver."})};
  const play::Frame frame = co_await play::play_to(play::before_start(std::make_shared<scene::World>(world)),
                                                   play::frame_at(world, time), stop);
  if (!info.variant) {
    ExportWriter writer = start_writer(frame, chain, info);
    info.write(writer);
    if (engine == Engine::unreal) lose_features(writer, own, unreal_solver(own.tuning));
    lose_company(writer, frame, index);
    lose_keys(writer, keyed, time);
    co_return Export{writer.text, as_comments(info.comment, "", writer.lost)};
  }

  scene::World there;
  try {
    there = in_engine(frame, index, *info.variant);
  } catch (const base::Error& error) {
    const std::string why =
        fmt::format("The whole chain: {}. Bake it, or use the cpp export.", one_line(error.what()));
    co_return Export{start_writer(frame, chain, info).text, as_comments(info.comment, "", {why})};
  }
  const Replay replay = co_await compare(world, there, chain, stop);
  const play::Frame played =
      co_await play::play_to(play::before_start(std::make_shared<scene::World>(there)), frame.index, stop);
  ExportWriter writer = start_writer(played, chain, info);
  writer.skeleton_moves = replay.skeleton_moves;
  lose_pose(writer, replay);
  lose_features(writer, own, ik::solver_info(writer.tuning.solver, writer.tuning.variant));
  info.write(writer);
  lose_company(writer, frame, index);
  lose_keys(writer, keyed, time);
  std::string told =
      replay_text(replay, *info.variant, own.tuning.variant == *info.variant, own.tuning.tolerance);
  for (const std::string& carrier : carriers_of(played, chain))
    told +=
        fmt::format("\nChain {} carries this one. Export it too, and run it first.", string_literal(carrier));
  co_return Export{writer.text, as_comments(info.comment, told, writer.lost), there};
}

}  // namespace exporter
