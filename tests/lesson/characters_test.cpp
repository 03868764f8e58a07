// The lessons on characters. Each formula is typed here from its page.

#include <glm/gtc/quaternion.hpp>

#include "lesson/student.hpp"
#include "play/footing.hpp"
#include "play/walking.hpp"
#include "scene/ground.hpp"

namespace course {
namespace {

using testing::DoubleNear;

PAGE_TEST(24, 1) {
  EXPECT_EQ(student["bone.reached"], 1);
  for (const char* share : {"bone.swing0", "bone.swing1", "bone.swing2", "bone.swing3"})
    EXPECT_GT(student[share], 2);
  EXPECT_EQ(student.drag_target({0.6, 0, 0}).chain().result.status, ik::Status::limited);
  EXPECT_NEAR(
      student["bone.swing0"] + student["bone.swing1"] + student["bone.swing2"] + student["bone.swing3"], 60,
      0.1);
}

PAGE_TEST(24, 2) {
  const Vec3 u{1, 0, 0};
  const Vec3 v = glm::normalize(student.chain().goal.target);
  const double half = std::acos(glm::dot(u, v)) / 2;
  const Vec3 part = glm::normalize(glm::cross(u, v)) * std::sin(half);
  EXPECT_THAT(student.text(),
              testing::HasSubstr(fmt::format("(0.00, 0.00, {:.2f}, {:.2f})", part.z, std::cos(half))));
  EXPECT_THAT(student.drag_target({0, 1.4, 0}).text(), testing::HasSubstr("(0.00, 0.00, 0.71, 0.71)"));
}

PAGE_TEST(24, 3) {
  for (const double roll : {40, -100}) {
    student.set("chains.bone.orientation.roll", roll);
    EXPECT_NEAR(student["bone.twist0"], roll, 0.1);
    EXPECT_NEAR(student["bone.swing0"], ik::degrees(std::acos(0.6)), 0.1);
    const ik::Quat both = glm::angleAxis(ik::radians(student["bone.swing0"]), Vec3{0, 0, 1}) *
                          glm::angleAxis(ik::radians(roll), Vec3{1, 0, 0});
    EXPECT_NEAR(std::abs(glm::dot(both, student.chain().shown.rotations[0])), 1, 1e-6);
  }
}

PAGE_TEST(24, 4) {
  EXPECT_THAT(student.text(), testing::HasSubstr(", 0.50)"));
  EXPECT_TRUE(student.accepts(2 * ik::degrees(std::acos(0.5))));
  EXPECT_FALSE(student.accepts(ik::degrees(std::acos(0.5))));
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

PAGE_TEST(25, 1) {
  EXPECT_GT(most(clearances(Student(student).suppose("time", "8.55"))), 0.04);
  EXPECT_LT(least(clearances(student)), -0.04);
  EXPECT_THAT(clearances(student.set("bodies.walker.stages.probe", "true")),
              testing::Each(DoubleNear(0, 0.001)));
}

PAGE_TEST(25, 2) {
  EXPECT_GT(most(clearances(student)), 0.03);
  EXPECT_THAT(clearances(student.set("bodies.walker.stages.pelvis", "true")),
              testing::Each(DoubleNear(0, 0.001)));
}

PAGE_TEST(25, 3) {
  EXPECT_THAT(clearances(student, true), testing::Each(testing::Not(DoubleNear(0, 0.02))));
  EXPECT_THAT(clearances(student.set("bodies.walker.stages.align", "true"), true),
              testing::Each(DoubleNear(0, 0.002)));
}

PAGE_TEST(25, 4) {
  const double drop = 0.9 - std::sqrt(0.84 * 0.84 - 0.3 * 0.3);
  EXPECT_TRUE(student.accepts(drop));
  EXPECT_NEAR(student.drag_target({0.3, 0.1 + drop, 0})["leg.distance"], student["leg.reach"], 1e-9);
}

}  // namespace
}  // namespace course
