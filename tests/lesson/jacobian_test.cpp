// The lessons on the Jacobian. Each formula is typed here from its page, and not taken from the program.

#include <glm/mat2x2.hpp>
#include <glm/matrix.hpp>
#include <numeric>

#include "lesson/student.hpp"
#include "play/jacobian.hpp"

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

Student with_damping(Student student, double damping) { return student.set("chains.arm.damping", damping); }

PAGE_TEST(15, 1) {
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

PAGE_TEST(15, 2) {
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

PAGE_TEST(15, 3) {
  EXPECT_LT(student["inverse.iterations"], student["arm.iterations"]);
  EXPECT_GT(glm::distance(student.chain(0).shown.joints[1], student.chain(1).shown.joints[1]), 0.5);
  const play::ChainFrame inverse = student.chain(1);
  Flat sum(0);
  for (std::size_t i = 0; i < 3; ++i)
    sum += columns_at(inverse.start.joints)[i] * inverse.trace.steps[0].delta[i];
  EXPECT_LT(glm::distance(sum, first_error(inverse)), 1e-9);
}

PAGE_TEST(15, 4) {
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

PAGE_TEST(15, 5) {
  EXPECT_TRUE(student.accepts(play::jacobian_of(student.chain()).columns[0].linear.x));
  EXPECT_FALSE(student.accepts(student["arm.y"]));
  EXPECT_FALSE(student.accepts(Student(lesson_name(15), 1)["arm.dx0"])) << "page 1 shows that matrix";
  student.suppose("chains.arm.input.0.angles.1", "-20");  // As a drag does.
  EXPECT_TRUE(student.accepts(-student["arm.y"]));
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

PAGE_TEST(16, 5) {
  for (int elbow = 50; elbow <= 90; ++elbow)
    EXPECT_TRUE(student.set("chains.arm.input.0.angles.1", elbow).has_done_it()) << elbow;
}

PAGE_TEST(17, 1) {
  // The radii are the most and the least that a motion of size 1 moves the tip.
  const auto columns = columns_at(student.chain().shown.joints);
  std::vector<double> speeds;
  speeds.reserve(3600);
  for (int i = 0; i < 3600; ++i)
    speeds.push_back(glm::length(columns[0] * std::cos(i * 0.001) + columns[1] * std::sin(i * 0.001)));
  EXPECT_NEAR(student["arm.sigma1"], most(speeds), 1e-5);
  EXPECT_NEAR(student["arm.sigma2"], least(speeds), 1e-5);
  EXPECT_NEAR(student["arm.manipulability"], 0.8 * std::sin(ik::radians(student["arm.angle1"])), 1e-9);
  EXPECT_LT(student.set("chains.arm.input.0.angles.1", 0)["arm.sigma2"], 1e-9);
}

PAGE_TEST(17, 2) {
  const auto first_miss = [&](double damping) {
    return with_damping(student, damping).chain().trace.errors[1];
  };
  const double before = student.chain().trace.errors[0];
  EXPECT_GT(size_of(first_turns(student)), 2 * ik::pi);
  EXPECT_GT(first_miss(0.001), 3 * before);
  EXPECT_LT(first_miss(0.05), before / 3);
  EXPECT_NEAR(first_miss(2), before, 0.005);
}

PAGE_TEST(17, 3) {
  const auto lag = [&](double damping) {
    const std::vector<double> errors = with_damping(student, damping).over_time("arm.error");
    return std::vector(errors.begin() + 60, errors.end());
  };
  EXPECT_GT(least(lag(2)), 0.05);
  EXPECT_LT(most(lag(0.5)), most(lag(1)));
  EXPECT_LT(most(lag(0.02)), 0.002);
}

PAGE_TEST(17, 4) {
  const auto shake = [&] {
    const std::vector<double> angles = student.over_time("arm.angle1");
    return largest_jump({angles.begin() + 120, angles.end()});
  };
  EXPECT_GT(shake(), 10);
  student.set("chains.arm.variant", "iklab");
  EXPECT_LT(shake(), 0.01);
}

PAGE_TEST(17, 5) {
  for (int hundredths = 5; hundredths <= 10; ++hundredths)
    EXPECT_TRUE(with_damping(student, hundredths / 100.0).has_done_it()) << hundredths;
  EXPECT_FALSE(with_damping(student, 0.2).has_done_it());
  int lucky = 0;
  for (int i = 10; i < 100; ++i) lucky += with_damping(student, i / 10'000.0).has_done_it();
  EXPECT_LT(lucky, 30);
  EXPECT_FALSE(student.drag_target(student.chain().shown.joints.back()).has_done_it());
}

PAGE_TEST(18, 1) {
  EXPECT_NEAR(student["arm.lambda"], 0.03 * 1.8, 1e-12);
  EXPECT_GT(student.chain().trace.errors[1], student.chain().trace.errors[0]);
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

PAGE_TEST(18, 2) {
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

PAGE_TEST(18, 3) {
  EXPECT_NEAR(highest_gain(student), 1 / (2 * student["arm.lambda"]), 0.01);
  EXPECT_NEAR(highest_gain(with_damping(student, 0.1)), highest_gain(student) / 2, 0.01);
}

PAGE_TEST(18, 4) {
  const play::ChainFrame arm = student.chain();
  EXPECT_GT(alignment(first_turns(with_damping(student, 0.001)), damped_step(arm, 0)), 0.9999);
  EXPECT_GT(alignment(first_turns(with_damping(student, 2)),
                      turns_for(columns_at(arm.start.joints), first_error(arm))),
            0.99);
  EXPECT_GT(size_of(first_turns(with_damping(student, 0.001))),
            20 * size_of(first_turns(with_damping(student, 2))));
}

PAGE_TEST(18, 5) {
  EXPECT_TRUE(student.accepts(0.2));
  EXPECT_NEAR(highest_gain(with_damping(student, 0.2 / 1.8)) * 0.1, 0.25, 0.001);
}

PAGE_TEST(19, 1) {
  const play::ChainFrame arm = student.chain();
  const Turns mix = play::null_motion(play::jacobian_of(arm));
  EXPECT_THAT(student.text(), HasSubstr(play::number_text(mix.at(1), 2)));
  Flat sum(0);
  for (std::size_t i = 0; i < 3; ++i) sum += columns_at(arm.shown.joints)[i] * mix[i];
  EXPECT_LT(glm::length(sum), 1e-9);
  EXPECT_GT(std::abs(mix[0]), 0.1);
}

PAGE_TEST(19, 2) {
  const play::ChainFrame arm = student.chain();
  EXPECT_THAT(first_turns(student), Pointwise(DoubleNear(1e-9), damped_step(arm, 0)));
  EXPECT_LT(most(student.over_time("arm.error")), 0.001);
  EXPECT_GT(glm::distance(student.chain(0, 14).shown.joints[1], arm.shown.joints[1]), 0.15);
}

PAGE_TEST(19, 3) {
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

PAGE_TEST(19, 4) {
  EXPECT_LT(student["arm.miss"], 0.8);
  EXPECT_TRUE(pose_arm(student, "30, 0, -120").has_done_it());
}

}  // namespace
}  // namespace course
