// Names, units and defaults are from each engine's reference. No engine was run against these exports.

#include "tune/engines.hpp"

#include <algorithm>
#include <glm/common.hpp>

#include "rig/rig.hpp"
#include "scene/json.hpp"
#include "scene/readout.hpp"
#include "tune/sheet.hpp"

namespace tune {
namespace {

using enum ik::Solver;

std::string xyz(const ik::Vec3& v) {
  return fmt::format("{:.6g}, {:.6g}, {:.6g}", v.x + 0.0, v.y + 0.0, v.z + 0.0);
}

bool has_limits(const Sheet& sheet) {
  return std::ranges::any_of(sheet.tuning.limits, [](const auto& limit) { return limit.has_value(); });
}

bool is_hinge_or_cone(const std::optional<scene::Limit>& limit) {
  return limit && (limit->type == scene::LimitType::hinge || limit->type == scene::LimitType::cone);
}

/// The pole, or for a limb with none a point that its elbow bends toward.
ik::Vec3 pole_point(Sheet& sheet) {
  sheet.lose(sheet.chain.pole && sheet.chain.pole_rides,
             "The pole's motion: its place on this frame is given. Have it follow the limb's parent.");
  if (const auto pole = scene::effective_pole(sheet.state)) return *pole;
  sheet.lose(true, "Bending without a pole: the engine needs one, so a point beyond the elbow is given.");
  const auto& joints = sheet.state.solved.joints;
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

void lose_solver(Sheet& sheet, bool applies, std::string_view stand_in) {
  sheet.lose(applies, fmt::format("The {0} solver: {1} stands in. Switch to {1} here and tune again.",
                                  scene::solver_title(sheet.tuning.solver), stand_in));
}

void lose_warm_start(Sheet& sheet) {
  sheet.lose(sheet.tuning.warm_start,
             "Warm start: the engine starts from the incoming pose on every frame. Turn it off here and tune "
             "again.");
}

void lose_pole(Sheet& sheet) { sheet.lose(sheet.chain.pole.has_value(), "The pole: this solver has none."); }
void lose_limits(Sheet& sheet) { sheet.lose(has_limits(sheet), "Joint limits: this solver has no limits."); }

void godot_limits(Sheet& sheet) {
  for (std::size_t i = 0; i < sheet.tuning.limits.size(); ++i) {
    const auto& limit = sheet.tuning.limits[i];
    if (!is_hinge_or_cone(limit)) continue;
    if (limit->type == scene::LimitType::hinge) {
      sheet.line("ik.set_joint_rotation_axis(0, {}, SkeletonModifier3D.ROTATION_AXIS_CUSTOM)", i);
      sheet.line("ik.set_joint_rotation_axis_vector(0, {}, Vector3({}))", i,
                 xyz(glm::normalize(limit->axis)));
      sheet.lose(true, fmt::format("The range of hinge {}, {:g}° to {:g}°: only its axis is set, in "
                                   "rest-pose coordinates. Godot wants it in the bone's own.",
                                   i, limit->min, limit->max));
    } else {
      sheet.line("var cone_{} := JointLimitationCone3D.new()", i);
      sheet.line("cone_{}.angle = {:.6g}  # The full aperture in radians: twice {:g}°.", i,
                 ik::radians(2 * limit->angle), limit->angle);
      sheet.line("ik.set_joint_limitation(0, {0}, cone_{0})", i);
    }
  }
}

void godot(Sheet& sheet) {
  const scene::Tuning& tuning = sheet.tuning;
  const ik::Solver solver = tuning.solver;
  const bool jacobian = solver == transpose || solver == dls || solver == pseudoinverse;
  sheet.line("var ik := {}.new()", solver == two_bone ? "TwoBoneIK3D"
                                   : solver == ccd    ? "CCDIK3D"
                                   : jacobian         ? "JacobianIK3D"
                                                      : "FABRIK3D");
  sheet.line("$Skeleton3D.add_child(ik)\nik.setting_count = 1");
  if (scene::on_rig(sheet.chain)) {
    sheet.line("ik.set_root_bone_name(0, {})", scene::quote(sheet.chain.root));
    if (solver == two_bone) {
      sheet.line("ik.set_middle_bone_name(0, {})",
                 scene::quote(sheet.world.rig->data->skeleton.nodes[sheet.state.limb.nodes[1]].name));
    }
    sheet.line("ik.set_end_bone_name(0, {})", scene::quote(sheet.chain.tip));
  } else {
    sheet.line("# Set the chain's bones here, before anything that names a joint.");
  }
  sheet.line("ik.set_target_node(0, $Target.get_path())\nik.influence = {}", tuning.weight);
  if (solver == two_bone) {
    sheet.line("$Pole.position = Vector3({})\nik.set_pole_node(0, $Pole.get_path())", xyz(pole_point(sheet)));
    return lose_limits(sheet);
  }
  const double turn = solver == ccd ? tuning.max_turn : 180;
  sheet.line("ik.min_distance = {}\nik.max_iterations = {}", tuning.tolerance, tuning.iterations);
  sheet.line("ik.angular_delta_limit = {:.7g}  # {:g}° a step; the default is 2°.", ik::radians(turn), turn);
  sheet.line("ik.deterministic = {}", !tuning.warm_start);
  godot_limits(sheet);
  sheet.lose(has_limits(sheet),
             "How limits are applied within an iteration: Godot has its own way, so check the result there.");
  lose_pole(sheet);
  lose_solver(sheet, solver == robust || solver == look_at, "FABRIK");
  lose_solver(sheet, solver == pseudoinverse, "Transpose");
  sheet.lose(solver == dls, fmt::format("The damping of {}: JacobianIK3D has none.", tuning.damping));
}

void unity(Sheet& sheet) {
  const scene::Tuning& tuning = sheet.tuning;
  lose_limits(sheet);
  if (tuning.solver == two_bone) {
    sheet.line("var ik = GetComponent<TwoBoneIKConstraint>();\nik.weight = {}f;", tuning.weight);
    const ik::Vec3 pole = pole_point(sheet);
    sheet.line("ik.data.targetPositionWeight = 1f;\nik.data.hintWeight = 1f;");
    sheet.line(
        "ik.data.hint.position = new Vector3({:.6g}f, {:.6g}f, {:.6g}f);  // X negated: Unity is "
        "left-handed.",
        0.0 - pole.x, pole.y, pole.z);
    sheet.lose(tuning.weight < 1,
               "The blend: Unity's two-bone weights blend the target's position, not rotations.");
    return;
  }
  constexpr double most_tolerance = 0.01;
  constexpr int most_iterations = 50;
  sheet.line(
      "var ik = GetComponent<ChainIKConstraint>();\nik.weight = {}f;\nik.data.chainRotationWeight = 1f;",
      tuning.weight);
  sheet.line("ik.data.tolerance = {}f;\nik.data.maxIterations = {};",
             std::min(tuning.tolerance, most_tolerance), std::min(tuning.iterations, most_iterations));
  sheet.lose(tuning.tolerance > most_tolerance, fmt::format("The tolerance of {} m: Unity allows at most {}.",
                                                            tuning.tolerance, most_tolerance));
  sheet.lose(tuning.iterations > most_iterations,
             fmt::format("{} iterations: Unity allows at most {}.", tuning.iterations, most_iterations));
  lose_solver(sheet, tuning.solver != fabrik, "FABRIK");
  lose_warm_start(sheet);
  lose_pole(sheet);
}

void unreal(Sheet& sheet) {
  const scene::Tuning& tuning = sheet.tuning;
  constexpr double centimetres = 100;
  sheet.line("// The {} node; centimetres.", tuning.solver == two_bone ? "Two Bone IK"
                                             : tuning.solver == ccd    ? "CCDIK"
                                                                       : "FABRIK");
  sheet.line("Node.Alpha = {};", tuning.weight);
  sheet.lose(has_limits(sheet),
             tuning.solver == ccd ? "Joint limits: RotationLimitPerJoints caps a step, and is no joint range."
                                  : "Joint limits: this node has no limits.");
  if (tuning.solver == two_bone) {
    const ik::Vec3 pole = pole_point(sheet) * centimetres;
    return sheet.line("Node.JointTargetLocation = FVector({});  // Y and Z swapped: Z is up.",
                      xyz({pole.x, pole.z, pole.y}));
  }
  sheet.line("Node.Precision = {:.9g};\nNode.MaxIterations = {};", tuning.tolerance * centimetres,
             tuning.iterations);
  if (tuning.solver == ccd && tuning.max_turn < 180) {
    sheet.line("Node.bEnableRotationLimit = true;\nNode.RotationLimitPerJoints.Init({}, {});",
               tuning.max_turn, sheet.state.shown.joints.size());
    sheet.lose(true, "The turn cap as such: in Unreal it is also each joint's budget for the whole solve.");
  }
  lose_solver(sheet, tuning.solver != fabrik && tuning.solver != ccd, "FABRIK");
  lose_warm_start(sheet);
  lose_pole(sheet);
}

std::string threejs_link(Sheet& sheet, std::size_t bone) {
  std::string link = fmt::format("index: bones[{}]", bone);
  if (bone >= sheet.tuning.limits.size() || !is_hinge_or_cone(sheet.tuning.limits[bone])) return link;
  const scene::Limit& limit = *sheet.tuning.limits[bone];
  const ik::Vec3 axis = glm::normalize(limit.axis);
  if (limit.type == scene::LimitType::cone) {
    sheet.lose(true, fmt::format("The cone of joint {}: three.js has none.", bone));
  } else if (std::abs(axis.x) + std::abs(axis.y) + std::abs(axis.z) > 1 + 1e-9 || limit.min < -180 ||
             limit.max > 180) {
    sheet.lose(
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

void threejs(Sheet& sheet) {
  const scene::Tuning& tuning = sheet.tuning;
  const std::size_t bones = sheet.state.shown.rotations.size();
  sheet.line("// bones: the skeleton's index of each joint, root first. target: that of the target bone.");
  sheet.line("const solver = new CCDIKSolver(mesh, [{{\n  target,\n  effector: bones[{}],", bones);
  sheet.line("  iteration: {},\n  blendFactor: {},", tuning.iterations, tuning.weight);
  if (tuning.solver == ccd && tuning.max_turn < 180)
    sheet.line("  maxAngle: {:.6g},", ik::radians(tuning.max_turn));
  sheet.line("  links: [");
  for (std::size_t bone = bones; bone-- > 0;) sheet.line("    {{ {} }},", threejs_link(sheet, bone));
  sheet.line("  ],\n}}]);");
  lose_solver(sheet, tuning.solver != ccd, "CCD");
  sheet.lose(true, "The tolerance: CCDIKSolver has none.");
  sheet.lose(!tuning.warm_start,
             "The cold start: CCDIKSolver starts from the current pose, so reset it on every frame.");
  sheet.lose(has_limits(sheet),
             "The frame of the limits: three.js reads them as the bone's own Euler angles, so its rest "
             "rotation must be zero.");
  lose_pole(sheet);
}

void ozz(Sheet& sheet) {
  const scene::Tuning& tuning = sheet.tuning;
  if (sheet.state.shown.rotations.size() != 2 && tuning.solver != two_bone) {
    sheet.line("// IKTwoBoneJob takes exactly two bones; this chain has {}.",
               sheet.state.shown.rotations.size());
    return sheet.lose(true,
                      "The whole chain: ozz has no solver for it. The cpp export uses iklab's own library.");
  }
  const auto& joints = sheet.state.solved.joints;
  const ik::Vec3 pole = ik::direction_or(pole_point(sheet) - joints[0], {0, 1, 0});
  const auto& rest = sheet.state.limb.rest;
  const std::vector<ik::Vec3>& solved = sheet.state.solved.joints;
  const ik::Vec3 bent =
      ik::direction_or(glm::conjugate(scene::whole_turn(sheet.state.limb, sheet.state.solved, 0)) *
                           glm::cross(solved[2] - solved[1], solved[1] - solved[0]),
                       {0, 0, -1});
  const ik::Vec3 opening = ik::direction_or(glm::cross(rest[2] - rest[1], rest[1] - rest[0]), bent);
  sheet.line(
      "ozz::animation::IKTwoBoneJob job;\njob.weight = {};\njob.soften = {:.9g};  // Where easing starts; 1 "
      "is off.",
      tuning.weight, 1 - tuning.soften);
  sheet.line("job.pole_vector = ozz::math::simd_float4::Load({}, 0);  // A direction in model space.",
             xyz(pole));
  sheet.line("job.mid_axis = ozz::math::simd_float4::Load({}, 0);\njob.twist_angle = 0;", xyz(opening));
  sheet.lose(
      true,
      "The frame of mid_axis: it is given in rest-pose coordinates, and ozz wants the middle joint's own.");
  lose_solver(sheet, tuning.solver != two_bone, "Two-bone");
  lose_limits(sheet);
}

/// What no engine's solver takes.
void lose_extras(Sheet& sheet, Engine engine) {
  const scene::Tuning& tuning = sheet.tuning;
  sheet.lose(takes(tuning, ik::Feature::soften) && tuning.soften > 0 && engine != Engine::ozz, "Soft reach.");
  sheet.lose(tuning.free_root, "The free root.");
  sheet.lose(sheet.state.goal.orientation.has_value(), "The tip's orientation.");
  sheet.lose(takes(tuning, ik::Feature::stay) && tuning.stay > 0, "Staying near the input pose.");
  sheet.lose(!sheet.state.goal.obstacles.empty(), "The obstacles.");
  sheet.lose(sheet.chain.aim.has_value(), "The aim.");
  sheet.lose(sheet.chain.up.has_value(), "Staying upright.");
  sheet.lose(takes(tuning, ik::Feature::step_size) && tuning.step_size, "The step size.");
  sheet.lose(
      std::ranges::any_of(tuning.limits, [](const auto& limit) { return limit && !is_hinge_or_cone(limit); }),
      "Swing-twist, sliding and fixed joints.");
}

}  // namespace

std::string export_chain(const scene::Frame& frame, std::size_t index, Engine engine) {
  constexpr std::string_view titles[]{"Godot 4.6", "Unity Animation Rigging", "Unreal Engine",
                                      "three.js",  "ozz-animation",           "iklab::ik"};
  constexpr void (*writers[])(Sheet&){godot, unity, unreal, threejs, ozz, write_cpp};
  const scene::World& world = *frame.world;
  const scene::Chain& chain = world.chains[index];
  Sheet sheet{world, chain, chain.tuning, frame.chains[index], engine == Engine::godot ? "#" : "//"};
  sheet.line("{} Chain {} for {}, tuned at {:g} solves per second.", sheet.comment, in_comment(chain.name),
             titles[static_cast<std::size_t>(engine)], world.rate);
  writers[static_cast<std::size_t>(engine)](sheet);
  if (engine != Engine::cpp) lose_extras(sheet, engine);
  const auto shares_joints = [&](const scene::ChainFrame& other) {
    return &other != &sheet.state && other.lead == sheet.state.lead;
  };
  sheet.lose(std::ranges::any_of(frame.chains, shares_joints), "The tree: this chain is exported by itself.");
  sheet.lose(scene::closes_loop(chain), "The loop: where it closes on this frame is given as the target.");
  sheet.line("\n{} Does not carry over:{}", sheet.comment, sheet.lost.empty() ? " nothing." : "");
  for (const std::string& what : sheet.lost) sheet.line("{} - {}", sheet.comment, what);
  return sheet.text;
}

}  // namespace tune
