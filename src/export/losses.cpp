#include "export/losses.hpp"

#include <algorithm>

#include "export/bone_names.hpp"
#include "ik/engines/settings.hpp"
#include "play/ignored.hpp"
#include "play/readout.hpp"

namespace exporter {
namespace {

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

}  // namespace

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
  writer.lose(!own.carries.empty(),
              fmt::format("The foot {}, which does not hang from the leg. Make it the leg's child, or bake.",
                          string_literal(own.carries)));
  writer.lose(own.swivel.value_or(0) != 0, "The swivel: give the chain a pole.");
  writer.lose(own.plant && (!writer.world.ground.empty() || writer.world.rig->travel),
              "Foot placement: finding the ground, and lowering the pelvis. Bake it, or have your game place "
              "the target and the body.");
  writer.lose(own.aim.has_value(), "The aim.");
  lose(warm_start, tuning.warm_start && scene::iterates(tuning),
       "Warm start: the engine starts from the incoming pose on every frame.");
  lose(tolerance, solver.takes(iterations), "The tolerance: this solver has none, and runs every iteration.");
  lose(max_turn, tuning.max_turn < 180, "The turn cap.");
  lose(damping, true, fmt::format("The damping of {}.", tuning.damping));
  lose(soften, tuning.soften > 0, "Soft reach.");
  lose(step_size, tuning.step_size.has_value(), "The step size.");
  lose(stiffness, std::ranges::any_of(tuning.stiffness, [](double value) { return value > 0; }),
       "The stiffness.");
  lose(max_speed, tuning.max_speed.has_value(), "The maximum speed.");
  lose(free_root, tuning.free_root, scene::on_rig(own) ? "Pulling the body along." : "The free root.");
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

void lose_keys(ExportWriter& writer, std::span<const std::string> fields, double time) {
  for (const std::string& field : fields)
    writer.lose(true,
                fmt::format("The keys of {}: the code has its value at {:g} s.", one_line(field), time));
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

void lose_oblique_sight(ExportWriter& writer) {
  const ik::Vec3 sight =
      ik::engines::in_bone_frame(writer.armature(), writer.bones() - 1, writer.chain.forward);
  const double off = ik::degrees(ik::angle_between(sight, ik::engines::nearest_axis(sight).vector()));
  writer.lose(
      off > 0.05,
      fmt::format("The line of sight: the engine aims one of the bone's own axes, and the nearest is {} off.",
                  play::angle_text(off)));
}

void lose_namesakes(ExportWriter& writer) {
  writer.lose(has_namesake(writer.world, writer.chain),
              "Which bones are meant: the file gives two joints one name. Rename one of them.");
}

}  // namespace exporter
