// Nobody's work is lost: random sessions against a simple model, and the ways of leaving a scene.

#include <nlohmann/json.hpp>

#include "app/autosave.hpp"
#include "app/disk.hpp"
#include "app/program.hpp"
#include "app/progress.hpp"
#include "edit/actions.hpp"
#include "edit/authoring.hpp"
#include "edit/changes.hpp"
#include "edit/documents.hpp"
#include "edit/lessons.hpp"
#include "edit/references.hpp"
#include "lesson/pages.hpp"
#include "store/files.hpp"

namespace support {
namespace {

using testing::HasSubstr, testing::Not;

constexpr std::string_view homework = R"({"version": 1, "title": "Homework",
  "chains": [{"name": "main", "joints": [[0, 0], [1, 0], [2, 0]], "target": [1, 1]},
             {"name": "mine", "solver": "script", "script": {"file": "starter:ccd", "as": "ccd"},
              "joints": [[0, 0], [0.6, 0.8], [1.4, 0.8]], "target": [1.5, 0.1]}],
  "lesson": {"pages": [
    {"text": "{main.error}", "controls": ["chains.0.weight"]},
    {"text": "{main.error}", "set": {"chains.main.weight": 0.5}, "controls": ["chains.mine.script"],
     "exercise": {"ask": "Write CCD.", "grade": "mine"}},
    {"text": "{main.error}", "set": {"chains.0.target": [0, 2]}}]}})";

/// A window, without its picture.
struct Desk {
  explicit Desk(const std::string& source) : session(app::disk(), store::open_written(source), source) {
    progress.tend(session);
  }

  void answer(std::string_view label) {
    ASSERT_EQ(std::exchange(session.dialog, edit::Dialog::none), edit::Dialog::question);
    const std::vector<edit::Answer> answers = session.question.answers;
    const auto chosen = std::ranges::find(answers, label, &edit::Answer::label);
    ASSERT_NE(chosen, answers.end()) << label;
    if (chosen->choose) chosen->choose(session);
  }

  void type(const std::string& code) {
    script() = {.code = code, .as = script().as};
    session.open.document.settle();
    progress.tend(session);
  }

  std::vector<scene::Chain>& chains() { return session.scene().world.chains; }
  scene::Script& script() { return *chains()[1].tuning.script; }

  edit::Session session;
  app::ProgressFile progress;
};

class Work : public ProgramTest {
 protected:
  void SetUp() override {
    setenv("XDG_CONFIG_HOME", (scratch / "config").c_str(), 1);
    os::write_file(scratch / "a.json", homework);
  }

  std::string file() const { return os::to_text(scratch / "a.json"); }
};

/// What the teacher has made, as far as the test changes it.
struct Lesson {
  using Chains = std::vector<std::pair<std::string, double>>;  ///< Names and weights.
  std::vector<Chains> pages;
  double ease = 0.15;  ///< Of the first chain, which only an edit by hand changes.
  bool operator==(const Lesson&) const = default;
};

Lesson lesson_in(const scene::Scene& written) {
  Lesson found{.ease = written.world.chains[0].ease};
  for (int page = 1; page <= std::ssize(written.lesson->pages); ++page) {
    const scene::Scene shown = lesson::shown_of(written, page);
    found.pages.emplace_back();
    for (const scene::Chain& chain : shown.world.chains)
      found.pages.back().emplace_back(chain.name, chain.tuning.weight);
    EXPECT_EQ(shown.world.chains[0].ease, found.ease);
    EXPECT_EQ(shown.world.chains[1].tuning.script->file, "starter:ccd");
    if (const std::string& text = lesson::open_page(shown)->text; !text.empty()) {
      EXPECT_EQ(text, '{' + shown.world.chains[0].name + ".error}");
    }
  }
  return found;
}

class RandomWork {
 public:
  RandomWork(std::string file, unsigned seed) : file_(std::move(file)), random_(seed) {}

