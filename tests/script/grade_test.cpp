// Right solutions pass however they are written, and each of the usual mistakes fails with a message.

#include "lesson/grade.hpp"

#include <fmt/format.h>

#include "script/run.hpp"
#include "script/support.hpp"
#include "store/scripts.hpp"

namespace support {
namespace {

using scene::Homework;

constexpr Homework homeworks[]{Homework::two_bone, Homework::fabrik, Homework::ccd, Homework::transpose,
                               Homework::dls};

std::string name_of(Homework homework) { return std::string(ik::name(solver_of(homework))); }

/// A line for each failure.
std::string failures_of(const std::string& code, Homework homework) {
  std::string lines;
  for (const lesson::Grade::Failure& failure : base::finish(lesson::grade(code, homework)).failures)
    lines += fmt::format("{} {}: {}\n", failure.number, failure.name, failure.message);
  return lines;
}

constexpr int little = 3;

int mark_of(const std::string& code, Homework homework) {
  return base::finish(lesson::grade(code, homework)).passed();
}

/// A solution with one piece of its text replaced.
struct Change {
  std::string file, from, to;
  std::string message;

  std::string code() const {
    std::string text = solution(file);
    return text.replace(text.find(from), from.size(), to);
  }
  Homework homework() const {
    return *std::ranges::find_if(homeworks, [&](Homework each) { return file.starts_with(name_of(each)); });
  }
  std::string failures() const { return failures_of(code(), homework()); }
};

TEST(Grading, EachSolutionPassesAsItsOwnAlgorithmAndAsNoOther) {
  for (const auto& entry : std::filesystem::directory_iterator(solutions_folder())) {
    const std::string name = os::to_text(entry.path().stem());
    for (const Homework homework : homeworks) {
      const std::string failures = failures_of(solution(name), homework);
      EXPECT_EQ(failures.empty(), name.starts_with(name_of(homework)))
          << name << " as " << name_of(homework) << '\n'
          << failures;
      if (failures.empty()) continue;
      EXPECT_LE(mark_of(solution(name), homework), little) << name << " as " << name_of(homework);
    }
  }
}

TEST(Grading, AStarterRunsButDoesNotPassAndFitsThePanel) {
  for (const Homework homework : homeworks) {
    const std::string code = store::read_script("starter:" + name_of(homework)).text;
    EXPECT_EQ(mark_of(code, homework), 0) << name_of(homework);
    EXPECT_EQ(mark_of("function iterate() end", homework), 0);
    int column = 0;
    for (const char byte : code) {
      column = byte == '\n' ? 0 : column + ((byte & 0xC0) != 0x80);
      ASSERT_LE(column, 56) << name_of(homework);
    }
    const lesson::Case posed = lesson::cases_for(homework)[0];
    EXPECT_EQ(script::run({code, posed.joints, posed.target}).error, "");
  }
}

constexpr const char* ccd_angle = "math.atan(length(axis), along)";
constexpr const char* best_alpha = "dot(e, moved) / dot(moved, moved)";

TEST(Grading, OtherRightWaysPass) {
  // clang-format off
  const Change changes[]{
      {"two-bone", "side * across", "side * -across"},
      {"fabrik", "local root = p[1]", "local root = vec(p[1].x, p[1].y, p[1].z)"},
      {"ccd", ccd_angle, "math.acos(math.max(-1, math.min(1, along / length(to_tip) / length(to_target))))"},
      {"ccd", ccd_angle, "math.min(0.25, math.atan(length(axis), along))"},
      {"ccd", "#p - 1, 1, -1", "#p, 1, -1"},
      {"ccd", "#p - 1, 1, -1", "1, #p - 1"},
      {"ccd-rodrigues", "i = 1, #p - 1", "i = #p - 1, 1, -1"},
      {"transpose", best_alpha, "0.01"},
      {"transpose", best_alpha, "0.04"},
      {"transpose", best_alpha, "0.5 * dot(e, moved) / dot(moved, moved)"},
      {"transpose-matrices", "0.05", "0.02"},
      {"dls", "lambda = 0.3", "lambda = 0.01"},
      {"dls", "lambda = 0.3", "lambda = 0.1"},
      {"dls", "lambda = 0.3", "lambda = 2"},
      {"dls", "lambda = 0.3", "lambda = 0.05 + length(e)"},
      {"dls", "p[i], f)", "p[i], f) * 0.1"},
      {"dls-matrices", "math.pow(0.5, 2)", "1"},
  };
  // clang-format on
  for (const Change& change : changes) EXPECT_EQ(change.failures(), "") << change.file << ": " << change.to;
}

TEST(Grading, TheUsualMistakesFailAndSayWhy) {
  // clang-format off
  const Change changes[]{
      {"two-bone", "cosine = math.max(-1, math.min(1, cosine))", "", "is acos given more than 1"},
      {"two-bone", "d * d - b * b", "d * d + b * b", "law of cosines"},
      {"two-bone", "math.acos(cosine)", "math.deg(math.acos(cosine))", "radians"},
      {"two-bone", "p[2] + normalize(target - p[2]) * b", "target", "out of reach: the bone from p[2] to p[3] is stretched"},
      {"two-bone", "p[2] = p[1] + ", "p[2] = ", "the bone from p[1] to p[2]"},
      {"two-bone", "side_of(way, p[2] - p[1])", "vec(-way.y, way.x, 0)", "in three dimensions: the bone"},
      {"fabrik", "p[1] = root", "do return end", "the root, p[1], has moved"},
      {"fabrik", "p[1] = root", "", "the root, p[1], has moved"},
      {"fabrik", "p[1] = root", "p[1] = vec(0, 0, 0)", "the root, p[1], has moved"},
      {"fabrik", "i = 1, #p - 1", "i = 1, #p - 2", "the bone from p[3] to p[4]"},
      {"fabrik", "i = 1, #p - 1", "i = 1, #p", "an index outside 1 to #p"},
      {"fabrik", "#p - 1, 1, -1", "#p - 1, 0, -1", "an index outside 1 to #p"},
      {"fabrik", "#p - 1, 1, -1", "#p - 1, 1", "a step of -1"},
      {"fabrik", "way * lengths[i]", "way * lengths[i + 1]", "an index outside 1 to #lengths"},
      {"fabrik", "way * lengths[i]", "way * lengths[1]", "use lengths[i]"},
      {"fabrik", "p[i] - p[i + 1]", "p[i + 1] - p[i]", "on the first pass a joint slides to the far side"},
      {"fabrik", "normalize(p[i + 1] - p[i])", "normalize(p[i] - p[i + 1])", "on the second pass a joint slides to the far side"},
      {"fabrik", "normalize(p[i + 1] - p[i])", "p[i + 1] - p[i]", "the bone from p[1] to p[2]"},
      {"fabrik", "p[#p] = target", "p[#p].x = target.x", "line 10: this point is a copy"},
      {"ccd", "cross(to_tip, to_target)", "cross(to_target, to_tip)", "the wrong way"},
      {"ccd", "axis, angle)", "axis, math.deg(angle))", "in degrees"},
      {"ccd", "for i = #p - 1, 1, -1 do\n    local to_tip = p[#p]", "local tip = p[#p] for i = #p - 1, 1, -1 do local to_tip = tip", "read p[#p] again"},
      {"ccd", "k = i + 1, #p", "k = i + 1, i + 1", "the bone from"},
      {"ccd", "#p - 1, 1, -1", "#p - 1, 2, -1", "turn every joint once"},
      {"ccd", "#p - 1, 1, -1", "#p - 2, 1, -1", "turn every joint once"},
      {"ccd", "p[i] + rotate(p[k] - p[i],", "rotate(p[k],", "the bone from"},
      {"ccd", ccd_angle, "math.acos(dot(normalize(to_tip), normalize(to_target)))", "is acos given more than 1"},
      {"ccd", ccd_angle, "math.acos(along / (length(to_tip) * length(to_target)))", "is acos given more than 1"},
      {"ccd", ccd_angle, "math.acos(along / length(to_tip) / length(to_target))", "is acos given more than 1"},
      {"ccd", "cross(to_tip, to_target)", "vec(0, 0, cross(to_tip, to_target).z)", "no joint has moved in z"},
      {"ccd", "p[k] = p[i]", "local moved = p[i]", "no joint has moved"},
      {"transpose-matrices", "target - p[#p]", "p[#p] - target", "every joint turns the wrong way"},
      {"transpose", best_alpha, "1", "step too large"},
      {"transpose", best_alpha, "1e-4", "step too small"},
      {"transpose", "local r = p[#p] - p[i]", "local r = p[i + 1] - p[i]", "proportions of Jᵀe"},
      {"transpose", "rotate(p[k] - p[i], axis, angle)", "p[k] - p[i] + cross(axis, p[k] - p[i])", "is stretched"},
      {"transpose", "cross(r, e)", "vec(0, 0, cross(r, e).z)", "no joint has moved in z"},
      {"dls", "lambda = 0.3", "lambda = 0", "is λ² added to the diagonal"},
      {"dls", "v * lambda ^ 2", "-v * lambda ^ 2", "do not turn as"},
      {"dls", "target - p[#p]", "p[#p] - target", "every joint turns the wrong way"},
      {"dls", "axis, angle)", "axis, math.deg(angle))", "step too large"},
      {"dls", "solve(a, b, c, e)\n  local turns", "damped(e) * 0.002\n  local turns", "do not turn as"},
  };
  // clang-format on
  for (const Change& change : changes) {
    EXPECT_THAT(change.failures(), testing::HasSubstr(change.message)) << change.file << ": " << change.to;
    // These leave nothing of the algorithm to see.
    if (change.message == "no joint has moved" || change.message.starts_with("line") ||
        change.message.ends_with("#lengths") || change.message.starts_with("proportions") ||
        change.message == "do not turn as")
      continue;
    EXPECT_GT(mark_of(change.code(), change.homework()), little) << change.file << ": " << change.to;
  }
}

TEST(Grading, ALoopThatNeverEndsOnOneCaseCostsOnlyThatCase) {
  const Change change{"two-bone", "local way =", "while d > a + b + 0.1 do end local way ="};
  EXPECT_THAT(change.failures(),
              testing::MatchesRegex("[0-9]+ a target out of reach: line [0-9]+: [^\n]*never ends.\n"));
}

}  // namespace
}  // namespace support
