// iklab grade, and iklab starter

#include "lesson/grade.hpp"

#include <deque>
#include <future>
#include <thread>
#include <variant>

#include "app/commands.hpp"
#include "app/meter.hpp"
#include "app/outputs.hpp"
#include "os/platform.hpp"
#include "scene/check.hpp"
#include "scene/json.hpp"
#include "script/starters.hpp"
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

/// A grade, or why the file cannot be read.
using Marked = std::variant<lesson::Grade, std::string>;

Marked grade_file(const std::string& file, scene::Homework homework) {
  std::string code;
  try {
    code = store::read_script(file).text;
  } catch (const base::Error& error) {
    return error.what();
  }
  return base::finish(lesson::grade(code, homework));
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
  std::deque<std::future<Marked>> running;
  auto next = options.scripts.begin();
  Meter meter;
  for (const std::string& file : options.scripts) {
    while (running.size() < lanes && next != options.scripts.end())
      running.push_back(std::async(std::launch::async, grade_file, *next++, homework));
    while (running.front().wait_for(std::chrono::milliseconds(100)) != std::future_status::ready)
      meter.show("Grading " + file);
    meter.wipe();
    const Marked marked = running.front().get();
    running.pop_front();
    if (const auto* cause = std::get_if<std::string>(&marked)) {
      fmt::print(stderr, "iklab: {}; it gets no mark\n", *cause);
      fmt::print(R"({{"script": {}, "passed": null, "total": {}, "failures": [], "error": {}}}{})",
                 scene::quote(file), lesson::cases_for(homework).size(), scene::quote(*cause), '\n');
      continue;
    }
    const auto& result = std::get<lesson::Grade>(marked);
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

void give_starter(const Options& options) {
  const std::string code = store::read_script(std::string(script::starter_prefix) + options.algorithm).text;
  if (options.output.empty()) return fmt::print("{}", code);
  const os::Path output = os::to_path(options.output);
  if (os::extension(output) != ".lua")
    throw UsageError(fmt::format("-o: {} must end in .lua", options.output));
  write_output(output, code, options.force);
}

}  // namespace app