  void act() {
    using Act = void (RandomWork::*)();
    static constexpr Act acts[]{
        &RandomWork::edit,      &RandomWork::edit,   &RandomWork::add,      &RandomWork::remove,
        &RandomWork::rename,    &RandomWork::spread, &RandomWork::add_page, &RandomWork::turn,
        &RandomWork::turn,      &RandomWork::type,   &RandomWork::type,     &RandomWork::type_elsewhere,
        &RandomWork::save,      &RandomWork::undo,   &RandomWork::undo,     &RandomWork::redo,
        &RandomWork::edit_file, &RandomWork::reopen, &RandomWork::crash};
    (this->*acts[pick(std::size(acts))])();
    desk_->progress.tend(session());
    ASSERT_FALSE(session().notice.error) << session().notice.text;
  }

  void check() {
    ASSERT_EQ(lesson_in(document().written()), now_);
    ASSERT_EQ(lesson_in(store::open_written(file_)), saved_);
    ASSERT_TRUE(document().unsaved() || now_ == saved_);
    ASSERT_EQ(desk_->chains().size(), page().size());
    for (std::size_t i = 0; i < page().size(); ++i)
      ASSERT_EQ(desk_->chains()[i].tuning.weight, page()[i].second);
    ASSERT_EQ(desk_->script().code, has_exercise() ? code_ : "");
    ASSERT_EQ(edit::find_record(*Desk(file_).session.records, "Homework", "Write CCD.").code, code_);
  }

 private:
  struct Step {
    Lesson lesson;
    std::optional<std::string> code;
  };

  edit::Session& session() { return desk_->session; }
  edit::Document& document() { return session().open.document; }
  Lesson::Chains& page() { return now_.pages[session().scene().lesson->page - 1]; }
  bool has_exercise() { return lesson::open_page(session().scene())->exercise.has_value(); }
  std::size_t pick(std::size_t count) { return random_() % count; }
  double fresh_number() { return ++count_ / 1024.0; }

  void step(std::optional<std::string> code = {}) {
    undo_.push_back({now_, std::move(code)});
    redo_.clear();
  }

  void edit() {
    step();
    const std::size_t chain = pick(page().size());
    page()[chain].second = desk_->chains()[chain].tuning.weight = fresh_number();
    document().settle();
  }

  void add() {
    step();
    scene::Chain& added = desk_->chains()[edit::add_chain(session().scene().world)];
    page().emplace_back(added.name = fmt::format("{}{}", "az"[pick(2)], ++count_), 1);
    document().settle();
  }

  void remove() {
    if (page().size() == 2) return;
    step();
    const std::size_t chain = 2 + pick(page().size() - 2);
    page().erase(page().begin() + static_cast<std::ptrdiff_t>(chain));
    edit::remove_chain(session().scene(), chain);
    document().settle();
  }

  void rename() {
    step();
    const std::size_t chain = pick(page().size());
    const std::string old = page()[chain].first;
    const std::string name =
        fmt::format(fmt::runtime(std::array{"c{}", "left.arm {}", "9{}x"}[pick(3)]), ++count_);
    for (Lesson::Chains& chains : now_.pages) {
      for (auto& each : chains) each.first = each.first == old ? name : each.first;
    }
    edit::rename_everywhere(session(), chain, name);
  }

  void spread() {
    step();
    const double weight = fresh_number();
    for (Lesson::Chains& chains : now_.pages) chains[0].second = weight;
    edit::apply_to_every_page(session(),
                              {{"chains." + page()[0].first + ".weight", fmt::format("{}", weight)}});
  }

  void add_page() {
    if (now_.pages.size() > 4) return;
    step();
    now_.pages.insert(now_.pages.begin() + session().scene().lesson->page, Lesson::Chains(page()));
    edit::add_page(session());
    document().set_authoring(false);
  }

