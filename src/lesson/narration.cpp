// A recorded move in words and formulas.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/markup.hpp"
#include "lesson/stepping.hpp"
#include "play/readout.hpp"

namespace lesson {
namespace {

using base::tex;

std::string joint_symbol(std::size_t joint) { return fmt::format("p_{{{}}}", joint); }

/// One move, with the joints in the world on both sides of it.
struct Move {
  const ik::Step& step;
  std::vector<Vec3> before;
  std::vector<Vec3> after;
  Vec3 target;
  std::size_t first;  ///< The root's number.

  std::size_t joint() const { return static_cast<std::size_t>(step.joint); }
  std::size_t number() const { return joint() + first; }
  std::string errors() const {
    return fmt::format("error {} → {}", play::length_text(glm::distance(before.back(), target)),
                       play::length_text(glm::distance(after.back(), target)));
  }
};

Narration fabrik_move(const Move& move) {
  const bool inward = move.step.pass == ik::Pass::tip_to_root;
  const std::size_t joint = move.joint();
  const std::string p = joint_symbol(move.number());
  const std::string moved = play::length_text(glm::distance(move.before[joint], move.after[joint]));
  if (move.step.at_hub) {
    return {
        inward ? "tip to root" : "root to tip",
        inward
            ? fmt::format("Branches meet at joint {}, and each asks for it at one of the dots. It goes "
                          "to their centroid.",
                          move.number())
            : fmt::format("The bones that leave a sub-base turn as one piece, and carry joint {} with them.",
                          move.number()),
        inward ? tex(p + R"( = \text{mean of the places})") : "",
        fmt::format("{} = {}, a move of {}", tex(p), play::point_text(move.after[joint]), moved)};
  }
  if (inward && joint + 1 == move.after.size()) {
    return {"tip to root", "Put the tip on the target. The last bone is the wrong length for now.",
            tex(p + R"( = \text{target})"),
            fmt::format("= {}, a move of {}", play::point_text(move.after[joint]), moved)};
  }
  if (!inward && joint == 0) {
    return {"root to tip", "Snap the root back to where it belongs.", tex(p + R"( = \text{root})"),
            fmt::format("= {}, a move of {}", play::point_text(move.after[0]), moved)};
  }
  const std::size_t anchor = inward ? joint + 1 : joint - 1;
  const std::string q = joint_symbol(anchor + move.first);
  return {
      inward ? "tip to root" : "root to tip",
      fmt::format(
          "Slide joint {} along the line to joint {}, until their distance {} is the bone's length {}.{}",
          move.number(), anchor + move.first, tex("r"), tex("L"), joint == 0 ? " The root comes loose." : ""),
      tex(fmt::format("{0} = {1} + ({0} - {1}) \\, L / r", p, q)),
      fmt::format("L = {}, r = {}, {} = {}",
                  play::length_text(glm::distance(move.after[joint], move.after[anchor])),
                  play::length_text(glm::distance(move.before[joint], move.after[anchor])), tex(p),
                  play::point_text(move.after[joint]))};
}

Narration turn_move(const Move& move, const ChainFrame& state) {
  const Vec3& pivot = move.before[move.joint()];
  const double turned = play::turn_angle(move.before.back() - pivot, move.after.back() - pivot);
  if (state.settings.solver == ik::Solver::two_bone && move.joint() == 0) {
    const play::Triangle sides = triangle_of(state);
    return {
        "turn", "Turn the upper bone to the angle α from the line to the target.",
        tex(R"(\alpha = \acos((a^2 + d^2 - b^2) / 2ad))"),
        "α = " + play::angle_text(std::abs(play::turn_angle(move.target - pivot, move.after[1] - pivot))) +
            ", d = " + play::length_text(sides.d)};
  }
  if (state.settings.solver == ik::Solver::look_at) {
    return {"turn", fmt::format("Joint {} takes its share of the turn toward the target.", move.number()),
            "θ = angle still to turn / joints left", "θ = " + play::angle_text(turned)};
  }
  const double wanted = play::turn_angle(move.before.back() - pivot, move.target - pivot);
  const bool held_back = std::abs(wanted - turned) > 0.05;
  return {"turn",
          fmt::format("Turn about joint {} until the line to the tip lines up with the line to the target{}.",
                      move.number(), held_back ? ", as far as the limit or the cap allows" : ""),
          fmt::format("θ = angle(tip − {0}, target − {0})", tex(joint_symbol(move.number()))),
          fmt::format("θ = {}{}, {}", play::angle_text(wanted),
                      held_back ? ", held to " + play::angle_text(turned) : "", move.errors())};
}

/// A move that an engine makes in a way of its own.
std::optional<Narration> engine_move(const Move& move, const ChainFrame& state) {
  using enum ik::Pass;
  const ik::Pass pass = move.step.pass;
  const ik::Solver solver = state.settings.solver;
  const bool godot = state.settings.variant == ik::Variant::godot;
  const auto told = [&](std::string heading, std::string sentence, std::string formula = "") {
    return Narration{std::move(heading), std::move(sentence), std::move(formula),
                     state.goal.looks ? "" : move.errors()};
  };
  if (pass == rebuild)
    return told("rebuild",
                "Godot turns the points into rotations, none by more than angular_delta_limit, and lays the "
                "bones out again.");
  if (pass == swing)
    return told(
        "swing",
        fmt::format(
            "Swing joint {} alone about joint {}, by the angle from the tip to the target, within the limit.",
            move.number(), move.number() - 1));
  if (pass == pole) return told("pole", "Roll the limb about its own line until the elbow faces the hint.");
  if (solver == ik::Solver::look_at)
    return told("turn",
                fmt::format("Joint {} takes its share of the turn toward the target.", move.number()));
  if (solver == ik::Solver::two_bone && pass == turn)
    return told("turn", fmt::format("Swing bone {} from the incoming pose onto its side of the triangle.",
                                    move.number()));
  if (pass == aim && state.settings.variant == ik::Variant::ozz)
    return told(
        "aim",
        "Turn the limb about its root to face the target, and roll it until the elbow faces the pole.");
  if (solver == ik::Solver::transpose)
    return told("turn",
                fmt::format("Turn about joint {} alone, within the cap and the limits. r is the arm to the "
                            "tip, and e the error.",
                            move.number()),
                "θ = |r × e| / |r|²");
  if (!godot || solver != ik::Solver::fabrik) return std::nullopt;
  const bool inward = pass == tip_to_root;
  const std::size_t bone = inward ? move.joint() : move.joint() - 1;
  if (bone >= state.limb.types.size() || std::holds_alternative<ik::Free>(state.limb.types[bone]))
    return std::nullopt;
  const bool thrown = inward && std::holds_alternative<ik::Cone>(state.limb.types[bone]);
  return told(
      inward ? "tip to root" : "root to tip",
      fmt::format(
          "Give the bone its length, then move joint {} into the limit.{}", move.number(),
          thrown ? " Godot tests the bone back to front on this pass, so the cone throws the joint aside."
                 : ""));
}

/// Why a guard acted, as the end of a sentence.
std::string_view guard_text(ik::Guard guard) {
  using enum ik::Guard;
  switch (guard) {
    case none: break;
    case freeze: return "a joint is held at its limit, and the others make up for it.";
    case cap: return "the step is scaled down, since a joint would turn too far.";
    case halve: return "the move made things worse, so it is halved until it does not.";
    case in_line: return "at the end of its reach the pose is known, so there is no need to iterate.";
    case unlock: return "no textbook step could leave this pose, so the chain is bent first.";
    case degenerate:
      return "the textbook step would divide by zero here, so each bone keeps a direction of its own.";
    case correct:
      return "a limit or an uneven scale made the formula miss, so damped Jacobian steps correct it.";
    case limit: return "a limit denies the pose that was asked for, so the limb reaches another way.";
    case orient: return "the bone is given its orientation, and the rest of the chain places it.";
    case pole: return "the chain turns toward the pole's side, with the tip held.";
    case avoid: return "the bones are steered out of an obstacle, with the tip held.";
    case stay: return "the chain is drawn toward its pose, with the tip held.";
    case relax: return "shared joints ease back toward the input pose, so that they do not wander.";
    case free_root: return "the root is free, and follows as little as it must.";
    case swivel: return "the limb stays near its last side, with the tip held, and catches up later.";
    case refine: return "the goals are met, and are met more closely so that the next frame's guess is good.";
    case centre: return "the joints are eased away from their limits, with the tip held.";
    case shorten: return "the move from the last frame is long, so a nearer solution is looked for.";
    case priority: return "not every goal can be met, so the position comes first.";
    case max_speed:
      return "the whole move would be faster than the maximum speed, so only part of it is made.";
  }
  return "";
}

Narration jacobian_move(const Move& move, ik::Solver solver) {
  const ik::Step& step = move.step;
  const bool damped = step.damping > 0;
  const bool in_null_space = step.guard == ik::Guard::pole || step.guard == ik::Guard::avoid ||
                             step.guard == ik::Guard::stay || step.guard == ik::Guard::relax;
  const bool transposed = !damped && solver == ik::Solver::transpose;
  const std::string formula =
      tex(in_null_space                         ? R"(\Delta\theta = (I - J^+ J) g)"
          : transposed                          ? R"(\Delta\theta = \alpha J^T e)"
          : damped || solver == ik::Solver::dls ? R"(\Delta\theta = J^T (J J^T + \lambda^2 I)^{-1} e)"
                                                : R"(\Delta\theta = J^+ e)");
  double largest = 0;
  for (std::size_t i = 0; i + 1 < move.after.size(); ++i) {
    const auto bone = [i](const std::vector<Vec3>& joints, std::size_t back) {
      return joints[i + 1 - back] - joints[i - back];
    };
    const double before = i == 0 ? 0 : play::turn_angle(bone(move.before, 1), bone(move.after, 1));
    largest =
        std::max(largest, std::abs(play::turn_angle(bone(move.before, 0), bone(move.after, 0)) - before));
  }
  // A pose cannot tell a turn from that turn and a lap, and near a singularity a step is many laps.
  for (std::size_t i = 0; largest > 0 && i < step.delta.size(); ++i) {
    if (std::abs(step.delta[i]) > ik::pi && step.guard == ik::Guard::none)
      largest = std::max(largest, ik::degrees(std::abs(step.delta[i])));
  }
  return {"Jacobian step",
          fmt::format("Each arrow is a column of J: how the tip moves per radian of that joint, drawn at "
                      "half size. All turn at once, {}.",
                      transposed ? "each as far as its arrow lines up with the error e"
                      : damped   ? "by a mix of arrows that comes near the error e with small turns"
                                 : "by the mix of arrows that best matches the error e"),
          formula,
          fmt::format("{}largest Δθ = {}, {}", damped ? "λ = " + play::length_text(step.damping) + ", " : "",
                      play::angle_text(largest), move.errors())};
}

Narration script_move(const Move& move, std::string_view code) {
  const std::size_t joint = move.joint();
  return {fmt::format("line {}", move.step.line), std::string(script::code_line(code, move.step.line)),
          fmt::format("p[{}] moves {}", joint + 1,
                      play::length_text(glm::distance(move.before[joint], move.after[joint]))),
          fmt::format("p[{}] = {}, {}", joint + 1, play::point_text(move.after[joint]), move.errors()), true};
}

Narration whole_move(const Move& move, const ChainFrame& state) {
  const double distance = glm::distance(move.after[0], move.target);
  const ik::Reach reach = reach_of(state);
  const auto span = [](const std::vector<Vec3>& joints) { return joints.back() - joints[0]; };
  switch (move.step.pass) {
    case ik::Pass::straighten:
      return {"straighten", "The target is out of reach, so the chain is laid straight toward it.",
              "d > sum of the bones",
              fmt::format("{} > {}", play::length_text(distance), play::length_text(reach.outer))};
    case ik::Pass::fold:
      return {"fold", "The target is too close, so the chain folds as tightly as it can.",
              "d < longest bone − the others",
              fmt::format("{} < {}", play::length_text(distance), play::length_text(reach.inner))};
    case ik::Pass::bend:
      return {"bend", "Bend until the tip is as far from the root as the target is.", "|tip − root| = d",
              fmt::format("{} → {}, d = {}", play::length_text(glm::length(span(move.before))),
                          play::length_text(glm::length(span(move.after))), play::length_text(distance))};
    case ik::Pass::aim:
      return {
          "aim", "Turn the whole chain about its root to face the target.",
          "θ = angle(tip − root, target − root)",
          fmt::format("θ = {}, {}", play::angle_text(play::turn_angle(span(move.before), span(move.after))),
                      move.errors())};
    case ik::Pass::orient: return {"orient", "Turn the bone to the wanted orientation.", "", move.errors()};
    case ik::Pass::unlock:
    case ik::Pass::pole:
    case ik::Pass::shift: return {std::string(ik::name(move.step.pass)), "", "", move.errors()};
    case ik::Pass::predict:
      return {"predict", "As a first guess, each joint moves as it did on the last frame.", "",
              move.errors()};
    case ik::Pass::retreat: return {"ease off", "", "", move.errors()};
    default:
      return {"restart", "The solve has stalled, so it begins again from another pose.", "", move.errors()};
  }
}

}  // namespace

Narration narrate(const ChainFrame& state, int index, std::string_view code, bool from_one) {
  index = std::min(index, static_cast<int>(state.trace.steps.size()));
  if (index == 0) {
    // With no iteration, the one error in a trace is the last.
    const double error = state.trace.errors.size() > 1 ? state.trace.errors[0]
                         : state.goal.looks            ? state.result.error
                                            : glm::distance(joints_at(state, 0).back(), state.goal.target);
    return {"Start",
            state.trace.steps.empty() ? "The solver has nothing to do on this frame."
            : state.is_from_input
                ? "The warm start has little or nothing left to do, so this is the solve to this "
                  "target from the input pose."
                : "The pose that the solver starts from.",
            "error = |target − tip|",
            fmt::format("= {}, tolerance {}", play::length_text(error),
                        play::length_text(state.settings.tolerance))};
  }
  const Move move{state.trace.steps[index - 1], joints_at(state, index - 1), joints_at(state, index),
                  state.goal.target, from_one};
  const ik::Pass pass = move.step.pass;
  Narration narration;
  if (const auto own = ik::is_engine(state.settings.variant) ? engine_move(move, state) : std::nullopt) {
    narration = *own;
  } else if (move.step.joint < 0) {
    narration = {"another branch", "A joint of another branch of the tree moves.", "", move.errors()};
  } else if (pass == ik::Pass::tip_to_root || pass == ik::Pass::root_to_tip) {
    narration = fabrik_move(move);
  } else if (pass == ik::Pass::assign) {
    narration = script_move(move, code);
  } else if (pass == ik::Pass::turn) {
    narration = turn_move(move, state);
  } else if (pass == ik::Pass::jacobian) {
    narration = jacobian_move(move, state.settings.solver);
  } else {
    narration = whole_move(move, state);
  }
  if (const ik::Guard guard = move.step.guard; guard != ik::Guard::none) {
    // Where a guard only adjusts the classic step, that step is still worth explaining.
    const bool adjusts = guard == ik::Guard::freeze || guard == ik::Guard::cap;
    narration.sentence = fmt::format(
        "{}Guard: {}",
        adjusts ? "All joints turn at once, along the arrows: the columns of J, at half size. " : "",
        guard_text(guard));
  }
  const std::string place = move.step.iteration > 0 ? fmt::format("Iteration {}", move.step.iteration)
                                                    : fmt::format("Move {}", index);
  narration.heading =
      place + " · " + narration.heading + (state.is_from_input ? " · from the input pose" : "");
  return narration;
}

Narration narrate(const play::Frame& frame, std::size_t chain, int index, bool from_one) {
  const auto moves = [&](std::size_t some) {
    const std::vector<ik::Step>& steps = studied(frame.chains[some]).trace.steps;
    return index > 0 && index <= std::ssize(steps) && steps[index - 1].joint >= 0;
  };
  std::size_t mover = chain;
  for (std::size_t i = 0; i < frame.chains.size() && !moves(mover); ++i) {
    if (frame.chains[i].lead == frame.chains[chain].lead && moves(i)) mover = i;
  }
  const scene::Chain& own = frame.world->chains[mover];
  Narration narration = narrate(studied(frame.chains[mover]), index,
                                own.tuning.script ? own.tuning.script->text : "", from_one);
  if (mover != chain) narration.heading += " · " + base::marked(title_of(own), false);
  return narration;
}

}  // namespace lesson
