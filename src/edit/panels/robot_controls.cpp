// A robot's controls, in its own terms.

#include <algorithm>

#include "edit/gestures.hpp"
#include "edit/panels/panels.hpp"
#include "edit/robots.hpp"
#include "play/joint_values.hpp"
#include "scene/robots.hpp"

namespace edit {

void offer_joint_values(Form& form, Session& session, std::size_t index) {
  constexpr std::size_t most_sliders = 40;
  scene::Chain& chain = session.scene().world.chains[index];
  const play::ChainFrame* state = in_step(session) ? state_of(session, index) : nullptr;
  auto values =
      state && !on_character(chain) ? play::joint_values(session.open.shot->frame, index) : std::nullopt;
  if (!values || values->size() != valued_joints(chain).size()) return;
  const std::vector<play::JointInfo> joints = play::valued_joints(session.open.shot->frame, index);
  for (std::size_t i = 0; i < std::min(joints.size(), most_sliders); ++i) {
    const play::JointInfo& joint = joints[i];
    const std::string label = fmt::format("q{}", i + 1);
    const std::string help = fmt::format(
        "{}From {} to {}{}. Move it, and the target goes with the tip.",
        joint.name == label ? "" : joint.name + ". ", value_text(joint, joint.min),
        value_text(joint, joint.max),
        joint.speed ? fmt::format(", at up to {} a second", value_text(joint, *joint.speed)) : "");
    const scene::Range range{joint.min, joint.max};
    if (joint.follows || joint.min == joint.max) {
      form.words(fmt::format("{} {}: {}", label, joint.follows ? "mimics another joint" : "is locked",
                             value_text(joint, (*values)[i])),
                 Tone::muted, Voice::small);
      continue;
    }
    if (offer_number(form, session, {"", label, help, joint.slides ? "m" : "°", range, range}, (*values)[i]))
      set_joint_values(chain, *state, *values);
    offer_menu(form, session, scene::find_field(scene::field_of(chain), "values"), nullptr, label);
  }
}

void offer_robot_goal(Form& form, Session& session, std::size_t index) {
  scene::Chain& chain = session.scene().world.chains[index];
  const play::ChainFrame* state = in_step(session) ? state_of(session, index) : nullptr;
  if (!state) return;
  ik::Vec3 target = chain.target.held.value_or(state->goal.target);
  attempt(session, [&] {
    if (form.numbers({"", "Target xyz", "Where the tip should be.", "m"},
                     {{&target.x, &target.y, &target.z}, 3, 3, "[x, y, z]"}))
      put_target(session, index, target);
  });
  if (bool held = chain.orientation.has_value(); form.checkbox(
          {"", "With an orientation", "The tip's frame is held at a roll, a pitch and a yaw."}, held))
    chain.orientation = held ? std::optional(orientation_in(chain, state->limb, state->shown)) : std::nullopt;
  if (!chain.orientation || !chain.orientation->rpy) return;
  scene::Field rpy =
      std::get<scene::Optional>(scene::find_field(scene::field_of(chain), "orientation.rpy").slot).open();
  rpy.info.label = "Target rpy";
  offer_field(form, session, rpy);
}

void offer_solutions(Form& form, Session& session, std::size_t chain) {
  offer_field(form, session, scene::find_field(scene::field_of(session.scene()), "show.solutions"));
  const play::ChainFrame* state = state_of(session, chain);
  if (!session.scene().show.solutions) return;
  const bool has_others = state && state->solutions && state->solutions->poses.size() > 1;
  if (form.button({.label = "Take the next solution",
                   .help = "You can also click its ghost.",
                   .enabled = has_others,
                   .wide = true}) &&
      has_others)
    take_solution(session, chain, next_solution(*state));
}

}  // namespace edit
