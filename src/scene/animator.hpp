#pragma once

// Gives a scene's fields the values that their tracks have at one time.

#include "scene/field.hpp"

namespace scene {

/// A part of a field's value that changes gradually.
struct Channel {
  enum class Kind { number, whole, angle, direction, turn, rpy, quaternion };
  Kind kind = Kind::number;
  std::array<double*, 4> numbers{};
  int* whole = nullptr;
  const Info* info = nullptr;  ///< Valid only during `visit_channels`.

  std::size_t size() const { return kind == Kind::quaternion ? 4 : kind >= Kind::direction ? 3 : 1; }
  double get(std::size_t i) const { return whole ? *whole : *numbers[i]; }
};

/// Calls `visit` for each channel of the value, and returns its shape: all the rest of it, as text. Only
/// values of one shape can be interpolated.
std::string visit_channels(const Field& field, const std::function<void(const Channel&)>& visit);

/// What must be done again when a field has changed.
enum class Effect : unsigned { none = 0, goal = 1, settings = 2, body = 4, look = 8 };
constexpr Effect operator|(Effect a, Effect b) {
  return static_cast<Effect>(static_cast<unsigned>(a) | static_cast<unsigned>(b));
}
constexpr bool has(Effect all, Effect one) {
  return (static_cast<unsigned>(all) & static_cast<unsigned>(one)) != 0;
}

/// Copies are cheap. Each serves one scene, and keeps pointers into it: call `forget` after any other change
/// to that scene.
class Animator {
 public:
  Animator() = default;
  /// `scene` gives the fields, and has no tracks of its own. Throws base::Error naming the track and the key.
  Animator(const Scene& scene, std::span<const FieldTrack> tracks);
  explicit Animator(const Scene& scene);

  /// Sets every keyed field but `time`. A field of the world has its value on the last frame that has begun.
  Effect go_to(Scene& scene, double time);
  void forget() { bound_ = false; }

 private:
  struct Sample {
    std::size_t shape = 0;
    std::size_t first = 0;  ///< Among the curve's numbers.
    bool moves = false;     ///< Toward the next key.
  };
  /// A track, read.
  struct Curve {
    std::string field;
    Effect effect = Effect::none;
    base::Track<Sample> keys;
    std::vector<double> numbers;
    std::vector<std::string> shapes;
    std::vector<std::string> examples;  ///< The JSON of a value of each shape.
  };
  struct Playhead {
    std::optional<base::TrackPlace> place;
    std::vector<Channel> channels;
  };

  static Curve read(Scene scene, const FieldTrack& track, std::size_t index);
  void bind(Scene& scene);

  std::shared_ptr<const std::vector<Curve>> curves_ = std::make_shared<std::vector<Curve>>();
  std::vector<Playhead> heads_;
  bool bound_ = false;
};

/// The scene at its own `time`.
Scene animated(Scene scene);

/// From the time on the timeline to the time of the motion: of targets, input poses, clips and walks. Empty
/// where the two are the same.
base::Track<double> motion_times(const World& world);

}  // namespace scene
