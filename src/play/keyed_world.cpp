#include "play/keyed_world.hpp"

#include <utility>

#include "scene/robots.hpp"
#include "scene/tracks.hpp"

namespace play {

KeyedWorld& KeyedWorld::operator=(const KeyedWorld& other) {
  if (this == &other) return *this;
  source_ = other.source_;
  moment_ = other.moment_ ? std::make_unique<Moment>(*other.moment_) : nullptr;
  if (moment_) moment_->animator.forget();
  return *this;
}

scene::Effect KeyedWorld::go_to(double time) {
  if (source_->tracks.empty()) return scene::Effect::none;
  if (!moment_) {
    scene::Scene scene{.world = *source_};
    std::vector<scene::FieldTrack> tracks = std::exchange(scene.world.tracks, {});
    std::erase_if(tracks, [](const scene::FieldTrack& track) { return !scene::is_of_world(track.field); });
    moment_ = std::make_unique<Moment>(Moment{scene, scene::Animator(scene, tracks),
                                              std::make_shared<base::Track<double>>(motion_times(*source_))});
  }
  const scene::Effect effect = moment_->animator.go_to(moment_->scene, time);
  if (has(effect, scene::Effect::body)) derive_robots(moment_->scene.world);
  return effect;
}

double KeyedWorld::motion_time(double time) const {
  return moment_ && !moment_->motion_times->empty() ? value_at(*moment_->motion_times, time) : time;
}

}  // namespace play
