#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "rig/figure.hpp"

namespace rig::figure {
namespace {

struct Posture {
  ik::Vec3 hips_shift{0};
  std::vector<ik::Quat> turns = std::vector<ik::Quat>(joint_count, ik::no_turn);
};

// Degrees. A positive pitch swings a hanging limb back, and a positive roll swings it toward +X.
ik::Quat pitch(double angle) { return ik::turn_about({1, 0, 0}, ik::radians(angle)); }
ik::Quat yaw(double angle) { return ik::turn_about({0, 1, 0}, ik::radians(angle)); }
ik::Quat roll(double angle) { return ik::turn_about({0, 0, 1}, ik::radians(angle)); }

double swing(double cycles) { return std::sin(2 * ik::pi * cycles); }

/// Bends a leg, knee forward, so that its ankle is at `ankle` and its foot has `foot_pitch`.
void place_foot(Posture& posture, int side, const ik::Vec3& ankle, double foot_pitch) {
  const ik::Vec3 upper = rest_position(shin) - rest_position(thigh),
                 lower = rest_position(foot) - rest_position(shin);
  const ik::Vec3 span = ankle - rest_position(thigh, side) - posture.hips_shift;
  const double cosine = (glm::dot(span, span) - glm::dot(upper, upper) - glm::dot(lower, lower)) /
                        (2 * glm::length(upper) * glm::length(lower));
  const ik::Quat knee =
      pitch(ik::degrees(std::acos(std::min(cosine, 1.0)) - ik::angle_between(upper, lower)));
  const ik::Quat hip = ik::turn_between(upper + knee * lower, span);
  posture.turns[on_side(thigh, side)] = hip;
  posture.turns[on_side(shin, side)] = knee;
  posture.turns[on_side(foot, side)] = glm::conjugate(hip * knee) * pitch(foot_pitch);
}

/// The heel lands at phase 0. The foot slides back at a steady speed, rolls onto its toes, and swings
/// through.
void step(Posture& posture, int side, double phase) {
  constexpr double stance = 0.6;    // Of the cycle.
  constexpr double landing = 0.25;  // Metres ahead.
  constexpr double speed = 0.95;    // Metres a cycle.
  const auto ease = [phase](double from, double to) { return glm::smoothstep(from, to, phase); };
  const double lift = std::pow(std::sin(ik::pi * std::max(phase - stance, 0.0) / (1 - stance)), 2);
  const ik::Vec3 travel(0, 0.05 * lift, landing - speed * (phase - ease(stance, 1)));
  const double tilt = -16 * (1 - ease(0, 0.12)) + 48 * ease(0.32, 0.66) - 64 * ease(0.66, 1);
  const ik::Vec3 ankle = rest_position(foot, side);
  const ik::Vec3 pivot = tilt > 0 ? rest_position(toe, side) : ik::Vec3(ankle.x, 0, -0.035);
  place_foot(posture, side, travel + pivot + pitch(tilt) * (ankle - pivot), tilt);
  posture.turns[on_side(toe, side)] = pitch(-std::max(tilt, 0.0) * (1 - ease(0.66, 0.85)));
}

Posture walk(double phase) {
  Posture posture{{0.014 * swing(phase), -0.024 - 0.016 * swing(2 * phase + 0.25), 0}};
  const double stride = swing(phase + 0.25);  // 1 with the left leg ahead.
  posture.turns[spine] = pitch(3) * yaw(3 * stride);
  posture.turns[chest] = yaw(4 * stride);
  posture.turns[head] = yaw(-6 * stride) * pitch(-2);
  for (const int side : {1, -1}) {
    step(posture, side, side > 0 ? phase : std::fmod(phase + 0.5, 1));
    posture.turns[on_side(upperarm, side)] = pitch(2 + 22 * side * stride) * roll(-3 * side);
    posture.turns[on_side(forearm, side)] = pitch(-16 + 12 * side * swing(phase + 0.19));
  }
  return posture;
}

Posture idle(double phase) {
  Posture posture{{0.012 * swing(phase), -0.008 + 0.004 * swing(phase + 0.25), 0}};
  posture.turns[spine] = roll(1.2 * swing(phase));
  posture.turns[chest] = pitch(-1.5 * swing(phase + 0.25));
  posture.turns[head] = yaw(5 * swing(phase - 0.1));
  for (const int side : {1, -1}) {
    place_foot(posture, side, rest_position(foot, side), 0);
    posture.turns[on_side(upperarm, side)] = roll(side * (swing(phase + 0.2) - 2));
    posture.turns[on_side(forearm, side)] = pitch(-6 - 2 * swing(phase + 0.1));
  }
  return posture;
}

Posture wave(double phase) {
  Posture posture = idle(phase);
  posture.turns[chest] = roll(-3);
  posture.turns[head] = roll(5) * yaw(-6);
  // The raised arm is rolled a quarter turn, so that the elbow's own hinge lifts the forearm.
  posture.turns[on_side(upperarm, -1)] = yaw(15) * roll(-88 - 4 * swing(3 * phase)) * yaw(-80);
  posture.turns[on_side(forearm, -1)] = pitch(-62 - 22 * swing(3 * phase));
  posture.turns[on_side(hand, -1)] = pitch(-14 * swing(3 * phase - 0.12));
  return posture;
}

Clip bake(const char* name, int seconds, Posture (*posture_at)(double phase)) {
  Clip clip{name, static_cast<double>(seconds), std::vector<Track>(joint_count)};
  const int steps = 60 * seconds;
  for (int key = 0; key <= steps; ++key) {
    const double time = clip.duration * key / steps;
    const Posture posture = posture_at(static_cast<double>(key % steps) / steps);
    clip.tracks[hips].translations.push_back({time, rest_position(hips) + posture.hips_shift});
    for (int joint = 0; joint < joint_count; ++joint) {
      clip.tracks[joint].node = joint;
      clip.tracks[joint].rotations.push_back({time, posture.turns[joint]});
    }
  }
  return clip;
}

}  // namespace

std::vector<Clip> make_clips() {
  return {bake("walk", 1, walk), bake("wave", 2, wave), bake("idle", 2, idle)};
}

}  // namespace rig::figure
