// The lessons on FABRIK, CCD, limits and blending. Each formula is typed here from its page, and must give
// the page's numbers.

#include <glm/gtc/quaternion.hpp>
#include <numeric>

#include "lesson/student.hpp"
#include "tune/map.hpp"

namespace course {
namespace {

using ChainPoints = std::vector<Vec3>;

int chain_step(const Student& student) { return student.scene.view.step.value().index; }

Vec3 chain_slide(const Vec3& p, const Vec3& anchor, double length) {
  const double r = glm::length(p - anchor);
  return anchor + (p - anchor) * length / r;
}

double chain_length(const play::ChainFrame& state, std::size_t bone) {
  return glm::length(play::rest_bone(state.limb, bone));
}

double chain_gap(const ChainPoints& points, const play::ChainFrame& state, int index) {
  return support::largest_move(points, lesson::joints_at(state, index));
}

tune::Map chain_map(const Student& student) {
  const scene::MapOverlay overlay{student.scene.world.chains[0].name};
  return base::finish(
      tune::compute_map(tune::map_request(student.frame(), overlay, {1, 0, 0}, {0, 1, 0}), 48));
}

/// The share of the map's cells, between two distances from the root, that `holds` is true of.
template <class Holds>
double chain_share(const tune::Map& map, double from, double to, const Holds& holds) {
  double all = 0;
  double some = 0;
  for (int i = 0; i < map.side * map.side; ++i) {
    const double distance = glm::length(tune::cell_center(map, i % map.side, i / map.side));
    if (distance < from || distance > to) continue;
    all += 1;
    some += holds(map.cells[i]) ? 1 : 0;
  }
  return some / all;
}

bool chain_is_slow(const tune::MapCell& cell) { return cell.iterations > 10; }
bool chain_is_missed(const tune::MapCell& cell) { return cell.status != ik::Status::reached; }

std::vector<double> chain_bends(const play::ChainFrame& state) {
  std::vector<double> bends(state.shown.rotations.size());
  for (std::size_t i = 0; i < bends.size(); ++i) bends[i] = std::abs(play::joint_angle(state, i));
  return bends;
}

double chain_sum(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

PAGE_TEST(6, 1) {
  EXPECT_TRUE(student.scene.show.before);
  for (const Vec3& target : {student.chain().goal.target, Vec3{0.5, 1.3, 0}}) {
    const play::ChainFrame state = student.drag_target(target).chain();
    EXPECT_EQ(state.result.status, ik::Status::reached);
    EXPECT_EQ(state.start.joints, state.limb.input.joints);
    for (const ik::Step& step : state.trace.steps)
      EXPECT_THAT(step.pass, testing::AnyOf(ik::Pass::tip_to_root, ik::Pass::root_to_tip));
  }
}

PAGE_TEST(6, 2) {
  const play::ChainFrame state = student.chain();
  int index = chain_step(student);
  ChainPoints p = lesson::joints_at(state, index);
  p[3] = state.goal.target;
  EXPECT_LT(chain_gap(p, state, ++index), 1e-9);
  for (const std::size_t i : {2U, 1U, 0U}) {
    p[i] = chain_slide(p[i], p[i + 1], chain_length(state, i));
    EXPECT_LT(chain_gap(p, state, ++index), 1e-9);
    EXPECT_THAT(lesson::narrate(state, index).heading, testing::EndsWith("tip to root"));
  }
  EXPECT_EQ(index, student.page().moves);
  EXPECT_GT(glm::length(p[0]), 0.1);
}

PAGE_TEST(6, 3) {
  const play::ChainFrame state = student.chain();
  int index = chain_step(student);
  ChainPoints p = lesson::joints_at(state, index);
  EXPECT_THAT(lesson::narrate(state, index).heading, testing::EndsWith("root to tip"));
  EXPECT_EQ(p[0], Vec3(0));
  for (std::size_t i = 1; i <= 3; ++i) {
    p[i] = chain_slide(p[i], p[i - 1], chain_length(state, i - 1));
    EXPECT_LT(chain_gap(p, state, ++index), 1e-9);
    EXPECT_THAT(lesson::narrate(state, index).heading, testing::EndsWith("root to tip"));
  }
  EXPECT_EQ(student.page().moves, 3);
  EXPECT_GT(glm::distance(p[3], state.goal.target), 0.05);
  EXPECT_LT(glm::distance(p[3], state.goal.target), state.trace.errors[0] / 5);
}

PAGE_TEST(6, 4) {
  const play::ChainFrame state = student.chain();
  const std::vector<double>& errors = state.trace.errors;
  EXPECT_EQ(std::ssize(errors), student["chain.iterations"] + 1);
  int index = chain_step(student);
  for (std::size_t i = 1; i < errors.size(); ++i) {
    EXPECT_NEAR(glm::distance(lesson::joints_at(state, index).back(), state.goal.target), errors[i], 1e-9);
    EXPECT_LT(errors[i], errors[i - 1]);
    EXPECT_EQ(errors[i] <= student["chain.tolerance"], i + 1 == errors.size());
    index = lesson::next_stop(state.trace, index, scene::Stride::iteration, 1);
  }
}

PAGE_TEST(6, 5) {
  const play::ChainFrame state = student.chain();
  const ChainPoints p = lesson::joints_at(state, chain_step(student));
  EXPECT_LT(support::largest_move({p[2], p[3]}, {{1, 1, 0}, {1.9, -0.2, 0}}), 1e-9);
  EXPECT_NEAR(chain_length(state, 2), 0.6, 1e-9);
  EXPECT_TRUE(student.accepts(chain_slide(p[2], p[3], 0.6).x));
  EXPECT_TRUE(student.accepts(lesson::joints_at(state, chain_step(student) + 1)[2].x));
  EXPECT_FALSE(student.accepts(chain_slide(p[3], p[2], 0.6).x));
}

PAGE_TEST(7, 1) {
  std::size_t tighter = SIZE_MAX;
  for (const double tolerance : {0.0001, 0.001, 0.01, 0.1}) {
    const std::vector<double> errors = student.set("chains.chain.tolerance", tolerance).chain().trace.errors;
    EXPECT_LE(errors.back(), tolerance);
    EXPECT_GT(errors[errors.size() - 2], tolerance);
    EXPECT_LT(errors.size(), std::exchange(tighter, errors.size()));
  }
  EXPECT_GT(student["chain.miss"], 0.05) << "the gap can be seen";
}

PAGE_TEST(7, 2) {
  EXPECT_GT(student["chain.error"], 0.1);
  for (const int budget : {1, 8, 9, 50}) {
    student.set("chains.chain.iterations", budget);
    EXPECT_EQ(student["chain.iterations"], std::min(budget, 9));
    EXPECT_EQ(student.chain().result.status,
              budget < 9 ? ik::Status::out_of_iterations : ik::Status::reached);
  }
}

PAGE_TEST(7, 3) {
  const tune::Map map = chain_map(student);
  EXPECT_LT(chain_share(map, 0, 2, chain_is_slow), 0.3);
  EXPECT_GT(chain_share(map, 1.9, 1.99, chain_is_slow), 0.9);
  // On an island the bones are nearly in line, and one of them is folded back.
  double islands = 0;
  double folded = 0;
  for (int i = 0; i < map.side * map.side; ++i) {
    const Vec3 point = tune::cell_center(map, i % map.side, i / map.side);
    if (glm::length(point) > 1.5 || !chain_is_slow(map.cells[i])) continue;
    std::vector<double> bends = chain_bends(student.drag_target(point).chain());
    bends.erase(bends.begin());
    islands += 1;
    folded +=
        most(bends) > 135 && std::ranges::all_of(bends, [](double bend) { return bend < 45 || bend > 135; });
  }
  EXPECT_GT(islands, 10);
  EXPECT_GT(folded / islands, 0.9);
  // The share of the error that an iteration leaves grows toward the rim.
  double kept = 0;
  for (const double x : {1.5, 1.8, 1.9}) {
    const std::vector<double> errors = student.drag_target({x, 0.5, 0}).chain().trace.errors;
    const double share = errors.back() / errors[errors.size() - 2];
    EXPECT_GT(share, std::exchange(kept, share));
  }
  EXPECT_GT(kept, 0.85);
  EXPECT_LT(most({chain_bends(student.chain())[1], chain_bends(student.chain())[2]}), 20);
}

PAGE_TEST(7, 4) {
  const auto rim = [](const Student& of) { return chain_share(chain_map(of), 1.8, 1.995, chain_is_missed); };
  const double missed = rim(student);
  EXPECT_GT(missed, 0.3);
  EXPECT_LT(rim(Student(student).suppose("chains.chain.iterations", "100")), missed / 2);
  student.set("chains.chain.solver", "robust");
  EXPECT_EQ(chain_share(chain_map(student), 1.8, 1.995, chain_is_slow), 0);
  const play::ChainFrame state = student.chain();
  EXPECT_EQ(state.result.status, ik::Status::reached);
  EXPECT_EQ(state.trace.steps.at(0).pass, ik::Pass::bend);
  EXPECT_EQ(state.trace.steps.at(1).pass, ik::Pass::aim);
}

PAGE_TEST(7, 5) {
  EXPECT_NEAR(student["chain.error"], 0.015, 0.0005);
  const ChainPoints pose = student.chain().shown.joints;
  EXPECT_FALSE(Student(student).suppose("chains.chain.iterations", "20").has_done_it());
  for (const int millimetres : {15, 16, 20, 21}) {
    student.set("chains.chain.tolerance", millimetres / 1000.0);
    EXPECT_EQ(student.has_done_it(), millimetres == 16 || millimetres == 20) << millimetres;
    EXPECT_EQ(student.chain().shown.joints, pose);
  }
}

PAGE_TEST(8, 1) {
  EXPECT_LT(student["chain.distance"], student["chain.reach"]);
  EXPECT_THAT(student.set("chains.chain.iterations", 100).chain().trace.errors,
              testing::AllOf(testing::SizeIs(101), testing::Each(0.5)));
  EXPECT_EQ(student.set("chains.chain.iterations", 10).set("chains.chain.broken", "false")["chain.reached"],
            1);
}

PAGE_TEST(8, 2) {
  const play::ChainFrame state = student.chain();
  for (int index = 0; index <= student.page().moves; ++index) {
    for (const Vec3& joint : lesson::joints_at(state, index)) EXPECT_EQ(joint.y, 0);
  }
  EXPECT_EQ(lesson::next_stop(state.trace, chain_step(student), scene::Stride::iteration, 1),
            student.page().moves);
  EXPECT_LT(chain_gap({{-0.5, 0, 0}, {0.5, 0, 0}, {1.5, 0, 0}, {2.5, 0, 0}}, state, 4), 1e-12);
  EXPECT_LT(chain_gap(state.start.joints, state, 8), 1e-12);
}

PAGE_TEST(8, 3) {
  const play::ChainFrame state = student.chain();
  EXPECT_EQ(state.result.status, ik::Status::reached);
  EXPECT_GT(state.trace.errors.at(12), 0.99 * state.trace.errors[0]);
  EXPECT_LT(student.drag_target({2.8, 0.05, 0})["chain.iterations"], state.result.iterations / 2);
}

PAGE_TEST(8, 4) {
  const play::ChainFrame state = student.chain();
  const int index = chain_step(student);
  EXPECT_EQ(lesson::next_stop(state.trace, 0, scene::Stride::pass, 1) * 2, index);
  EXPECT_LT(chain_gap(state.start.joints, state, index), 1e-12);
  EXPECT_EQ(state.trace.steps.at(index).pass, ik::Pass::unlock);
  EXPECT_GT(chain_gap(state.start.joints, state, index + student.page().moves), 0.3);
  EXPECT_EQ(state.result.status, ik::Status::reached);
}

PAGE_TEST(8, 5) {
  for (const std::string& choice : student.page().exercise.value().choices) {
    Student trying = student;
    trying.suppose("chains.chain.target", '[' + choice.substr(1, choice.size() - 2) + ']');
    const bool stuck = trying["chain.distance"] < trying["chain.reach"] && trying["chain.reached"] == 0;
    EXPECT_EQ(stuck, choice == student.right_choice()) << choice;
  }
}

PAGE_TEST(10, 1) {
  const ChainPoints start = student.chain().start.joints;
  EXPECT_EQ(student.chain(0, 3).start.joints, start);
  const std::vector<double> bars = student.over_time("chain.iterations");
  const std::vector<double> distances = student.over_time("chain.distance");
  EXPECT_EQ(bars[std::ranges::max_element(distances) - distances.begin()], most(bars));
  EXPECT_GT(most(bars), 3 * least(bars));
}

PAGE_TEST(10, 2) {
  const play::ChainFrame state = student.chain(0, 2);
  EXPECT_LT(support::largest_move(state.start.joints, student.chain(0, 2 - 1 / 60.0).shown.joints), 1e-9);
  EXPECT_LT(support::largest_move(state.start.joints, state.shown.joints), 0.02);
  // Up to 30, the bars' axis is the budget, so the switch leaves it alone.
  EXPECT_LE(student["chain.budget"], 30);
  Student cold = student;
  cold.set("chains.chain.warm_start", "false");
  EXPECT_LT(chain_sum(student.over_time("chain.iterations")),
            chain_sum(cold.over_time("chain.iterations")) / 2);
  EXPECT_LT(chain_sum(student.set("chains.chain.iterations", 1).over_time("chain.miss")),
            chain_sum(cold.set("chains.chain.iterations", 1).over_time("chain.miss")) / 10);
}

PAGE_TEST(10, 3) {
  std::optional<play::ChainFrame> last;
  int flips = 0;
  support::for_each_frame(student.scene.world, [&](const play::Frame& frame) {
    const play::ChainFrame& now = frame.chains[0];
    EXPECT_LT(support::largest_move(now.start.joints, now.limb.rest), 1e-9);
    if (last && support::largest_move(last->shown.joints, now.shown.joints) > 0.3) {
      ++flips;
      EXPECT_LT(std::abs(now.goal.target.y), 0.02) << frame.time;
    }
    last = now;
  });
  EXPECT_GE(flips, 2);
  EXPECT_EQ(support::pops_in(student.set("chains.chain.broken", "false").scene.world), 0);
}

PAGE_TEST(10, 4) {
  play::Frame frame = student.frame();
  const ChainPoints first = frame.chains[1].shown.joints;
  const Vec3 target = frame.chains[0].goal.target;
  EXPECT_LT(support::largest_move(frame.chains[0].shown.joints, first), 1e-9);
  for (int i = 1; i <= 120; ++i) {
    student.drag_target(glm::angleAxis(ik::radians(3.0 * i), Vec3{0, 0, 1}) * target);
    frame.world = play::KeyedWorld(std::make_shared<scene::World>(student.scene.world));
    play::play_frame(frame, i);
  }
  EXPECT_GT(support::largest_move(frame.chains[0].shown.joints, first), 0.1);
  EXPECT_LT(support::largest_move(frame.chains[1].shown.joints, first), 1e-9);
}

PAGE_TEST(10, 5) {
  EXPECT_EQ(student["warm.budget"], 1);
  EXPECT_EQ(student["cold.budget"], 1);
  EXPECT_EQ(student.chain(0).shown.joints, student.chain(1).shown.joints);
  const auto reached = [&](std::size_t chain) {
    return student.chain(chain, 1).result.status == ik::Status::reached;
  };
  EXPECT_EQ(student.right_choice(), reached(0) ? (reached(1) ? "Both" : "Only the warm one")
                                               : (reached(1) ? "Only the cold one" : "Neither"));
  EXPECT_EQ(student.chain(1, 1).shown.joints, student.chain(1).shown.joints);
}

PAGE_TEST(14, 1) {
  EXPECT_GT(student["arm.miss"], 0.5);
  const play::ChainFrame input = student.set("chains.arm.weight", 0).chain();
  EXPECT_LT(support::largest_move(input.shown.joints, input.limb.input.joints), 1e-9);
  EXPECT_LT(student.set("chains.arm.weight", 1)["arm.miss"], 1e-9);
}

PAGE_TEST(14, 2) {
  const play::ChainFrame full = student.chain();
  const std::vector<double> weights = student.over_time("arm.weight");
  EXPECT_EQ(weights[0], 1);
  EXPECT_EQ(least(weights), 0);
  for (const auto& [name, input] : {std::pair("arm.angle0", -100.0), {"arm.angle1", 25.0}}) {
    const std::vector<double> q = student.over_time(name);
    for (std::size_t i = 0; i < q.size(); ++i) ASSERT_NEAR(q[i], input + weights[i] * (q[0] - input), 1e-6);
  }
  EXPECT_THAT(student.over_time("arm.length0"), testing::Each(testing::DoubleNear(1, 1e-9)));
  EXPECT_THAT(student.over_time("arm.length1"), testing::Each(testing::DoubleNear(0.8, 1e-9)));
  EXPECT_LT(glm::length(full.limb.input.joints[1] + full.solved.joints[1]) / 2, 0.85) << "blended positions";
}

PAGE_TEST(14, 3) {
  for (const double ease : {student["arm.ease"], 0.2, 1.0}) {
    const std::vector<double> weights = student.set("chains.arm.ease", ease).over_time("arm.weight");
    const auto between = [](double weight) { return weight > 1e-9 && weight < 1 - 1e-9; };
    EXPECT_NEAR(static_cast<double>(std::ranges::count_if(weights, between)) / 60, 2 * ease, 0.05);
    EXPECT_LT(1 - *std::ranges::find_if(weights, between), largest_jump(weights) / 3);
    EXPECT_LT(*std::find_if(weights.rbegin(), weights.rend(), between), 1);
    EXPECT_GT(*std::find_if(weights.rbegin(), weights.rend(), between), 1 - largest_jump(weights) / 3);
  }
}

PAGE_TEST(14, 4) {
  EXPECT_THAT(student.over_time("arm.weight"), testing::Each(testing::AnyOf(0, 1)));
  EXPECT_GT(largest_jump(student.over_time("arm.angle0")), 30);
  student.set("chains.arm.broken", "false");
  EXPECT_LT(largest_jump(student.over_time("arm.weight")), 0.05);
  EXPECT_LT(largest_jump(student.over_time("arm.angle0")), 5);
}

PAGE_TEST(14, 5) {
  const double input = Student(student).suppose("chains.arm.weight", "0")["arm.angle0"];
  const double solved = Student(student).suppose("chains.arm.weight", "1")["arm.angle0"];
  EXPECT_NEAR(input, -100, 0.05);
  EXPECT_NEAR(solved, -20, 0.05);
  EXPECT_TRUE(student.accepts(input + 0.25 * (solved - input)));
  EXPECT_TRUE(student.accepts(student["arm.angle0"]));
  EXPECT_FALSE(student.accepts(solved + 0.25 * (input - solved)));
}

PAGE_TEST(13, 1) {
  EXPECT_FALSE(play::is_at_limit(student.chain().limb, student.chain().shown, 1));
  const play::ChainFrame state = student.drag_target({0.6, 0.3, 0}).chain();
  EXPECT_GT(student["arm.distance"], student["arm.inner"]);
  EXPECT_EQ(state.result.status, ik::Status::limited);
  EXPECT_TRUE(play::is_at_limit(state.limb, state.shown, 1));
  EXPECT_NEAR(student["arm.angle1"], 120, 1e-6);
  EXPECT_EQ(student.set("chains.arm.limits.1.max", 150)["arm.reached"], 1);
}

PAGE_TEST(13, 2) {
  // The numbers of full cones that are seen as the target is dragged round.
  std::vector<int> seen;
  play::Frame frame = student.frame();
  const Vec3 from = frame.chains[0].goal.target;
  for (int i = 1; i <= 120; ++i) {
    student.drag_target(glm::mix(from, Vec3{1.4, 0.1, 0.2}, i / 120.0));
    frame.world = play::KeyedWorld(std::make_shared<scene::World>(student.scene.world));
    play::play_frame(frame, i);
    int full = 0;
    for (std::size_t bone = 0; bone < 4; ++bone)
      full += play::is_at_limit(frame.chains[0].limb, frame.chains[0].shown, bone);
    if (seen.empty() || seen.back() != full) seen.push_back(full);
    ASSERT_LT(most(chain_bends(frame.chains[0])), 30.01);
  }
  EXPECT_GE(seen.size(), 3U) << testing::PrintToString(seen);
  EXPECT_EQ(seen.back(), 4);
  const ChainPoints& p = frame.chains[0].shown.joints;
  EXPECT_LT(p[4].y, p[3].y) << "the last bone has leant by more than a right angle";
}

PAGE_TEST(13, 3) {
  const play::ChainFrame stuck = student.chain();
  EXPECT_EQ(stuck.result.status, ik::Status::limited);
  EXPECT_GT(stuck.result.error, 0.5);
  EXPECT_NEAR(student.set("chains.arm.iterations", 100)["arm.error"], stuck.result.error, 1e-6);
  EXPECT_EQ(student.set("chains.arm.solver", "ccd")["arm.reached"], 1);
  EXPECT_EQ(student.set("chains.arm.solver", "robust")["arm.reached"], 1);
  EXPECT_GT(support::largest_move(student.chain().shown.joints, stuck.shown.joints), 1);
}

PAGE_TEST(13, 4) {
  EXPECT_EQ(student["arm.reached"], 1);
  const double missed = chain_share(chain_map(student), 0, 1.8, chain_is_missed);
  EXPECT_GT(missed, 0.5);
  EXPECT_EQ(student.drag_target({1.2, -0.8, 0}).chain().result.status, ik::Status::limited);
  EXPECT_EQ(student.set("chains.arm.limits.0.min", -90)["arm.reached"], 1);
  EXPECT_LT(chain_share(chain_map(student), 0, 1.8, chain_is_missed), missed - 0.1);
}

PAGE_TEST(13, 5) {
  const double d = student["arm.distance"];
  const double needed = ik::degrees(std::acos((d * d - 1 - 0.64) / (2 * 0.8)));
  EXPECT_NEAR(needed, 143.1, 0.05);
  EXPECT_FALSE(Student(student).drag_target({1.2, 0.6, 0}).has_done_it());
  for (int max = 142; max <= 149; ++max)
    EXPECT_EQ(student.set("chains.arm.limits.1.max", max).has_done_it(), max > needed && max < needed + 4)
        << max;
}

PAGE_TEST(9, 1) {
  // The second target is off the plane, where the axis is not Z.
  for (const Vec3& target : {student.chain().goal.target, Vec3{1.2, 0.3, 0.7}}) {
    const play::ChainFrame state = student.drag_target(target).chain();
    ChainPoints p = lesson::joints_at(state, chain_step(student));
    for (int move = 0; move < student.page().moves; ++move) {
      const auto i = static_cast<std::size_t>(2 - move % 3);
      const Vec3 u = p[3] - p[i];
      const Vec3 v = target - p[i];
      const Vec3 axis = glm::cross(u, v);
      const ik::Quat turn =
          glm::angleAxis(std::atan2(glm::length(axis), glm::dot(u, v)), glm::normalize(axis));
      for (std::size_t k = i + 1; k < p.size(); ++k) p[k] = p[i] + turn * (p[k] - p[i]);
      EXPECT_LT(chain_gap(p, state, move + 1), 1e-9) << move;
      EXPECT_LT(glm::distance(glm::normalize(p[3] - p[i]), glm::normalize(v)), 1e-9);
      EXPECT_EQ(state.trace.steps.at(move).iteration, move / 3 + 1);
    }
    EXPECT_EQ(student.page().moves, 6);
  }
}

PAGE_TEST(9, 2) {
  for (const Vec3& target : {student.chain().goal.target, Vec3{1.3, -0.5, 0}, Vec3{0.4, 1, 0}}) {
    student.drag_target(target);
    EXPECT_EQ(student["ccd.reached"] + student["fabrik.reached"], 2);
    const std::vector<double> ccd = chain_bends(student.chain(0));
    const std::vector<double> fabrik = chain_bends(student.chain(1));
    EXPECT_GT(ccd[3] + ccd[4] + ccd[5], 2 * (ccd[0] + ccd[1] + ccd[2]));
    EXPECT_GT(ccd[5], 90) << "the last bone hooks back";
    EXPECT_LT(fabrik[5], 90);
  }
}

PAGE_TEST(9, 3) {
  const double ccd = student["ccd.iterations"];
  const double fabrik = student["fabrik.iterations"];
  EXPECT_LT(fabrik, ccd);
  int fewer = 0;
  for (int i = 0; i < 60; ++i) {
    student.drag_target(Vec3{std::cos(2.4 * i), std::sin(2.4 * i), 0} * 1.95 * std::sqrt((i + 0.5) / 60));
    fewer += student["fabrik.iterations"] < student["ccd.iterations"];
  }
  EXPECT_GT(fewer, 40);
  student.drag_target({1.9, 0.3, 0});
  EXPECT_GT(student["ccd.iterations"], 3 * ccd);
  EXPECT_GT(student["fabrik.iterations"], 3 * fabrik);
}

PAGE_TEST(9, 4) {
  double sharpest = most(chain_bends(student.chain()));
  double iterations = student["ccd.iterations"];
  EXPECT_GT(sharpest, 150);
  for (const double cap : {30, 10, 3, 1}) {
    student.set("chains.ccd.max_turn", cap);
    const double bend = most(chain_bends(student.chain()));
    const double used = student["ccd.iterations"];
    EXPECT_EQ(student["ccd.reached"], 1);
    EXPECT_LT(bend, std::exchange(sharpest, bend));
    EXPECT_GT(used, std::exchange(iterations, used));
  }
  EXPECT_LT(sharpest, 45);
}

PAGE_TEST(9, 5) {
  for (const double cap : {2.6, 3.0, 3.5})
    EXPECT_TRUE(student.set("chains.ccd.max_turn", cap).has_done_it()) << cap;
  EXPECT_FALSE(student.set("chains.ccd.max_turn", 10).has_done_it());
  EXPECT_EQ(student["ccd.reached"], 1);
  EXPECT_FALSE(student.set("chains.ccd.max_turn", 1).has_done_it());
  EXPECT_EQ(student["ccd.reached"], 0);
  EXPECT_FALSE(student.suppose("chains.ccd.iterations", "100").has_done_it());
}

/// Forward kinematics on the three angles that are shown.
Vec3 chain_tip_from_angles(const Student& student) {
  Vec3 tip{0};
  double world = 0;
  for (const char* local : {"arm.angle0", "arm.angle1", "arm.angle2"}) {
    world += ik::radians(student[local]);
    tip += 0.7 * Vec3{std::cos(world), std::sin(world), 0};
  }
  return tip;
}

PAGE_TEST(11, 1) {
  for (const Vec3& target : {student.chain().goal.target, Vec3{-0.4, 1.2, 0}})
    EXPECT_LT(glm::distance(chain_tip_from_angles(student.drag_target(target)), target), 0.001);
}

PAGE_TEST(11, 2) {
  for (const int first : {20, -60, 170}) {
    student.set("chains.arm.input", fmt::format(R"([{{"angles": [{}, 30, 30]}}])", first));
    EXPECT_NEAR(student["arm.angle1"], 30, 1e-9);
    EXPECT_NEAR(student["arm.angle2"], 30, 1e-9);
    for (int bone = 0; bone < 3; ++bone)
      EXPECT_NEAR(student[fmt::format("arm.heading{}", bone)], std::remainder(first + 30 * bone, 360), 1e-9);
  }
}

PAGE_TEST(11, 3) {
  const play::ChainFrame broken = student.chain();
  EXPECT_EQ(broken.result.status, ik::Status::reached);
  EXPECT_GT(student["arm.miss"], 0.3);
  const play::ChainFrame fixed = student.set("chains.arm.broken", "false").chain();
  EXPECT_LT(student["arm.miss"], 0.001);
  EXPECT_LT(glm::distance(broken.shown.joints[1], fixed.shown.joints[1]), 1e-9);
  ik::Quat parent = ik::no_turn;
  for (std::size_t bone = 0; bone < 3; ++bone) {
    const ik::Quat world =
        glm::angleAxis(ik::radians(student[fmt::format("arm.heading{}", bone)]), Vec3{0, 0, 1});
    EXPECT_NEAR(std::abs(glm::dot(broken.shown.rotations[bone], world)), 1, 1e-9);
    EXPECT_NEAR(std::abs(glm::dot(fixed.shown.rotations[bone], glm::inverse(parent) * world)), 1, 1e-9);
    parent = world;
  }
}

PAGE_TEST(11, 4) {
  EXPECT_LE(most(student.over_time("arm.miss")), 0.001);
  student.set("chains.arm.broken", "true");
  EXPECT_EQ(least(student.over_time("arm.reached")), 1);
  EXPECT_GT(least(student.over_time("arm.miss")), 0.1);
  EXPECT_NEAR(glm::distance(chain_tip_from_angles(student), student.chain().goal.target), student["arm.miss"],
              1e-9);
}

PAGE_TEST(11, 5) {
  EXPECT_TRUE(student.accepts(student["arm.heading2"] - student["arm.heading1"]));
  EXPECT_FALSE(student.accepts(student["arm.heading2"]));
  EXPECT_FALSE(student.accepts(student["arm.heading2"] - student["arm.heading1"] - student["arm.heading0"]));
}

PAGE_TEST(12, 1) {
  EXPECT_EQ(student["left.reached"] + student["right.reached"], 2);
  const ChainPoints before = student.chain().shown.joints;
  student.drag_target({1.55, 0.85, 0}, 1);
  const ChainPoints after = student.chain().shown.joints;
  EXPECT_EQ(student["left.reached"] + student["right.reached"], 2);
  EXPECT_GT(after[2].x, before[2].x + 0.1);
  EXPECT_GT(glm::distance(after[3], after[5]), glm::distance(before[3], before[5]));
}

PAGE_TEST(12, 2) {
  const play::Frame frame =
      play::frame_of(student.scene.world, 0, {.errors = true, .steps_of = student.scene.view.step->chain});
  EXPECT_EQ(lesson::joints_at(frame.chains[1], 1).back(), frame.chains[1].goal.target);
  const int last = student.page().moves;
  const Vec3 hub = frame.chains[1].start.joints[0];
  const ChainPoints bones{frame.chains[0].start.joints[3] - hub, frame.chains[1].start.joints[1] - hub};
  const ChainPoints shoulders{lesson::joints_at(frame.chains[0], last)[3],
                              lesson::joints_at(frame.chains[1], last)[1]};
  double along = 0;
  double across = 0;
  for (std::size_t i = 0; i < 2; ++i) {
    along += glm::dot(bones[i], shoulders[i] - hub);
    across += glm::cross(bones[i], shoulders[i] - hub).z;
  }
  const ik::Quat turn = glm::angleAxis(std::atan2(across, along), Vec3{0, 0, 1});
  const Vec3 centroid = (shoulders[0] - turn * bones[0] + shoulders[1] - turn * bones[1]) / 2.0;
  EXPECT_GT(glm::distance(hub, centroid), 0.05);
  EXPECT_LT(glm::distance(lesson::joints_at(frame.chains[0], last)[2], centroid), 1e-9);
  const std::vector<Vec3>& asked = frame.chains[0].trace.steps[last - 1].asked;
  ASSERT_EQ(asked.size(), 2);
  for (std::size_t i = 0; i < 2; ++i)
    EXPECT_LT(glm::distance(asked[i], shoulders[i] - turn * bones[i]), 1e-9);
  EXPECT_THAT(lesson::narrate(frame, 0, last, true).sentence, testing::HasSubstr("centroid"));
  EXPECT_THAT(lesson::narrate(frame, 0, 1, true).heading, testing::EndsWith("tip to root · Right hand"));
}

PAGE_TEST(12, 3) {
  for (const Vec3& target : {student.chain(0).goal.target, student.chain(1).goal.target})
    EXPECT_LT(glm::length(target), student["left.reach"]);
  const double miss = student["left.miss"];
  EXPECT_GT(miss, 0.1);
  EXPECT_NEAR(student["right.miss"], miss, 0.01);
  student.set("chains.left.target_weight", 3);
  EXPECT_LT(student["left.miss"], miss / 2);
  EXPECT_GT(student["right.miss"], miss);
}

PAGE_TEST(12, 4) {
  double sum = 0;
  for (const scene::Note& note : student.scene.notes) sum += note.at.x;
  EXPECT_TRUE(student.accepts(sum / 3));
  EXPECT_FALSE(student.accepts((-0.3 + 0.8) / 2));
}

}  // namespace
}  // namespace course
