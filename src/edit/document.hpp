#pragma once

#include <utility>

#include "edit/records.hpp"
#include "edit/storage.hpp"
#include "play/frame.hpp"

namespace edit {

using scene::Scene, scene::World;

/// An open scene, with its undo history and its file. Change `scene` freely, then call `settle`.
/// In a lesson, `scene` is the open page with the student's scripts in it. `settle` gives a change to the
/// student's records if it is to one of those scripts, and otherwise to the page.
class Document {
 public:
  /// `source` is what it was opened from: a file, a built-in name or nothing.
  Document(Scene written, std::string source, Storage storage = {},
           std::shared_ptr<Records> records = std::make_shared<Records>());

  Scene scene;

  /// As a file holds it.
  Scene written() const;

  /// Accepts the changes to `scene`, or takes them back and throws base::Error if they leave it invalid.
  /// Changes join one undo step for as long as `in_gesture` stays true.
  void settle(bool in_gesture = false);

  /// The same for changes that are not the user's work: no undo step, nothing to save, and no record changed.
  void settle_quietly();

  /// Changes the lesson as it is written, as one undo step. Throws base::Error and changes nothing if a page
  /// would be invalid.
  void rewrite(const std::function<void(Scene&)>& change, bool in_gesture = false);

  /// Gives keyed fields their values at the present time, and centres a camera that follows a joint of
  /// `frame`. That is no edit. `settle` makes any other change of a keyed field into a key.
  void follow_tracks(const play::Frame* frame = nullptr);
  /// The fields that have been changed since the last `settle` and have tracks.
  std::vector<std::string> changed_keyed_fields();
  /// Whether anything but the time has been changed since then.
  bool is_changed() const;
  /// The field for which `settle` has last made a key, once.
  std::string take_keyed_field() { return std::exchange(keyed_field_, ""); }

  /// The window's theme is the figure's too, and choosing it is no edit.
  void set_theme(scene::ThemeName theme);

  /// While a figure or a page is being composed, moving the camera is work to be saved.
  bool composing = false;

  // A lesson's pages.

  /// Counted from 1.
  void turn_to(int page);
  /// The open page as its author set it: when the file was last opened or saved, or its pages last written.
  Scene authored_page() const;
  /// Whether it has been edited since then; and taking those edits back, as one undo step.
  bool page_edited() const;
  void restart_page();
  /// The open page as it is written now, with the student's scripts in it.
  Scene page_with_records() const;
  /// The page will open at the present time, paused or not, and with the stepper as it is.
  void keep_moment();
  /// The author sees and edits the page's own scripts, in place of the student's.
  bool authoring() const { return authoring_; }
  void set_authoring(bool authoring);
  /// Call when something else has changed the records.
  void take_up_records();

  bool can_undo() const { return !undo_.empty(); }
  bool can_redo() const { return !redo_.empty(); }
  /// In a lesson, these turn to the page on which the change was made.
  void undo();
  void redo();

  /// How many undo steps have been made.
  int steps() const { return steps_; }
  /// Takes back the last step, and any change since, as if it had never been made.
  void retract();

  bool unsaved() const { return unsaved_; }
  const std::string& source() const { return source_; }
  /// The accepted world. The pointer changes only when the world does.
  const std::shared_ptr<const World>& world() const { return world_; }

  /// `written` has been put in this file.
  void mark_saved(std::string file);

  /// Takes the file's new contents as one more undo step, so that unsaved work stays within reach.
  void reload(Scene fresh);

  /// For work that was recovered and is in no file yet.
  void mark_unsaved();

 private:
  /// What undo or redo puts back.
  struct Step {
    Scene written;
    std::optional<Scene> authored;
    Records scripts;  ///< Only those that the step changed.
    int page_after = 0;
  };

  Scene written_with(Scene shown) const;
  void validate();
  void begin_step(bool in_gesture);
  void record_scripts();
  void show(const std::optional<scene::View>& view);
  void accept();
  void travel(std::vector<Step>& from, std::vector<Step>& to);

  std::string source_;
  Storage storage_;
  std::shared_ptr<Records> records_;
  Scene written_;
  std::optional<Scene> authored_;  ///< Only for a lesson.
  std::optional<Scene> saved_;
  Scene accepted_;
  std::optional<scene::Camera> kept_camera_;  ///< The one that the open page gives by itself.
  std::vector<Step> undo_;
  std::vector<Step> redo_;
  std::shared_ptr<const World> world_;
  std::optional<scene::Animator> animator_;  ///< For the tracks of `world_`.
  std::string keyed_field_;
  int steps_ = 0;
  bool unsaved_ = false;
  bool step_open_ = false;
  bool authoring_ = false;
};

}  // namespace edit
