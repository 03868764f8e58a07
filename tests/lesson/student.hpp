#pragma once

// Does what a page asks, with only what the page offers, and reads off what it shows.

#include <set>

#include "base/markup.hpp"
#include "lesson/exercises.hpp"
#include "lesson/pages.hpp"
#include "lesson/stepping.hpp"
#include "play/quantities.hpp"
#include "play/readout.hpp"
#include "scene/check.hpp"
#include "scene/json.hpp"
#include "support/scenes.hpp"

namespace course {

using ik::Vec3;

class Student {
 public:
  Student(const std::string& lesson, int page)
      : scene(support::built_in(lesson, {"lesson.page=" + std::to_string(page)})), authored(scene) {}

  const scene::Page& page() const { return *lesson::open_page(scene); }

  /// Moves one of the page's controls. `value` is JSON, or plain text.
  Student& set(const std::string& path, const std::string& value) {
    EXPECT_TRUE(std::ranges::any_of(page().controls,
                                    [&](const std::string& control) { return path.starts_with(control); }))
        << "the page does not offer " << path;
    return suppose(path, value);
  }
  Student& set(const std::string& path, double value) { return set(path, fmt::format("{}", value)); }

  /// Any change, for a claim about what would happen otherwise.
  Student& suppose(const std::string& path, const std::string& value) {
    set_field(scene, path, value);
    complete(scene, store::load_rig);
    return *this;
  }

  Student& drag_target(const Vec3& to, std::size_t chain = 0) {
    EXPECT_TRUE(scene.show.targets);
    scene.world.chains[chain].target.held = to;
    return *this;
  }

  play::Frame frame(double time = 0) const {
    return play::frame_of(scene.world, time, {.errors = true, .steps = 10'000});
  }
  play::ChainFrame chain(std::size_t index = 0, double time = 0) const { return frame(time).chains[index]; }

  /// A live value such as "arm.miss", in metres or degrees.
  double operator[](const std::string& name) const { return play::quantity(frame(), name).value().value; }

  /// That value on every frame of the timeline.
  std::vector<double> over_time(const std::string& name) const {
    std::vector<double> values;
    support::for_each_frame(scene.world, [&](const play::Frame& each) {
      values.push_back(play::quantity(each, name).value().value);
    });
    return values;
  }

  std::string text() const { return base::plain_text(play::live_text(page().text, scene, frame())); }

  bool has_done_it() const { return lesson::is_brought_about(scene, authored, frame()); }
  bool accepts(double number) const { return lesson::is_right_number(*page().exercise, frame(), number); }
  /// The text of the right choice.
  std::string right_choice() const { return page().exercise->choices.at(page().exercise->answer - 1); }

  scene::Scene scene;
  scene::Scene authored;
};

inline Student& pose_arm(Student& student, const std::string& angles) {
  return student.set("chains.arm.input", R"([{"angles": [)" + angles + "]}]");
}

inline double most(const std::vector<double>& values) { return *std::ranges::max_element(values); }
inline double least(const std::vector<double>& values) { return *std::ranges::min_element(values); }

/// The largest change from one value to the next.
inline double largest_jump(const std::vector<double>& values) {
  double jump = 0;
  for (std::size_t i = 1; i < values.size(); ++i) jump = std::max(jump, std::abs(values[i] - values[i - 1]));
  return jump;
}

/// The pages that have a test, as a lesson's number and a page's.
inline std::set<std::pair<int, int>>& tested_pages() {
  static std::set<std::pair<int, int>> pages;
  return pages;
}

inline bool note_tested(int lesson, int page) noexcept { return tested_pages().emplace(lesson, page).second; }

inline std::string lesson_name(int number) {
  for (const store::BuiltIn& entry : store::built_ins()) {
    if (entry.name.starts_with(fmt::format("lesson-{:02}-", number))) return entry.name;
  }
  return "";
}

}  // namespace course

/// The test of one page. Its body has a `student` on that page.
#define PAGE_TEST(lesson, page)                                                            \
  void check_##lesson##_##page(course::Student& student);                                  \
  [[maybe_unused]] const bool noted_##lesson##_##page = course::note_tested(lesson, page); \
  TEST(Lesson##lesson, Page##page) {                                                       \
    course::Student student(course::lesson_name(lesson), page);                            \
    check_##lesson##_##page(student);                                                      \
  }                                                                                        \
  void check_##lesson##_##page(course::Student& student)
