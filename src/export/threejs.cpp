// JavaScript for three.js's CCDIKSolver.

#include "export/bone_names.hpp"
#include "export/export_writer.hpp"
#include "export/losses.hpp"
#include "ik/engines/settings.hpp"
#include "play/readout.hpp"

namespace exporter {
namespace {

/// The members of a joint's link after its index. It first writes any line that the link needs.
std::string threejs_limit(ExportWriter& writer, std::size_t joint) {
  const auto* hinge = std::get_if<ik::Hinge>(&writer.state.limb.types[joint]);
  if (!hinge) return "";
  const ik::Vec3 axis = ik::engines::in_bone_frame(writer.armature(), joint, hinge->axis);
  const ik::engines::EulerLimit limit =
      ik::engines::euler_limit(writer.armature().binds[joint].rotation, {axis, hinge->min, hinge->max});
  const auto vector = [](const ik::Vec3& v) { return fmt::format("new THREE.Vector3({})", xyz(v)); };
  if (limit.by_axis) {
    writer.lose(
        !ik::spins_freely(*hinge),
        fmt::format("The range of hinge {}: Euler limits need an axis along the bone's X, Y or Z.", joint));
    return ", limitation: " + vector(axis);
  }
  writer.lose(limit.axis_error > ik::radians(0.05),
              fmt::format("The axis of hinge {}: the nearest that Euler limits give is {} off.", joint,
                          play::angle_text(ik::degrees(limit.axis_error))));
  if (limit.order != ik::engines::EulerLimit().order) {
    constexpr std::string_view letters = "XYZ";
    writer.line("bones[{}].rotation.reorder(\"{}{}{}\"); // So that one angle covers the hinge's range.",
                joint, letters[limit.order[0]], letters[limit.order[1]], letters[limit.order[2]]);
  }
  return fmt::format(", rotationMin: {}, rotationMax: {}", vector(limit.min), vector(limit.max));
}

}  // namespace

void write_threejs(ExportWriter& writer) {
  const scene::Tuning& tuning = writer.tuning;
  const std::size_t bones = writer.bones();
  if (writer.form == Form::snippet)
    writer.line(
        "// It needs THREE and CCDIKSolver, the loaded scene as `model`, and any Object3D as `target`.");
  if (const auto names = threejs_names(writer.world, writer.chain)) {
    writer.line("const bones = [{}].map((name) => model.getObjectByName(name));", string_literals(*names));
  } else {
    writer.line("const bones = [{}].map((name) =>", string_literals(file_names(writer.world, writer.chain)));
    writer.line(
        "  model.getObjectsByProperty(\"isBone\", true).find((bone) => bone.userData.name === name));");
    lose_namesakes(writer);
  }
  if (writer.chain.end) {
    writer.line(
        "bones.push(new THREE.Bone()); // The chain ends beyond its last bone.\nbones[{}].add(bones[{}]);",
        bones - 1, bones);
    writer.line("bones[{}].position.set({});", bones, xyz(writer.end()));
  }
  std::string links;
  for (std::size_t j = bones; j-- > 0;)
    links += fmt::format("    {{ index: {}{} }},\n", j, threejs_limit(writer, j));
  writer.line("const settings = {{\n  target: {},\n  effector: {},", bones + 1, bones);
  writer.line("  iteration: {},\n  blendFactor: {},", tuning.iterations, tuning.weight);
  if (tuning.max_turn < 180) writer.line("  maxAngle: {:.9g},", ik::radians(tuning.max_turn));
  writer.line("  links: [\n{}  ],\n}};", links);
  if (writer.form == Form::script) writer.line("target.position.set({});", xyz(writer.state.goal.target));
  if (writer.form == Form::script && writer.target_rotates())
    writer.line("target.quaternion.set({});", xyzw(writer.tip_rotation()));
  writer.line("const solver = new CCDIKSolver({{ skeleton: {{ bones: [...bones, target] }} }}, [settings]);");
  if (!tuning.warm_start)
    writer.line(
        "const poses = bones.map((bone) => ({{ input: bone.quaternion.clone(), solved: "
        "bone.quaternion.clone() }}));");
  writer.line("// Call this on every frame, after the mixer's update.\nfunction solveIK() {{");
  if (!tuning.warm_start) {
    writer.line("  // A cold start: bones that the mixer has not written go back to their pose before IK.");
    writer.line(
        "  bones.forEach(({{ quaternion }}, i) =>\n    quaternion.equals(poses[i].solved) ? "
        "quaternion.copy(poses[i].input) : poses[i].input.copy(quaternion));");
  }
  writer.line("  model.updateMatrixWorld(true);\n  target.updateMatrixWorld();");
  if (writer.rotates_tip())
    writer.line(
        "  const facing = {}.getWorldQuaternion(new THREE.Quaternion()); // The tip takes this rotation.",
        writer.target_rotates() ? "target" : "bones.at(-1)");
  writer.line("  solver.update();");
  if (writer.rotates_tip()) {
    writer.line("  const parent = bones.at(-2).getWorldQuaternion(new THREE.Quaternion());");
    writer.line("  bones.at(-1).quaternion.slerp(parent.invert().multiply(facing), settings.blendFactor);");
  }
  if (!tuning.warm_start)
    writer.line("  bones.forEach(({{ quaternion }}, i) => poses[i].solved.copy(quaternion));");
  writer.line("}}");
}

}  // namespace exporter
