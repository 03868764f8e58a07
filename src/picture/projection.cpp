#include "picture/projection.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "picture/plots.hpp"
#include "play/jacobian.hpp"
#include "play/limbs.hpp"
#include "play/play.hpp"
#include "rig/skin.hpp"
#include "scene/rigging.hpp"
#include "scene/target.hpp"

namespace picture {
namespace {

/// Collects what a camera must hold.
struct Extent {
  Projection projection;
  std::vector<Vec3> points;

  void ball(const Vec3& center, double radius) {
    for (const Vec3& side : {projection.right, -projection.right, projection.up, -projection.up})
      points.push_back(center + side * radius);
  }

  void target(const scene::Target& target) {
    if (target.held) points.push_back(*target.held);
    for (const Vec3& point : scene::path_of(target)) points.push_back(point);
  }

  void chain(const scene::Chain& chain, const scene::Show& show) {
    target(chain.target);
    if (show.poles && chain.pole && !scene::is_leg(chain) && !chain.pole_rides) points.push_back(*chain.pole);
    if (chain.aim) points.push_back(chain.aim->at);
    if (scene::on_rig(chain)) return;
    const play::Limb limb = play::plain_limb(chain, 0);
    points.insert(points.end(), limb.input.joints.begin(), limb.input.joints.end());
    const double reach = ik::reach({chain.joints}).outer;
    const bool circled = show.reach && has_reach_circle(chain, limb);
    ball(chain.joints[0], reach * (circled ? 1 : 0.15));
  }

  /// The chains as their tracks change them.
  void keys(const scene::World& world, const scene::Show& show) {
    constexpr std::size_t most_moments = 200;
    std::vector<double> times;
    for (const scene::FieldTrack& track : world.tracks) {
      for (const auto& key : track.keys) times.push_back(key.time);
    }
    if (times.empty()) return;
    std::ranges::sort(times);
    play::KeyedWorld moment(std::make_shared<scene::World>(world));
    for (std::size_t i = 0; i < times.size(); i += times.size() / most_moments + 1) {
      moment.go_to(times[i] + 1 / world.rate);
      for (const scene::Chain& each : moment->chains) chain(each, show);
    }
  }

  /// As they stand at first, with room to move.
  void robots(const scene::World& world) {
    const play::Frame frame = play::frame_of(world, 0);
    for (const play::ChainFrame& state : frame.chains) {
      for (const Vec3& joint : state.shown.joints) ball(joint, 0.16 * play::reach_of(state).outer);
    }
    if (!world.rig) return;
    for (const rig::Mesh& mesh : world.rig->data->meshes) {
      for (const rig::PosedVertex& vertex : rig::pose_mesh(mesh, frame.matrices))
        points.emplace_back(vertex.position);
    }
    for (const ik::Mat4& matrix : frame.matrices) points.emplace_back(matrix[3]);
  }

