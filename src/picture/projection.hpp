#pragma once

#include "picture/picture.hpp"
#include "play/frame.hpp"
#include "scene/scene.hpp"

namespace picture {

/// A camera fitted to an area of a picture.
struct Projection {
  Vec2 middle{0};
  Vec3 center{0};
  Vec3 right{1, 0, 0};
  Vec3 up{0, 1, 0};
  Vec3 toward{0, 0, 1};    ///< Toward the viewer.
  double scale = 100;      ///< Points per metre.
  Vec3 vertical{0, 1, 0};  ///< The world's up.

  Vec2 direction(const Vec3& vector) const {
    return Vec2{glm::dot(vector, right), -glm::dot(vector, up)} * scale;
  }
  Vec2 operator()(const Vec3& point) const { return middle + direction(point - center); }
  std::vector<Vec2> operator()(const std::vector<Vec3>& points) const;

  /// The move in the plane of the screen that shows as `move`.
  Vec3 in_world(const Vec2& move) const { return (right * move.x - up * move.y) / scale; }
  Vec3 under(const Vec2& point) const { return center + in_world(point - middle); }

  /// Looking straight at the XY plane.
  bool flat() const { return toward.z == 1 && vertical.y == 1; }
};

Projection projection_for(const scene::Camera& camera, scene::Up up, const Rect& area = {});

/// Through the scene's own camera.
Projection projection_for(const scene::Scene& scene, const Rect& area = {});

/// The camera, turned as `camera` is, that just holds the points.
scene::Camera fit_points(scene::Camera camera, scene::Up up, const std::vector<Vec3>& points);

/// Of a Jacobian's arrows and ellipse. The narration and the matrix's card say so.
inline constexpr double jacobian_scale = 0.5;

/// What must be in view to show one frame.
std::vector<Vec3> points_of(const scene::Scene& scene, const play::Frame& frame);

/// The camera that holds all that the scene shows over its timeline, and that frame.
scene::Camera fit_camera(const scene::Scene& scene, const play::Frame* frame = nullptr);

/// Whether a circle is a true boundary of the chain's reach, and worth drawing.
bool has_reach_circle(const scene::Chain& chain, const play::Limb& limb);

/// False with no camera, or one that has no span.
bool has_own_frame(const scene::Scene& scene);

/// Fits whatever the scene's camera leaves open.
void ensure_camera(scene::Scene& scene);

/// Centres a camera that follows a joint.
void follow_joint(scene::Camera& camera, const play::Frame& frame);

}  // namespace picture
