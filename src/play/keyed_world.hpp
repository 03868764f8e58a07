#pragma once

#include "scene/animator.hpp"

namespace play {

/// A world with its keyed fields at one time. It is used as a pointer is, and copied as a value is.
class KeyedWorld {
 public:
  KeyedWorld() = default;
  explicit KeyedWorld(std::shared_ptr<const scene::World> source) : source_(std::move(source)) {}
  KeyedWorld(const KeyedWorld& other) { *this = other; }
  KeyedWorld(KeyedWorld&&) = default;
  KeyedWorld& operator=(const KeyedWorld& other);
  KeyedWorld& operator=(KeyedWorld&&) = default;
  ~KeyedWorld() = default;

  /// Once it has gone to a time, this has no tracks of its own.
  const scene::World& operator*() const { return moment_ ? moment_->scene.world : *source_; }
  const scene::World* operator->() const { return &**this; }
  const std::shared_ptr<const scene::World>& source() const { return source_; }

  scene::Effect go_to(double time);
  /// See `scene::motion_times`. Call `go_to` first.
  double motion_time(double time) const;

 private:
  struct Moment {
    scene::Scene scene;
    scene::Animator animator;
    std::shared_ptr<const base::Track<double>> motion_times;
  };

  std::shared_ptr<const scene::World> source_;
  std::unique_ptr<Moment> moment_;  ///< None without tracks.
};

}  // namespace play