  void turn() { edit::turn_to(session(), 1 + static_cast<int>(pick(now_.pages.size()))); }

  void type() {
    if (!has_exercise()) return;
    step(code_);
    desk_->type(code_ = fmt::format("-- typed {}", ++count_));
  }

  void type_elsewhere() {
    Desk other(file_);
    for (int number = 1;
         edit::turn_to(other.session, number), !lesson::open_page(other.session.scene())->exercise;)
      ++number;
    other.type(code_ = fmt::format("-- typed {}", ++count_));
  }

  void save() {
    edit::press(session(), "Ctrl+S");
    saved_ = now_;
  }

  void travel(std::vector<Step>& from, std::vector<Step>& to, std::string_view key) {
    edit::press(session(), key);
    if (from.empty()) return;
    const Step back = from.back();
    from.pop_back();
    to.push_back({std::exchange(now_, back.lesson),
                  back.code ? std::optional(std::exchange(code_, *back.code)) : std::nullopt});
  }
  void undo() { travel(undo_, redo_, "Ctrl+Z"); }
  void redo() { travel(redo_, undo_, "Ctrl+Shift+Z"); }

  void edit_file() {
    nlohmann::json json = nlohmann::json::parse(os::read_file(file_, 1));
    json["chains"][0]["ease"] = saved_.ease = fresh_number();
    const auto later = std::filesystem::last_write_time(file_) + std::chrono::seconds(1);
    os::write_file(file_, json.dump());
    std::filesystem::last_write_time(file_, later);
    ASSERT_TRUE(edit::watch_file(session()));
    if (session().dialog != edit::Dialog::none) desk_->answer("Reload");
    step();
    now_ = saved_;
  }

  void start() {
    desk_.emplace(file_);
    undo_.clear();
    redo_.clear();
  }

  void reopen() {
    edit::quit(session());
    ASSERT_TRUE(!session().quit || now_ == saved_);
    if (!session().quit) {
      const bool saves = pick(2) == 0;
      desk_->answer(saves ? "Save" : "Discard");
      if (saves) saved_ = now_;
    }
    now_ = saved_;
    start();
  }

  void crash() {
    app::Autosave(session()).tend(session());
    start();
    app::Autosave next(session());
    if (session().dialog != edit::Dialog::none) desk_->answer("Restore");
    next.forget();
  }

  std::string file_;
  std::mt19937 random_;
  std::optional<Desk> desk_{file_};
  Lesson now_{{{{"main", 1}, {"mine", 1}}, {{"main", 0.5}, {"mine", 1}}, {{"main", 1}, {"mine", 1}}}};
  Lesson saved_ = now_;
  std::string code_;
  std::vector<Step> undo_;
  std::vector<Step> redo_;
  int count_ = 0;
};

TEST_F(Work, RandomSessionsLoseNothing) {
  const char* asked = std::getenv("IKLAB_RANDOM_SESSIONS");
  for (int seed = 0; seed < (asked ? std::atoi(asked) : 4); ++seed) {
    std::filesystem::remove_all(scratch / "config");
    os::write_file(scratch / "a.json", homework);
    RandomWork work(file(), seed);
    for (int act = 0; act < 100; ++act) {
      SCOPED_TRACE(fmt::format("seed {}, act {}", seed, act));
      ASSERT_NO_FATAL_FAILURE(work.act());
      ASSERT_NO_FATAL_FAILURE(work.check());
    }
  }
}

TEST_F(Work, ATickInOneWindowLeavesTheCodeOfAnother) {
  Desk first(file());
  Desk second(file());
  edit::turn_to(first.session, 2);
  first.type("-- mine");
  edit::record_for(*second.session.records, "Homework", "Write CCD.").done = true;
  second.progress.tend(second.session);
  EXPECT_EQ(*Desk(file()).session.records, (edit::Records{{"Homework", "Write CCD.", true, "-- mine"}}));
}

