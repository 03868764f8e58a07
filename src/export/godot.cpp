// GDScript for Godot 4.6's skeleton modifiers.

#include <cmath>
#include <glm/matrix.hpp>

#include "export/bone_names.hpp"
#include "export/export_writer.hpp"
#include "export/losses.hpp"
#include "ik/engines/settings.hpp"
#include "scene/engines.hpp"
#include "scene/target.hpp"

namespace exporter {
namespace {

using ik::engines::in_bone_frame;

void godot_limits(ExportWriter& writer) {
  for (std::size_t j = 0; j < writer.bones(); ++j) {
    const ik::JointType& type = writer.state.limb.types[j];
    if (const auto* hinge = std::get_if<ik::Hinge>(&type)) {
      writer.line("ik.set_joint_rotation_axis_vector(0, {}, Vector3({}))  # In the bone's frame.", j,
                  xyz(in_bone_frame(writer.armature(), j, hinge->axis)));
      writer.line("ik.set_joint_rotation_axis(0, {}, SkeletonModifier3D.ROTATION_AXIS_CUSTOM)", j);
    } else if (const auto* cone = std::get_if<ik::Cone>(&type)) {
      writer.line("var cone_{} := JointLimitationCone3D.new()", j);
      writer.line("cone_{}.angle = {}  # The full aperture in radians: twice {:g}°.", j,
                  static_cast<float>(2 * cone->angle), ik::degrees(cone->angle));
      writer.line("ik.set_joint_limitation(0, {0}, cone_{0})", j);
    }
  }
}

/// Code that places the pole in the skeleton's space, and whether it must run on each frame.
std::pair<std::string, bool> godot_pole(const ExportWriter& writer, const std::vector<std::string>& names) {
  const ik::Armature& armature = writer.armature();
  const auto pose = [&](std::size_t j) {
    return fmt::format("skeleton.get_bone_global_pose(skeleton.find_bone({}))", string_literal(names[j]));
  };
  const std::string root = pose(0) + ".origin";
  const std::optional<ik::Vec3>& pole = writer.state.goal.pole;
  if (!pole) {
    return {fmt::format("var root := {}\n\tvar elbow := {}\n"
                        "\tvar axis := (elbow.origin - root).normalized().cross(({}.origin - "
                        "elbow.origin).normalized())\n"
                        "\taxis += (elbow.basis * Vector3({})).normalized() * maxf(0.0, {} - axis.length())  "
                        "# For a straight limb.\n"
                        "\tpole.position = root {} (skeleton.to_local(target.global_position) - "
                        "root).cross(axis.normalized())",
                        root, pose(1), pose(2), xyz(in_bone_frame(armature, 1, armature.bend_axis)),
                        ik::telling_bend, writer.tuning.bend < 0 ? '-' : '+'),
            true};
  }
  const auto in = [](const ik::Mat4& space, const ik::Vec3& point) {
    return fmt::format("Vector3({})", xyz(ik::transform_point(glm::inverse(space), point)));
  };
  const bool in_world = writer.skeleton_moves && !writer.pole_rides();
  if (!scene::on_rig(writer.chain) && !in_world)
    return {"pole.position = " + in(armature.to_world, *play::effective_pole(writer.state)), false};
  const bool on_bone = writer.pole_rides() && !armature.above.empty();
  const std::string point =
      in_world  ? fmt::format("skeleton.to_local({})", in(ik::Mat4(1), *pole))
      : on_bone ? fmt::format(
                      "skeleton.get_bone_global_pose(skeleton.get_bone_parent(skeleton.find_bone({}))) * {}",
                      string_literal(names[0]), in(ik::engines::root_parent(armature), *pole))
                : in(armature.to_world, *pole);
  if (writer.tuning.bend < 0) return {fmt::format("pole.position = 2 * {} - {}", root, point), true};
  return {"pole.position = " + point, in_world || on_bone};
}

void add_godot_pole(ExportWriter& writer, const std::vector<std::string>& names) {
  const auto [place, moves] = godot_pole(writer, names);
  writer.line("var pole := Marker3D.new()\nskeleton.add_child(pole)");
  if (!moves) return writer.line("{}", place);
  writer.line(
      "var before_ik := SkeletonModifier3D.new()  # Moves the pole once the clip has posed the bones.");
  writer.line("skeleton.add_child(before_ik)\nbefore_ik.modification_processed.connect(func() -> void:");
  writer.line("\t{})", place);
}

void godot_look_at(ExportWriter& writer, const std::vector<std::string>& names) {
  constexpr std::string_view letters = "XYZ";
  for (std::size_t j = 0; j < writer.bones(); ++j) {
    const auto [forward, upright] =
        ik::engines::look_axes(writer.armature(), j, writer.chain.forward, writer.chain.up);
    const double share = ik::engines::aim_share(j, writer.bones());
    const std::string look = fmt::format("look_{}", j);
    writer.line("var {0} := LookAtModifier3D.new()\nskeleton.add_child({0})", look);
    writer.line("{0}.bone_name = {1}\n{0}.target_node = target.get_path()", look, string_literal(names[j]));
    writer.line("{}.forward_axis = SkeletonModifier3D.BONE_AXIS_{}_{}", look,
                forward.negative ? "MINUS" : "PLUS", letters[forward.index]);
    writer.line("{0}.primary_rotation_axis = Vector3.AXIS_{1}\n{0}.relative = true", look, letters[upright]);
    writer.line("{}.influence = {:.9g}", look, share * writer.tuning.weight);
    const auto* cone = std::get_if<ik::Cone>(&writer.state.limb.types[j]);
    if (!cone) continue;
    writer.line(
        "{0}.use_angle_limitation = true\n{0}.primary_limit_angle = {1:.9g}\n{0}.secondary_limit_angle = "
        "{1:.9g}",
        look, 2 * ik::engines::aim_limit(*cone, share));
  }
  lose_oblique_sight(writer);
}

std::string godot_pose(const std::string& name) {
  return fmt::format("skeleton.get_bone_global_pose(skeleton.find_bone({}))", string_literal(name));
}

/// Opens a function that runs once the clip has posed the bones, and before the modifiers that come after it.
void open_callback(ExportWriter& writer, std::string_view name) {
  writer.line(
      "var {0} := "
      "SkeletonModifier3D.new()\nskeleton.add_child({0})\n{0}.modification_processed.connect(func() -> void:",
      name);
}

void place_godot_target(ExportWriter& writer, const std::vector<std::string>& names) {
  const scene::Chain& chain = writer.chain;
  writer.line("target.position = Vector3({})", xyz(writer.state.goal.target));
  if (writer.target_rotates()) writer.line("target.quaternion = Quaternion({})", xyzw(writer.tip_rotation()));
  const auto* follow = chain.target.held ? nullptr : chain.target.as<scene::Follow>();
  if (!follow || follow->joint != chain.tip)
    return writer.lose(has_motion(chain.target) && !chain.target.held,
                       "The target's motion: your game must move it.");
  const std::size_t tip = names.size() - (chain.end ? 2 : 1);
  const ik::Vec3 offset = in_bone_frame(writer.armature(), tip, follow->offset) * glm::length(follow->offset);
  writer.line("following[{}] = true", string_literal(chain.name));
  open_callback(writer, "follower");
  writer.line("\tvar tip := (skeleton.global_transform * {}).orthonormalized()", godot_pose(names[tip]));
  writer.line("\tif following.has({}):", string_literal(chain.name));
  if (writer.target_rotates() && !chain.rotation) writer.line("\t\ttarget.global_basis = tip.basis");
  writer.line("\t\ttarget.global_position = tip.origin + {} * Vector3({}))",
              follow->turns ? "tip.basis" : "global_basis", xyz(follow->turns ? offset : follow->offset));
}

void add_godot_end(ExportWriter& writer, const std::vector<std::string>& names) {
  writer.line("var end := skeleton.add_bone({})  # The chain ends beyond its last bone.",
              string_literal(names.back()));
  writer.line("skeleton.set_bone_parent(end, skeleton.find_bone({}))",
              string_literal(names[names.size() - 2]));
  writer.line("skeleton.set_bone_rest(end, Transform3D(Basis(), Vector3({})))\nskeleton.reset_bone_pose(end)",
              xyz(writer.end()));
}

void keep_godot_rotation(ExportWriter& writer, const std::vector<std::string>& names) {
  writer.line(
      "var facing := Marker3D.new()  # The tip takes its rotation, which is the "
      "{}'s.\nskeleton.add_child(facing)",
      writer.target_rotates() ? "target" : "clip");
  open_callback(writer, "keeper");
  if (writer.target_rotates()) return writer.line("\tfacing.global_basis = target.global_basis)");
  writer.line("\tfacing.basis = {}.basis)", godot_pose(names.back()));
}

void copy_godot_rotation(ExportWriter& writer, const std::vector<std::string>& names) {
  writer.line(
      "var copy := CopyTransformModifier3D.new()\nskeleton.add_child(copy)\ncopy.set_setting_count(1)");
  writer.line(
      "copy.set_apply_bone_name(0, {})\ncopy.set_reference_type(0, BoneConstraint3D.REFERENCE_TYPE_NODE)",
      string_literal(names.back()));
  writer.line(
      "copy.set_reference_node(0, facing.get_path())\ncopy.set_copy_flags(0, "
      "CopyTransformModifier3D.TRANSFORM_FLAG_ROTATION)");
  writer.line("copy.set_relative(0, false)\ncopy.influence = {}", writer.tuning.weight);
}

void godot_reach(ExportWriter& writer, const std::vector<std::string>& names, double scale) {
  const scene::Tuning& tuning = writer.tuning;

  const bool two_bone = tuning.solver == ik::Solver::two_bone;
  if (two_bone) add_godot_pole(writer, names);
  writer.line("var ik := {}.new()", ik::solver_info(tuning.solver, tuning.variant).title);
  writer.line("skeleton.add_child(ik)\nik.setting_count = 1\nik.set_root_bone_name(0, {})",
              string_literal(names[0]));
  if (two_bone) writer.line("ik.set_middle_bone_name(0, {})", string_literal(names[1]));
  writer.line("ik.set_end_bone_name(0, {})", string_literal(names.back()));
  writer.line("ik.set_target_node(0, target.get_path())\nik.influence = {}", tuning.weight);
  if (two_bone) return writer.line("ik.set_pole_node(0, pole.get_path())");
  writer.line("ik.min_distance = {:.6g}\nik.max_iterations = {}", tuning.tolerance / scale,
              tuning.iterations);
  writer.line("ik.angular_delta_limit = deg_to_rad({})  # The default is 2°.", tuning.max_turn);
  writer.line("ik.deterministic = {}", scene::parameter_of(tuning, "warm_start")->convert(tuning.warm_start));
  godot_limits(writer);
}

}  // namespace

void write_godot(ExportWriter& writer) {
  const scene::Tuning& tuning = writer.tuning;
  const std::vector<std::string> names = godot_names(writer.world, writer.chain);
  const double scale = ik::engines::skeleton_scale(writer.armature());
  if (writer.form == Form::snippet)
    writer.line(
        "# Paste it into _ready() of a node above the model, with a Node3D named Target as its child.\nvar "
        "target: Node3D = $Target");
  if (std::abs(scale - 1) > 1e-6) writer.line("# Lengths are in the skeleton's units, each {:.6g} m.", scale);
  writer.line("var skeleton: Skeleton3D = find_children(\"*\", \"Skeleton3D\", true, false).filter(");
  writer.line("\tfunc(found: Skeleton3D) -> bool: return found.find_bone({}) >= 0)[0]",
              string_literal(names[0]));
  if (writer.form == Form::script) place_godot_target(writer, names);
  if (tuning.solver == ik::Solver::look_at) return godot_look_at(writer, names);
  if (writer.chain.end) add_godot_end(writer, names);
  if (writer.rotates_tip()) keep_godot_rotation(writer, names);
  godot_reach(writer, names, scale);
  if (writer.rotates_tip()) copy_godot_rotation(writer, names);
}

}  // namespace exporter
