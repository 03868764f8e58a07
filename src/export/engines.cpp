#include "export/engines.hpp"

#include <algorithm>
#include <set>
#include "base/error.hpp"
#include "base/text.hpp"
#include "export/export_writer.hpp"
#include "export/losses.hpp"
#include "export/replay.hpp"
#include "play/play.hpp"
#include "play/readout.hpp"
#include "rig/rig.hpp"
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

ExportWriter start_writer(const play::Frame& frame, const std::string& name, const EngineInfo& engine,
                          Form form) {
  const std::size_t index = *scene::find_named(frame.world->chains, name);
  const scene::Chain& chain = frame.world->chains[index];
  ExportWriter writer{*frame.world, chain, chain.tuning, frame.chains[index], form};
  writer.line("{} Chain {} for {}, tuned at {:g} solves per second.", engine.comment, string_literal(name),
              engine.product, frame.world->rate);
  return writer;
}

std::string identifier_for(const std::string& name, std::set<std::string>& taken) {
  std::string stem = base::lower(name);
  std::ranges::replace_if(
      stem, [](char letter) { return (letter < 'a' || letter > 'z') && (letter < '0' || letter > '9'); },
      '_');
  std::string identifier = stem;
  // Godot's script has a function set_up_ik of its own.
  for (int number = 2; identifier == "ik" || !taken.insert(identifier).second; ++number)
    identifier = fmt::format("{}_{}", stem, number);
  return identifier;
}

Export nothing_for(const EngineInfo& engine, const std::string& why) {
  return {.verdict = as_comments(engine.comment, "", {"The whole chain: " + why})};
}

/// `company` is all the chains of the export.
base::Job<Export> export_one(scene::World world, std::string chain, double time, EngineInfo info, Form form,
                             std::vector<std::string> company, base::Stop stop) {
  const std::size_t index = *scene::find_named(world.chains, chain);
  const std::vector<std::string> keyed = freeze_settings(world, index, time);
  const scene::Chain& own = world.chains[index];
  if (is_scripted(own.tuning))
    co_return nothing_for(info, "a Lua script solves it. Bake it, or choose another solver.");
  const play::Frame frame = co_await play::play_to(play::before_start(std::make_shared<scene::World>(world)),
                                                   play::frame_at(world, time), stop);
  if (!info.variant) {
    ExportWriter writer = start_writer(frame, chain, info, form);
    const std::size_t heading = writer.text.size();
    info.write(writer);
    if (info.engine == Engine::unreal) lose_features(writer, own, unreal_solver(own.tuning));
    lose_company(writer, frame, index);
    lose_keys(writer, keyed, time);
    co_return Export{writer.text.size() > heading ? writer.text : "",
                     as_comments(info.comment, "", writer.lost)};
  }
  std::vector<scene::World> candidates;
  try {
    candidates = in_engine(frame, index, *info.variant);
  } catch (const base::Error& error) {
    co_return nothing_for(info, one_line(error.what()) + ". Bake it, or use the cpp export.");
  }
  const scene::World* there = nullptr;
  Replay replay;
  for (const scene::World& candidate : candidates) {
    const Replay tried = co_await compare(world, candidate, chain, stop);
    if (!there || tried.share > replay.share ||
        (tried.share == replay.share && tried.share < 1 && tried.error_p99 < replay.error_p99))
      std::tie(there, replay) = std::pair(&candidate, tried);
  }
  const play::Frame played =
      co_await play::play_to(play::before_start(std::make_shared<scene::World>(*there)), frame.index, stop);
  ExportWriter writer = start_writer(played, chain, info, form);
  writer.skeleton_moves = replay.skeleton_moves;
  lose_pose(writer, replay);
  lose_features(writer, own, ik::solver_info(writer.tuning.solver, writer.tuning.variant));
  info.write(writer);
  lose_company(writer, frame, index);
  lose_keys(writer, keyed, time);
  std::string told =
      replay_text(replay, *info.variant, own.tuning.variant == *info.variant, own.tuning.tolerance);
  if (candidates.size() > 1)
    told += fmt::format("\nOf its {} solvers that can take the chain, this one did best.", candidates.size());
  for (const std::string& carrier : carriers_of(played, chain)) {
    if (std::ranges::count(company, carrier) == 0)
      told += fmt::format("\nChain {} carries this one. Export it too, and run it first.",
                          string_literal(carrier));
  }
  co_return Export{
      .code = writer.text, .verdict = as_comments(info.comment, told, writer.lost), .replayed = *there};
}

}  // namespace

std::span<const EngineInfo> engines() {
  static constexpr EngineInfo table[]{
      {Engine::godot, "godot", "Godot", "Godot 4.6", "#", ik::Variant::godot, true, write_godot,
       godot_script},
      {Engine::unity, "unity", "Unity", "Unity Animation Rigging", "//", ik::Variant::unity, false,
       write_unity, unity_script, false},
      {Engine::unreal, "unreal", "Unreal", "Unreal Engine", "//", std::nullopt, false, write_unreal,
       unreal_script},
      {Engine::threejs, "threejs", "three.js", "three.js r181 or later", "//", ik::Variant::threejs, true,
       write_threejs, threejs_script},
      {Engine::ozz, "ozz", "ozz", "ozz-animation", "//", ik::Variant::ozz, false, write_ozz, ozz_script},
      {Engine::cpp, "cpp", "C++", "iklab::ik", "//", std::nullopt, false, write_cpp, cpp_script, false},
  };
  return table;
}

std::vector<std::string> chain_names(const scene::World& world) {
  std::vector<std::string> names;
  names.reserve(world.chains.size());
  for (const scene::Chain& chain : world.chains) names.push_back(chain.name);
  return names;
}

base::Job<Export> export_chains(scene::World world, std::vector<std::string> chains, double time,
                                Engine engine, Form form, base::Stop stop) {
  constexpr std::size_t most_chains = 100;
  if (chains.size() > most_chains)
    base::fail("a script may have {} chains; choose one with --chain", most_chains);
  const EngineInfo& info = info_of(engine);
  if (!info.has_snippets) form = Form::script;
  // A chain runs after those that carry it.
  std::ranges::stable_sort(chains, {}, [&](const std::string& name) {
    const scene::Chain& chain = world.chains[*scene::find_named(world.chains, name)];
    return on_rig(chain) ? rig::find_joint(*world.rig->data, chain.root) : -1;
  });
  Export whole{.time = time};
  std::vector<Piece> pieces;
  std::set<std::string> identifiers;
  for (const std::string& name : chains) {
    Export one = co_await export_one(world, name, time, info, form, chains, stop);
    if (chains.size() > 1)
      whole.verdict += fmt::format("{}{} Chain {}\n", whole.verdict.empty() ? "" : "\n", info.comment,
                                   string_literal(name));
    whole.verdict += one.verdict;
    if (one.code.empty()) continue;
    pieces.push_back({name, identifier_for(name, identifiers), std::move(one.code)});
    whole.chains.push_back(name);
    if (!one.replayed) continue;
    if (!whole.replayed) whole.replayed = chains.size() == 1 ? *one.replayed : world;
    whole.replayed->chains[*scene::find_named(whole.replayed->chains, name)] =
        one.replayed->chains[*scene::find_named(one.replayed->chains, name)];
  }
  if (!pieces.empty()) whole.code = form == Form::script ? info.script(pieces) : pieces[0].code;
  co_return whole;
}

}  // namespace exporter
