// Names, units and defaults are from each engine's reference. No engine was run against these exports.

#include "export/engines.hpp"

#include <algorithm>
#include <glm/common.hpp>

#include "export/export_writer.hpp"
#include "play/readout.hpp"
#include "rig/rig.hpp"
#include "scene/json.hpp"

namespace exporter {
namespace {

using enum ik::Solver;

std::string xyz(const ik::Vec3& v) {
  return fmt::format("{:.6g}, {:.6g}, {:.6g}", v.x + 0.0, v.y + 0.0, v.z + 0.0);
}

bool has_limits(const ExportWriter& writer) {
  return std::ranges::any_of(writer.tuning.limits, [](const auto& limit) { return limit.has_value(); });
}

bool is_hinge_or_cone(const std::optional<scene::Limit>& limit) {
  return limit && (limit->type == scene::LimitType::hinge || limit->type == scene::LimitType::cone);
}

/// The pole, or for a limb with none a point that its elbow bends toward.
ik::Vec3 pole_point(ExportWriter& writer) {
  writer.lose(writer.chain.pole && writer.chain.pole_rides,
              "The pole's motion: its place on this frame is given. Have it follow the limb's parent.");
  if (const auto pole = play::effective_pole(writer.state)) return *pole;
  writer.lose(true, "Bending without a pole: the engine needs one, so a point beyond the elbow is given.");
  const auto& joints = writer.state.solved.joints;
  return 3.0 * joints[1] - joints[0] - joints[2];
}

/// A name from a file, inside a line comment: quoted, so that it can neither end the line nor continue it.
std::string in_comment(std::string_view name) {
  std::string text = scene::quote(name);
  for (const std::string_view line_break : {"\xE2\x80\xA8", "\xE2\x80\xA9", "\xC2\x85"}) {
    for (std::size_t at = 0; (at = text.find(line_break, at)) != std::string::npos;)
      text.replace(at, line_break.size(), " ");
  }
  return text;
}

void lose_solver(ExportWriter& writer, bool applies, std::string_view stand_in) {
  writer.lose(applies, fmt::format("The {0} solver: {1} stands in. Switch to {1} here and tune again.",
                                   play::solver_title(writer.tuning.solver), stand_in));
}

void lose_warm_start(ExportWriter& writer) {
  writer.lose(
      writer.tuning.warm_start,
      "Warm start: the engine starts from the incoming pose on every frame. Turn it off here and tune "
      "again.");
}

void lose_pole(ExportWriter& writer) {
  writer.lose(writer.chain.pole.has_value(), "The pole: this solver has none.");
}
void lose_limits(ExportWriter& writer) {
  writer.lose(has_limits(writer), "Joint limits: this solver has no limits.");
}

void godot_limits(ExportWriter& writer) {
  for (std::size_t i = 0; i < writer.tuning.limits.size(); ++i) {
    const auto& limit = writer.tuning.limits[i];
    if (!is_hinge_or_cone(limit)) continue;
    if (limit->type == scene::LimitType::hinge) {
      writer.line("ik.set_joint_rotation_axis(0, {}, SkeletonModifier3D.ROTATION_AXIS_CUSTOM)", i);
      writer.line("ik.set_joint_rotation_axis_vector(0, {}, Vector3({}))", i,
                  xyz(glm::normalize(limit->axis)));
      writer.lose(true, fmt::format("The range of hinge {}, {:g}° to {:g}°: only its axis is set, in "
                                    "rest-pose coordinates. Godot wants it in the bone's own.",
                                    i, limit->min, limit->max));
    } else {
      writer.line("var cone_{} := JointLimitationCone3D.new()", i);
      writer.line("cone_{}.angle = {:.6g}  # The full aperture in radians: twice {:g}°.", i,
                  ik::radians(2 * limit->angle), limit->angle);
      writer.line("ik.set_joint_limitation(0, {0}, cone_{0})", i);
    }
  }
}

void godot(ExportWriter& writer) {
  const scene::Tuning& tuning = writer.tuning;
  const ik::Solver solver = tuning.solver;
  const bool jacobian = solver == transpose || solver == dls || solver == pseudoinverse;
  writer.line("var ik := {}.new()", solver == two_bone ? "TwoBoneIK3D"
                                    : solver == ccd    ? "CCDIK3D"
                                    : jacobian         ? "JacobianIK3D"
                                                       : "FABRIK3D");
  writer.line("$Skeleton3D.add_child(ik)\nik.setting_count = 1");
  if (scene::on_rig(writer.chain)) {
    writer.line("ik.set_root_bone_name(0, {})", scene::quote(writer.chain.root));
    if (solver == two_bone) {
      writer.line("ik.set_middle_bone_name(0, {})",
                  scene::quote(writer.world.rig->data->skeleton.nodes[writer.state.limb.nodes[1]].name));
    }
    writer.line("ik.set_end_bone_name(0, {})", scene::quote(writer.chain.tip));
  } else {
    writer.line("# Set the chain's bones here, before anything that names a joint.");
  }
  writer.line("ik.set_target_node(0, $Target.get_path())\nik.influence = {}", tuning.weight);
  if (solver == two_bone) {
    writer.line("$Pole.position = Vector3({})\nik.set_pole_node(0, $Pole.get_path())",
                xyz(pole_point(writer)));
    return lose_limits(writer);
  }
  const double turn = solver == ccd ? tuning.max_turn : 180;
  writer.line("ik.min_distance = {}\nik.max_iterations = {}", tuning.tolerance, tuning.iterations);
  writer.line("ik.angular_delta_limit = {:.7g}  # {:g}° a step; the default is 2°.", ik::radians(turn), turn);
  writer.line("ik.deterministic = {}", !tuning.warm_start);
  godot_limits(writer);
  writer.lose(
      has_limits(writer),
      "How limits are applied within an iteration: Godot has its own way, so check the result there.");
  lose_pole(writer);
  lose_solver(writer, solver == robust || solver == look_at, "FABRIK");
  lose_solver(writer, solver == pseudoinverse, "Transpose");
  writer.lose(solver == dls, fmt::format("The damping of {}: JacobianIK3D has none.", tuning.damping));
}

void unity(ExportWriter& writer) {
  const scene::Tuning& tuning = writer.tuning;
  lose_limits(writer);
  if (tuning.solver == two_bone) {
    writer.line("var ik = GetComponent<TwoBoneIKConstraint>();\nik.weight = {}f;", tuning.weight);
    const ik::Vec3 pole = pole_point(writer);
    writer.line("ik.data.targetPositionWeight = 1f;\nik.data.hintWeight = 1f;");
    writer.line(
        "ik.data.hint.position = new Vector3({:.6g}f, {:.6g}f, {:.6g}f);  // X negated: Unity is "
        "left-handed.",
        0.0 - pole.x, pole.y, pole.z);
    writer.lose(tuning.weight < 1,
                "The blend: Unity's two-bone weights blend the target's position, not rotations.");
    return;
  }
  constexpr double most_tolerance = 0.01;
  constexpr int most_iterations = 50;
  writer.line(
      "var ik = GetComponent<ChainIKConstraint>();\nik.weight = {}f;\nik.data.chainRotationWeight = 1f;",
      tuning.weight);
  writer.line("ik.data.tolerance = {}f;\nik.data.maxIterations = {};",
              std::min(tuning.tolerance, most_tolerance), std::min(tuning.iterations, most_iterations));
  writer.lose(
      tuning.tolerance > most_tolerance,
      fmt::format("The tolerance of {} m: Unity allows at most {}.", tuning.tolerance, most_tolerance));
  writer.lose(tuning.iterations > most_iterations,
              fmt::format("{} iterations: Unity allows at most {}.", tuning.iterations, most_iterations));
  lose_solver(writer, tuning.solver != fabrik, "FABRIK");
  lose_warm_start(writer);
  lose_pole(writer);
}

void unreal(ExportWriter& writer) {
  const scene::Tuning& tuning = writer.tuning;
  constexpr double centimetres = 100;
  writer.line("// The {} node; centimetres.", tuning.solver == two_bone ? "Two Bone IK"
                                              : tuning.solver == ccd    ? "CCDIK"
                                                                        : "FABRIK");
  writer.line("Node.Alpha = {};", tuning.weight);
  writer.lose(has_limits(writer),
              tuning.solver == ccd
                  ? "Joint limits: RotationLimitPerJoints caps a step, and is no joint range."
                  : "Joint limits: this node has no limits.");
  if (tuning.solver == two_bone) {
    const ik::Vec3 pole = pole_point(writer) * centimetres;
    return writer.line("Node.JointTargetLocation = FVector({});  // Y and Z swapped: Z is up.",
                       xyz({pole.x, pole.z, pole.y}));
  }
  writer.line("Node.Precision = {:.9g};\nNode.MaxIterations = {};", tuning.tolerance * centimetres,
              tuning.iterations);
  if (tuning.solver == ccd && tuning.max_turn < 180) {
    writer.line("Node.bEnableRotationLimit = true;\nNode.RotationLimitPerJoints.Init({}, {});",
                tuning.max_turn, writer.state.shown.joints.size());
    writer.lose(true, "The turn cap as such: in Unreal it is also each joint's budget for the whole solve.");
  }
  lose_solver(writer, tuning.solver != fabrik && tuning.solver != ccd, "FABRIK");
  lose_warm_start(writer);
  lose_pole(writer);
}

std::string threejs_link(ExportWriter& writer, std::size_t bone) {
  std::string link = fmt::format("index: bones[{}]", bone);
  if (bone >= writer.tuning.limits.size() || !is_hinge_or_cone(writer.tuning.limits[bone])) return link;
  const scene::Limit& limit = *writer.tuning.limits[bone];
  const ik::Vec3 axis = glm::normalize(limit.axis);
  if (limit.type == scene::LimitType::cone) {
    writer.lose(true, fmt::format("The cone of joint {}: three.js has none.", bone));
  } else if (std::abs(axis.x) + std::abs(axis.y) + std::abs(axis.z) > 1 + 1e-9 || limit.min < -180 ||
             limit.max > 180) {
    writer.lose(
        true, fmt::format(
                  "The range of hinge {}: Euler limits need an axis along X, Y or Z and angles within ±180°.",
                  bone));
    link += fmt::format(", limitation: new THREE.Vector3({})", xyz(axis));
  } else {
    const ik::Vec3 a = axis * ik::radians(limit.min);
    const ik::Vec3 b = axis * ik::radians(limit.max);
    link += fmt::format(", rotationMin: new THREE.Vector3({}), rotationMax: new THREE.Vector3({})",
                        xyz(glm::min(a, b)), xyz(glm::max(a, b)));
  }
  return link;
}

void threejs(ExportWriter& writer) {
  const scene::Tuning& tuning = writer.tuning;
  const std::size_t bones = writer.state.shown.rotations.size();
  writer.line("// bones: the skeleton's index of each joint, root first. target: that of the target bone.");
  writer.line("const solver = new CCDIKSolver(mesh, [{{\n  target,\n  effector: bones[{}],", bones);
  writer.line("  iteration: {},\n  blendFactor: {},", tuning.iterations, tuning.weight);
  if (tuning.solver == ccd && tuning.max_turn < 180)
    writer.line("  maxAngle: {:.6g},", ik::radians(tuning.max_turn));
  writer.line("  links: [");
  for (std::size_t bone = bones; bone-- > 0;) writer.line("    {{ {} }},", threejs_link(writer, bone));
  writer.line("  ],\n}}]);");
  lose_solver(writer, tuning.solver != ccd, "CCD");
  writer.lose(true, "The tolerance: CCDIKSolver has none.");
  writer.lose(!tuning.warm_start,
              "The cold start: CCDIKSolver starts from the current pose, so reset it on every frame.");
  writer.lose(has_limits(writer),
              "The frame of the limits: three.js reads them as the bone's own Euler angles, so its rest "
              "rotation must be zero.");
  lose_pole(writer);
}

void ozz(ExportWriter& writer) {
  const scene::Tuning& tuning = writer.tuning;
  if (writer.state.shown.rotations.size() != 2 && tuning.solver != two_bone) {
    writer.line("// IKTwoBoneJob takes exactly two bones; this chain has {}.",
                writer.state.shown.rotations.size());
    return writer.lose(true,
                       "The whole chain: ozz has no solver for it. The cpp export uses iklab's own library.");
  }
  const auto& joints = writer.state.solved.joints;
  const ik::Vec3 pole = ik::direction_or(pole_point(writer) - joints[0], {0, 1, 0});
  const auto& rest = writer.state.limb.rest;
  const std::vector<ik::Vec3>& solved = writer.state.solved.joints;
  const ik::Vec3 bent =
      ik::direction_or(glm::conjugate(play::whole_turn(writer.state.limb, writer.state.solved, 0)) *
                           glm::cross(solved[2] - solved[1], solved[1] - solved[0]),
                       {0, 0, -1});
  const ik::Vec3 opening = ik::direction_or(glm::cross(rest[2] - rest[1], rest[1] - rest[0]), bent);
  writer.line(
      "ozz::animation::IKTwoBoneJob job;\njob.weight = {};\njob.soften = {:.9g};  // Where easing starts; 1 "
      "is off.",
      tuning.weight, 1 - tuning.soften);
  writer.line("job.pole_vector = ozz::math::simd_float4::Load({}, 0);  // A direction in model space.",
              xyz(pole));
  writer.line("job.mid_axis = ozz::math::simd_float4::Load({}, 0);\njob.twist_angle = 0;", xyz(opening));
  writer.lose(
      true,
      "The frame of mid_axis: it is given in rest-pose coordinates, and ozz wants the middle joint's own.");
  lose_solver(writer, tuning.solver != two_bone, "Two-bone");
  lose_limits(writer);
}

/// What no engine's solver takes.
void lose_extras(ExportWriter& writer, Engine engine) {
  const scene::Tuning& tuning = writer.tuning;
  writer.lose(takes(tuning, ik::Feature::soften) && tuning.soften > 0 && engine != Engine::ozz,
              "Soft reach.");
  writer.lose(tuning.free_root, "The free root.");
  writer.lose(writer.state.goal.orientation.has_value(), "The tip's orientation.");
  writer.lose(takes(tuning, ik::Feature::stay) && tuning.stay > 0, "Staying near the input pose.");
  writer.lose(!writer.state.goal.obstacles.empty(), "The obstacles.");
  writer.lose(writer.chain.aim.has_value(), "The aim.");
  writer.lose(writer.chain.up.has_value(), "Staying upright.");
  writer.lose(takes(tuning, ik::Feature::step_size) && tuning.step_size, "The step size.");
  writer.lose(
      std::ranges::any_of(tuning.limits, [](const auto& limit) { return limit && !is_hinge_or_cone(limit); }),
      "Swing-twist, sliding and fixed joints.");
}

}  // namespace

std::string export_chain(const play::Frame& frame, std::size_t index, Engine engine) {
  constexpr std::string_view titles[]{"Godot 4.6", "Unity Animation Rigging", "Unreal Engine",
                                      "three.js",  "ozz-animation",           "iklab::ik"};
  constexpr void (*writers[])(ExportWriter&){godot, unity, unreal, threejs, ozz, write_cpp};
  const scene::World& world = *frame.world;
  const scene::Chain& chain = world.chains[index];
  ExportWriter writer{world, chain, chain.tuning, frame.chains[index], engine == Engine::godot ? "#" : "//"};
  writer.line("{} Chain {} for {}, tuned at {:g} solves per second.", writer.comment, in_comment(chain.name),
              titles[static_cast<std::size_t>(engine)], world.rate);
  writers[static_cast<std::size_t>(engine)](writer);
  if (engine != Engine::cpp) lose_extras(writer, engine);
  const auto shares_joints = [&](const play::ChainFrame& other) {
    return &other != &writer.state && other.lead == writer.state.lead;
  };
  writer.lose(std::ranges::any_of(frame.chains, shares_joints),
              "The tree: this chain is exported by itself.");
  writer.lose(scene::closes_loop(chain), "The loop: where it closes on this frame is given as the target.");
  writer.line("\n{} Does not carry over:{}", writer.comment, writer.lost.empty() ? " nothing." : "");
  for (const std::string& what : writer.lost) writer.line("{} - {}", writer.comment, what);
  return writer.text;
}

}  // namespace exporter
