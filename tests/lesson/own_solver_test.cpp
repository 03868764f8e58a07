// The lesson in which the student writes solvers.

#include "lesson/grade.hpp"
#include "lesson/student.hpp"

namespace course {
namespace {

using testing::HasSubstr;

PAGE_TEST(26, 1) {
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

PAGE_TEST(26, 2) { expect_solution_passes(student, "two-bone"); }
PAGE_TEST(26, 3) { expect_solution_passes(student, "fabrik"); }
PAGE_TEST(26, 4) { expect_solution_passes(student, "ccd"); }
PAGE_TEST(26, 5) { expect_solution_passes(student, "transpose"); }
PAGE_TEST(26, 6) { expect_solution_passes(student, "dls"); }

}  // namespace
}  // namespace course
