#include <algorithm>
#include <glm/matrix.hpp>

#include "scene/solving.hpp"
#include "tune/sheet.hpp"

namespace tune {
namespace {

std::string literal(const ik::Vec3& v) {
  return fmt::format("{{{}, {}, {}}}", v.x + 0.0, v.y + 0.0, v.z + 0.0);
}
std::string literal(const ik::Quat& q) { return fmt::format("ik::Quat({}, {}, {}, {})", q.w, q.x, q.y, q.z); }

std::string literal(const std::optional<scene::Limit>& limit) {
  if (!limit) return "ik::Free{}";
  if (limit->type == scene::LimitType::cone) return fmt::format("ik::Cone{{ik::radians({})}}", limit->angle);
  return fmt::format("ik::Hinge{{{}, ik::radians({}), ik::radians({})}}", literal(limit->axis), limit->min,
                     limit->max);
}

}  // namespace

void write_cpp(Sheet& sheet) {
  const scene::Tuning& tuning = sheet.tuning;
  const ik::Limb& limb = sheet.state.limb;
  const ik::Goal& goal = sheet.state.goal;
  const auto local = [from_world = glm::inverse(limb.to_world)](const ik::Vec3& point) {
    return literal(ik::transform_point(from_world, point));
  };
  std::string solver(ik::name(tuning.solver));
  std::ranges::replace(solver, '-', '_');

  sheet.line("#include <cstdio>\n\n#include <ik/solve.hpp>\n\nint main() {{\n  ik::Chain chain;");
  for (const ik::Vec3& joint : limb.chain.rest) sheet.line("  chain.rest.push_back({});", literal(joint));
  for (const auto& limit : tuning.limits) sheet.line("  chain.limits.push_back({});", literal(limit));
  sheet.line("\n  ik::Settings settings;\n  settings.solver = ik::Solver::{};", solver);
  sheet.line("  settings.tolerance = {};\n  settings.iterations = {};", tuning.tolerance, tuning.iterations);
  if (tuning.soften > 0) sheet.line("  settings.soften = {};", tuning.soften);
  if (tuning.max_turn < 180) sheet.line("  settings.max_turn = ik::radians({});", tuning.max_turn);
  if (tuning.solver == ik::Solver::dls)
    sheet.line("  settings.damping = {};\n  settings.stay = {};", tuning.damping, tuning.stay);
  if (tuning.free_root) sheet.line("  settings.free_root = true;");

  sheet.line("\n  ik::Goal goal;\n  goal.target = {};", local(goal.target));
  if (goal.pole) sheet.line("  goal.pole = ik::Vec3{};", local(*goal.pole));
  if (goal.bend < 0) sheet.line("  goal.bend = -1;");
  if (goal.orientation) sheet.line("  goal.orientation = {};", literal(*goal.orientation));
  if (tuning.solver == ik::Solver::look_at) sheet.line("  goal.forward = {};", literal(goal.forward));
  for (const ik::Sphere& sphere : goal.obstacles)
    sheet.line("  goal.obstacles.push_back({{{}, {}}});", local(sphere.center), sphere.radius);

  sheet.line("\n  ik::Pose input = ik::rest_pose(chain);");
  for (std::size_t i = 0; i < limb.input.rotations.size(); ++i) {
    if (limb.input.rotations[i] != ik::no_turn)
      sheet.line("  input.rotations[{}] = {};", i, literal(limb.input.rotations[i]));
  }
  sheet.line("  ik::forward_kinematics(chain, input);");
  sheet.line("  ik::Pose pose = input;  // {}\n", tuning.warm_start
                                                      ? "Keep it from frame to frame: that is the warm start."
                                                      : "Do this on every frame.");
  sheet.line("  const ik::Result result = ik::solve(chain, goal, settings, input, pose);");
  sheet.line("  const ik::Vec3 tip = ik::blend(chain, input, pose, {}).joints.back();", tuning.weight);
  sheet.line(R"(  std::printf("error %.17g, tip %.17g %.17g %.17g\n", result.error, tip.x, tip.y, tip.z);)"
             "\n}}");
  sheet.lose(scene::on_rig(sheet.chain),
             "The skeleton: this is the limb alone. Use ik::cut_limb and ik::write_limb on your own.");
}

}  // namespace tune
