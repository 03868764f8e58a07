#include "scene/frame_json.hpp"

#include <fmt/format.h>

#include <cmath>
#include <glm/gtc/quaternion.hpp>

#include "rig/rig.hpp"
#include "scene/json.hpp"

namespace scene {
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
  if (state.limb.to_world == ik::Mat4{1}) return rotations;
  glm::dmat3 axes(state.limb.to_world);
  for (int i = 0; i < 3; ++i) axes[i] = ik::direction_or(axes[i], Vec3{0});
  rotations[0] = glm::normalize(glm::quat_cast(axes)) * rotations[0];
  return rotations;
}

std::string chain_members(const Frame& frame, std::size_t index) {
  const ChainFrame& state = frame.chains[index];
  const ik::Result& result = state.result;
  std::string text = fmt::format(
      R"("name": {}, "status": "{}", "iterations": {}, "error": {}, "target": {}, "joints": {}, "rotations": {})",
      quote(frame.world->chains[index].name), ik::name(result.status), result.iterations, json(result.error),
      json(state.goal.target), json(shown_joints(state)), json(world_rotations(state)));
  if (result.limited_joint) text += fmt::format(R"(, "limited_joint": {})", *result.limited_joint);
  if (result.restarted) text += R"(, "restarted": true)";
  if (const auto& nodes = state.limb.nodes; !nodes.empty()) {
    text += R"(, "local_rotations": {)" +
            joined(std::span(nodes).first(nodes.size() - 1),
                   [&](int node) {
                     return quote(frame.world->rig->data->skeleton.nodes[node].name) + ": " +
                            json(frame.locals[node].rotation);
                   }) +
            '}';
  }
  return text;
}

void write_trace(const ChainFrame& state, const TextSink& write) {
  write(fmt::format(R"(, "errors": {}, "steps": [)", json(state.trace.errors)));
  for (const ik::Step& step : state.trace.steps) {
    write(fmt::format(R"({}{{"iteration": {}, "pass": "{}", "joint": {}, "joints": {}}})",
                      &step == state.trace.steps.data() ? "" : ", ", step.iteration, ik::name(step.pass),
                      step.joint, json(in_world(state.limb, step.joints))));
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

}  // namespace scene
