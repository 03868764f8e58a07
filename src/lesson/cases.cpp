#include "lesson/cases.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include "ik/chain.hpp"

namespace lesson {
namespace {

using ik::Vec3;
using scene::Homework;
using Judged = Case::Judged;

class CaseMaker {
 public:
  explicit CaseMaker(Homework homework) : homework_(homework), random_(static_cast<unsigned>(homework) + 1) {}

  std::vector<Case> make() {
    const bool exact = homework_ == Homework::two_bone;
    const bool by_jacobian = homework_ == Homework::transpose || homework_ == Homework::dls;
    const auto where = [](bool flat) {
      return std::string(flat ? " in the XY plane" : " in three dimensions");
    };
    // These come first, since their messages say the most.
    for (int i = 0; i < 4 && !exact; ++i) {
      const bool flat = i < 2;
      Case& made = add("one iteration" + where(flat), Judged::step, bent(3 + i % 2, flat), 0.6, flat);
      // So near that J holds, and that CCD may cap its turns.
      if (homework_ != Homework::fabrik)
        made.target = made.joints.back() + direction(flat) * (by_jacobian ? 0.002 : 0.08);
    }
    for (const bool flat : {true, false}) {
      for (int bones = 2; bones <= 6; ++bones) {
        const double share = between(0.55, 0.8);  // Compilers differ in which argument they would draw first.
        add("an ordinary target" + where(flat), Judged::arrives, bent(bones, flat), share, flat);
      }
    }
    const std::size_t ordinary = cases_.size();
    Case& moved = add("a root far from the origin", Judged::arrives, bent(4, true), 0.7, true);
    for (Vec3& joint : moved.joints) joint += Vec3{30, -20, 0};
    moved.target += Vec3{30, -20, 0};
    add("a target near full reach", Judged::arrives, bent(3, true),
        exact         ? 0.9999
        : by_jacobian ? 0.88
                      : 0.93,
        true);
    add("a target out of reach", by_jacobian ? Judged::survives : Judged::nears, bent(3, true), 1.4, true);
    // From the root outward, CCD would only swing a straight chain about.
    std::vector<Vec3> outstretched = straight();
    if (homework_ == Homework::ccd) outstretched[1].y = outstretched[2].y = 0.1;
    add("a chain that starts outstretched", Judged::arrives, outstretched, 0, true).target = {0.8, 0.9, 0};
    add("a target behind the root", Judged::arrives, outstretched, 0, true).target = {-1.1, 0.4, 0};
    add("a straight chain in line with its target", exact ? Judged::arrives : Judged::survives, straight(), 0,
        true)
        .target = {1.3, 0, 0};
    if (homework_ == Homework::transpose) cases_.pop_back();  // Its best step size is 0 / 0 there.
    if (homework_ == Homework::ccd) {  // However it is worked out, some cosine here rounds to more than 1.
      std::vector<Vec3> aslant(13);
      for (std::size_t i = 0; i < aslant.size(); ++i)
        aslant[i] = Vec3{0.13, 0.07, 0} * static_cast<double>(i);
      add("a chain that points at a target out of reach", Judged::survives, aslant, 0, true).target = {
          2.6, 1.4, 0};
      cases_.back().iterations = 3;
    }
    if (exact) {
      add("a target too close to fold to", Judged::nears, straight(), 0, true).target = {0.06, 0.08, 0};
      add("a target at full reach", Judged::arrives, straight(), 0, true).target = {1.08, 1.44, 0};
      add("a target along the Z axis", Judged::arrives, bent(2, true), 0, true);
      cases_.back().target = cases_.back().joints[0] + Vec3{0, 0, 0.8};
    }
    if (homework_ == Homework::dls) {
      const std::vector<Vec3> nearly_straight{{0, 0, 0}, {0.6, 1e-4, 0}, {1.2, 1e-4, 0}, {1.8, 0, 0}};
      add("a pose next to a singularity", Judged::calm_step, nearly_straight, 0, true).target = {1.7995, 0,
                                                                                                 0};
    }
    for (std::size_t i = ordinary; i < cases_.size(); ++i) cases_[i].is_special = true;
    return cases_;
  }

 private:
  /// The standard's distributions differ from system to system, but its generators do not.
  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(random_() % 10'000) / 10'000;
  }

  Vec3 direction(bool flat) {
    const double angle = between(-ik::pi, ik::pi);
    return glm::normalize(Vec3{std::cos(angle), std::sin(angle), flat ? 0 : between(0.4, 1)});
  }

  std::vector<Vec3> bent(int bones, bool flat) {
    std::vector<Vec3> joints{{between(-0.5, 0.5), between(-0.5, 0.5), 0}};
    double heading = between(-ik::pi, ik::pi);
    const double side = between(0, 1) < 0.5 ? -1 : 1;
    for (int bone = 0; bone < (homework_ == Homework::two_bone ? 2 : bones); ++bone) {
      heading += side * between(0.45, 0.9);
      const Vec3 way{std::cos(heading), std::sin(heading), flat ? 0 : between(-0.6, 0.6)};
      joints.push_back(joints.back() + glm::normalize(way) * between(0.45, 0.85));
    }
    return joints;
  }

  std::vector<Vec3> straight() const {
    if (homework_ == Homework::two_bone) return {{0, 0, 0}, {1.1, 0, 0}, {1.8, 0, 0}};
    return {{0, 0, 0}, {0.75, 0, 0}, {1.35, 0, 0}, {1.8, 0, 0}};
  }

  /// The target stands at `share` of the reach.
  Case& add(std::string name, Judged judged, std::vector<Vec3> joints, double share, bool flat) {
    // Many times what the textbook needs, so that a cautious step size passes too.
    constexpr int budgets[]{1, 200, 400, 3000, 1000};
    // Two bones may stop a thousandth short of straight, and the transpose creeps up on its target.
    constexpr double tolerances[]{0.002, 0.001, 0.001, 0.01, 0.001};
    const Vec3 target = joints[0] + direction(flat) * share * ik::reach({joints}).outer;
    const bool once = judged == Judged::step || judged == Judged::calm_step;
    const int budget = budgets[static_cast<int>(homework_)];
    return cases_.emplace_back(Case{std::move(name), judged, std::move(joints), target,
                                    once ? 1e-9 : tolerances[static_cast<int>(homework_)],
                                    once                        ? 1
                                    : judged == Judged::arrives ? budget
                                                                : std::min(budget, 60)});
  }

  Homework homework_;
  std::mt19937 random_;
  std::vector<Case> cases_;
};

}  // namespace

std::vector<Case> cases_for(Homework homework) { return CaseMaker(homework).make(); }

double furthest_apart(std::span<const Vec3> a, std::span<const Vec3> b) {
  double most = 0;
  for (std::size_t i = 0; i < a.size(); ++i) most = std::max(most, glm::distance(a[i], b[i]));
  return most;
}

void pose_case(const Case& posed, scene::Chain& chain) {
  chain = {.name = chain.name,
           .title = chain.title,
           .color = chain.color,
           .joints = posed.joints,
           .target = {posed.target},
           .tuning = {.solver = ik::Solver::script,
                      .tolerance = posed.tolerance,
                      .iterations = posed.iterations,
                      .warm_start = false,
                      .script = chain.tuning.script}};
}

}  // namespace lesson
