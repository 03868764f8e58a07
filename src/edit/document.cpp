#include "edit/document.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/error.hpp"
#include "edit/changes.hpp"
#include "edit/controls.hpp"
#include "lesson/exercises.hpp"
#include "lesson/pages.hpp"
#include "lesson/texts.hpp"
#include "picture/draw.hpp"
#include "scene/check.hpp"
#include "scene/json.hpp"
#include "scene/patch.hpp"
#include "scene/tracks.hpp"

namespace edit {
namespace {

constexpr std::size_t most_undo_steps = 200;

int page_of(const Scene& scene) { return scene.lesson ? scene.lesson->page : 0; }

bool sets_camera(const std::pair<std::string, std::string>& entry) {
  return scene::is_within(entry.first, "camera");
}

scene::Page without_camera(scene::Page page) {
  std::erase_if(page.set, sets_camera);
  return page;
}

/// Equal but for where the user stands: the view, the open page, and each page's camera.
bool same_work(const Scene& a, const Scene& b) {
  const auto work = [](const Scene& s) {
    return std::tie(s.title, s.about, s.world, s.show, s.notes, s.map, s.sweep, s.pointer, s.figure, s.maths,
                    s.strip, s.up, s.style, s.controls);
  };
  const auto pages = [](std::optional<scene::Lesson> lesson) {
    if (!lesson) return lesson;
    lesson->page = 0;
    for (scene::Page& page : lesson->pages) page = without_camera(std::move(page));
    return lesson;
  };
  return work(a) == work(b) && pages(a.lesson) == pages(b.lesson);
}

/// Null if the chain is gone, or has none.
scene::Script* script_of(Scene& scene, const std::string& chain) {
  const auto index = scene::find_named(scene.world.chains, chain);
  return index && scene.world.chains[*index].tuning.script ? &*scene.world.chains[*index].tuning.script
                                                           : nullptr;
}

bool same_source(const scene::Script& a, const scene::Script& b) {
  return a.file == b.file && a.code == b.code;
}

/// The stepper cannot stay in a chain that is gone.
scene::View view_of(scene::View view, const World& world) {
  if (view.step && !find_named(world.chains, view.step->chain)) view.step.reset();
  return view;
}

}  // namespace

Document::Document(Scene written, std::string source, Storage storage, std::shared_ptr<Records> records)
    : source_(std::move(source)),
      storage_(std::move(storage)),
      records_(std::move(records)),
      written_(std::move(written)),
      saved_(written_) {
  if (written_.lesson) authored_ = written_;
  show(std::nullopt);
}

Scene Document::written() const {
  Scene written = written_;
  if (!written.lesson) {
    written.view = scene.view;
  } else if (scene.view.camera && scene.view.camera != kept_camera_) {
    Scene framed{.view = {.camera = scene.view.camera}};
    scene::Patch& set = lesson::open_page(written)->set;
    std::erase_if(set, sets_camera);
    set.emplace_back("camera", scene::compact(write_json(find_field(field_of(framed), "camera"))));
    std::ranges::sort(set);
  }
  return written;
}

/// `written_`, changed to show `shown`. A page keeps its own view, and its own version of a student's script.
Scene Document::written_with(Scene shown) const {
  if (!written_.lesson) return shown;
  Scene page = lesson::shown_of(written_);
  shown.view = view_of(page.view, shown.world);
  for (const StudentScript& own : authoring_ ? std::vector<StudentScript>() : student_scripts(page)) {
    if (scene::Script* script = script_of(shown, own.chain))
      *script = {script_of(page, own.chain)->file, script_of(page, own.chain)->code, script->as};
  }
  Scene written = written_;
  lesson::keep(written, shown);
  return written;
}

Scene Document::page_with_records() const {
  Scene shown = lesson::shown_of(written_);
  if (written_.lesson) complete(shown, storage_.load_rig);
  for (const StudentScript& own : authoring_ ? std::vector<StudentScript>() : student_scripts(shown)) {
    const Record record = find_record(*records_, lesson::id_of(shown), own.ask);
    scene::Script& script = *script_of(shown, own.chain);
    if (!record.code.empty()) script = {.code = record.code, .as = script.as, .text = record.code};
    try {
      if (record.file.empty()) continue;
      const scene::ScriptFile file = shown.script_files[record.file] = storage_.read_script(record.file);
      script = {.file = record.file, .as = script.as, .text = file.text};
    } catch (const base::Error&) {  // The file is gone, and the editor shows what there is without it.
      shown.script_files.erase(record.file);
    }
  }
  return shown;
}

/// Makes `scene` anew. With no `view`, it has the page's own.
void Document::show(const std::optional<scene::View>& view) {
  scene = page_with_records();
  if (view) scene.view = view_of(*view, scene.world);
  picture::ensure_camera(scene);
  if (!view) kept_camera_ = scene.view.camera;
  accept();
  follow_tracks();
}

void Document::validate() {
  try {
    fit_to_bones(scene);
    complete(scene, storage_.load_rig);
    lesson::check_formulas(scene);
    // A lesson that could not be opened again must not be saved.
    lesson::check_page(scene);
    if (scene.lesson && scene.maths != accepted_.maths) {
      Scene whole = written_with(scene);
      lesson::complete_written(whole, storage_.load_rig);
    }
  } catch (const base::Error&) {
    scene = accepted_;
    throw;
  }
}

void Document::accept() {
  accepted_ = scene;
  if (!world_ || *world_ != scene.world) {
    world_ = std::make_shared<World>(scene.world);
    animator_.reset();
  }
  unsaved_ = !saved_ || !same_work(written_, *saved_);
}

void Document::begin_step(bool in_gesture) {
  if (!std::exchange(step_open_, in_gesture) || undo_.empty()) {
    if (undo_.size() == most_undo_steps) undo_.erase(undo_.begin());
    undo_.push_back({written_, authored_, {}, page_of(written_)});
    ++steps_;
  }
  redo_.clear();
}

/// Takes each script that the student has just changed into their records.
void Document::record_scripts() {
  if (authoring_ || !written_.lesson) return;
  Scene page = lesson::shown_of(written_);
  for (const StudentScript& own : student_scripts(page)) {
    const scene::Script* before = script_of(accepted_, own.chain);
    const scene::Script* now = script_of(scene, own.chain);
    if (!now || (before && same_source(*before, *now))) continue;
    Record& record = record_for(*records_, lesson::id_of(scene), own.ask);
    Records& in_step = undo_.back().scripts;
    if (std::ranges::count(in_step, own.ask, &Record::ask) == 0) in_step.push_back(record);
    const bool is_the_pages = same_source(*now, *script_of(page, own.chain));
    record.file = is_the_pages ? "" : now->file;
    if (record.file.empty()) record.code = is_the_pages ? "" : now->code;
  }
}

void Document::follow_tracks(const play::Frame* frame) {
  const bool is_settled = !is_changed();
  if (!scene.world.tracks.empty() && is_settled) {
    if (!animator_) animator_.emplace(scene);
    animator_->forget();
    animator_->go_to(scene, scene.view.time);
    picture::ensure_camera(scene);
  }
  if (frame && scene.view.camera) picture::follow_joint(*scene.view.camera, *frame);
  if (is_settled && is_changed()) accepted_ = scene;
}

bool Document::is_changed() const {
  return scene.view.camera != accepted_.view.camera || scene.view.step != accepted_.view.step ||
         !same_work(scene, accepted_);
}

std::vector<std::string> Document::changed_keyed_fields() {
  std::vector<std::string> fields;
  if (scene.world.tracks.empty() || scene.world.tracks != accepted_.world.tracks || !is_changed())
    return fields;
  for (const scene::FieldTrack& track : scene.world.tracks) {
    const auto value_in = [&](Scene& some) { return write_json(find_field(field_of(some), track.field)); };
    if (track.field != "time" && has_field(scene, track.field) && value_in(scene) != value_in(accepted_))
      fields.push_back(track.field);
  }
  return fields;
}

void Document::settle(bool in_gesture) {
  for (const std::string& field : changed_keyed_fields()) {
    put_key(scene, keyed_field_ = field, scene.view.time);
    scene.view.paused = true;
  }
  if (composing && scene.view.camera != accepted_.view.camera) mark_unsaved();
  if (same_work(scene, accepted_)) {
    step_open_ &= in_gesture;
    accepted_.view = scene.view;
    return;
  }
  validate();
  begin_step(in_gesture);
  record_scripts();
  written_ = written_with(scene);
  if (authoring_) authored_ = written_;
  accept();
}

void Document::settle_quietly() {
  validate();
  written_ = written_with(scene);
  if (!unsaved_) saved_ = written_;
  accept();
}

void Document::rewrite(const std::function<void(Scene&)>& change, bool in_gesture) {
  settle(in_gesture);
  Scene changed = written();
  change(changed);
  lesson::complete_written(changed, storage_.load_rig);
  begin_step(in_gesture);
  undo_.back().page_after = page_of(changed);
  const bool stays =
      changed.lesson && written_.lesson && changed.lesson->pages.size() == written_.lesson->pages.size();
  written_ = std::move(changed);
  if (written_.lesson) authored_ = written_;
  kept_camera_ = scene.view.camera;
  show(stays ? std::optional(scene.view) : std::nullopt);
}

void Document::set_theme(scene::ThemeName theme) {
  scene.figure.theme = accepted_.figure.theme = written_.figure.theme = theme;
  if (saved_) saved_->figure.theme = theme;
  for (std::vector<Step>* steps : {&undo_, &redo_}) {
    for (Step& step : *steps) step.written.figure.theme = theme;
  }
}

void Document::turn_to(int page) {
  settle();
  written_ = written();
  written_.lesson->page = page;
  show(std::nullopt);
}

Scene Document::authored_page() const { return lesson::shown_of(*authored_, written_.lesson->page); }

bool Document::page_edited() const {
  const int page = written_.lesson->page - 1;
  return without_camera(written_.lesson->pages[page]) != without_camera(authored_->lesson->pages[page]);
}

void Document::restart_page() {
  settle();
  if (page_edited()) begin_step(false);
  *lesson::open_page(written_) = authored_->lesson->pages[written_.lesson->page - 1];
  show(std::nullopt);
}

void Document::keep_moment() {
  rewrite([view = scene.view](Scene& written) {
    Scene shown = lesson::shown_of(written);
    shown.view = view;
    lesson::keep(written, shown);
  });
}

void Document::set_authoring(bool authoring) {
  settle();
  authoring_ = authoring;
  show(scene.view);
}

void Document::take_up_records() {
  if (!student_scripts(scene).empty()) show(scene.view);
}

void Document::travel(std::vector<Step>& from, std::vector<Step>& to) {
  if (from.empty()) return;
  Step step = std::move(from.back());
  from.pop_back();
  const bool same_page =
      page_of(step.written) == page_of(written_) || !step.written.lesson || !written_.lesson;
  Step back{written(), authored_, {}, page_of(step.written)};
  if (back.written.lesson) back.written.lesson->page = step.page_after;
  for (const Record& script : step.scripts) {
    Record& record = record_for(*records_, script.lesson, script.ask);
    back.scripts.push_back(record);
    std::tie(record.code, record.file) = std::tie(script.code, script.file);
  }
  to.push_back(std::move(back));
  written_ = std::move(step.written);
  authored_ = std::move(step.authored);
  authoring_ &= written_.lesson.has_value();
  step_open_ = false;
  show(same_page ? std::optional(scene.view) : std::nullopt);
}

void Document::undo() { travel(undo_, redo_); }
void Document::redo() { travel(redo_, undo_); }

void Document::retract() {
  undo();
  redo_.clear();
  --steps_;
}

void Document::mark_saved(std::string file) {
  source_ = std::move(file);
  saved_ = written_ = written();
  kept_camera_ = scene.view.camera;
  if (written_.lesson) authored_ = written_;
  accept();
}

void Document::reload(Scene fresh) {
  const bool stays = !fresh.lesson && saved_ && fresh.view == saved_->view;
  if (fresh.lesson && written_.lesson)
    fresh.lesson->page = std::min(written_.lesson->page, static_cast<int>(fresh.lesson->pages.size()));
  step_open_ = false;
  if (!same_work(fresh, written_)) {
    begin_step(false);
    undo_.back().page_after = page_of(fresh);
  }
  authored_ = fresh.lesson ? std::optional(fresh) : std::nullopt;
  authoring_ &= fresh.lesson.has_value();
  saved_ = written_ = std::move(fresh);
  show(stays ? std::optional(scene::View{scene.view.camera, scene.view.time, scene.view.paused})
             : std::nullopt);
}

void Document::mark_unsaved() {
  saved_.reset();
  unsaved_ = true;
}

}  // namespace edit
