// C++ for ozz-animation's IK jobs. Its model space is the rig file's own.

#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>

#include "export/bone_names.hpp"
#include "export/export_writer.hpp"
#include "export/losses.hpp"
#include "ik/engines/settings.hpp"
#include "scene/engines.hpp"

namespace exporter {
namespace {

std::string simd(const ik::Vec3& v) { return fmt::format("simd_float4::Load({}, 0)", xyz(v)); }

double metres_a_unit(const ExportWriter& writer) {
  return scene::on_rig(writer.chain) ? writer.world.rig->scale : 1;
}

/// A direction in model space.
std::string ozz_pole(const ExportWriter& writer) {
  const std::optional<ik::Vec3>& pole = writer.state.goal.pole;
  const std::string root = "models[joints[0]].cols[3]";
  if (!pole) {
    return fmt::format("Cross3(TransformVector(models[joints[1]], job.mid_axis), {})",
                       writer.tuning.bend < 0 ? root + " - target" : "target - " + root);
  }
  const ik::Armature& armature = writer.armature();
  const bool rides = writer.pole_rides() && (writer.skeleton_moves || !armature.above.empty());
  const std::string point =
      rides ? fmt::format("TransformPoint(models[skeleton.joint_parents()[joints[0]]], {})",
                          simd(ik::transform_point(glm::inverse(ik::engines::root_parent(armature)), *pole)))
            : simd(*pole / metres_a_unit(writer));
  return writer.tuning.bend < 0 ? fmt::format("{} - {}", root, point) : fmt::format("{} - {}", point, root);
}

/// The place of the chain's end.
std::string ozz_end(const ExportWriter& writer) {
  return writer.chain.end ? fmt::format("(models[joints[{}]] * Float4x4::Translation({}))",
                                        writer.bones() - 1, simd(writer.end()))
                          : fmt::format("models[joints[{}]]", writer.bones());
}

void ozz_tip_rotation(ExportWriter& writer) {
  writer.line("SimdFloat4 place, now, wanted, scale;\nToAffine(models[joints[2]], &place, &now, &scale);");
  if (writer.target_rotates())
    writer.line("wanted = simd_float4::Load({});  // The target's rotation, which your game may change.",
                xyzw(writer.tip_rotation()));
  else
    writer.line("ToAffine(end, &place, &wanted, &scale);  // The tip keeps the clip's rotation.");
  writer.line("turn(joints[2], Conjugate(SimdQuaternion{{now}}) * SimdQuaternion{{wanted}});");
}

void ozz_two_bone(ExportWriter& writer) {
  writer.line("const Float4x4 end = {};", ozz_end(writer));
  writer.line(
      "SimdQuaternion start_turn, mid_turn;\nozz::animation::IKTwoBoneJob job;\njob.target = target;");
  writer.line(
      "job.start_joint = &models[joints[0]];\njob.mid_joint = &models[joints[1]];\njob.end_joint = "
      "&end;");
  writer.line("job.mid_axis = {};  // In the middle joint's frame.",
              simd(-ik::engines::in_bone_frame(writer.armature(), 1, writer.armature().bend_axis)));
  writer.line("job.pole_vector = {};", ozz_pole(writer));
  writer.line("job.weight = {};\njob.soften = {:.9g};  // Where easing starts; 1 is off.",
              writer.tuning.weight,
              scene::parameter_of(writer.tuning, "soften")->convert(writer.tuning.soften));
  writer.line("job.start_joint_correction = &start_turn;\njob.mid_joint_correction = &mid_turn;");
  writer.line("job.Run();\nturn(joints[0], start_turn);\nturn(joints[1], mid_turn);");
  if (writer.rotates_tip()) ozz_tip_rotation(writer);
}

void ozz_aim(ExportWriter& writer) {
  const std::size_t bones = writer.bones();
  const auto carried = [&](const ik::Vec3& direction) {
    return fmt::format("Normalize3(TransformVector(from_last, {}))",
                       simd(ik::engines::in_bone_frame(writer.armature(), bones - 1, direction)));
  };
  writer.line("for (int i = 0; i < {}; ++i) {{  // Each joint takes an even share of the turn that is left.",
              bones);
  writer.line("  const Float4x4 into_joint = Invert(models[joints[i]]);");
  writer.line("  const Float4x4 from_last = into_joint * models[joints[{}]];", bones - 1);
  writer.line(
      "  SimdQuaternion correction;\n  ozz::animation::IKAimJob job;\n  job.target = target;\n  job.joint = "
      "&models[joints[i]];");
  writer.line("  job.forward = {};", carried(writer.chain.forward));
  writer.line("  job.offset = TransformPoint(into_joint, {}.cols[3]);", ozz_end(writer));
  if (writer.chain.up) {
    writer.line("  job.up = {};", carried(*writer.chain.up));
    const std::string up = simd(glm::conjugate(writer.armature().bases[0]) * *writer.chain.up);
    writer.line(
        "  const int parent = skeleton.joint_parents()[joints[0]];  // Up is as it carries the chain.");
    writer.line("  job.pole_vector = parent < 0 ? {0} : TransformVector(models[parent], {0});", up);
  } else {
    writer.line("  job.pole_vector = simd_float4::zero();  // No roll.");
  }
  writer.line("  job.weight = {} / static_cast<float>({} - i);", writer.tuning.weight, bones);
  writer.line("  job.joint_correction = &correction;\n  job.Run();\n  turn(joints[i], correction);\n}}");
}

}  // namespace

void write_ozz(ExportWriter& writer) {
  writer.line(
      "// Run it after LocalToModelJob, with its `skeleton`, `locals` and `models`, and a SimdFloat4 "
      "`target`.");
  if (metres_a_unit(writer) != 1)
    writer.line("// Model space is in the file's units, each {:.6g} m.", metres_a_unit(writer));
  writer.line("using namespace ozz::math;\nconst int joints[] = {{");
  for (const std::string& name : file_names(writer.world, writer.chain))
    writer.line("    ozz::animation::FindJoint(skeleton, {}),", string_literal(name));
  writer.line("}};\n{}", R"(const auto turn = [&](int joint, const SimdQuaternion& correction) {
  SimdQuaternion four[4];
  Transpose4x4(&locals[joint / 4].rotation.x, &four->xyzw);
  four[joint % 4] = Normalize(four[joint % 4] * correction);
  Transpose4x4(&four->xyzw, &locals[joint / 4].rotation.x);
  ozz::animation::LocalToModelJob update;
  update.skeleton = &skeleton;
  update.input = ozz::make_span(locals);
  update.output = ozz::make_span(models);
  update.from = joint;
  update.Run();
};)");
  writer.tuning.solver == ik::Solver::two_bone ? ozz_two_bone(writer) : ozz_aim(writer);
  lose_namesakes(writer);
}

}  // namespace exporter