TEST_F(Work, ProgressOfTheFirstReleaseIsKept) {
  std::filesystem::create_directories(scratch / "config/iklab");
  os::write_file(scratch / "config/iklab/progress.json",
                 R"([{"lesson": "Homework", "ask": "Write CCD.", "done": true, "code": "-- old"}])");
  Desk desk(file());
  edit::turn_to(desk.session, 2);
  EXPECT_EQ(desk.script().text, "-- old");
  EXPECT_TRUE(edit::is_done(desk.session, "Homework", "Write CCD."));
  EXPECT_FALSE(desk.session.open.document.unsaved());
}

TEST_F(Work, AStudentsFileStaysOutOfTheLessonAndItsAuthorCanChangeTheStarter) {
  os::write_file(scratch / "solution.lua", "-- solved");
  Desk desk(file());
  edit::turn_to(desk.session, 2);
  desk.session.open.editing.selected = 1;
  edit::open_source(desk.session, os::to_text(scratch / "solution.lua"));
  edit::press(desk.session, "Ctrl+S");
  EXPECT_THAT(read("a.json"), Not(HasSubstr("solution")));
  edit::turn_to(desk.session, 2);
  EXPECT_EQ(desk.script().text, "-- solved");

  desk.session.open.document.set_authoring(true);
  EXPECT_EQ(desk.script().file, "starter:ccd");
  desk.type("-- begin here");
  desk.session.open.document.set_authoring(false);
  edit::press(desk.session, "Ctrl+S");
  EXPECT_THAT(read("a.json"), HasSubstr("-- begin here"));
  EXPECT_EQ(desk.script().text, "-- solved");
}

TEST_F(Work, CommentsAreKeptBesideTheFile) {
  const std::string commented = "// Week 3\n" + std::string(homework);
  os::write_file(scratch / "a.json", commented);
  Desk desk(file());
  edit::press(desk.session, "Ctrl+S");
  EXPECT_THAT(desk.session.notice.text, HasSubstr("a.json.bak"));
  edit::press(desk.session, "Ctrl+S");
  EXPECT_EQ(read("a.json.bak"), commented);
  EXPECT_THAT(files(), testing::ElementsAre("a.json", "a.json.bak"));
}

TEST_F(Work, QuittingAsksAboutAFigureButNotAboutTheTheme) {
  Desk desk("demo");
  edit::press(desk.session, "T");
  desk.session.scene().view.camera->yaw = 20;
  desk.session.open.document.settle();
  EXPECT_FALSE(desk.session.open.document.unsaved());
  for (const bool by_camera : {false, true}) {
    Desk composing("demo");
    composing.session.open.document.composing = true;
    (by_camera ? composing.session.scene().view.camera->yaw : composing.session.scene().figure.fps) = 12;
    composing.session.open.document.settle();
    edit::quit(composing.session);
    EXPECT_EQ(composing.session.question.title, "Save your changes?");
  }
}

TEST_F(Work, BuiltInLessonsKeepTheirChangesThroughLeavingQuittingAndACrash) {
  const std::array<std::string, 2> names{"lesson-05-pole", "lesson-06-fabrik"};
  Desk desk("demo");
  for (const std::string& name : names) {
    edit::open_source(desk.session, name);
    edit::press(desk.session, "I");
  }
  edit::quit(desk.session);
  EXPECT_FALSE(desk.session.quit);
  desk.answer("Show me");
  EXPECT_EQ(desk.session.open.document.source(), names[0]);
  EXPECT_FALSE(desk.chains()[0].enabled);

  app::Autosave(desk.session).tend(desk.session);
  Desk next("demo");
  app::Autosave offer(next.session);
  next.answer("Restore");
  EXPECT_FALSE(next.chains()[0].enabled);
  edit::open_source(next.session, names[1]);
  EXPECT_FALSE(next.chains()[0].enabled);
}

}  // namespace
}  // namespace support
