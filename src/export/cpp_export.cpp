#include <algorithm>

#include "export/export_writer.hpp"
#include "play/assembly.hpp"
#include "scene/field.hpp"

// The program states the very problem that iklab solves for the chain, with the Body functions.

namespace exporter {
namespace {

std::string literal(const ik::Vec3& v) {
  return fmt::format("ik::Vec3({}, {}, {})", v.x + 0.0, v.y + 0.0, v.z + 0.0);
}
std::string literal(const ik::Quat& q) { return fmt::format("ik::Quat({}, {}, {}, {})", q.w, q.x, q.y, q.z); }
std::string literal(const std::optional<ik::Vec3>& v) { return v ? literal(*v) : "std::nullopt"; }
std::string angle(double radians) { return fmt::format("ik::radians({:.15g})", ik::degrees(radians)); }

std::string literal(const ik::JointType& type) {
  return std::visit(scene::Overloaded{
                        [](const ik::Free&) { return std::string("ik::Free{}"); },
                        [](const ik::Fixed&) { return std::string("ik::Fixed{}"); },
                        [](const ik::Hinge& h) {
                          return fmt::format("ik::Hinge{{{}, {}, {}{}}}", literal(h.axis), angle(h.min),
                                             angle(h.max), h.over_input ? ", true" : "");
                        },
                        [](const ik::Cone& cone) { return fmt::format("ik::Cone{{{}}}", angle(cone.angle)); },
                        [](const ik::SwingTwist& s) {
                          return fmt::format("ik::SwingTwist{{{}, {}, {}, {}, {}, {}}}", literal(s.center),
                                             literal(s.axis), angle(s.swing), angle(s.side_swing),
                                             angle(s.min_twist), angle(s.max_twist));
                        },
                        [](const ik::Slide& s) {
                          return fmt::format("ik::Slide{{{}, {}, {}}}", literal(s.axis), s.min, s.max);
                        },
                    },
                    type);
}

std::string literal(const ik::TaskKind& kind) {
  return std::visit(
      scene::Overloaded{
          [](const ik::Position& p) {
            return fmt::format("ik::Position{{{}, {}}}", p.joint, literal(p.target));
          },
          [](const ik::Orientation& o) {
            return fmt::format("ik::Orientation{{{}, {}}}", o.joint, literal(o.target));
          },
          [](const ik::Aim& a) {
            return fmt::format("ik::Aim{{{}, {}, {}, {}}}", a.joint, literal(a.target), literal(a.forward),
                               literal(a.up));
          },
          [](const ik::Loop& loop) { return fmt::format("ik::Loop{{{}, {}}}", loop.joint, loop.other); },
          [](const ik::Pole& p) {
            return fmt::format("ik::Pole{{{}, {}, {}, {}}}", p.root, p.tip, literal(p.point), p.bend);
          },
          [](const ik::Stay& stay) {
            return std::string(stay.pose.empty() ? "ik::Stay{}" : "ik::Stay{stay_pose}");
          },
          [](const ik::Tether& t) {
            return fmt::format("ik::Tether{{{}, {{{}, {}}}}}", t.joint, literal(t.sphere.center),
                               t.sphere.radius);
          },
          [](const ik::Avoid& a) {
            return fmt::format("ik::Avoid{{{{{}, {}}}}}", literal(a.sphere.center), a.sphere.radius);
          },
      },
      kind);
}

void write_pose(ExportWriter& writer, std::string_view name, std::span<const ik::JointPose> pose) {
  writer.line("  std::vector<ik::JointPose> {}(joints.size());", name);
  for (std::size_t j = 0; j < pose.size(); ++j) {
    if (pose[j].rotation != ik::no_turn)
      writer.line("  {}[{}].rotation = {};", name, j, literal(pose[j].rotation));
  }
}

void write_settings(ExportWriter& writer, const ik::Settings& settings) {
  using enum ik::Feature;
  const ik::SolverInfo& solver = ik::solver_info(settings.solver, settings.variant);
  std::string name(ik::name(settings.solver));
  std::ranges::replace(name, '-', '_');
  writer.line("\n  ik::Settings settings;\n  settings.solver = ik::Solver::{};", name);
  if (solver.variant != ik::Variant::iklab)
    writer.line("  settings.variant = ik::Variant::{};", ik::name(solver.variant));
  writer.line("  settings.tolerance = {};\n  settings.iterations = {};", settings.tolerance,
              settings.iterations);
  if (writer.state.goal.orientation || writer.state.goal.up)
    writer.line("  settings.angle_tolerance = {};", angle(settings.angle_tolerance));
  if (solver.takes(soften) && settings.soften > 0) writer.line("  settings.soften = {};", settings.soften);
  if (solver.takes(max_turn) && settings.max_turn < ik::pi)
    writer.line("  settings.max_turn = {};", angle(settings.max_turn));
  if (solver.takes(damping)) writer.line("  settings.damping = {};", settings.damping);
  if (solver.takes(step_size) && settings.step_size)
    writer.line("  settings.step_size = {};", *settings.step_size);
  if (solver.takes(free_root) && settings.free_root) writer.line("  settings.free_root = true;");
  if (settings.swivel != 0) writer.line("  settings.swivel = {};", angle(settings.swivel));
  if (solver.takes(max_speed) && settings.max_speed)
    writer.line("  settings.max_speed = {};  // A second.", angle(*settings.max_speed));
  if (!ik::is_engine(solver.variant) && (writer.world.rate != 60 || settings.max_speed))
    writer.line("  settings.frame_time = 1.0 / {};", writer.world.rate);
}

}  // namespace

void write_cpp(ExportWriter& writer) {
  const play::Assembly assembly = play::assemble_alone(writer.state.limb, writer.state.goal, writer.tuning);
  writer.line("  const std::vector<ik::Joint> joints{{");
  for (const ik::Joint& joint : assembly.joints)
    writer.line("      {{{}, {}, {}{}}},", joint.parent, literal(joint.offset), literal(joint.type),
                joint.stiffness > 0 ? fmt::format(", ik::Vec3(0), {}", joint.stiffness) : "");
  writer.line("  }};\n  const ik::Body body{{joints, {}, {}}};", literal(assembly.origin),
              literal(assembly.rotation));
  write_pose(writer, "input", assembly.input);
  writer.lose(assembly.armature && scene::on_rig(writer.chain),
              "The bones' own axes and units, on which an engine's variant depends. Give the problem an "
              "ik::Armature.");
  if (assembly.stay_pose && assembly.settings.stay > 0 && takes(writer.tuning, ik::Feature::stay))
    write_pose(writer, "stay_pose", *assembly.stay_pose);
  write_settings(writer, assembly.settings);

  writer.line("\n  const std::vector<ik::Task> tasks{{");
  for (const ik::Task& task : assembly.tasks)
    writer.line("      {{{}, {}}},", literal(task.kind), task.weight);
  writer.line("  }};\n  std::vector<ik::TaskResult> results(tasks.size());");
  writer.line("  ik::Workspace workspace(joints.size(), tasks.size());");
  const bool warm = writer.tuning.warm_start;
  writer.line("  std::vector<ik::JointPose> pose = input;  // {}",
              warm ? "Keep it from frame to frame: that is the warm start." : "Do this on every frame.");
  const bool remembers = warm || !ik::is_engine(assembly.settings.variant);
  if (remembers)
    writer.line("  ik::History history(joints.size(), tasks.size());  // Keep it from frame to frame.");
  writer.line("  ik::solve({{body, tasks, input, settings}}, pose, workspace, {{results{}}});\n",
              remembers ? ", true, &history" : "");

  writer.line(
      "  std::vector<ik::JointPose> shown(joints.size());\n  std::vector<ik::PlacedJoint> "
      "placed(joints.size());");
  writer.line("  ik::blend(body, input, pose, {}, shown);\n  ik::forward_kinematics(body, shown, placed);",
              writer.tuning.weight);
  writer.line("  const ik::Vec3 tip = placed.back().position;");
  writer.line(
      R"(  std::printf("error %.17g, tip %.17g %.17g %.17g\n", results[0].error, tip.x, tip.y, tip.z);)");
  writer.lose(scene::on_rig(writer.chain),
              "The skeleton: this is the limb alone. Use ik::cut_body, ik::read_pose and ik::write_pose on "
              "your own.");
}

}  // namespace exporter
