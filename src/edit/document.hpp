#pragma once

#include "scene/rigging.hpp"
#include "scene/scene.hpp"

namespace edit {

using scene::Scene, scene::World;

/// An open scene, with its undo history and its file. Change `scene` freely, then call `settle`.
class Document {
 public:
  /// `source` is what it was opened from: a file, a built-in name or nothing.
  Document(Scene opened, std::string source, scene::RigLoader load_rig = scene::load_built_in_rig);

  Scene scene;

  /// Accepts the changes to `scene`, or takes them back and throws base::Error if they leave it invalid.
  /// Changes join one undo step for as long as `in_gesture` stays true.
  void settle(bool in_gesture = false);

  /// The same for changes that are not the user's work, such as a turned page: no undo step, nothing to save.
  void settle_quietly();

  bool can_undo() const { return !undo_.empty(); }
  bool can_redo() const { return !redo_.empty(); }
  void undo();
  void redo();

  /// How many undo steps have been made.
  int steps() const { return steps_; }
  /// Takes back the last step, and any change since, as if it had never been made.
  void retract();

  bool unsaved() const { return unsaved_; }
  bool pages_edited() const {
    return saved_ && saved_->lesson && scene.lesson && saved_->lesson->pages != scene.lesson->pages;
  }
  const std::string& source() const { return source_; }
  /// The accepted world. The pointer changes only when the world does.
  const std::shared_ptr<const World>& world() const { return world_; }

  /// The scene has been written to this file.
  void mark_saved(std::string file);

  /// Takes the file's new contents as one more undo step, so that unsaved work stays within reach.
  void reload(Scene fresh);

  /// For work that was recovered and is in no file yet.
  void mark_unsaved();

 private:
  void validate();
  void accept();
  void travel(std::vector<Scene>& from, std::vector<Scene>& to);

  std::string source_;
  scene::RigLoader load_rig_;
  Scene accepted_;
  std::optional<Scene> saved_;
  std::vector<Scene> undo_;
  std::vector<Scene> redo_;
  std::shared_ptr<const World> world_;
  int steps_ = 0;
  bool unsaved_ = false;
  bool step_open_ = false;
};

}  // namespace edit
