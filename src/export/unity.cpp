// C# for Unity's Animation Rigging. Unity is left-handed, and its importers negate X.

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>

#include "export/bone_names.hpp"
#include "export/export_writer.hpp"
#include "export/losses.hpp"
#include "ik/engines/settings.hpp"

namespace exporter {
namespace {

std::string unity_vector(const ik::Vec3& v) {
  return fmt::format("new Vector3({})", xyz({-v.x, v.y, v.z}, "f"));
}

/// Whether the last bone takes the target's rotation. If so, that rotation is written.
bool unity_orients(ExportWriter& writer) {
  const play::Goal& goal = writer.state.goal;
  const std::size_t last = writer.bones() - 1;
  if (!goal.orientation || static_cast<std::size_t>(goal.oriented_joint) != last) {
    writer.lose(goal.orientation.has_value(), "The orientation: only the last bone can take one.");
    return false;
  }
  const ik::Quat q =
      *goal.orientation * writer.armature().bases[last] * writer.armature().binds[last].rotation;
  writer.line(
      "// The last bone is the tip, and takes the rotation of `wrist`. Moving `target` carries that along.");
  writer.line("var wrist = new GameObject(\"Wrist\").transform;\nwrist.SetParent(target, false);");
  writer.line("wrist.rotation = new Quaternion({}, {:.7g}f);", xyz({q.x, -q.y, -q.z}, "f"), q.w);
  writer.line("wrist.position = target.position - {};",
              unity_vector(*goal.orientation * play::rest_bone(writer.state.limb, last)));
  return true;
}

void unity_hint(ExportWriter& writer) {
  const std::optional<ik::Vec3> pole = play::effective_pole(writer.state);
  writer.line("ik.data.hintWeight = {}f;", pole ? 1 : 0);
  writer.lose(!pole && writer.tuning.bend < 0, "The bend side: give the chain a pole.");
  if (!pole) return;
  const bool rides = writer.pole_rides();
  writer.line("ik.data.hint = new GameObject(\"Hint\").transform;");
  writer.line(
      "ik.data.hint.position = animator.transform.position + animator.transform.rotation * {};",
      unity_vector(rides ? ik::transform_point(glm::inverse(writer.state.limb.to_world), *pole) : *pole));
  writer.line("ik.data.hint.SetParent({});", rides ? "bones[0].parent" : "transform");
}

void unity_aim(ExportWriter& writer) {
  constexpr std::string_view letters = "XYZ";
  for (std::size_t j = 0; j < writer.bones(); ++j) {
    const ik::engines::Axis forward =
        ik::engines::look_axes(writer.armature(), j, writer.chain.forward, {}).forward;
    const double share = ik::engines::aim_share(j, writer.bones());
    const auto* cone = std::get_if<ik::Cone>(&writer.state.limb.types[j]);
    const std::string aim = fmt::format("aim{}", j);
    writer.line("var {} = Add<MultiAimConstraint>();", aim);
    writer.line("{0}.weight = {1:.7g}f;\n{0}.data.constrainedObject = bones[{2}];", aim,
                share * writer.tuning.weight, j);
    writer.line("{}.data.sourceObjects = new WeightedTransformArray {{ new WeightedTransform(target, 1f) }};",
                aim);
    writer.line("{}.data.aimAxis = MultiAimConstraintData.Axis.{}{};", aim, letters[forward.index],
                forward.negative != (forward.index == 0) ? "_NEG" : "");
    writer.line("{0}.data.constrainedXAxis = {0}.data.constrainedYAxis = {0}.data.constrainedZAxis = true;",
                aim);
    writer.line("{0}.data.limits = new Vector2(-{1:.7g}f, {1:.7g}f);", aim,
                cone ? ik::degrees(ik::engines::aim_limit(*cone, share)) : 180);
  }
  lose_oblique_sight(writer);
  writer.lose(writer.chain.up.has_value(), "Staying upright.");
}

void add_unity_end(ExportWriter& writer, const ik::Vec3& end) {
  const std::size_t bones = writer.bones();
  const double unit =
      scene::on_rig(writer.chain) && writer.world.rig->data->file_nodes.empty() ? writer.world.rig->scale : 1;
  writer.line("System.Array.Resize(ref bones, {});  // The chain ends beyond its last bone.", bones + 1);
  writer.line("bones[{0}] = new GameObject(\"IK end\").transform;\nbones[{0}].SetParent(bones[{1}], false);",
              bones, bones - 1);
  writer.line("bones[{}].localPosition = {};", bones, unity_vector(end * unit));
}

void unity_reach(ExportWriter& writer) {
  using ik::engines::unity_most_iterations, ik::engines::unity_most_tolerance;
  const scene::Tuning& tuning = writer.tuning;
  const bool oriented = unity_orients(writer);
  const std::size_t tip = writer.bones() - (oriented ? 1 : 0);
  const bool is_short = tuning.solver != ik::Solver::two_bone && tip < 2;
  const bool takes_rotation = oriented || writer.target_rotates();
  if (writer.chain.end) add_unity_end(writer, writer.end());
  if (is_short) {
    writer.line("// Unity drops a chain of under three transforms, so this one gets a third, at its tip.");
    writer.line("var third = new GameObject(\"IK tip\").transform;\nthird.SetParent(bones[1], false);");
  }
  writer.line("var ik = Add<{}>();", ik::solver_info(tuning.solver, tuning.variant).title);
  writer.line("ik.weight = {}f;\nik.data.target = {};", tuning.weight, oriented ? "wrist" : "target");
  writer.line("ik.data.root = bones[0];\nik.data.tip = {};",
              is_short ? "third" : fmt::format("bones[{}]", tip));
  if (tuning.solver == ik::Solver::two_bone) {
    writer.line(
        "ik.data.mid = bones[1];\nik.data.targetPositionWeight = 1f;\nik.data.targetRotationWeight = {:d}f;",
        takes_rotation);
    return unity_hint(writer);
  }
  writer.line("ik.data.chainRotationWeight = 1f;\nik.data.tipRotationWeight = {:d}f;",
              takes_rotation && !is_short);
  writer.lose(writer.rotates_tip() && !takes_rotation,
              "The tip's rotation from the clip: it turns with the limb. Give the target a rotation.");
  if (is_short && takes_rotation) {
    writer.line(
        "var hold = Add<MultiRotationConstraint>();\nhold.weight = ik.weight;\nhold.data.constrainedObject = "
        "bones[1];");
    writer.line(
        "hold.data.sourceObjects = new WeightedTransformArray {{ new WeightedTransform(ik.data.target, 1f) "
        "}};");
    writer.line(
        "hold.data.constrainedXAxis = hold.data.constrainedYAxis = hold.data.constrainedZAxis = true;");
  }
  writer.line("ik.data.tolerance = {}f;\nik.data.maxIterations = {};",
              std::min(tuning.tolerance, unity_most_tolerance),
              std::clamp(tuning.iterations, 1, unity_most_iterations));
  writer.lose(
      tuning.tolerance > unity_most_tolerance,
      fmt::format("The tolerance of {} m: Unity allows at most {}.", tuning.tolerance, unity_most_tolerance));
  writer.lose(tuning.iterations > unity_most_iterations || tuning.iterations < 1,
              fmt::format("{} iterations: Unity allows at least 1 and at most {}.", tuning.iterations,
                          unity_most_iterations));
}

}  // namespace

void write_unity(ExportWriter& writer) {
  writer.line("var nodes = animator.GetComponentsInChildren<Transform>();");
  writer.line("var bones = System.Array.ConvertAll(new[] {{ {} }},",
              string_literals(file_names(writer.world, writer.chain)));
  writer.line(
      "    boneName => System.Array.Find(nodes, node => node.name == boneName && "
      "!node.GetComponent<Renderer>()));");
  writer.tuning.solver == ik::Solver::look_at ? unity_aim(writer) : unity_reach(writer);
  lose_namesakes(writer);
}

}  // namespace exporter
