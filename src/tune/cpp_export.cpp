#include <algorithm>

#include "scene/assembly.hpp"
#include "scene/field.hpp"
#include "tune/sheet.hpp"

// The program states the very problem that iklab solves for the chain, with the Body functions.

namespace tune {
namespace {

std::string literal(const ik::Vec3& v) {
  return fmt::format("ik::Vec3({}, {}, {})", v.x + 0.0, v.y + 0.0, v.z + 0.0);
}
std::string literal(const ik::Quat& q) { return fmt::format("ik::Quat({}, {}, {}, {})", q.w, q.x, q.y, q.z); }
std::string literal(const std::optional<ik::Vec3>& v) { return v ? literal(*v) : "std::nullopt"; }
std::string angle(double radians) { return fmt::format("ik::radians({:.15g})", ik::degrees(radians)); }

std::string literal(const ik::JointType& type) {
  return std::visit(
      scene::Overloaded{
          [](const ik::Free&) { return std::string("ik::Free{}"); },
          [](const ik::Fixed&) { return std::string("ik::Fixed{}"); },
          [](const ik::Hinge& h) {
            return fmt::format("ik::Hinge{{{}, {}, {}}}", literal(h.axis), angle(h.min), angle(h.max));
          },
          [](const ik::Cone& cone) { return fmt::format("ik::Cone{{{}}}", angle(cone.angle)); },
          [](const ik::SwingTwist& s) {
            return fmt::format("ik::SwingTwist{{{}, {}, {}, {}, {}, {}}}", literal(s.center), literal(s.axis),
                               angle(s.swing), angle(s.side_swing), angle(s.min_twist), angle(s.max_twist));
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
            return std::string(stay.pose.empty() ? "ik::Stay{}" : "ik::Stay{near}");
          },
          [](const ik::Avoid& a) {
            return fmt::format("ik::Avoid{{{{{}, {}}}}}", literal(a.sphere.center), a.sphere.radius);
          },
      },
      kind);
}

void write_pose(Sheet& sheet, std::string_view name, std::span<const ik::JointPose> pose) {
  sheet.line("  std::vector<ik::JointPose> {}(joints.size());", name);
  for (std::size_t j = 0; j < pose.size(); ++j) {
    if (pose[j].rotation != ik::no_turn)
      sheet.line("  {}[{}].rotation = {};", name, j, literal(pose[j].rotation));
  }
}

void write_settings(Sheet& sheet, const ik::Settings& settings) {
  using enum ik::Feature;
  const ik::SolverInfo& solver = ik::solver_info(settings.solver, settings.variant);
  std::string name(ik::name(settings.solver));
  std::ranges::replace(name, '-', '_');
  sheet.line("\n  ik::Settings settings;\n  settings.solver = ik::Solver::{};", name);
  if (solver.variant != ik::Variant::iklab)
    sheet.line("  settings.variant = ik::Variant::{};", ik::name(solver.variant));
  sheet.line("  settings.tolerance = {};\n  settings.iterations = {};", settings.tolerance,
             settings.iterations);
  if (sheet.state.goal.orientation || sheet.state.goal.up)
    sheet.line("  settings.angle_tolerance = {};", angle(settings.angle_tolerance));
  if (solver.takes(soften) && settings.soften > 0) sheet.line("  settings.soften = {};", settings.soften);
  if (solver.takes(max_turn) && settings.max_turn < ik::pi)
    sheet.line("  settings.max_turn = {};", angle(settings.max_turn));
  if (solver.takes(damping)) sheet.line("  settings.damping = {};", settings.damping);
  if (solver.takes(step_size) && settings.step_size)
    sheet.line("  settings.step_size = {};", *settings.step_size);
  if (solver.takes(free_root) && settings.free_root) sheet.line("  settings.free_root = true;");
}

}  // namespace

void write_cpp(Sheet& sheet) {
  const scene::Assembly assembly = scene::assemble_alone(sheet.state.limb, sheet.state.goal, sheet.tuning);
  sheet.line("#include <cstdio>\n#include <vector>\n\n#include <ik/problem.hpp>\n\nint main() {{");
  sheet.line("  const std::vector<ik::Joint> joints{{");
  for (const ik::Joint& joint : assembly.joints)
    sheet.line("      {{{}, {}, {}}},", joint.parent, literal(joint.offset), literal(joint.type));
  sheet.line("  }};\n  const ik::Body body{{joints, {}, {}}};", literal(assembly.origin),
             literal(assembly.rotation));
  write_pose(sheet, "input", assembly.input);
  if (assembly.stay_pose && assembly.settings.stay > 0 && takes(sheet.tuning, ik::Feature::stay))
    write_pose(sheet, "near", *assembly.stay_pose);
  write_settings(sheet, assembly.settings);

  sheet.line("\n  const std::vector<ik::Task> tasks{{");
  for (const ik::Task& task : assembly.tasks)
    sheet.line("      {{{}, {}}},", literal(task.kind), task.weight);
  sheet.line("  }};\n  std::vector<ik::TaskResult> results(tasks.size());");
  sheet.line("  ik::Workspace workspace(joints.size(), tasks.size());");
  const bool warm = sheet.tuning.warm_start;
  sheet.line("  std::vector<ik::JointPose> pose = input;  // {}",
             warm ? "Keep it from frame to frame: that is the warm start." : "Do this on every frame.");
  if (warm) sheet.line("  ik::History history(joints.size(), tasks.size());  // Keep this too.");
  sheet.line("  ik::solve({{body, tasks, input, settings}}, pose, workspace, {{results{}}});\n",
             warm ? ", true, &history" : "");

  sheet.line(
      "  std::vector<ik::JointPose> shown(joints.size());\n  std::vector<ik::PlacedJoint> "
      "placed(joints.size());");
  sheet.line("  ik::blend(body, input, pose, {}, shown);\n  ik::forward_kinematics(body, shown, placed);",
             sheet.tuning.weight);
  sheet.line("  const ik::Vec3 tip = placed.back().position;");
  sheet.line(
      R"(  std::printf("error %.17g, tip %.17g %.17g %.17g\n", results[0].error, tip.x, tip.y, tip.z);)"
      "\n}}");
  sheet.lose(scene::on_rig(sheet.chain),
             "The skeleton: this is the limb alone. Use ik::cut_body, ik::read_pose and ik::write_pose on "
             "your own.");
}

}  // namespace tune
