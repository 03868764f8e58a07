// Settings for Unreal's animation nodes, from its reference. They have never been run there.

#include <algorithm>
#include "export/bone_names.hpp"
#include "export/export_writer.hpp"
#include "rig/rig.hpp"

namespace exporter {
namespace {

constexpr double centimetres = 100;

/// Z is up there, and the space is left-handed.
std::string unreal_vector(const ik::Vec3& v) { return fmt::format("FVector({})", xyz({v.x, v.z, v.y})); }

void unreal_two_bone(ExportWriter& writer, const std::vector<std::string>& names) {
  const auto& joints = writer.state.solved.joints;
  const std::optional<ik::Vec3> pole = play::effective_pole(writer.state);
  writer.line("Node.IKBone.BoneName = TEXT({});", string_literal(names.back()));
  writer.line("Node.JointTargetLocation = {};  // Y and Z swapped: Z is up.",
              unreal_vector(pole.value_or(3.0 * joints[1] - joints[0] - joints[2]) * centimetres));
  writer.lose(pole && writer.pole_rides(),
              "The pole's motion: its place on this frame is given. Have it follow the limb's parent.");
  writer.lose(!pole, "Bending without a pole: the node needs one, so a point beyond the elbow is given.");
}

/// CCDIK does not turn its Root Bone, so it is given the parent of the chain's root.
void unreal_ccd_root(ExportWriter& writer) {
  const int parent = scene::on_rig(writer.chain)
                         ? rig::parent_joint(*writer.world.rig->data, writer.state.limb.nodes[0])
                         : -1;
  if (parent < 0)
    return writer.line("// CCDIK does not turn its Root Bone: add a bone above the chain, and name that.");
  writer.line("Node.RootBone.BoneName = TEXT({});  // The parent: CCDIK does not turn its Root Bone.",
              string_literal(unreal_name(rig::name_in_file(*writer.world.rig->data, parent))));
}

}  // namespace

ik::SolverInfo unreal_solver(const scene::Tuning& tuning) {
  using enum ik::Feature;
  const ik::Variant none_of_ours = ik::Variant::iklab;
  switch (tuning.solver) {
    case ik::Solver::two_bone: return {tuning.solver, none_of_ours, "Two Bone IK", position | pole};
    case ik::Solver::look_at: return {tuning.solver, none_of_ours, "Look At", aim};
    case ik::Solver::ccd:
      return {tuning.solver, none_of_ours, "CCDIK", position | iterations | tolerance | max_turn};
    default: return {ik::Solver::fabrik, none_of_ours, "FABRIK", position | iterations | tolerance};
  }
}

void write_unreal(ExportWriter& writer) {
  const scene::Tuning& tuning = writer.tuning;
  const ik::SolverInfo node = unreal_solver(tuning);
  std::vector<std::string> names = file_names(writer.world, writer.chain);
  std::ranges::transform(names, names.begin(), unreal_name);
  writer.lose(
      true, "Unknown: this export was not run in Unreal, and iklab cannot replay it. Check the pose there.");
  if (writer.chain.end && node.solver != ik::Solver::look_at)
    return writer.lose(true, "The whole chain: a node ends at a bone, and this chain ends beyond its tip.");
  writer.line("// The {} node; centimetres.\nNode.Alpha = {};", node.title, tuning.weight);
  if (const scene::Chain& chain = writer.chain;
      turns_tip(chain) && (chain.rotation || chain.keep_rotation || chain.plant)) {
    writer.line(
        "// After it, a Transform (Modify) Bone node on {} replaces its rotation in component space with the "
        "{}'s.",
        string_literal(names.back()), chain.rotation ? "target" : "clip");
  }
  if (node.solver == ik::Solver::two_bone) return unreal_two_bone(writer, names);
  if (node.solver == ik::Solver::look_at) {
    writer.line("Node.BoneToModify.BoneName = TEXT({});", string_literal(names[writer.bones() - 1]));
    writer.line("Node.LookAt_Axis.Axis = {};\nNode.LookAt_Axis.bInLocalSpace = false;",
                unreal_vector(glm::normalize(writer.chain.forward)));
    writer.lose(writer.bones() > 1, "Sharing the turn: the node turns the last bone alone.");
    return writer.lose(writer.chain.up.has_value(), "Staying upright.");
  }
  if (node.solver == ik::Solver::ccd) {
    unreal_ccd_root(writer);
  } else {
    writer.line("Node.RootBone.BoneName = TEXT({});", string_literal(names[0]));
  }
  writer.line("Node.TipBone.BoneName = TEXT({});", string_literal(names.back()));
  writer.line("Node.Precision = {:.9g};\nNode.MaxIterations = {};", tuning.tolerance * centimetres,
              tuning.iterations);
  if (node.solver != ik::Solver::ccd) return;
  writer.line("Node.bEnableRotationLimit = {};", tuning.max_turn < 180);
  writer.line(
      "// In the editor, set each of Rotation Limit Per Joints to {:g}. It caps every step, at 30° by "
      "default.",
      tuning.max_turn);
}

}  // namespace exporter
