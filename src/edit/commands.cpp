#include "edit/commands.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "edit/changes.hpp"
#include "edit/timeline.hpp"
#include "lesson/stepping.hpp"
#include "rig/rig.hpp"
#include "scene/check.hpp"
#include "scene/setup.hpp"
#include "scene/target.hpp"

namespace edit {

void toggle_play(Session& session) {
  scene::View& view = session.scene().view;
  if (!in_stepper(session.scene())) {
    view.paused = !view.paused;
  } else if (session.open.step_clock) {
    session.open.step_clock.reset();
  } else {
    if (!step(session, session.stride, 1)) view.step->index = 0;
    session.open.step_clock = 0;
  }
}

void seek(Session& session, double time) {
  const scene::World& world = session.scene().world;
  session.scene().view.time = std::clamp(time, 0.0, (play::frame_count(world) - 1) / world.rate);
}

void reset(Session& session) {
  scene::World& world = session.scene().world;
  // A start that no drag has made is the author's, which lets the timeline loop.
  const auto undo_drag = [](scene::Target& target, auto& start) {
    if (target.held || (start && start->time > 0)) start.reset();
    if (scene::has_motion(target)) target.held.reset();
  };
  for (std::size_t i = 0; i < world.chains.size(); ++i) {
    if (world.chains[scene::target_owner(world, i)].target.held) world.chains[i].start.reset();
  }
  for (scene::Chain& chain : world.chains) undo_drag(chain.target, chain.start);
  for (scene::Body& body : world.bodies) undo_drag(body.goal, body.start);
  session.scene().view.time = 0;
}

void toggle_stepper(Session& session) {
  scene::Scene& scene = session.scene();
  const auto chain = current_chain(session);
  session.open.step_clock.reset();
  if (scene.view.step || !chain) return scene.view.step.reset();
  scene.view.step = scene::Stepping{scene.world.chains[*chain].name};
  scene.view.paused = true;
}

bool step(Session& session, scene::Stride stride, int direction) {
  scene::Scene& scene = session.scene();
  if (!scene.view.step) {
    toggle_stepper(session);
    return true;
  }
  const play::ChainFrame* state = stepped_state(session);
  if (!state || session.open.solving) return true;
  const int before = std::min(scene.view.step->index, static_cast<int>(state->trace.steps.size()));
  scene.view.step->index = lesson::next_stop(state->trace, before, stride, direction);
  return scene.view.step->index != before;
}

void frame_all(Session& session, const std::optional<scene::Pair>& angles) {
  const auto& shot = session.open.shot;
  const bool current = shot && shot->frame.world.source() == session.open.document.world() &&
                       !session.open.document.is_changed();
  scene::Camera& camera = *session.scene().view.camera;
  camera.follow.reset();
  if (angles) std::tie(camera.yaw, camera.pitch) = std::pair((*angles)[0], (*angles)[1]);
  session.scene().view.camera = picture::fit_camera(session.scene(), current ? &shot->frame : nullptr);
}

void toggle_following(Session& session) {
  scene::Scene& scene = session.scene();
  const scene::Chain& chain = scene.world.chains[*current_chain(session)];
  auto& follow = scene.view.camera->follow;
  // A leg's root goes where its body goes.
  const std::size_t joint = is_leg(chain) || chain.plant ? 0 : scene::bone_count(scene.world, chain);
  follow = follow ? std::nullopt : std::optional(scene::JointOf{chain.name, static_cast<int>(joint)});
  if (follow)
    notify(session, fmt::format("The camera follows joint {} of {}. Pan to let go.",
                                joint + session.scene().show.from_one, chain.name));
}

void toggle_take(Session& session) {
  if (!session.progress)
    attempt(session, [&] { session.open.take ? end_take(session) : begin_take(session); });
}

void select(Session& session, std::size_t chain) {
  scene::Scene& scene = session.scene();
  session.open.editing.selected = chain;
  session.open.selected_key.reset();
  if (in_stepper(scene) && scene.view.step->chain != scene.world.chains[chain].name)
    scene.view.step = scene::Stepping{scene.world.chains[chain].name};
}

void pick_joint(Session& session, int node) {
  scene::World& world = session.scene().world;
  const auto& nodes = world.rig->data->skeleton.nodes;
  const std::optional<int> root = std::exchange(session.open.editing.picked_joint, std::nullopt);
  session.open.tab = Tab::rig;
  if (!root || *root >= std::ssize(nodes)) {  // A reload may have brought another rig.
    session.open.editing.picked_joint = node;
  } else if (*root != node) {
    attempt(session, [&] {
      world.chains.push_back(scene::chain_on_rig(world, nodes[*root].name, nodes[node].name));
      select(session, world.chains.size() - 1);
      notify(session, fmt::format("Made a chain from {} to {}. Drag its green target.", nodes[*root].name,
                                  nodes[node].name));
    });
  }
}

void apply_advice(Session& session, const std::string& chain, const tune::Setting& setting) {
  scene::World& world = session.scene().world;
  scene::Chain& trunk = world.chains[scene::trunk_of(world, *scene::find_named(world.chains, chain))];
  retitle(trunk, std::exchange(trunk.tuning.solver, setting.solver));
  trunk.tuning.tolerance = setting.tolerance;
  if (setting.iterations > 0) trunk.tuning.iterations = setting.iterations;
}

void request_capture(Session& session, Capture kind, std::optional<scene::Content> content) {
  if (kind == Capture::lap && session.open.take) return toggle_take(session);
  if (kind == Capture::lap && session.progress) return;
  session.capture_request = {kind, session.scene().figure};
  scene::Figure& figure = session.capture_request->figure;
  if (kind == Capture::lap && in_stepper(session.scene()))
    std::tie(content, figure.stride) = std::pair(scene::Content::steps, session.stride);
  if (const auto chain = current_chain(session); chain && (content || figure.chain.empty()))
    figure.chain = session.scene().world.chains[*chain].name;
  if (content) figure.content = *content;
  if (figure.ui) figure.panel = panel_of(session.open.tab).value_or(figure.panel);
  figure.ui &= content != scene::Content::plots;
}

}  // namespace edit
