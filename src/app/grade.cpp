// iklab grade, and iklab starter

#include "lesson/grade.hpp"

#include <deque>
#include <future>
#include <thread>

#include "app/commands.hpp"
#include "os/platform.hpp"
#include "scene/check.hpp"
#include "scene/json.hpp"
#include "store/files.hpp"
#include "store/scripts.hpp"

namespace app {
namespace {

scene::Homework homework_named(std::string_view name) {
  auto homework = scene::Homework::two_bone;
  while (ik::name(solver_of(homework)) != name)
    homework = static_cast<scene::Homework>(static_cast<int>(homework) + 1);
  return homework;
}

lesson::Grade grade_file(const std::string& file, scene::Homework homework) {
  try {
    return base::finish(lesson::grade(store::read_script(file).text, homework));
  } catch (const base::Error& error) {
    lesson::Grade unread;
    for (const lesson::Case& posed : lesson::cases_for(homework))
      unread.failures.push_back({++unread.total, posed.name, error.what()});
    return unread;
  }
}

void show_case(Options options, scene::Homework homework) {
  const std::vector<lesson::Case> cases = lesson::cases_for(homework);
  if (options.scripts.size() > 1) throw UsageError("--show: takes one script");
  if (options.shown_case > std::ssize(cases))
    throw UsageError(fmt::format("--show: there are {} cases", cases.size()));
  const lesson::Case& posed = cases[options.shown_case - 1];
  options.scene = options.scripts[0];
  scene::Scene scene = store::scene_of_script(options.scene);
  scene.about = fmt::format("Case {}: {}. Press S to step through it.", options.shown_case, posed.name);
  scene.show.before = true;
  scene.world.chains[0].tuning.script->as = homework;
  lesson::pose_case(posed, scene.world.chains[0]);
  scene::complete(scene);
  open_window(options, scene);
}

}  // namespace

void grade(const Options& options) {
  const scene::Homework homework = homework_named(options.algorithm);
  if (options.shown_case > 0) return show_case(options, homework);
  const std::size_t lanes = std::max(1U, std::thread::hardware_concurrency());
  std::deque<std::future<lesson::Grade>> running;
  auto next = options.scripts.begin();
  for (const std::string& file : options.scripts) {
    while (running.size() < lanes && next != options.scripts.end())
      running.push_back(std::async(std::launch::async, grade_file, *next++, homework));
    const lesson::Grade result = running.front().get();
    running.pop_front();
    std::string failures;
    for (const lesson::Grade::Failure& failure : result.failures) {
      const std::string command = fmt::format("iklab grade {} --as {} --show {}", os::shell_word(file),
                                              options.algorithm, failure.number);
      failures += fmt::format(R"({}{{"case": {}, "name": {}, "message": {}, "open": {}}})",
                              failures.empty() ? "" : ", ", failure.number, scene::quote(failure.name),
                              scene::quote(failure.message), scene::quote(command));
    }
    fmt::print(R"({{"script": {}, "passed": {}, "total": {}, "failures": [{}]}}{})", scene::quote(file),
               result.passed(), result.total, failures, '\n');
  }
}

void print_starter(const Options& options) {
  fmt::print("{}", store::read_script("starter:" + options.algorithm).text);
}

}  // namespace app
