// The first screen's panel: the few controls that matter for each chain.

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>

#include "play/readout.hpp"
#include "scene/target.hpp"
#include "ui/panels.hpp"

namespace ui {
namespace {

void cosine_box(const play::ChainFrame& state) {
  const play::Triangle t = play::triangle_of(state);
  box({{"cos θ₂ = (d² − a² − b²) / 2ab", theme().text},
       {fmt::format("= ({:.2f}² − {:.2f}² − {:.2f}²) / {:.2f} = {}", t.d, t.a, t.b, 2 * t.a * t.b,
                    play::number_text(t.cosine, 3)),
        std::abs(t.cosine) > 1 + 1e-9 ? theme().miss : theme().muted, Type::small}});
}

void chain_card(Session& session, std::size_t index) {
  const scene::Chain& chain = session.scene().world.chains[index];
  const Scope scope(chain.name);
  chain_status(session, index);
  const bool two_bone = chain.tuning.solver == ik::Solver::two_bone;
  const play::ChainFrame* state = state_of(session, index);
  if (state && state->lead != index) {
    hint(fmt::format("It shares joints with \"{}\", and is solved by that chain's settings.",
                     session.open.shot->frame.world->chains[state->lead].name));
    edit_chain(session, index, "weight");
  } else if (edit_solver(session, index); scene::is_robot(chain)) {
    edit_chain(session, index, {"values", "goal", "priority", "path", "solutions"});
  } else if (two_bone) {
    edit_chain(session, index, {"broken", "bend", "swivel", "weight", "lengths", "stretch"});
    if (state && !scene::on_rig(chain) && !scene::is_leg(chain)) cosine_box(*state);
  } else {
    edit_chain(session, index,
               {"broken", "script", "tolerance", "iterations", "weight", "max_turn", "damping", "stay",
                "bones", "warm_start", "priority"});
    if (!chain.values.empty()) edit_chain(session, index, "values");
  }
  chain_remarks(session, index);
  if (!disclosure("Limits and more", "Joint limits, other settings, and switching IK on and off."))
    return rule();
  if (scene::is_robot(chain))
    edit_chain(session, index, {"tolerance", "iterations", "damping", "weight", "warm_start"});
  edit_chain(session, index, {"enabled", "ease", "soften", "step_size", "angle_tolerance", "max_speed"});
  if (!two_bone) edit_chain(session, index, {"bend", "lengths", "stretch", "stiffness"});
  edit_chain(session, index, "limits");
  rule();
}

void body_card(Session& session, std::size_t index) {
  scene::Body& body = session.scene().world.bodies[index];
  const Scope scope(body.name);
  const scene::Fields fields = members_of(field_at(session, fmt::format("bodies.{}", index)));
  heading(body.name, theme().muted, "", {});
  if (body.goal.held && scene::has_motion(body.goal) &&
      button("Put the goal back on its path", "A dragged goal stays where you leave it until you do this.",
             {.width = room(), .color = theme().target})) {
    body.goal.held.reset();
    body.start.reset();
  }
  for (const std::string_view key : {"speed", "period", "lift"})
    edit_field(session, scene::member(fields, key));
  if (!session.scene().world.ground.empty()) edit_field(session, scene::member(fields, "stages"));
  if (disclosure("Gait and goal", "The rest of the walk's settings.")) {
    for (const std::string_view key : {"turn_rate", "duty", "swing_weight"})
      edit_field(session, scene::member(fields, key));
    edit_target(session, body.goal, scene::member(fields, "goal"),
                scene::point_at(body.goal, session.scene().view.time), 4);
  }
  rule();
}

void overlays(Session& session) {
  static constexpr std::string_view on_first_screen[]{"reach", "orbits", "geometry"};
  heading("Show", {}, "", {});
  const scene::Fields switches = members_of(field_at(session, "show"));
  const float second_column = ImGui::GetCursorPosX() + 166;
  edit_field(session, scene::member(switches, "reach"));
  ImGui::SameLine(second_column);
  edit_field(session, scene::member(switches, "orbits"));
  edit_field(session, scene::member(switches, "geometry"));
  if (!session.scene().world.chains.empty()) ImGui::SameLine(second_column);
  edit_map(session, true);
  if (disclosure("More overlays", "Every other switch.")) overlay_groups(session, on_first_screen);
}

}  // namespace

void controls_tab(Session& session) {
  constexpr std::size_t most_cards = 3;
  const scene::World& world = session.scene().world;
  if (session.scene().show.about && !session.scene().about.empty()) {
    hint(session.scene().about);
    rule();
  }
  for (std::size_t i = 0; i < std::min(world.bodies.size(), most_cards); ++i) body_card(session, i);
  if (world.chains.size() > most_cards || !world.bodies.empty()) {
    if (const auto chain = choose_chain(session)) chain_card(session, *chain);
  } else {
    for (std::size_t i = 0; i < world.chains.size(); ++i) chain_card(session, i);
  }
  overlays(session);
}

}  // namespace ui
