#include "play/quantities.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.hpp"
#include "base/markup.hpp"
#include "play/jacobian.hpp"
#include "play/joint_values.hpp"
#include "play/readout.hpp"
#include "scene/check.hpp"
#include "scene/names.hpp"

namespace play {
namespace {

/// What a quantity is measured on. `index` is the digit that ends its name.
struct Measured {
  const Chain& chain;
  const ChainFrame& state;
  std::size_t index;
  const Frame& frame;
  std::size_t chain_index;

  Vec3 bone() const { return state.shown.joints[index + 1] - state.shown.joints[index]; }
  Vec3 tip() const { return state.shown.joints.back(); }
  Vec3 way() const { return state.goal.target - state.solved.joints[0]; }
};

Quantity as_length(double metres) { return {metres, length_text(metres)}; }
Quantity as_angle(double degrees) { return {degrees, angle_text(degrees)}; }
Quantity as_number(double value, int decimals) { return {value, number_text(value, decimals)}; }
Quantity as_words(std::string text) { return {std::nan(""), std::move(text)}; }
Quantity as_point(const Vec3& p) { return as_words(point_text(p)); }
Quantity as_heading(const Vec3& way) { return as_angle(ik::degrees(std::atan2(way.y, way.x))); }

Quantity singular_value(const ChainFrame& state, std::size_t rank) {
  const std::vector<double> values = jacobian_of(state).singular_values;
  return as_number(rank < values.size() ? values[rank] : 0, 3);
}

Quantity hinge_angle(const Measured& of) {
  const auto* hinge = std::get_if<ik::Hinge>(&of.state.limb.types[of.index]);
  const Vec3 axis = hinge ? glm::normalize(hinge->axis) : Vec3{0, 0, 1};
  return as_angle(ik::degrees(glm::dot(ik::turn_vector(of.state.shown.rotations[of.index]), axis)));
}

Quantity null_text(const ChainFrame& state) {
  std::string text;
  for (const double part : null_motion(jacobian_of(state)))
    text += (text.empty() ? "(" : ", ") + number_text(part, 2);
  return as_words(text.empty() ? "none" : text + ')');
}

/// The tip's velocity for the first degree of freedom of that joint.
Vec3 column_of(const Measured& of) {
  for (const TipJacobian::Column& column : jacobian_of(of.state).columns) {
    if (std::cmp_equal(column.joint, of.index)) return column.linear;
  }
  return Vec3(0);
}

Quantity manipulability(const Measured& of) {
  double product = 1;
  for (const double value : jacobian_of(of.state).singular_values) product *= value;
  return as_number(product, 3);
}

Quantity joint_value(const Measured& of) {
  const auto values = joint_values(of.frame, of.chain_index);
  if (!values || of.index >= values->size()) return as_words("none");
  const double value = (*values)[of.index];
  return {value, value_text(valued_joints(of.frame, of.chain_index)[of.index], value)};
}

/// The parts of a joint's rotation along its bone and across it.
Quantity twist_angle(const Measured& of) {
  const Quat& rotation = of.state.shown.rotations[of.index];
  const double along = glm::dot(Vec3(rotation.x, rotation.y, rotation.z),
                                ik::direction_or(rest_bone(of.state.limb, of.index), Vec3(0)));
  return as_angle(std::remainder(ik::degrees(2 * std::atan2(along, rotation.w)), 360));
}

Quantity swing_angle(const Measured& of) {
  const Vec3 bone = rest_bone(of.state.limb, of.index);
  return as_angle(ik::degrees(ik::angle_between(bone, of.state.shown.rotations[of.index] * bone)));
}

Quantity quaternion_text(const Measured& of) {
  const Quat& own = of.state.shown.rotations[of.index];
  const Quat q = own.w < 0 ? -own : own;
  return as_words(fmt::format("({}, {}, {}, {})", number_text(q.x, 2), number_text(q.y, 2),
                              number_text(q.z, 2), number_text(q.w, 2)));
}

enum class Needs { nothing, index, two_bones, orientation };

struct Meter {
  std::string_view name;
  Quantity (*read)(const Measured&);
  Needs needs = Needs::nothing;
};

// clang-format off
using Of = const Measured&;
constexpr Meter meters[]{
    {"status", [](Of of) { return as_words(std::string(status_text(of.state.result.status))); }},
    {"reached", [](Of of) { return as_number(of.state.result.status == ik::Status::reached, 0); }},
    {"error", [](Of of) { return as_length(of.state.result.error); }},
    {"angle_error", [](Of of) { const TaskReport* task = find_task(of.state.result, "orientation"); return as_angle(task ? task->angle_error : 0); }, Needs::orientation},
    {"iterations", [](Of of) { return as_number(of.state.result.iterations, 0); }},
    {"tolerance", [](Of of) { return as_length(of.chain.tuning.tolerance); }},
    {"budget", [](Of of) { return as_number(of.chain.tuning.iterations, 0); }},
    {"weight", [](Of of) { return as_number(of.state.weight, 2); }},
    {"ease", [](Of of) { return Quantity{of.chain.ease, number_text(of.chain.ease, 2) + " s"}; }},
    {"lambda", [](Of of) { return as_number(of.chain.tuning.damping * reach_of(of.state).outer, 3); }},
    {"distance", [](Of of) { return as_length(target_distance(of.state)); }},
    {"direction", [](Of of) { return as_heading(of.way()); }},
    {"target", [](Of of) { return as_point(of.state.goal.target); }},
    {"reach", [](Of of) { return as_length(reach_of(of.state).outer); }},
    {"inner", [](Of of) { return as_length(reach_of(of.state).inner); }},
    {"miss", [](Of of) { return as_length(glm::distance(of.tip(), of.state.goal.target)); }},
    {"tip", [](Of of) { return as_point(of.tip()); }},
    {"x", [](Of of) { return as_number(of.tip().x, 2); }},
    {"y", [](Of of) { return as_number(of.tip().y, 2); }},
    {"z", [](Of of) { return as_number(of.tip().z, 2); }},
    {"angle", [](Of of) { return as_angle(joint_angle(of.state, of.index)); }, Needs::index},
    {"heading", [](Of of) { return as_heading(of.bone()); }, Needs::index},
    {"hinge", hinge_angle, Needs::index},
    {"length", [](Of of) { return as_length(glm::length(of.bone())); }, Needs::index},
    {"sigma1", [](Of of) { return singular_value(of.state, 0); }},
    {"sigma2", [](Of of) { return singular_value(of.state, 1); }},
    {"sigma3", [](Of of) { return singular_value(of.state, 2); }},
    {"sigma6", [](Of of) { return singular_value(of.state, 5); }},
    {"manipulability", manipulability},
    {"dx", [](Of of) { return as_number(column_of(of).x, 2); }, Needs::index},
    {"dy", [](Of of) { return as_number(column_of(of).y, 2); }, Needs::index},
    {"value", joint_value, Needs::index},
    {"point", [](Of of) { return as_point(of.state.shown.joints[of.index]); }, Needs::index},
    {"swing", swing_angle, Needs::index},
    {"twist", twist_angle, Needs::index},
    {"quaternion", quaternion_text, Needs::index},
    {"null", [](Of of) { return null_text(of.state); }},
    {"a", [](Of of) { return as_length(triangle_of(of.state).a); }, Needs::two_bones},
    {"b", [](Of of) { return as_length(triangle_of(of.state).b); }, Needs::two_bones},
    {"cosine", [](Of of) { return as_number(triangle_of(of.state).cosine, 3); }, Needs::two_bones},
    {"alpha", [](Of of) { return as_angle(std::abs(triangle_of(of.state).shoulder)); }, Needs::two_bones},
    {"theta1", [](Of of) { return as_angle(triangle_of(of.state).shoulder); }, Needs::two_bones},
    {"theta2", [](Of of) { return as_angle(triangle_of(of.state).elbow); }, Needs::two_bones},
};
// clang-format on

const Meter* meter_named(std::string_view name) {
  const bool indexed = !name.empty() && name.back() >= '0' && name.back() <= '9';
  for (const Meter& meter : meters) {
    if (meter.needs == Needs::index ? indexed && name.substr(0, name.size() - 1) == meter.name
                                    : name == meter.name)
      return &meter;
  }
  return nullptr;
}

/// The chain's name and the quantity's.
std::pair<std::string_view, std::string_view> halves(std::string_view name) {
  const std::size_t dot = name.rfind('.');
  return dot == std::string_view::npos ? std::pair(std::string_view(), name)
                                       : std::pair(name.substr(0, dot), name.substr(dot + 1));
}

bool applies(const Meter& meter, std::string_view name, const World& world, const Chain& chain) {
  const std::size_t bones = scene::bone_count(world, chain);
  if (meter.needs == Needs::index) return static_cast<std::size_t>(name.back() - '0') < bones;
  if (meter.needs == Needs::orientation) return chain.orientation || is_leg(chain);
  return meter.needs != Needs::two_bones || bones >= 2;
}

/// Calls `replace(name)` on what stands in each innermost pair of braces.
template <class Replace>
std::string replace_braces(std::string_view text, const Replace& replace) {
  std::string filled;
  for (std::size_t close = text.find('}'); close != std::string_view::npos; close = text.find('}')) {
    const std::size_t open = text.rfind('{', close);
    const std::optional<std::string> value =
        open < close ? replace(text.substr(open + 1, close - open - 1)) : std::nullopt;
    filled += text.substr(0, value ? open : close + 1);
    filled += value.value_or("");
    text.remove_prefix(close + 1);
  }
  return filled += text;
}

}  // namespace

std::optional<Quantity> quantity(const Frame& frame, std::string_view name) {
  const auto [owner, own] = halves(name);
  const auto index = find_named(frame.world->chains, owner);
  const Meter* meter = meter_named(own);
  if (!index || !meter || !applies(*meter, own, *frame.world, frame.world->chains[*index]))
    return std::nullopt;
  return meter->read({frame.world->chains[*index], frame.chains[*index],
                      static_cast<std::size_t>(own.back() - '0'), frame, *index});
}

void check_quantity(const World& world, std::string_view name) {
  const auto [owner, own] = halves(name);
  const Chain& chain = world.chains[scene::chain_named(world, std::string(owner))];
  const Meter* meter = meter_named(own);
  std::vector<std::string> names;
  for (const Meter& each : meters)
    names.push_back(std::string(each.name) + (each.needs == Needs::index ? "0" : ""));
  if (!meter) base::fail("{}", scene::unknown("quantity", own, names));
  if (!applies(*meter, own, world, chain)) base::fail(R"("{}" has no {})", owner, own);
}

std::vector<std::string> placeholders(const World& world, std::string_view text) {
  std::vector<std::string> names;
  replace_braces(text, [&](std::string_view name) {
    const auto [owner, own] = halves(name);
    if (!owner.empty() && (find_named(world.chains, owner) || meter_named(own))) names.emplace_back(name);
    return std::optional<std::string>();
  });
  return names;
}

std::string live_text(std::string_view authored, const scene::Scene& scene, const Frame& frame) {
  const std::string text = base::marked(authored, scene.maths);
  return replace_braces(text, [&](std::string_view name) -> std::optional<std::string> {
    const std::optional<Quantity> found = quantity(frame, name);
    if (!found) return std::nullopt;
    const bool in_formula = base::spans_of(std::string_view(text.data(), name.data())).back().maths;
    return in_formula ? "\\text{" + found->text + '}' : found->text;
  });
}

}  // namespace play
