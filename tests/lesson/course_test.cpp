// What holds for every lesson. The other files here test each page's own claims.

#include "edit/records.hpp"
#include "lesson/grade.hpp"
#include "lesson/student.hpp"
#include "lesson/texts.hpp"
#include "picture/font.hpp"
#include "picture/formula.hpp"

namespace course {
namespace {

template <class Look>
void for_each_page(const Look& look) {
  for (const store::BuiltIn& entry : store::built_ins()) {
    const std::size_t pages = entry.lesson ? support::built_in(entry.name).lesson->pages.size() : 0;
    for (int page = 1; page <= static_cast<int>(pages); ++page) {
      SCOPED_TRACE(fmt::format("{}, page {}", entry.name, page));
      look(Student(entry.name, page), std::stoi(entry.name.substr(7)), page);
    }
  }
}

TEST(Course, EveryLessonIsInAPartAndHasAnExercise) {
  for (const store::BuiltIn& entry : store::built_ins()) {
    EXPECT_EQ(entry.lesson, !entry.part.empty()) << entry.name;
    EXPECT_EQ(entry.lesson, !entry.asks.empty()) << entry.name;
  }
}

TEST(Course, EachLessonLeadsToTheNextAndCountsJointsFromOne) {
  for_each_page([](const Student& student, int lesson, int) {
    EXPECT_EQ(student.scene.lesson->next, lesson_name(lesson + 1));
    EXPECT_THAT(student.scene.title, testing::StartsWith(fmt::format("{}. ", lesson)));
    EXPECT_TRUE(student.scene.show.from_one);
  });
}

TEST(Course, TheFirstReleasesNamesAndProgressStillFindTheirLessons) {
  EXPECT_EQ(store::built_in_name("lesson-05-fabrik"), "lesson-06-fabrik");
  EXPECT_EQ(store::built_in_name("lesson-fabrik"), "lesson-06-fabrik");
  EXPECT_EQ(store::built_in_name("lesson-look-at"), "lesson-24-look-at");
  EXPECT_EQ(store::built_in_name("look-at"), "look-at");
  EXPECT_EQ(store::built_in_name("lesson-06"), "");
  const Student student("lesson-05-fabrik", 5);
  EXPECT_EQ(lesson::id_of(student.scene), "5. FABRIK, pass by pass");
  EXPECT_EQ(lesson::id_of(student.page().exercise.value()),
            "What is the $x$ of $p_2$ after the next move, to two decimals?");
}

TEST(Course, UntitledLessonsHaveTheirOwnProgressAndKeepWhatTheyShared) {
  const auto id_with = [](const char* text) {
    return lesson::id_of(scene::Scene{.lesson = scene::Lesson{.pages = {{.text = text}}}});
  };
  edit::Records records{{"", "Old?", true}};
  record_for(records, id_with("One"), "New?").done = true;
  EXPECT_FALSE(find_record(records, id_with("Two"), "New?").done);
  EXPECT_TRUE(find_record(records, id_with("Two"), "Old?").done);
}

TEST(Course, EveryPageHasATestAndCanBeDrawn) {
  for_each_page([](const Student& student, int lesson, int page) {
    EXPECT_TRUE(tested_pages().contains({lesson, page}));
    EXPECT_THAT(lesson::warnings_of(student.scene), testing::IsEmpty());
    const play::Frame frame = student.frame();
    for (const auto& [place, text] : lesson::texts_of(student.scene, student.page())) {
      const std::string shown = base::plain_text(play::live_text(text, student.scene, frame));
      EXPECT_EQ(shown.find_first_of("{$"), std::string::npos) << shown;
      EXPECT_EQ(shown.find("**"), std::string::npos) << shown;
      for (const char32_t letter : picture::letters_of(shown))
        EXPECT_TRUE(picture::has_glyph(letter)) << shown;
    }
  });
}

TEST(Course, EveryExerciseStartsUnsolvedAndStaysSoByItself) {
  for_each_page([](const Student& student, int, int) {
    const auto& exercise = student.page().exercise;
    if (!exercise) return;
    EXPECT_NE(exercise->hint, "");
    EXPECT_NE(exercise->explanation, "");
    if (lesson::kind_of(*exercise) == lesson::Asks::script) {
      const scene::Script& script = *student.scene.world.chains[0].tuning.script;
      EXPECT_LE(base::finish(lesson::grade(script.text, *script.as)).passed(), 3);
    }
    if (lesson::kind_of(*exercise) != lesson::Asks::state) return;
    support::for_each_frame(student.scene.world, [&](const play::Frame& frame) {
      ASSERT_FALSE(lesson::is_brought_about(student.scene, student.authored, frame)) << frame.time;
    });
  });
}

}  // namespace
}  // namespace course
