#include <cmath>
#include <glm/common.hpp>

#include "rig/figure.hpp"
#include "rig/skin.hpp"

namespace rig::figure {
namespace {

constexpr int ring_points = 16;

/// An elliptical cross-section, given for the left side, that follows one joint or a blend of two.
struct Ring {
  ik::Vec3 center;
  double half_width = 0;  ///< Along X.
  double half_depth = 0;
  int joint = hips;
  int other = hips;
  double other_share = 0;
};

/// A skin over rings that are square to `axis`, and in order along it.
void add_tube(Mesh& mesh, const std::vector<Ring>& rings, const ik::Vec3& axis, int side) {
  const ik::Vec3 mirror(side, 1, 1), along = glm::normalize(axis) * mirror;
  const ik::Vec3 deep = glm::normalize(glm::cross(along, ik::Vec3(1, 0, 0))), wide = glm::cross(deep, along);
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  for (const Ring& ring : rings) {
    for (int i = 0; i < ring_points; ++i) {
      const double angle = 2 * ik::pi * i / ring_points;
      mesh.vertices.push_back({.position = ring.center * mirror + wide * ring.half_width * std::cos(angle) +
                                           deep * ring.half_depth * std::sin(angle),
                               .bones = {static_cast<std::uint16_t>(on_side(ring.joint, side)),
                                         static_cast<std::uint16_t>(on_side(ring.other, side))},
                               .weights = {1 - ring.other_share, ring.other_share, 0, 0}});
    }
  }
  for (std::uint32_t row = first; row + ring_points < mesh.vertices.size(); row += ring_points) {
    for (std::uint32_t i = 0; i < ring_points; ++i) {
      const std::uint32_t a = row + i, b = row + (i + 1) % ring_points;
      mesh.indices.insert(mesh.indices.end(), {a, b, b + ring_points, a, b + ring_points, a + ring_points});
    }
  }
}

/// An ellipsoid with its poles on `axis`; `radii` are its half width, half length and half depth.
void add_egg(Mesh& mesh, int joint, const ik::Vec3& center, const ik::Vec3& radii, int side = 1,
             const ik::Vec3& axis = {0, 1, 0}) {
  const int bands = radii.y > 0.1 ? 12 : 8;
  std::vector<Ring> rings;
  for (int i = 0; i <= bands; ++i) {
    const double angle = ik::pi * i / bands, girth = std::sin(angle);
    rings.push_back(
        {center - glm::normalize(axis) * radii.y * std::cos(angle), radii.x * girth, radii.z * girth, joint});
  }
  add_tube(mesh, rings, axis, side);
}

/// Two bones from `top`, with a radius for each station along them and the weights blended across the middle
/// joint.
void add_limb(Mesh& mesh, int top, const std::array<double, 11>& radii, int side) {
  constexpr std::array<double, 11> stations{0, 0.2, 0.45, 0.72, 0.88, 1, 1.12, 1.28, 1.5, 1.75, 2};
  std::vector<Ring> rings;
  for (std::size_t i = 0; i < stations.size(); ++i) {
    const int bone = stations[i] < 1 ? 0 : 1;
    const ik::Vec3 center =
        glm::mix(rest_position(top + bone), rest_position(top + bone + 1), stations[i] - bone);
    rings.push_back({center, radii[i], radii[i], top, top + 1, glm::smoothstep(0.75, 1.25, stations[i])});
  }
  add_tube(mesh, rings, rest_position(top + 2) - rest_position(top), side);
}

void add_torso(Mesh& mesh) {
  add_tube(mesh,
           {{{0, 0.82, 0}, 0, 0, hips},
            {{0, 0.835, 0}, 0.08, 0.06, hips},
            {{0, 0.88, 0}, 0.145, 0.092, hips},
            {{0, 0.94, 0}, 0.155, 0.1, hips},
            {{0, 1.00, 0}, 0.138, 0.092, hips, spine, 0.25},
            {{0, 1.06, 0}, 0.124, 0.086, hips, spine, 0.7},
            {{0, 1.13, 0.003}, 0.132, 0.092, spine, chest, 0.2},
            {{0, 1.21, 0.008}, 0.152, 0.105, spine, chest, 0.7},
            {{0, 1.29, 0.008}, 0.168, 0.108, chest},
            {{0, 1.35, 0.003}, 0.17, 0.094, chest},
            {{0, 1.39, 0}, 0.135, 0.072, chest},
            {{0, 1.415, 0}, 0.06, 0.048, chest},
            {{0, 1.42, 0}, 0, 0, chest}},
           {0, 1, 0}, 1);
}

/// Its sole is on the floor.
void add_shoe(Mesh& mesh, int side) {
  const double x = rest_position(foot).x;
  add_tube(mesh,
           {{{x, 0.04, -0.068}, 0, 0, foot},
            {{x, 0.038, -0.058}, 0.03, 0.032, foot},
            {{x, 0.05, -0.03}, 0.044, 0.05, foot},
            {{x, 0.054, 0.015}, 0.048, 0.054, foot},
            {{x, 0.04, 0.07}, 0.052, 0.04, foot},
            {{x, 0.03, 0.11}, 0.053, 0.03, foot, toe, 0.5},
            {{x, 0.025, 0.15}, 0.046, 0.025, toe},
            {{x, 0.02, 0.175}, 0.028, 0.016, toe},
            {{x, 0.02, 0.184}, 0, 0, toe}},
           {0, 0, 1}, side);
}

}  // namespace

std::vector<Mesh> make_body() {
  Mesh suit{.color = {0.45, 0.52, 0.68, 1}}, trim{.color = {0.74, 0.53, 0.48, 1}},
      visor{.color = {0.22, 0.26, 0.38, 1}};
  add_torso(suit);
  add_egg(visor, neck, {0, 1.44, 0}, {0.044, 0.075, 0.044});
  add_egg(trim, head, {0, 1.578, 0.008}, {0.098, 0.122, 0.108});
  add_egg(visor, head, {0, 1.592, 0.052}, {0.09, 0.042, 0.076});
  const ik::Vec3 wrist = rest_position(hand), reach = glm::normalize(wrist - rest_position(forearm));
  for (const int side : {1, -1}) {
    add_egg(suit, upperarm, rest_position(upperarm), ik::Vec3(0.056), side);
    add_limb(suit, upperarm, {0.054, 0.052, 0.049, 0.043, 0.04, 0.039, 0.04, 0.042, 0.039, 0.032, 0.026},
             side);
    add_egg(trim, hand, wrist, ik::Vec3(0.029), side);
    add_egg(trim, hand, wrist + 0.07 * reach, {0.025, 0.078, 0.045}, side, reach);
    add_egg(trim, hand, wrist + ik::Vec3(0, -0.045, 0.048), {0.015, 0.04, 0.015}, side, {0, -1, 0.9});
    add_egg(suit, thigh, rest_position(thigh), ik::Vec3(0.078), side);
    add_limb(suit, thigh, {0.078, 0.079, 0.073, 0.062, 0.055, 0.052, 0.053, 0.057, 0.053, 0.041, 0.033},
             side);
    add_shoe(trim, side);
  }
  std::vector<Mesh> meshes{suit, trim, visor};
  for (Mesh& mesh : meshes) compute_normals(mesh);
  return meshes;
}

}  // namespace rig::figure
