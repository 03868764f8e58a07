#include "edit/document.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/error.hpp"
#include "edit/changes.hpp"
#include "lesson/pages.hpp"
#include "lesson/texts.hpp"
#include "scene/check.hpp"

namespace edit {
namespace {

constexpr std::size_t most_undo_steps = 200;

/// Equal but for where the user stands and how the next capture is set up.
bool same_work(const Scene& a, const Scene& b) {
  const auto work = [](const Scene& s) {
    return std::tie(s.title, s.about, s.world, s.show, s.notes, s.map, s.lesson, s.maths, s.strip, s.style,
                    s.controls);
  };
  return work(a) == work(b);
}

}  // namespace

Document::Document(Scene opened, std::string source, scene::RigLoader load_rig)
    : scene(std::move(opened)), source_(std::move(source)), load_rig_(load_rig), saved_(scene) {
  accept();
}

void Document::validate() {
  try {
    fit_to_bones(scene);
    complete(scene, load_rig_);
    lesson::check_formulas(scene);
    // A lesson that could not be opened again must not be saved.
    if (scene.lesson && (!accepted_.lesson || scene.lesson->pages != accepted_.lesson->pages ||
                         scene.maths != accepted_.maths))
      lesson::check_pages(scene, load_rig_);
  } catch (const base::Error&) {
    scene = accepted_;
    throw;
  }
}

void Document::accept() {
  accepted_ = scene;
  if (!world_ || *world_ != scene.world) world_ = std::make_shared<World>(scene.world);
  unsaved_ = !saved_ || !same_work(scene, *saved_);
}

void Document::settle(bool in_gesture) {
  const bool was_open = std::exchange(step_open_, step_open_ && in_gesture);
  if (same_work(scene, accepted_)) {
    accepted_.view = scene.view;
    accepted_.figure = scene.figure;
    return;
  }
  validate();
  if (!was_open) {
    if (undo_.size() == most_undo_steps) undo_.erase(undo_.begin());
    undo_.push_back(accepted_);
    ++steps_;
  }
  redo_.clear();
  step_open_ = in_gesture;
  accept();
}

void Document::settle_quietly() {
  validate();
  if (!unsaved_) saved_ = scene;
  accept();
}

void Document::travel(std::vector<Scene>& from, std::vector<Scene>& to) {
  if (from.empty()) return;
  to.push_back(accepted_);
  Scene next = std::move(from.back());
  from.pop_back();
  next.view = scene.view;
  next.figure = scene.figure;
  if (next.view.step && !find_named(next.world.chains, next.view.step->chain)) next.view.step.reset();
  scene = std::move(next);
  step_open_ = false;
  accept();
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
  saved_ = scene;
  accept();
}

void Document::reload(Scene fresh) {
  if (fresh.lesson && scene.lesson) {
    lesson::turn_page(fresh, std::clamp(scene.lesson->page, 1, static_cast<int>(fresh.lesson->pages.size())));
    complete(fresh, load_rig_);
  } else if (saved_ && fresh.view == saved_->view) {
    fresh.view = {scene.view.camera, scene.view.time, scene.view.paused};
  }
  saved_ = fresh;
  scene = std::move(fresh);
  step_open_ = false;
  settle();
  accept();
}

void Document::mark_unsaved() {
  saved_.reset();
  accept();
}

}  // namespace edit
