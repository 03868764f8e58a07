// The lessons on kinematics and on two bones. Each formula is typed here from its page, and must give the
// page's numbers.

#include <glm/matrix.hpp>

#include "lesson/student.hpp"

namespace course {
namespace {

Vec3 two_forward(double a, double b, double degrees0, double degrees1) {
  const double q0 = ik::radians(degrees0);
  const double q1 = ik::radians(degrees1);
  return {a * std::cos(q0) + b * std::cos(q0 + q1), a * std::sin(q0) + b * std::sin(q0 + q1), 0};
}

double two_lean(double a, double b, double d) {
  return -ik::degrees(std::acos((a * a + d * d - b * b) / (2 * a * d)));
}

double two_theta2(double a, double b, double d) {
  return ik::degrees(std::acos((d * d - a * a - b * b) / (2 * a * b)));
}

void two_pose(Student& student, int q0, int q1) {
  student.set("chains.arm.input", fmt::format(R"([{{"angles": [{}, {}]}}])", q0, q1));
}

void two_lengths(Student& student, double a, double b) {
  student.set("chains.arm.joints", fmt::format("[[0, 0], [{}, 0], [{}, 0]]", a, a + b));
}

Vec3 two_joint(const Student& student, std::size_t joint) { return student.chain().shown.joints[joint]; }

Student& two_drag_pole(Student& student, const Vec3& to) {
  EXPECT_TRUE(student.scene.show.poles);
  student.scene.world.chains[0].pole = to;
  return student;
}

bool two_draws_hip_to_foot(const Student& student) {
  return std::ranges::any_of(student.scene.notes, [](const scene::Note& note) {
    return note.type == scene::NoteType::guide && note.joint == 0 && note.to == 2 && spans_joints(note);
  });
}

/// The furthest that the knee goes in one frame.
double two_knee_jump(const Student& student) {
  double jump = 0;
  std::optional<Vec3> last;
  support::for_each_frame(student.scene.world, [&](const play::Frame& frame) {
    const Vec3 knee = frame.chains[0].shown.joints[1];
    jump = std::max(jump, glm::distance(knee, last.value_or(knee)));
    last = knee;
  });
  return jump;
}

PAGE_TEST(1, 1) {
  EXPECT_THAT(student.text(), testing::HasSubstr("(1.28, 1.07)"));
  for (const auto& [q0, q1] : {std::pair(20, 45), {20, -100}, {130, 45}}) {
    two_pose(student, q0, q1);
    EXPECT_LT(glm::distance(two_joint(student, 2), two_forward(student["arm.a"], student["arm.b"], q0, q1)),
              1e-9);
    EXPECT_NEAR(student["arm.heading0"], q0, 1e-9) << "only the first angle moves the whole arm";
  }
}

PAGE_TEST(1, 2) {
  const Vec3 target = student.chain().goal.target;

  EXPECT_FALSE(Student(student).drag_target(two_joint(student, 2)).has_done_it());
  EXPECT_FALSE(Student(student).suppose("chains.arm.weight", "1").has_done_it());
  // The hint: the elbow alone sets the distance. With the shoulder wrong, the tip is still far off.
  two_pose(student, 20, 95);
  EXPECT_NEAR(glm::length(two_joint(student, 2)), glm::length(target), 0.002);
  EXPECT_FALSE(student.has_done_it());
  // On a phone a slider moves by 3° a pixel.
  for (const auto& [q0, q1] : {std::pair(40, 95), {121, -95}, {41, 93}}) {
    two_pose(student, q0, q1);
    EXPECT_TRUE(student.has_done_it()) << student["arm.miss"];
  }
}

PAGE_TEST(1, 3) {
  for (const Vec3& target : {student.chain().goal.target, Vec3{1.4, -0.3, 0}}) {
    student.drag_target(target);
    EXPECT_LT(glm::distance(two_forward(1, 0.8, student["arm.angle0"], student["arm.angle1"]), target), 1e-6);
  }
  EXPECT_EQ(student.drag_target({2.2, 1, 0}).chain().result.status, ik::Status::too_far);
}

PAGE_TEST(1, 4) {
  // The least and the most that two of the chains differ by.
  const auto gaps = [&](double distance) {
    const play::Frame frame = student.drag_target(glm::normalize(Vec3{1.4, 0.6, 0}) * distance).frame();
    std::vector<double> found;
    for (std::size_t i = 0; i < 3; ++i) {
      EXPECT_EQ(frame.chains[i].limb.rest, frame.chains[0].limb.rest);
      EXPECT_EQ(frame.chains[i].result.status, distance < 2.1 ? ik::Status::reached : ik::Status::too_far);
      found.push_back(
          support::largest_move(frame.chains[i].shown.joints, frame.chains[(i + 1) % 3].shown.joints));
    }
    return found;
  };
  EXPECT_GT(least(gaps(student["one.distance"])), 0.3);
  EXPECT_LT(most(gaps(2.09)), 0.2);
  EXPECT_LT(most(gaps(2.2)), 1e-3);
}

PAGE_TEST(1, 5) {
  EXPECT_TRUE(student.accepts(std::round(two_forward(1, 0.8, 30, 105).y * 100) / 100));
  EXPECT_FALSE(student.accepts(0.5 + 0.8 * std::sin(ik::radians(105.0)))) << "the angles were not added";
}

PAGE_TEST(2, 1) {
  const auto headings = [&] {
    return std::array{student["arm.heading0"], student["arm.heading1"], student["arm.heading2"]};
  };
  const auto before = headings();
  student.set("chains.arm.input.0.angles.1", student["arm.angle1"] + 10);
  EXPECT_THAT(headings(), testing::Pointwise(testing::DoubleNear(1e-9),
                                             std::array{before[0], before[1] + 10, before[2] + 10}));
}

glm::dmat3 joint_transform(const Student& student, int joint) {
  const double angle = ik::radians(student[fmt::format("arm.angle{}", joint)]);
  const double length = joint == 0 ? 0 : student[fmt::format("arm.length{}", joint - 1)];
  return glm::transpose(
      glm::dmat3(std::cos(angle), -std::sin(angle), length, std::sin(angle), std::cos(angle), 0, 0, 0, 1));
}

PAGE_TEST(2, 2) {
  const Vec3 in_frame_0 = joint_transform(student, 1) * Vec3(student["arm.length1"], 0, 1);
  student.set("chains.arm.input.0.angles.0", 0);  // Frame 0 is then the world's.
  EXPECT_LT(glm::distance(glm::dvec2(in_frame_0), glm::dvec2(student.chain().shown.joints[2])), 1e-12);
}

PAGE_TEST(2, 3) {
  const Vec3 tip = joint_transform(student, 0) * joint_transform(student, 1) * joint_transform(student, 2) *
                   Vec3(0.5, 0, 1);
  EXPECT_THAT(student.text(), testing::HasSubstr(fmt::format("({:.2f}, {:.2f})", tip.x, tip.y)));
  EXPECT_NEAR(pose_arm(student, "0, 0, 0")["arm.x"], 0.9 + 0.7 + 0.5, 1e-12);
}

PAGE_TEST(2, 4) {
  const Vec3 before = student.chain().shown.joints.back();
  EXPECT_NEAR(student["arm.heading2"], 100, 1e-9);
  EXPECT_NEAR(pose_arm(student, "70, 30, 0")["arm.heading2"], 100, 1e-9);
  EXPECT_GT(glm::distance(student.chain().shown.joints.back(), before), 1);
}

PAGE_TEST(2, 5) {
  EXPECT_TRUE(student.accepts(0.9 * std::sin(ik::radians(30)) + 0.7 * std::sin(ik::radians(90))));
  EXPECT_FALSE(student.accepts(1.25));
}

PAGE_TEST(3, 1) {
  EXPECT_NEAR(student["arm.distance"], std::hypot(1.35, 0.3), 1e-9);
  student.drag_target({0.6, 0.8, 0});
  EXPECT_THAT(student.text(),
              testing::AllOf(testing::HasSubstr("a = 1.00 m"), testing::HasSubstr("b = 0.80 m"),
                             testing::HasSubstr("d = 1.00 m")));
}

PAGE_TEST(3, 2) {
  const double d = student["arm.distance"];
  EXPECT_NEAR(student["arm.theta2"], two_theta2(1, 0.8, d), 1e-6);
  EXPECT_NEAR(student["arm.cosine"], std::cos(ik::radians(two_theta2(1, 0.8, d))), 1e-9);
  EXPECT_NEAR(student.drag_target({0, -d, 0})["arm.theta2"], two_theta2(1, 0.8, d), 1e-6);
  student.drag_target({std::hypot(1, 0.8), 0, 0});
  EXPECT_NEAR(student["arm.cosine"], 0, 1e-9);
  EXPECT_NEAR(student["arm.theta2"], 90, 1e-6);
  two_lengths(student, 0.7, 1.1);
  EXPECT_NEAR(student["arm.theta2"], two_theta2(0.7, 1.1, student["arm.distance"]), 1e-6);
}

PAGE_TEST(3, 3) {
  EXPECT_THAT(student.text(), testing::HasSubstr(" 38.0°"));
  support::for_each_frame(student.scene.world, [](const play::Frame& frame) {
    const auto off = [&](const char* name, double degrees) {
      return std::abs(std::remainder(play::quantity(frame, name).value().value - degrees, 360));
    };
    const Vec3& target = frame.chains[0].goal.target;
    const double phi = ik::degrees(std::atan2(target.y, target.x));
    const double lean = two_lean(1, 0.8, 1.3);
    const double theta2 = two_theta2(1, 0.8, 1.3);
    ASSERT_LT(most({off("arm.direction", phi), off("arm.alpha", -lean), off("arm.theta2", theta2),
                    off("arm.heading0", phi + lean)}),
              1e-6);
    ASSERT_LT(glm::distance(two_forward(1, 0.8, phi + lean, theta2), target), 1e-9);
  });
  EXPECT_GT(most(student.over_time("arm.direction")), 170);
}

PAGE_TEST(3, 4) {
  Student flipped = student;
  flipped.set("chains.arm.bend", -1);
  EXPECT_NEAR(flipped["arm.angle0"], flipped["arm.direction"] + flipped["arm.alpha"], 1e-6);
  EXPECT_NEAR(flipped["arm.theta2"], -student["arm.theta2"], 1e-6);
  EXPECT_LT(flipped["arm.miss"], 1e-9);
  EXPECT_GT(glm::distance(two_joint(student, 1), two_joint(flipped, 1)), 1);
  for (const Vec3& rim : {Vec3{1.8, 0, 0}, Vec3{0.2, 0, 0}})
    EXPECT_LT(glm::distance(two_joint(student.drag_target(rim), 1), two_joint(flipped.drag_target(rim), 1)),
              1e-3);
}

PAGE_TEST(3, 5) {
  const double theta2 = two_theta2(student["arm.a"], student["arm.b"], student["arm.distance"]);
  EXPECT_TRUE(student.accepts(std::round(theta2)));
  EXPECT_FALSE(student.accepts(180 - theta2));
  EXPECT_FALSE(student.scene.show.geometry || student.scene.show.angles) << "they would give the answer away";
}

PAGE_TEST(4, 1) {
  EXPECT_NEAR(student["arm.reach"], student["arm.a"] + student["arm.b"], 1e-9);
  EXPECT_EQ(student.chain().result.status, ik::Status::too_far);
  EXPECT_NEAR(student["arm.heading0"], student["arm.direction"], 1e-4);
  EXPECT_NEAR(student["arm.heading1"], student["arm.direction"], 1e-4);
  EXPECT_NEAR(student["arm.error"], student["arm.distance"] - student["arm.reach"], 1e-6);
  EXPECT_EQ(student.drag_target({1.2, 0.6, 0})["arm.reached"], 1);
}

PAGE_TEST(4, 2) {
  EXPECT_EQ(student.chain().result.status, ik::Status::too_close);
  EXPECT_NEAR(student["arm.inner"], std::abs(student["arm.a"] - student["arm.b"]), 1e-9);
  EXPECT_NEAR(glm::length(two_joint(student, 2)), student["arm.inner"], 1e-6);
  two_lengths(student, 0.6, 1);
  EXPECT_NEAR(student["arm.inner"], 0.4, 1e-9);
  two_lengths(student, 1, 1);
  EXPECT_NEAR(student["arm.inner"], 0, 1e-9);
  EXPECT_EQ(student["arm.reached"], 1);
}

PAGE_TEST(4, 3) {
  const std::vector<double> distances = student.over_time("arm.distance");
  const std::vector<double> elbow = student.over_time("arm.angle1");
  const double steady_step = (most(distances) - least(distances)) / 120;
  EXPECT_NEAR(largest_jump(distances), steady_step, 1e-6);
  const double pop = largest_jump(elbow);
  EXPECT_GT(pop, 5 * std::abs(elbow[1] - elbow[0]));
  EXPECT_LT(largest_jump(student.set("chains.arm.soften", 0.1).over_time("arm.angle1")), pop / 4);
  EXPECT_THAT(student.drag_target({1.58, 0, 0})["arm.miss"],
              testing::AllOf(testing::Gt(0.005), testing::Lt(0.1)));
}

PAGE_TEST(4, 4) {
  const std::vector<double> cosines = student.over_time("arm.cosine");
  const std::vector<double> broken = student.over_time("arm.x");
  const std::vector<double> fixed = student.set("chains.arm.broken", "false").over_time("arm.angle1");
  EXPECT_LT(cosines[0], 1);
  EXPECT_GT(most(cosines), 1);
  for (std::size_t i = 0; i < cosines.size(); ++i) {
    ASSERT_EQ(std::isnan(broken[i]), cosines[i] > 1) << i;
    ASSERT_NEAR(std::abs(fixed[i]), ik::degrees(std::acos(std::clamp(cosines[i], -1.0, 1.0))), 1e-3) << i;
  }
}

PAGE_TEST(4, 5) {
  for (const auto& [a, b, right] : {std::tuple(1.1, 0.8, true),
                                    {0.8, 1.1, true},
                                    {1.11, 0.81, true},
                                    {1.0, 0.9, false},
                                    {1.0, 0.7, false}}) {
    two_lengths(student, a, b);
    EXPECT_EQ(student.has_done_it(), right) << a << ' ' << b;
  }
}

PAGE_TEST(5, 1) {
  EXPECT_TRUE(two_draws_hip_to_foot(student));
  const Vec3 knee = two_joint(student, 1);
  EXPECT_GT(knee.x, 0.4);
  // At this height the line is at x = 0.055.
  for (const Vec3& pole : {Vec3{1.5, 0.2, 0}, Vec3{0.07, 1, 0}})
    EXPECT_LT(glm::distance(two_joint(two_drag_pole(student, pole), 1), knee), 1e-9);
  EXPECT_LT(two_joint(two_drag_pole(student, {0.04, 1, 0}), 1).x, -0.4);
  EXPECT_LT(student["leg.miss"], 1e-9);
}

PAGE_TEST(5, 2) {
  const Vec3 hip = two_joint(student, 0);
  const Vec3 foot = student.chain().goal.target;
  const Vec3 w = glm::normalize(foot - hip);
  const double alpha = ik::radians(std::abs(two_lean(0.9, 0.9, glm::distance(hip, foot))));
  for (const Vec3& pole : {Vec3{1.1, 1.1, 0.3}, Vec3{-0.4, 0.2, 1}, Vec3{0.1, 2, -1}}) {
    const Vec3 s = glm::normalize(pole - hip - w * glm::dot(pole - hip, w));
    const Vec3 knee = hip + 0.9 * (w * std::cos(alpha) + s * std::sin(alpha));
    EXPECT_LT(glm::distance(two_joint(two_drag_pole(student, pole), 1), knee), 1e-6);
    EXPECT_LT(student["leg.miss"], 1e-9);
  }
}

PAGE_TEST(5, 3) {
  EXPECT_TRUE(two_draws_hip_to_foot(student));
  const auto knee_xs = [&] {
    std::vector<double> xs;
    support::for_each_frame(student.scene.world, [&](const play::Frame& frame) {
      xs.push_back(frame.chains[0].shown.joints[1].x);
    });
    return xs;
  };
  EXPECT_LT(least(knee_xs()), -0.3);
  EXPECT_GT(most(knee_xs()), 0.3);
  const double swing = two_knee_jump(student);
  EXPECT_LT(two_knee_jump(two_drag_pole(student, {1.2, 0.9, 0})), swing / 3);
  EXPECT_GT(least(knee_xs()), 0.3);
}

PAGE_TEST(5, 4) {
  EXPECT_TRUE(two_draws_hip_to_foot(student));
  EXPECT_TRUE(std::ranges::any_of(student.scene.notes, [](const scene::Note& note) {
    return note.text == "up" && note.vector && glm::normalize(*note.vector) == Vec3{0, 1, 0};
  }));
  // A knee that points forward turns the shin clockwise.
  const std::vector<double> feet = student.over_time("leg.x");
  const std::vector<double> knees = student.over_time("leg.angle1");
  for (std::size_t i = 0; i < feet.size(); ++i)
    ASSERT_TRUE(std::abs(feet[i]) < 1e-6 || (feet[i] > 0) == (knees[i] < 0)) << i;
  EXPECT_GT(two_knee_jump(student), 1);
  student.set("chains.leg.broken", "false");
  EXPECT_LT(two_knee_jump(student), 0.02);
  EXPECT_LT(most(student.over_time("leg.angle1")), 0);
}

PAGE_TEST(5, 5) {
  EXPECT_TRUE(two_draws_hip_to_foot(student));
  EXPECT_GT(student.chain().goal.pole.value().x, two_joint(student, 0).x);
  EXPECT_GT(student["leg.angle1"], 0);
  Student standing = student;
  EXPECT_LT(standing.drag_target({0.1, 0.35, 0})["leg.angle1"], 0) << "this pole suits walking";
  EXPECT_FALSE(standing.has_done_it());
  EXPECT_FALSE(two_drag_pole(student, {1.4, 0.5, 0}).has_done_it());
  EXPECT_TRUE(two_drag_pole(student, {1.2, 1.7, 0}).has_done_it());
}

}  // namespace
}  // namespace course
