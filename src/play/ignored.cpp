#include "play/ignored.hpp"

#include <algorithm>

#include "ik/engines/settings.hpp"
#include "play/limbs.hpp"
#include "scene/check.hpp"

namespace play {

bool takes_whole(const ik::SolverInfo& solver, const std::optional<Limit>& limit) {
  const ik::JointType type = type_of(limit);
  const auto* hinge = std::get_if<ik::Hinge>(&type);
  return solver.takes(hinge && !ik::spins_freely(*hinge) ? ik::Feature::hinge_range : ik::feature_of(type));
}

std::vector<Ignored> ignored_fields(const World& world, const Chain& chain, const Tuning& used,
                                    bool own_tolerance) {
  using enum ik::Feature;
  static const Chain usual;
  const ik::SolverInfo& solver = ik::solver_info(used.solver, used.variant);
  std::vector<Ignored> ignored;
  const auto goal = [&](std::string_view field, bool is_set, bool is_taken) {
    if (is_set && !is_taken) ignored.push_back({field});
  };
  const auto setting = [&]<class T>(std::string_view field, T Tuning::*member, bool is_taken) {
    const T& own = chain.tuning.*member;
    if (own != usual.tuning.*member && (own != used.*member || !is_taken))
      ignored.push_back({field, own != used.*member});
  };

  // A trunk's solver is the tree's, so a branch need not name it.
  const bool names_solver = !chain.attach || chain.tuning.solver != usual.tuning.solver;
  if (names_solver && chain.tuning.solver != used.solver) ignored.push_back({"solver", true});
  setting("variant", &Tuning::variant, solver.variant == used.variant);
  const bool corrects =
      solver.variant == ik::Variant::iklab && (on_rig(chain) || !used.limits.empty() || chain.orientation);
  setting("iterations", &Tuning::iterations, solver.takes(iterations) || corrects);
  if (!own_tolerance) setting("tolerance", &Tuning::tolerance, true);
  if (!own_tolerance) setting("angle_tolerance", &Tuning::angle_tolerance, true);
  setting("warm_start", &Tuning::warm_start, true);
  setting("soften", &Tuning::soften, solver.takes(soften));
  setting("max_turn", &Tuning::max_turn, solver.takes(max_turn));
  setting("damping", &Tuning::damping, solver.takes(damping));
  setting("step_size", &Tuning::step_size, solver.takes(step_size));
  setting("stay", &Tuning::stay, solver.takes(stay));
  setting("priority", &Tuning::priority, solver.takes(priority) && !used.free_root);
  setting("free_root", &Tuning::free_root, solver.takes(free_root));
  const std::vector<double>& stiff = chain.tuning.stiffness;
  goal("stiffness", true, std::ranges::all_of(stiff, [&](double value) {
         return value == 0 || solver.takes(value < 1 ? stiffness : other_joints);
       }));
  goal("max_speed", chain.tuning.max_speed.has_value(), solver.takes(max_speed));

  goal("limits", true, std::ranges::all_of(chain.tuning.limits, [&](const auto& limit) {
         return takes_whole(solver, limit);
       }));
  const bool unity = solver.variant == ik::Variant::unity;
  if (unity && solver.takes(iterations)) {
    goal("iterations", true, used.iterations >= 1 && used.iterations <= ik::engines::unity_most_iterations);
    goal("tolerance", true, used.tolerance <= ik::engines::unity_most_tolerance);
  }
  const bool inner_bone = unity && chain.orientation && chain.orientation->joint &&
                          *chain.orientation->joint + 1U != scene::bone_count(world, chain);

  const bool sees = looks(chain) || (chain.aim && solver.takes(aim));
  goal("script", chain.tuning.script.has_value(), is_scripted(used));
  goal("path", chain.path != usual.path && !chain.target.held, moves_in_joint_space(chain) && !chain.attach);
  goal("pole", chain.pole.has_value(), solver.takes(pole));
  goal("bend", chain.tuning.bend < 0, solver.takes(pole) && (chain.pole || !unity));
  goal("pole_weight", chain.pole_weight != 0 && chain.pole_weight != 1,
       solver.takes(pole | iterations) && (chain.pole || chain.tuning.bend < 0));
  goal("pole_rides", chain.pole_rides, chain.pole && solver.takes(pole));
  goal("orientation", chain.orientation.has_value(), solver.takes(orientation) && !inner_bone);
  goal("swivel", chain.swivel.value_or(0) != 0, swivels(chain) && used.solver == ik::Solver::two_bone);
  goal("keep_rotation", chain.keep_rotation, turns_tip(chain));
  goal("rotation", chain.rotation.has_value(), turns_tip(chain));
  goal("plant", chain.plant && !world.ground.empty(), chain.target.as<scene::Follow>() && !chain.target.held);
  goal("aim", chain.aim.has_value(), solver.takes(aim) && !looks(chain));
  goal("forward", chain.forward != usual.forward, sees);
  goal("up", chain.up.has_value(), sees && !unity);
  goal("stay_pose", !chain.stay_pose.empty(), solver.takes(stay) && used.stay > 0);
  goal("obstacles", !world.obstacles.empty(), solver.takes(avoid));
  return ignored;
}

}  // namespace play
