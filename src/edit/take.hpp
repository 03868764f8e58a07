#pragma once

// Recording what the user does, as tracks.

#include "play/frame.hpp"
#include "scene/scene.hpp"

namespace edit {

class Take {
 public:
  /// `frame` is the one on screen, if it is of this scene. The scene must have no tracks.
  Take(const scene::Scene& scene, const play::Frame* frame);

  double seconds() const { return seconds_; }
  void pass(double seconds) { seconds_ += seconds; }

  /// Notes how things stand now. With no `pointer`, it is on its way between things that a picture has.
  void sample(const scene::Scene& scene, const std::optional<scene::Pointer>& pointer);

  /// Gives the scene, as it is at the end, the tracks that lead there. Returns the paths that changed and
  /// cannot have keys.
  std::vector<std::string> write_into(scene::Scene& scene) const;

 private:
  struct Moment {
    double time = 0;
    double motion_time = 0;
    scene::Patch changes;  ///< Since the moment before.
  };

  std::vector<std::string> changed_paths() const;
  scene::FieldTrack track_of(const std::string& path, double size) const;
  scene::FieldTrack time_track() const;
  base::Track<scene::Pointer> pointer_track(double size) const;

  scene::Scene first_;
  scene::Scene last_;
  scene::World starts_;  ///< With the poses that were on screen.
  double seconds_ = 0;
  std::vector<Moment> moments_;
  base::Track<scene::Pointer> pointer_;
};

}  // namespace edit
