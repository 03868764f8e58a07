// The lessons on robots. Each formula is typed here from its page.

#include <glm/gtc/matrix_transform.hpp>

#include "lesson/student.hpp"
#include "play/jacobian.hpp"
#include "tune/map.hpp"

namespace course {
namespace {

/// The tip, as the product of the table's transforms.
Vec3 tip_by_table(const Student& student) {
  const scene::DhTable& table = student.scene.world.chains[0].dh.value();
  const ik::Mat4 one(1);
  ik::Mat4 product = one;
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    const scene::DhRow& row = table.rows[i];
    const double theta = ik::radians(row.theta + student[fmt::format("arm.value{}", i)]);
    const ik::Mat4 along_z = glm::translate(glm::rotate(one, theta, {0, 0, 1}), {0, 0, row.d});
    const ik::Mat4 along_x =
        glm::rotate(glm::translate(one, {row.a, 0, 0}), ik::radians(row.alpha), {1, 0, 0});
    product *= table.convention == scene::DhConvention::standard ? along_z * along_x : along_x * along_z;
  }
  return product[3];
}

void expect_tip_by_table(const Student& student) {
  EXPECT_LT(glm::distance(student.chain().shown.joints.back(), tip_by_table(student)), 1e-9);
}

play::Solutions solutions_of(const Student& student) {
  EXPECT_TRUE(student.scene.show.solutions);
  return *play::frame_of(student.scene.world, 0, {.solutions = true}).chains[0].solutions;
}

PAGE_TEST(20, 1) {
  for (const auto& [key, value] : {std::pair("theta", -50.0), {"d", 0.2}, {"a", 0.1}, {"alpha", -30.0}}) {
    const Vec3 before = tip_by_table(student);
    expect_tip_by_table(student.set(fmt::format("chains.arm.dh.rows.0.{}", key), value));
    EXPECT_GT(glm::distance(tip_by_table(student), before), 0.1) << key;
  }
}

PAGE_TEST(20, 2) {
  EXPECT_THAT(student.text(), testing::HasSubstr(play::point_text(tip_by_table(student))));
  expect_tip_by_table(student.set("chains.arm.values", "[-70, 10, 120]"));
}

PAGE_TEST(20, 3) {
  const Vec3 standard = tip_by_table(student);
  expect_tip_by_table(student.set("chains.arm.dh.convention", "modified"));
  EXPECT_GT(glm::distance(tip_by_table(student), standard), 0.3);
}

PAGE_TEST(20, 4) {
  EXPECT_TRUE(student.accepts(0.4 + 0.5 * std::sin(ik::radians(30)) + 0.4 * std::sin(ik::radians(90))));
  EXPECT_FALSE(student.accepts(0.4 + 0.5 * std::sin(ik::radians(30)) + 0.4 * std::sin(ik::radians(60))));
}

PAGE_TEST(21, 1) {
  const std::vector<Vec3> before = student.chain().shown.joints;
  student.set("chains.arm.input.0.angles.3", "[70, 0, 0]")
      .set("chains.arm.input.0.angles.4", 20)
      .set("chains.arm.input.0.angles.5", "[40, 0, 0]");
  EXPECT_LT(glm::distance(student.chain().shown.joints[4], before[4]), 1e-12);
  EXPECT_GT(glm::distance(student.chain().shown.joints[6], before[6]), 0.1);
}

PAGE_TEST(21, 2) {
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

PAGE_TEST(21, 3) {
  std::set<std::array<bool, 3>> kinds;
  std::set<long> elbows;
  const auto found = solutions_of(student);
  for (std::size_t i = 0; i < found.values.size(); ++i) {
    const std::vector<double>& q = found.values[i];
    kinds.insert({std::abs(q[0]) > 90, q[2] > 0, q[4] > 0});
    elbows.insert(std::lround(100 * found.poses[i].joints[2].y));
  }
  EXPECT_EQ(kinds.size(), 8U);
  EXPECT_EQ(elbows.size(), 2U);
  for (const play::Pose& pose : solutions_of(student.drag_target({1.25, 0.3, 0.4})).poses)
    EXPECT_NEAR(pose.joints[2].y, 0.45, 0.25);
}

PAGE_TEST(21, 4) {
  EXPECT_EQ(student["arm.reached"], 1);
  for (const int shoulder : {-140, -40, 55, 130}) {
    Student trying = student;
    const std::vector<Vec3> joints = trying.set("chains.arm.input.0.angles.1", shoulder).chain().shown.joints;
    EXPECT_EQ(trying.has_done_it(), trying["arm.reached"] == 1 && joints[2].y < joints[1].y) << shoulder;
  }
  EXPECT_TRUE(
      student.set("chains.arm.input.0.angles.2", 80).set("chains.arm.input.0.angles.1", -30).has_done_it());
}

PAGE_TEST(22, 1) {
  // Whether the tool can be at that distance from the shoulder, pointing out and pointing in.
  const auto ways = [&](double distance) {
    int count = 0;
    for (const int pitch : {90, -90})
      count +=
          Student(student)
              .drag_target({distance, 0, 0.6})
              .suppose("chains.arm.orientation.rpy", fmt::format("[0, {}, 0]", pitch))["arm.reached"] == 1;
    return count;
  };
  EXPECT_EQ(student.scene.map.value().value, scene::MapValue::dexterity);
  EXPECT_EQ((std::array{ways(0.7), ways(1.1), ways(1.25)}), (std::array{2, 1, 0}));
  student.set("chains.arm.dh.rows.5.d", 0.35);
  EXPECT_EQ((std::array{ways(0.7), ways(1.1), ways(1.25)}), (std::array{1, 1, 1}));
}

PAGE_TEST(22, 2) {
  std::vector<double> sideways;
  for (const double time : {0, 3}) {
    const play::ChainFrame arm = student.chain(0, time);
    const double roll = ik::radians(time == 0 ? 130 : -130);
    const Vec3 axis{0, -std::sin(roll), std::cos(roll)};
    EXPECT_LT(glm::distance(arm.shown.joints[4], arm.goal.target - 0.2 * axis), 0.002);
    sideways.push_back(arm.shown.joints[4].y);
  }
  EXPECT_GT(largest_jump(sideways), 0.25);
  EXPECT_EQ(least(student.over_time("arm.reached")), 1);
  EXPECT_EQ(support::pops_in(student.scene.world), 0);
}

PAGE_TEST(22, 3) {
  const auto found = solutions_of(student);
  ASSERT_EQ(found.values.size(), 8U);
  for (const std::vector<double>& q : found.values) {
    const std::array flipped{q[0], q[1], q[2], q[3] + 180, -q[4], q[5] + 180};
    const auto same = [](double a, double b) { return std::abs(std::remainder(a - b, 360)) < 0.01; };
    EXPECT_EQ(std::ranges::count_if(
                  found.values, [&](const auto& other) { return std::ranges::equal(other, flipped, same); }),
              1);
  }
}

PAGE_TEST(22, 4) {
  const std::vector<Vec3> joints = student.chain().shown.joints;
  EXPECT_LT(glm::distance((joints.back() - joints[4]) / 0.2, Vec3{0.6, 0, -0.8}), 0.002);
  EXPECT_TRUE(student.accepts(joints[4].z));
  EXPECT_FALSE(student.accepts(0.4 - 0.2 * 0.8));
}

/// The most that q4 or q6 turns in a second.
double wrist_speed(const Student& student) {
  std::vector<double> speeds;
  for (const char* name : {"arm.value3", "arm.value5"}) {
    const std::vector<double> q = student.over_time(name);
    for (std::size_t i = 1; i < q.size(); ++i)
      speeds.push_back(60 * std::abs(std::remainder(q[i] - q[i - 1], 360)));
  }
  return most(speeds);
}

PAGE_TEST(23, 1) {
  EXPECT_EQ(student.scene.sweep.value().variable.field, "chains.arm.path");
  EXPECT_THAT(student.over_time("arm.x"), testing::Each(testing::DoubleNear(0.4, 0.001)));
  student.suppose("chains.arm.path", "joints");
  EXPECT_GT(most(student.over_time("arm.x")), 0.6);
  EXPECT_LT(glm::distance(student.chain(0, 3).shown.joints.back(), Vec3{0.4, 0.6, 0.4}), 0.001);
  const std::vector<double> q1 = student.over_time("arm.value0");
  EXPECT_NEAR(q1[90] - q1[89], q1[10] - q1[9], 1e-6);
}

PAGE_TEST(23, 2) {
  EXPECT_GT(student["arm.sigma6"], 0.02);
  const Vec3 tip = student.set("chains.arm.values.4", 0).chain().shown.joints.back();
  EXPECT_LT(student["arm.sigma6"], 1e-9);
  EXPECT_LT(
      glm::distance(
          student.set("chains.arm.values.3", 50).set("chains.arm.values.5", 20).chain().shown.joints.back(),
          tip),
      1e-9);
}

PAGE_TEST(23, 3) {
  EXPECT_EQ(least(student.over_time("arm.reached")), 1);
  const std::vector<double> q4 = student.over_time("arm.value3");
  EXPECT_GT(std::abs(std::remainder(q4[110] - q4[70], 360)), 130);
  EXPECT_GT(wrist_speed(student), 500);
  EXPECT_LT(wrist_speed(student.set("chains.arm.path", "joints")), 70);
}

PAGE_TEST(23, 4) {
  EXPECT_EQ(student.right_choice(), "Tilt the tool down by 25°");
  EXPECT_GT(wrist_speed(student.suppose("chains.arm.iterations", "1000")), 500);
  EXPECT_GT(wrist_speed(Student(student).suppose("chains.arm.orientation.rpy", "[90, 0, 90]")), 500);
  EXPECT_LT(wrist_speed(student.set("chains.arm.orientation.rpy", "[0, 115, 0]")), 100);
  EXPECT_EQ(least(student.over_time("arm.reached")), 1);
}

}  // namespace
}  // namespace course