  void rig(const scene::World& world) {
    const int samples = world.rig->clip.empty() ? 1 : 8;
    const auto planted = std::ranges::find_if(world.chains, &scene::Chain::plant);
    const bool moves = planted != world.chains.end() && (world.rig->travel || !world.ground.empty());
    play::Frame frame = play::before_start(std::make_shared<scene::World>(world));
    for (int i = 0; i < samples + moves; ++i) {
      const double time = play::frame_at(world, world.duration * i / samples) / world.rate;
      const auto [low, high] = scene::rig_bounds(*world.rig, moves ? time : world.duration * i / samples);
      Vec3 moved(0);
      if (moves) {
        const int hip = rig::find_joint(*world.rig->data, planted->root);
        play::play_frame(frame, play::frame_at(world, time));
        moved = frame.matrices[hip][3] -
                ik::world_matrices(scaled_skeleton(*world.rig), clip_locals(*world.rig, time))[hip][3];
      }
      for (int corner = 0; corner < 8; ++corner)
        points.push_back(moved + glm::mix(low, high, Vec3(corner & 1, corner >> 1 & 1, corner >> 2)));
    }
  }
};

}  // namespace

std::vector<Vec2> Projection::operator()(const std::vector<Vec3>& points) const {
  std::vector<Vec2> projected(points.size());
  std::ranges::transform(points, projected.begin(), [this](const Vec3& point) { return (*this)(point); });
  return projected;
}

Projection projection_for(const scene::Camera& camera, scene::Up up, const Rect& area) {
  const ik::Quat turn = ik::turn_about({0, 1, 0}, ik::radians(camera.yaw)) *
                        ik::turn_about({1, 0, 0}, -ik::radians(camera.pitch));
  const auto upright = [&](const Vec3& v) { return up == scene::Up::z ? Vec3(v.x, -v.z, v.y) : v; };
  const Vec2 size = glm::max(area.size(), 1.0);
  return {area.center(),
          camera.center,
          upright(turn * Vec3{1, 0, 0}),
          upright(turn * Vec3{0, 1, 0}),
          upright(turn * Vec3{0, 0, 1}),
          camera.span[0] > 0 && camera.span[1] > 0
              ? std::min(size.x / camera.span[0], size.y / camera.span[1])
              : 1,
          upright({0, 1, 0})};
}

Projection projection_for(const scene::Scene& scene, const Rect& area) {
  return projection_for(scene.view.camera.value_or(scene::Camera()), scene.up, area);
}

scene::Camera fit_points(scene::Camera camera, scene::Up up, const std::vector<Vec3>& points) {
  if (points.empty()) return camera;
  const Projection projection = projection_for(camera, up);
  Vec3 low{HUGE_VAL};
  Vec3 high{-HUGE_VAL};
  for (const Vec3& point : points) {
    const Vec3 seen{glm::dot(point, projection.right), glm::dot(point, projection.up),
                    glm::dot(point, projection.toward)};
    low = glm::min(low, seen);
    high = glm::max(high, seen);
  }
  const Vec3 middle = (low + high) / 2.0;
  const double largest = std::max(high.x - low.x, high.y - low.y);
  const double least = largest > 1e-8 ? largest / 10 : 1;
  camera.center = projection.right * middle.x + projection.up * middle.y + projection.toward * middle.z;
  camera.span = {std::max(high.x - low.x, least), std::max(high.y - low.y, least)};
  return camera;
}

std::vector<Vec3> points_of(const scene::Scene& scene, const play::Frame& frame) {
  std::vector<Vec3> points;
  for (const play::ChainFrame& state : frame.chains)
    points.insert(points.end(), state.shown.joints.begin(), state.shown.joints.end());
  const auto chain = chain_of_interest(scene);
  if (!(scene.show.jacobian || scene.show.ellipse) || !chain || *chain >= frame.chains.size()) return points;
  // The ellipse's box, which also holds every column.
  const Projection view = projection_for(scene);
  const play::TipJacobian jacobian = play::jacobian_of(frame.chains[*chain]);
  for (const Vec3& side : {view.right, -view.right, view.up, -view.up}) {
    double sum = 0;
    for (const auto& column : jacobian.columns) sum += std::pow(glm::dot(column.linear, side), 2);
    points.push_back(frame.chains[*chain].shown.joints.back() + side * (jacobian_scale * std::sqrt(sum)));
  }
  return points;
}

scene::Camera fit_camera(const scene::Scene& scene, const play::Frame* frame) {
  const scene::World& world = scene.world;
  const scene::Camera three_quarters{.yaw = 40, .pitch = 12};
  const scene::Camera from_above{.yaw = 50, .pitch = 22};
  const scene::Camera camera = scene.view.camera.value_or(scene.up == scene::Up::z ? from_above
                                                          : world.rig              ? three_quarters
                                                                                   : scene::Camera{});
  Extent extent{projection_for(camera, scene.up)};
  for (const scene::Chain& chain : world.chains) extent.chain(chain, scene.show);
  extent.keys(world, scene.show);
  for (const scene::Obstacle& obstacle : world.obstacles) extent.ball(obstacle.center, obstacle.radius);
  for (const scene::Pair& point : world.ground.points) extent.points.emplace_back(point[0], point[1], 0);
  for (const scene::Prop& prop : world.props) {
    if (prop.joint.empty()) extent.target(prop.at);
  }
  for (const scene::Body& body : world.bodies) {
    extent.target(body.goal);
    for (const scene::Part& part : body.parts) {
      extent.ball(part.from, part.radius);
      extent.ball(part.to, part.radius);
    }
  }
  if (std::ranges::any_of(world.chains, scene::is_robot)) extent.robots(world);
  if (world.rig && !(rig::is_robot(*world.rig->data) && !world.chains.empty())) extent.rig(world);
  for (const Vec3& point : frame ? points_of(scene, *frame) : std::vector<Vec3>()) {
    if (glm::length(point) < 1e12) extent.points.push_back(point);
  }
  return fit_points(camera, scene.up, extent.points);
}

bool has_reach_circle(const scene::Chain& chain, const play::Limb& limb) {
  return !scene::is_leg(chain) && !chain.attach && !scene::looks(chain) && !scene::is_robot(chain) &&
         (scene::on_rig(chain) || play::has_round_reach(limb));
}

bool has_own_frame(const scene::Scene& scene) {
  return scene.view.camera && scene.view.camera->span[0] > 0 && scene.view.camera->span[1] > 0;
}

void ensure_camera(scene::Scene& scene) {
  if (has_own_frame(scene)) return;
  const scene::Camera given = scene.view.camera.value_or(scene::Camera());
  scene::Camera& camera = scene.view.camera.emplace(fit_camera(scene));
  if (given.center != Vec3(0)) camera.center = given.center;
  for (std::size_t i = 0; i < 2; ++i) {
    if (given.span[i] > 0) camera.span[i] = given.span[i];
  }
}

void follow_joint(scene::Camera& camera, const play::Frame& frame) {
  const auto chain =
      camera.follow ? scene::find_named(frame.world->chains, camera.follow->chain) : std::nullopt;
  if (!chain || camera.follow->joint >= std::ssize(frame.chains[*chain].shown.joints)) return;
  const Vec3& joint = frame.chains[*chain].shown.joints[camera.follow->joint];
  if (std::isfinite(ik::squared(joint))) camera.center = joint;
}

}  // namespace picture
