#include "scene/resize.hpp"

#include <utility>

#include "scene/json.hpp"
#include "scene/robots.hpp"

namespace scene {
namespace {

/// Multiplies every length in what it is called with.
struct Resize {
  double factor;

  template <class First, class Second, class... Rest>
  void operator()(First& first, Second& second, Rest&... rest) const {
    (*this)(first);
    (*this)(second, rest...);
  }
  template <class T>
  void operator()(std::optional<T>& value) const {
    if (value) (*this)(*value);
  }
  template <class T>
  void operator()(std::vector<T>& values) const {
    for (T& value : values) (*this)(value);
  }

  void operator()(double& length) const { length *= factor; }
  void operator()(Vec3& point) const { point *= factor; }
  void operator()(Pair& pair) const { (*this)(pair[0], pair[1]); }
  void operator()(Orbit& orbit) const { (*this)(orbit.center, orbit.radius); }
  void operator()(Key& key) const { (*this)(key.value); }
  void operator()(Aim& aim) const { (*this)(aim.at); }
  void operator()(Start& start) const { (*this)(start.root, start.shifts); }
  void operator()(Tuning& tuning) const { (*this)(tuning.limits); }
  void operator()(Part& part) const { (*this)(part.from, part.to, part.radius); }
  void operator()(Stance& at) const { (*this)(at.x, at.z); }
  void operator()(Foot& foot) const { (*this)(foot.at, foot.lifted_from); }
  void operator()(Gait& gait) const { (*this)(gait.at, gait.speed, gait.feet); }
  void operator()(Obstacle& obstacle) const { (*this)(obstacle.center, obstacle.radius); }
  void operator()(Prop& prop) const { (*this)(prop.at, prop.parts); }
  void operator()(RigUse& rig) const { (*this)(rig.scale); }
  void operator()(Camera& camera) const { (*this)(camera.center, camera.span); }
  void operator()(Note& note) const { (*this)(note.at, note.vector); }

  void operator()(Limit& limit) const {
    if (limit.type == LimitType::slide) (*this)(limit.min, limit.max);
  }

  void operator()(DhTable& table) const {
    (*this)(table.base);
    for (DhRow& row : table.rows) {
      (*this)(row.a, row.d);
      if (row.type == DhType::slide)
        std::tie(row.min, row.max) = std::pair(range_of(row)[0] * factor, range_of(row)[1] * factor);
    }
  }
  void operator()(Target& target) const {
    (*this)(target.held);
    if (auto* orbit = target.as<Orbit>()) (*this)(*orbit);
    if (auto* eight = target.as<Eight>()) (*this)(*eight);
    if (auto* jumps = target.as<Jumps>()) (*this)(jumps->points);
    if (auto* keys = target.as<Keys>()) (*this)(*keys);
    if (auto* follow = target.as<Follow>()) (*this)(follow->offset);
    if (auto* ride = target.as<Ride>()) (*this)(ride->offset);
  }

  void operator()(Chain& chain) const {
    const std::vector<std::size_t> valued = valued_joints(chain);
    for (std::size_t i = 0; i < std::min(valued.size(), chain.values.size()); ++i) {
      if (chain.tuning.limits[valued[i]]->type == LimitType::slide) (*this)(chain.values[i]);
    }
    (*this)(chain.joints, chain.dh, chain.end, chain.target, chain.pole, chain.aim, chain.tuning,
            chain.pinned, chain.start);
  }

  void operator()(Body& body) const {
    (*this)(body.center, body.goal, body.speed, body.lift, body.parts, body.start);
  }

  void operator()(Ground& ground) const {
    (*this)(ground.points);
    if (ground.steps) (*this)(ground.origin, ground.steps->rise, ground.steps->tread);
    if (!ground.heights.empty()) (*this)(ground.origin, ground.spacing, ground.heights);
  }
};

}  // namespace

void resize(Scene& scene, double factor) {
  World& world = scene.world;
  std::vector<FieldTrack> tracks = std::exchange(world.tracks, {});
  for (FieldTrack& track : tracks) {
    for (auto& key : track.keys) {
      Scene moment{.world = world, .view = scene.view, .notes = scene.notes};
      set_field(moment, track.field, key.value.json);
      resize(moment, factor);
      key.value = {compact(write_json(find_field(field_of(moment), track.field)))};
    }
  }
  world.tracks = std::move(tracks);
  for (auto& key : scene.pointer) key.value.at *= factor;
  Resize{factor}(world.rig, world.chains, world.bodies, world.obstacles, world.props, world.ground,
                 scene.notes, scene.view.camera);
  forget_robots(world);
}

}  // namespace scene
