#include "play/frame_json.hpp"

#include <fmt/format.h>

#include <cmath>
#include <glm/gtc/quaternion.hpp>

#include "play/joint_values.hpp"
#include "scene/json.hpp"
#include "scene/rigging.hpp"
#include "scene/robots.hpp"

namespace play {
namespace {

/// JSON has no NaN, and a lesson's broken solver makes them.
std::string json(double value) { return std::isfinite(value) ? fmt::format("{}", value + 0.0) : "null"; }
std::string json(const Vec3& v) { return fmt::format("[{}, {}, {}]", json(v.x), json(v.y), json(v.z)); }
std::string json(const Quat& q) {
  return fmt::format("[{}, {}, {}, {}]", json(q.x), json(q.y), json(q.z), json(q.w));
}

template <class Items, class Write>
std::string joined(const Items& items, const Write& write) {
  std::string text;
  for (const auto& item : items) text.append(text.empty() ? "" : ", ").append(write(item));
  return text;
}

template <class T>
std::string json(const std::vector<T>& values) {
  return '[' + joined(values, [](const T& value) { return json(value); }) + ']';
}

/// The first one includes the turn of whatever carries the chain, so that they give the joints in the world.
std::vector<Quat> world_rotations(const ChainFrame& state) {
  std::vector<Quat> rotations = state.shown.rotations;
  if (state.limb.turn != ik::no_turn) rotations[0] = state.limb.turn * rotations[0];
  return rotations;
}

std::string task_json(const TaskReport& task) {
  return fmt::format(R"({{"task": "{}", "met": {}, "distance": {}, "angle": {}}})", task.field, task.met,
                     json(task.error), json(task.angle_error));
}

/// What replaces the values of a rig's own nodes.
std::string node_members(const Frame& frame, const Chain& chain, const ChainFrame& state) {
  std::string rotations;
  std::string translations;
  const ik::Skeleton& skeleton = frame.world->rig->data->skeleton;
  const auto add = [&](std::string& list, int node, const std::string& value) {
    list += (list.empty() ? "" : ", ") + scene::quote(skeleton.nodes[node].name) + ": " + value;
  };
  const std::span<const int> bones(state.limb.nodes.begin(), state.limb.nodes.end() - 1);
  // Beside its bones, a chain speaks for what carries it, for its tip, and for the joint that it carries.
  const auto is_its_own = [&](int node) {
    return node == state.limb.nodes.back() || skeleton.nodes[node].name == chain.carries ||
           (node != bones[0] && scene::is_at_or_below(skeleton, bones[0], node));
  };
  for (const int node : frame.turned_nodes) {
    if (is_its_own(node)) add(rotations, node, json(frame.locals[node].rotation));
  }
  for (const int node : frame.moved_nodes) {
    if (is_its_own(node)) add(translations, node, json(frame.locals[node].translation));
  }
  for (std::size_t j = 0; j < bones.size(); ++j) {
    add(rotations, bones[j], json(frame.locals[bones[j]].rotation));
    if (state.shown.shifts[j] != Vec3{0} || frame.moved_nodes.contains(bones[j]))
      add(translations, bones[j], json(frame.locals[bones[j]].translation));
  }
  return R"(, "local_rotations": {)" + rotations + '}' +
         (translations.empty() ? "" : R"(, "local_translations": {)" + translations + '}');
}

std::string chain_members(const Frame& frame, std::size_t index) {
  const ChainFrame& state = frame.chains[index];
  const Result& result = state.result;
  const auto name_of = [&](std::size_t chain) { return scene::quote(frame.world->chains[chain].name); };
  std::string text = fmt::format(
      R"("name": {}, "status": "{}", "iterations": {}, "error": {}, "target": {}, "joints": {}, "rotations": {})",
      name_of(index), ik::name(result.status), result.iterations, json(result.error), json(state.goal.target),
      json(state.shown.joints), json(world_rotations(state)));
  text += fmt::format(R"(, "solver": "{}")", ik::name(state.settings.solver));
  if (!result.guards.empty()) {
    std::vector<ik::Guard> guards;
    result.guards.for_each([&](ik::Guard guard) { guards.push_back(guard); });
    text += R"(, "guards": [)" +
            joined(guards, [](ik::Guard guard) { return scene::quote(ik::name(guard)); }) + ']';
  }
  if (const auto values = joint_values(frame, index)) text += R"(, "values": )" + json(*values);
  if (state.solutions && joint_values(frame, index))
    text += R"(, "solutions": )" + json(state.solutions->values) +
            (state.solutions->is_self_motion ? R"(, "self_motion": true)" : "");
  if (const Chain& chain = frame.world->chains[index]; is_robot(chain)) {
    const std::size_t last = state.limb.types.size() - 1;
    text += R"(, "rpy": )" +
            json(scene::to_rpy(whole_turn(state.limb, state.shown, last) * axes_of(chain, last)).degrees);
  }
  if (const TaskReport* orientation = find_task(result, "orientation"))
    text += R"(, "angle_error": )" + json(orientation->angle_error);
  if (result.limited) text += fmt::format(R"(, "limited_joint": {})", result.limited->joint);
  if (result.limited && result.limited->chain != index)
    text += R"(, "limited_chain": )" + name_of(result.limited->chain);
  if (state.lead != index) text += R"(, "solved_with": )" + name_of(state.lead);
  if (result.gliding) text += R"(, "gliding": true)";
  if (!result.breakdown.empty()) text += R"(, "stopped": )" + scene::quote(result.breakdown);
  if (result.tasks.size() > 1 || state.goal.up)
    text += R"(, "tasks": [)" + joined(result.tasks, task_json) + ']';
  if (!result.ignored.empty())
    text += R"(, "ignored": [)" +
            joined(result.ignored, [](const Ignored& each) { return scene::quote(each.field); }) + ']';
  if (result.restarted) text += R"(, "restarted": true)";
  if (!state.limb.nodes.empty()) text += node_members(frame, frame.world->chains[index], state);
  return text;
}

void write_trace(const ChainFrame& state, const TextSink& write) {
  write(fmt::format(R"(, "errors": {}, "steps": [)", json(state.trace.errors)));
  for (const ik::Step& step : state.trace.steps) {
    write(fmt::format(R"({}{{"iteration": {}, "pass": "{}", "joint": {}, "joints": {})",
                      &step == state.trace.steps.data() ? "" : ", ", step.iteration, ik::name(step.pass),
                      step.joint, json(step.joints)));
    if (step.line > 0) write(fmt::format(R"(, "line": {})", step.line));
    if (step.guard != ik::Guard::none) write(fmt::format(R"(, "guard": "{}")", ik::name(step.guard)));
    if (!step.jacobian.empty())
      write(fmt::format(R"(, "jacobian": {}, "singular_values": {})", json(step.jacobian),
                        json(step.singular_values)));
    if (!step.delta.empty()) write(R"(, "delta": )" + json(step.delta));
    write("}");
  }
  write("]");
}

}  // namespace

void write_frame_json(const Frame& frame, bool with_trace, const TextSink& write) {
  write(fmt::format(R"({{"time": {}, "chains": [)", json(frame.time)));
  for (std::size_t i = 0; i < frame.chains.size(); ++i) {
    write((i > 0 ? ", {" : "{") + chain_members(frame, i));
    if (with_trace) write_trace(frame.chains[i], write);
    write("}");
  }
  write("]}");
}

}  // namespace play
