// Lessons 12, 13 and 15 to 21. Each formula is typed here from its page, and not taken from the program.

#include <glm/mat2x2.hpp>
#include <glm/matrix.hpp>
#include <numeric>
#include <random>

#include "lesson/grade.hpp"
#include "lesson/student.hpp"
#include "play/footing.hpp"
#include "play/jacobian.hpp"
#include "play/walking.hpp"
#include "scene/ground.hpp"

namespace course {
namespace {

using Flat = glm::dvec2;
using Turns = std::vector<double>;
using testing::DoubleNear, testing::HasSubstr, testing::Pointwise;

std::vector<Flat> columns_at(const std::vector<Vec3>& joints) {
  std::vector<Flat> columns;
  for (std::size_t i = 0; i + 1 < joints.size(); ++i)
    columns.emplace_back(-(joints.back() - joints[i]).y, (joints.back() - joints[i]).x);
  return columns;
}

/// JJᵀ
glm::dmat2 gram_of(const std::vector<Flat>& columns) {
  glm::dmat2 sum(0);
  for (const Flat& column : columns) sum += glm::outerProduct(column, column);
  return sum;
}

/// Jᵀf
Turns turns_for(const std::vector<Flat>& columns, const Flat& f) {
  Turns turns;
  turns.reserve(columns.size());
  for (const Flat& column : columns) turns.push_back(glm::dot(column, f));
  return turns;
}

Flat first_error(const play::ChainFrame& arm) { return arm.goal.target - arm.start.joints.back(); }

Turns damped_step(const play::ChainFrame& arm, double lambda) {
  const auto columns = columns_at(arm.start.joints);
  return turns_for(columns, glm::inverse(gram_of(columns) + glm::dmat2(lambda * lambda)) * first_error(arm));
}

double size_of(const Turns& turns) {
  return std::sqrt(std::inner_product(turns.begin(), turns.end(), turns.begin(), 0.0));
}
double alignment(const Turns& a, const Turns& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0) / size_of(a) / size_of(b);
}
Turns first_turns(const Student& student) { return student.chain().trace.steps.at(0).delta; }

Student& pose_arm(Student& student, const std::string& angles) {
  return student.set("chains.arm.input", R"([{"angles": [)" + angles + "]}]");
}

Student with_damping(Student student, double damping) { return student.set("chains.arm.damping", damping); }

PAGE_TEST(12, 1) {
  const play::ChainFrame arm = student.chain();
  const auto typed = columns_at(arm.shown.joints);
  for (std::size_t i = 0; i < 3; ++i) {
    EXPECT_LT(glm::distance(Flat(play::jacobian_of(arm).columns[i].linear), typed[i]), 1e-12);
    Student moved = student;
    moved.set(fmt::format("chains.arm.input.0.angles.{}", i), student[fmt::format("arm.angle{}", i)] + 0.001);
    EXPECT_LT(
        glm::distance(Flat(moved.chain().shown.joints.back() - arm.shown.joints.back()) / ik::radians(0.001),
                      typed[i]),
        1e-4);
  }
}

PAGE_TEST(12, 2) {
  const play::ChainFrame arm = student.chain();
  const auto columns = columns_at(arm.start.joints);
  const Flat e = first_error(arm);
  const Flat m = gram_of(columns) * e;
  EXPECT_THAT(first_turns(student),
              Pointwise(DoubleNear(1e-12), turns_for(columns, e * glm::dot(e, m) / glm::dot(m, m))));
  ASSERT_GE(std::ssize(arm.trace.steps), 1 + student.page().moves);
  const auto tip = [&](int move) { return lesson::joints_at(arm, move).back(); };
  for (int move = 1; move <= 2;
       ++move) {  // Each leg of the zigzag is large, and turns sharply from the last.
    EXPECT_GT(glm::distance(tip(move), tip(move + 1)), 0.15);
    EXPECT_GT(ik::angle_between(tip(move) - tip(move - 1), tip(move + 1) - tip(move)), ik::radians(40));
  }
}

PAGE_TEST(12, 3) {
  EXPECT_LT(student["inverse.iterations"], student["arm.iterations"]);
  EXPECT_GT(glm::distance(student.chain(0).shown.joints[1], student.chain(1).shown.joints[1]), 0.5);
  const play::ChainFrame inverse = student.chain(1);
  Flat sum(0);
  for (std::size_t i = 0; i < 3; ++i)
    sum += columns_at(inverse.start.joints)[i] * inverse.trace.steps[0].delta[i];
  EXPECT_LT(glm::distance(sum, first_error(inverse)), 1e-9);
}

PAGE_TEST(12, 4) {
  const auto height = [&](double shoulder, double elbow) {
    Student posed = student;
    return posed.suppose("chains.arm.input", fmt::format(R"([{{"angles": [{}, {}]}}])", shoulder, elbow))
        .chain()
        .trace.errors[0];
  };
  const double here = height(120, -15);
  EXPECT_GT(alignment(first_turns(student), {here - height(120.001, -15), here - height(120, -14.999)}),
            0.9999);
  EXPECT_LT(student["arm.angle1"], 0);
  student.suppose("chains.arm.input", R"([{"angles": [-60, 120]}])");  // As a drag in the map does.
  EXPECT_EQ(student["arm.reached"], 1);
  EXPECT_GT(student["arm.angle1"], 0);
}

PAGE_TEST(12, 5) {
  EXPECT_TRUE(student.accepts(play::jacobian_of(student.chain()).columns[0].linear.x));
  EXPECT_FALSE(student.accepts(student["arm.y"]));
}

PAGE_TEST(13, 1) {
  // The radii are the most and the least that a motion of size 1 moves the tip.
  const auto columns = columns_at(student.chain().shown.joints);
  std::vector<double> speeds;
  speeds.reserve(3600);
  for (int i = 0; i < 3600; ++i)
    speeds.push_back(glm::length(columns[0] * std::cos(i * 0.001) + columns[1] * std::sin(i * 0.001)));
  EXPECT_NEAR(student["arm.sigma1"], most(speeds), 1e-5);
  EXPECT_NEAR(student["arm.sigma2"], least(speeds), 1e-5);
  EXPECT_LT(student.set("chains.arm.input.0.angles.1", 0)["arm.sigma2"], 1e-9);
}

PAGE_TEST(13, 2) {
  const auto first_miss = [&](double damping) {
    return with_damping(student, damping).chain().trace.errors[1];
  };
  const double before = student.chain().trace.errors[0];
  EXPECT_GT(size_of(first_turns(student)), 2 * ik::pi);
  EXPECT_GT(first_miss(0.001), 3 * before);
  EXPECT_LT(first_miss(0.05), before / 3);
  EXPECT_NEAR(first_miss(2), before, 0.005);
}

PAGE_TEST(13, 3) {
  const auto lag = [&](double damping) {
    const std::vector<double> errors = with_damping(student, damping).over_time("arm.error");
    return std::vector(errors.begin() + 60, errors.end());
  };
  EXPECT_GT(least(lag(2)), 0.05);
  EXPECT_LT(most(lag(0.5)), most(lag(1)));
  EXPECT_LT(most(lag(0.02)), 0.002);
}

PAGE_TEST(13, 4) {
  const auto shake = [&] {
    const std::vector<double> angles = student.over_time("arm.angle1");
    return largest_jump({angles.begin() + 120, angles.end()});
  };
  EXPECT_GT(shake(), 10);
  student.set("chains.arm.variant", "iklab");
  EXPECT_LT(shake(), 0.01);
}

PAGE_TEST(13, 5) {
  for (int hundredths = 5; hundredths <= 10; ++hundredths)
    EXPECT_TRUE(with_damping(student, hundredths / 100.0).has_done_it()) << hundredths;
  EXPECT_FALSE(with_damping(student, 0.2).has_done_it());
  int lucky = 0;
  for (int i = 10; i < 100; ++i) lucky += with_damping(student, i / 10'000.0).has_done_it();
  EXPECT_LT(lucky, 30);
  EXPECT_FALSE(student.drag_target(student.chain().shown.joints.back()).has_done_it());
}

PAGE_TEST(15, 1) {
  const auto headings = [&] {
    return std::array{student["arm.heading0"], student["arm.heading1"], student["arm.heading2"]};
  };
  const auto before = headings();
  student.set("chains.arm.input.0.angles.1", student["arm.angle1"] + 10);
  EXPECT_THAT(headings(), Pointwise(DoubleNear(1e-9), std::array{before[0], before[1] + 10, before[2] + 10}));
}

glm::dmat3 joint_transform(const Student& student, int joint) {
  const double angle = ik::radians(student[fmt::format("arm.angle{}", joint)]);
  const double length = joint == 0 ? 0 : student[fmt::format("arm.length{}", joint - 1)];
  return glm::transpose(
      glm::dmat3(std::cos(angle), -std::sin(angle), length, std::sin(angle), std::cos(angle), 0, 0, 0, 1));
}

PAGE_TEST(15, 2) {
  const Vec3 in_frame_0 = joint_transform(student, 1) * Vec3(student["arm.length1"], 0, 1);
  student.set("chains.arm.input.0.angles.0", 0);  // Frame 0 is then the world's.
  EXPECT_LT(glm::distance(Flat(in_frame_0), Flat(student.chain().shown.joints[2])), 1e-12);
}

PAGE_TEST(15, 3) {
  const Vec3 tip = joint_transform(student, 0) * joint_transform(student, 1) * joint_transform(student, 2) *
                   Vec3(0.5, 0, 1);
  EXPECT_THAT(student.text(), HasSubstr(fmt::format("({:.2f}, {:.2f})", tip.x, tip.y)));
  EXPECT_NEAR(pose_arm(student, "0, 0, 0")["arm.x"], 0.9 + 0.7 + 0.5, 1e-12);
}

PAGE_TEST(15, 4) {
  const Vec3 before = student.chain().shown.joints.back();
  EXPECT_NEAR(student["arm.heading2"], 100, 1e-9);
  EXPECT_NEAR(pose_arm(student, "70, 30, 0")["arm.heading2"], 100, 1e-9);
  EXPECT_GT(glm::distance(student.chain().shown.joints.back(), before), 1);
}

PAGE_TEST(15, 5) {
  EXPECT_TRUE(student.accepts(0.9 * std::sin(ik::radians(30)) + 0.7 * std::sin(ik::radians(90))));
  EXPECT_FALSE(student.accepts(1.25));
}

PAGE_TEST(16, 1) {
  const play::ChainFrame arm = student.chain();
  const auto columns = columns_at(arm.start.joints);
  const Flat turns = glm::inverse(glm::dmat2(columns[0], columns[1])) * first_error(arm);
  EXPECT_THAT(first_turns(student), Pointwise(DoubleNear(1e-9), Turns{turns.x, turns.y}));
  const std::vector<double>& errors = arm.trace.errors;
  ASSERT_EQ(errors.size(), 4U);
  for (std::size_t i = 1; i < 3; ++i) EXPECT_LT(errors[i + 1] / errors[i], errors[i] / errors[i - 1]);
}

PAGE_TEST(16, 2) {
  const play::ChainFrame arm = student.chain();
  const play::TipJacobian shown = play::jacobian_of(arm);
  Flat sum(0);
  for (std::size_t i = 0; i < 2; ++i) {
    const Flat u = shown.directions[i];
    const Turns v = turns_for(columns_at(arm.shown.joints), u / shown.singular_values[i]);
    EXPECT_NEAR(size_of(v), 1, 1e-9);
    sum += glm::dot(u, first_error(arm)) / shown.singular_values[i] * Flat(v[0], v[1]);
  }
  EXPECT_THAT(first_turns(student), Pointwise(DoubleNear(1e-9), Turns{sum.x, sum.y}));
  EXPECT_GT(0.1 / student.set("chains.arm.input.0.angles.1", 5)["arm.sigma2"], 2);
}

PAGE_TEST(16, 3) {
  EXPECT_NEAR(student.chain().trace.errors[0], 0.3, 0.01);
  EXPECT_GT(most(first_turns(student)), 4 * ik::pi);
  EXPECT_THAT(lesson::narrate(student.chain(), 1).numbers,
              HasSubstr(play::angle_text(ik::degrees(most(first_turns(student))))));
}

PAGE_TEST(16, 4) {
  const std::vector<double> errors = student.over_time("arm.error");
  EXPECT_LT(most({errors.begin() + 5, errors.begin() + 100}), 0.002);
  EXPECT_GT(most({errors.begin() + 150, errors.begin() + 210}), 1);
  EXPECT_LT(most(student.set("chains.arm.solver", "dls").over_time("arm.error")), 0.3);
}

PAGE_TEST(16, 5) { EXPECT_TRUE(student.set("chains.arm.input.0.angles.1", 70).has_done_it()); }

PAGE_TEST(17, 1) {
  EXPECT_NEAR(student["arm.lambda"], 0.03 * 1.8, 1e-12);
  EXPECT_THAT(first_turns(student),
              Pointwise(DoubleNear(1e-9), damped_step(student.chain(), student["arm.lambda"])));
  const auto cost = [arm = student.chain(), lambda = student["arm.lambda"]](const Flat& turns) {
    const auto columns = columns_at(arm.start.joints);
    return std::pow(glm::length(columns[0] * turns.x + columns[1] * turns.y - first_error(arm)), 2) +
           std::pow(lambda * glm::length(turns), 2);
  };
  const Flat best(first_turns(student)[0], first_turns(student)[1]);
  for (const Flat& nudge : {Flat(0.01, 0), Flat(-0.01, 0), Flat(0, 0.01), Flat(0, -0.01)})
    EXPECT_GT(cost(best + nudge), cost(best));
  EXPECT_LT(size_of(first_turns(with_damping(student, 0.3))), size_of(first_turns(student)) / 2);
}

/// The turn that the solver makes for an error of 1 cm along the short axis of the ellipse, per metre.
double short_gain(Student student, double elbow) {
  student.suppose("chains.arm.input.0.angles.1", fmt::format("{}", elbow));
  const play::ChainFrame arm = student.chain();
  student.scene.world.chains[0].target.held =
      arm.shown.joints.back() + play::jacobian_of(arm).directions[1] * 0.01;
  return size_of(first_turns(student)) / 0.01;
}

PAGE_TEST(17, 2) {
  const double sigma = student["arm.sigma2"];
  EXPECT_NEAR(short_gain(student, 70), sigma / (sigma * sigma + std::pow(student["arm.lambda"], 2)), 1e-9);
  EXPECT_GT(short_gain(student, 25), short_gain(student, 70));
  EXPECT_LT(short_gain(student, 0), 1e-6);
}

double highest_gain(const Student& student) {
  std::vector<double> gains;
  for (int elbow = 1; elbow < 90; ++elbow) gains.push_back(short_gain(student, elbow));
  return most(gains);
}

PAGE_TEST(17, 3) {
  EXPECT_NEAR(highest_gain(student), 1 / (2 * student["arm.lambda"]), 0.01);
  EXPECT_NEAR(highest_gain(with_damping(student, 0.1)), highest_gain(student) / 2, 0.01);
}

PAGE_TEST(17, 4) {
  const play::ChainFrame arm = student.chain();
  EXPECT_GT(alignment(first_turns(with_damping(student, 0.001)), damped_step(arm, 0)), 0.9999);
  EXPECT_GT(alignment(first_turns(with_damping(student, 2)),
                      turns_for(columns_at(arm.start.joints), first_error(arm))),
            0.99);
  EXPECT_GT(size_of(first_turns(with_damping(student, 0.001))),
            20 * size_of(first_turns(with_damping(student, 2))));
}

PAGE_TEST(17, 5) {
  EXPECT_TRUE(student.accepts(0.2));
  EXPECT_NEAR(highest_gain(with_damping(student, 0.2 / 1.8)) * 0.1, 0.25, 0.001);
}

PAGE_TEST(18, 1) {
  const play::ChainFrame arm = student.chain();
  const Turns mix = play::null_motion(play::jacobian_of(arm));
  EXPECT_THAT(student.text(), HasSubstr(play::number_text(mix.at(1), 2)));
  Flat sum(0);
  for (std::size_t i = 0; i < 3; ++i) sum += columns_at(arm.shown.joints)[i] * mix[i];
  EXPECT_LT(glm::length(sum), 1e-9);
  EXPECT_GT(std::abs(mix[0]), 0.1);
}

PAGE_TEST(18, 2) {
  const play::ChainFrame arm = student.chain();
  EXPECT_THAT(first_turns(student), Pointwise(DoubleNear(1e-9), damped_step(arm, 0)));
  EXPECT_LT(most(student.over_time("arm.error")), 0.001);
  EXPECT_GT(glm::distance(student.chain(0, 14).shown.joints[1], arm.shown.joints[1]), 0.15);
}

PAGE_TEST(18, 3) {
  const Vec3 elbow = student.chain().shown.joints[3];
  const Vec3 from = student.scene.world.obstacles[0].center;
  play::Frame frame = student.frame();
  for (int index = 1; index <= 120; ++index) {
    student.scene.world.obstacles[0].center = glm::mix(from, elbow, index / 120.0);
    frame.world = play::KeyedWorld(std::make_shared<scene::World>(student.scene.world));
    play::play_frame(frame, index);
    ASSERT_LE(frame.chains[0].result.error, 0.001) << index;
  }
  EXPECT_GT(glm::distance(frame.chains[0].shown.joints[3], elbow), 0.2);
}

PAGE_TEST(18, 4) {
  EXPECT_LT(student["arm.miss"], 0.8);
  EXPECT_TRUE(pose_arm(student, "30, 0, -120").has_done_it());
}

PAGE_TEST(19, 1) {
  const std::vector<Vec3> before = student.chain().shown.joints;
  student.set("chains.arm.input.0.angles.3", "[70, 0, 0]")
      .set("chains.arm.input.0.angles.4", 20)
      .set("chains.arm.input.0.angles.5", "[40, 0, 0]");
  EXPECT_LT(glm::distance(student.chain().shown.joints[4], before[4]), 1e-12);
  EXPECT_GT(glm::distance(student.chain().shown.joints[6], before[6]), 0.1);
}

PAGE_TEST(19, 2) {
  const play::ChainFrame arm = student.chain();
  const ik::Step& step = arm.trace.steps.at(0);
  const play::TipJacobian shown = play::jacobian_at(arm, arm.start.joints, nullptr);
  ASSERT_EQ(step.jacobian.size(), 6U);
  for (std::size_t i = 0; i < 6; ++i) {
    EXPECT_LT(glm::distance(shown.columns[i].angular, step.axes[i]), 1e-9);
    const Vec3 typed = glm::cross(step.axes[i], arm.start.joints.back() - arm.start.joints[i]);
    EXPECT_LT(glm::distance(shown.columns[i].linear, typed), 1e-9);
  }
  student.drag_target({0.6, 0.5, -0.3});
  EXPECT_EQ(student["arm.reached"], 1);
  EXPECT_LT(student["arm.angle_error"], 0.1);
}

PAGE_TEST(19, 3) {
  const auto elbows_apart = [&] {
    return glm::distance(student.chain(0).shown.joints[2], student.chain(1).shown.joints[2]);
  };
  EXPECT_EQ(student["arm.reached"] + student["other.reached"], 2);
  EXPECT_GT(student.chain(0).shown.joints[2].y, student.chain(1).shown.joints[2].y + 0.5);
  std::set<std::array<bool, 3>> found;
  std::mt19937 random(1);
  for (int i = 0; i < 300; ++i) {
    Student tried = student;
    scene::Chain& arm = tried.scene.world.chains[0];
    for (std::size_t j = 0; j < 6; ++j)
      arm.input[0].value[j].degrees =
          arm.tuning.limits[j]->axis * (static_cast<double>(random() % 340) - 170);
    if (tried["arm.reached"] == 1)
      found.insert({std::abs(tried["arm.hinge0"]) > 90, tried["arm.hinge2"] > 0, tried["arm.hinge4"] > 0});
  }
  EXPECT_EQ(found.size(), 8U);
  const double before = elbows_apart();
  student.drag_target({1.25, 0.3, 0.4});
  EXPECT_LT(elbows_apart(), before / 2);
}

PAGE_TEST(19, 4) {
  EXPECT_EQ(student["arm.reached"], 1);
  EXPECT_TRUE(
      student.set("chains.arm.input.0.angles.2", 80).set("chains.arm.input.0.angles.1", -30).has_done_it());
}

/// How far each toe, or each heel, is above the ground.
std::vector<double> clearances(const Student& student, bool of_heels = false) {
  std::vector<double> heights;
  for (const play::ChainFrame& leg : student.frame(student.scene.view.time).chains) {
    const Vec3 point = of_heels ? play::heel_of(leg.limb, leg.shown) : leg.shown.joints.back();
    heights.push_back(point.y - ground_height(student.scene.world.ground, point));
  }
  return heights;
}

PAGE_TEST(20, 1) {
  EXPECT_GT(most(clearances(student)), 0.04);
  EXPECT_LT(least(clearances(Student(student).suppose("time", "10"))), -0.04);
  EXPECT_THAT(clearances(student.set("bodies.walker.stages.probe", "true")),
              testing::Each(DoubleNear(0, 0.001)));
}

PAGE_TEST(20, 2) {
  EXPECT_GT(most(clearances(student)), 0.03);
  EXPECT_THAT(clearances(student.set("bodies.walker.stages.pelvis", "true")),
              testing::Each(DoubleNear(0, 0.001)));
}

PAGE_TEST(20, 3) {
  EXPECT_THAT(clearances(student, true), testing::Each(testing::Not(DoubleNear(0, 0.02))));
  EXPECT_THAT(clearances(student.set("bodies.walker.stages.align", "true"), true),
              testing::Each(DoubleNear(0, 0.002)));
}

PAGE_TEST(20, 4) {
  const double drop = 0.9 - std::sqrt(0.84 * 0.84 - 0.3 * 0.3);
  EXPECT_TRUE(student.accepts(drop));
  EXPECT_NEAR(student.drag_target({0.3, 0.1 + drop, 0})["leg.distance"], student["leg.reach"], 1e-9);
}

PAGE_TEST(21, 1) {
  EXPECT_THAT(play::diagnosis(student.frame(), 0), HasSubstr("from p[3] to p[4] is stretched"));
  student.set("chains.arm.script.code",
              "function iterate(p, lengths, target) p[#p] = (p[#p] + target) / 2 end");
  EXPECT_GT(student.chain().trace.steps.size(), 5U);
}

void expect_solution_passes(Student& student, const std::string& name) {
  const std::string code = os::read_file(IKLAB_SOURCE_DIR "/tests/script/solutions/" + name + ".lua", 1);
  const scene::Homework homework = *student.scene.world.chains[0].tuning.script->as;
  EXPECT_EQ(ik::name(solver_of(homework)), name);
  EXPECT_THAT(base::finish(lesson::grade(code, homework)).failures, testing::SizeIs(0));
  student.set("chains.arm.script", fmt::format(R"({{"code": {}}})", scene::quote(code)));
  EXPECT_EQ(student["arm.reached"], 1);
}

PAGE_TEST(21, 2) { expect_solution_passes(student, "two-bone"); }
PAGE_TEST(21, 3) { expect_solution_passes(student, "fabrik"); }
PAGE_TEST(21, 4) { expect_solution_passes(student, "ccd"); }
PAGE_TEST(21, 5) { expect_solution_passes(student, "transpose"); }
PAGE_TEST(21, 6) { expect_solution_passes(student, "dls"); }

}  // namespace
}  // namespace course
