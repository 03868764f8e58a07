// Chains and bodies away from the flat view: shaded rods, balls and barrels, with the far ones drawn first.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "picture/canvas.hpp"
#include "picture/marks.hpp"

namespace picture {
namespace {

constexpr Vec2 toward_light{-0.57, -0.82};  // In the picture.

/// From 0, in shadow, through 1, the colour itself, to 2, white.
Color lit(Color color, double light) {
  return light < 1 ? mix(rgb(0x10141e), color, 0.35 + 0.65 * light) : mix(color, rgb(0xffffff), light - 1);
}

/// How far from a joint's centre a bone that runs along `way` comes out of it.
double exit_from(const Piece& joint, const Vec3& way) {
  if (!joint.is_barrel) return joint.radius;
  const Vec3 half = (joint.to - joint.from) / 2.0;
  const double cosine = std::abs(glm::dot(way, ik::direction_or(half, way)));
  return std::min(glm::length(half) / std::max(cosine, 1e-9),
                  joint.radius / std::sqrt(std::max(1 - cosine * cosine, 1e-9)));
}

/// Returns the piece that the joint's bones begin and end in.
Piece add_joint(const Canvas& canvas, std::size_t chain, const std::vector<Vec3>& joints, std::size_t j,
                double radius, std::vector<Piece>& pieces) {
  const play::ChainFrame& state = canvas.frame.chains[chain];
  const Color own = chain_color(canvas.theme, canvas.world().chains[chain]);
  const bool in_the_way = std::ranges::count(canvas.blamed, play::JointIndex{chain, static_cast<int>(j)}) > 0;
  const Color color = in_the_way ? canvas.theme.warning : mix(own, canvas.theme.muted, 0.75);
  const Vec3& at = joints[j];
  // The stepper knows where the joints are, but not how they are turned.
  const ik::JointType type = j == state.limb.types.size() ? ik::Fixed{}
                             : canvas.step_in(chain)      ? ik::JointType()
                                                          : state.limb.types[j];
  const auto axis_of = [&](const Vec3& axis) {
    return play::frame_above(state.limb, state.shown, j) * ik::direction_or(axis, {1, 0, 0});
  };
  if (const auto* hinge = std::get_if<ik::Hinge>(&type)) {
    // Where axes meet in a point, each barrel is longer and thinner than the last.
    const bool shares_place = j > 0 && glm::distance(joints[j - 1], at) < radius;
    const Vec3 half = axis_of(hinge->axis) * radius * (shares_place ? 2.7 : 1.7);
    return pieces.emplace_back(
        Piece{at - half, at + half, radius * (shares_place ? 1.15 : 1.65), color, true, chain});
  }
  if (const auto* slide = std::get_if<ik::Slide>(&type)) {
    const Vec3 axis = axis_of(slide->axis);
    const Vec3 origin = at - axis * ik::slide_value(*slide, {.shift = state.shown.shifts[j]});
    const Vec3 half = axis * (1.1 * radius);
    if (glm::length(ik::across(joints.back() - at, axis)) < radius) {
      // A fixed rail would run through the tip, so it is a quill in a sleeve.
      const Vec3 outer = at - axis * std::max(slide->max, 0.0) - 2.0 * half;
      pieces.push_back({outer, origin - half, 0.7 * radius, canvas.theme.muted, true, chain});
      pieces.push_back({origin - half, origin + half, 1.6 * radius, in_the_way ? color : own, true, chain});
      pieces.push_back({origin + half, at + half, 0.7 * radius, canvas.theme.muted, true, chain});
      return {at, at, 0};
    }
    for (const auto& [from, to] :
         {std::pair(origin + axis * std::min(slide->min, 0.0) - 2.0 * half, at - half),
          {at + half, origin + axis * std::max(slide->max, 0.0) + 2.0 * half}})
      pieces.push_back({from, to, 0.55 * radius, canvas.theme.muted, true, chain});
    return pieces.emplace_back(
        Piece{at - half, at + half, 1.6 * radius, in_the_way ? color : own, true, chain});
  }
  const bool is_fixed = std::holds_alternative<ik::Fixed>(type);
  return pieces.emplace_back(
      Piece{at, at, radius * (is_fixed ? 1 : 1.5), is_fixed ? own : color, false, chain});
}

void add_chain(const Canvas& canvas, std::size_t index, std::vector<Piece>& pieces) {
  const scene::Chain& chain = canvas.world().chains[index];
  const play::ChainFrame& state = canvas.frame.chains[index];
  const scene::Show& show = canvas.scene.show;
  const bool has_mesh = scene::is_robot(chain) && scene::on_rig(chain) && show.mesh &&
                        !canvas.world().rig->data->meshes.empty();
  if (has_mesh && !show.xray && !canvas.map && !canvas.step_in(index)) return;
  const std::vector<Vec3> joints = canvas.joints_of(index);
  const std::size_t bones = joints.size() - 1;
  const double thin = bone_radius(canvas, state) / canvas.projection.scale;
  const double radius = scene::is_robot(chain) && !has_mesh
                            ? std::max(thin, 0.02 * play::reach_of(state).outer)
                        : scene::on_rig(chain) || scene::is_leg(chain) || bones > 24 ? thin
                                                                                     : 1.4 * thin;
  const auto tapered = [&](std::size_t j) {
    return radius * (1 - 0.3 * static_cast<double>(j) / static_cast<double>(bones));
  };
  if (has_title(chain) && !chain.tuning.free_root && !scene::on_rig(chain)) {
    const Vec3 down = -canvas.projection.vertical * radius;
    pieces.push_back({state.limb.origin + down * 1.7, state.limb.origin + down * 2.6, 3.4 * radius,
                      canvas.theme.solid, true, index});
  }
  Piece last = add_joint(canvas, index, joints, 0, radius, pieces);
  for (std::size_t bone = 0; bone < bones; ++bone) {
    const Piece next = add_joint(canvas, index, joints, bone + 1, tapered(bone + 1), pieces);
    const std::vector<Vec3> path = bone_path(canvas, index, joints, bone);
    for (std::size_t k = 1; k < path.size(); ++k) {
      const Vec3 way = ik::direction_or(path[k] - path[k - 1], Vec3(0));
      const double skipped = k == 1 ? exit_from(last, way) : 0;
      const double cut = path[k] == joints[bone + 1] ? exit_from(next, way) : 0;
      if (skipped + cut < glm::distance(path[k - 1], path[k]))
        pieces.push_back({path[k - 1] + way * skipped, path[k] - way * cut, tapered(bone),
                          bone_color(canvas, index, joints, bone), false, index});
    }
    last = next;
  }
}

/// The shortest way from one piece's axis to another's.
Vec3 gap_between(const Piece& a, const Piece& b) {
  const Vec3 u = a.to - a.from;
  const Vec3 v = b.to - b.from;
  const Vec3 normal = glm::cross(u, v);
  const double along = ik::squared(normal) > 1e-12 * ik::squared(u) * ik::squared(v)
                           ? glm::dot(glm::cross(b.from - a.from, v), normal) / ik::squared(normal)
                           : 0.5;
  const Vec3 on_b = ik::nearest_on_bone(b.from, v, a.from + u * std::clamp(along, 0.0, 1.0));
  return on_b - ik::nearest_on_bone(a.from, u, on_b);
}

/// Of two solids that do not meet, the nearer is on the viewer's side of the plane between them.
std::vector<std::size_t> far_to_near(const std::vector<Piece>& pieces, const Projection& projection) {
  constexpr std::size_t most_compared = 200;
  std::vector<std::size_t> order(pieces.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) {
    const double depth = glm::dot(pieces[i].from + pieces[i].to, projection.toward);
    return std::isnan(depth) ? 0 : depth;
  });
  if (pieces.size() > most_compared) return order;

  const auto flattened = [&](const Piece& piece) {
    return Piece{ik::across(piece.from, projection.toward), ik::across(piece.to, projection.toward)};
  };
  const auto is_behind = [&](const Piece& a, const Piece& b) {
    return glm::length(gap_between(flattened(a), flattened(b))) < a.radius + b.radius &&
           glm::dot(gap_between(a, b), projection.toward) > 0.05 * std::min(a.radius, b.radius);
  };
  std::vector<std::size_t> sorted;
  std::vector<bool> seen(pieces.size());
  const auto visit = [&](const auto& self, std::size_t piece) -> void {
    seen[piece] = true;
    for (const std::size_t other : order) {
      if (!seen[other] && is_behind(pieces[other], pieces[piece])) self(self, other);
    }
    sorted.push_back(piece);
  };
  for (const std::size_t piece : order) {
    if (!seen[piece]) visit(visit, piece);
  }
  return sorted;
}

void draw_rod(const Canvas& canvas, const Piece& piece) {
  const Vec2 from = canvas.projection(piece.from);
  const Vec2 to = canvas.projection(piece.to);
  const double radius = piece.radius * canvas.projection.scale;
  if (radius < 1.6) return canvas.add(Capsule{from, to, radius, piece.color});
  const int layers = radius < 4 ? 3 : 5;
  for (int layer = 0; layer < layers; ++layer) {
    const double inward = static_cast<double>(layer) / layers;
    const Vec2 shift = toward_light * (0.5 * inward * radius);
    canvas.add(Capsule{from + shift, to + shift, radius * (1 - 0.85 * inward),
                       lit(piece.color, 0.4 + 0.85 * layer / (layers - 1))});
  }
  if (canvas.theme.patterns && piece.chain && from != to)
    draw_pattern(canvas.picture, canvas.theme, scene::trunk_of(canvas.world(), *piece.chain),
                 {from, to, 0.7 * radius});
}

void draw_barrel(const Canvas& canvas, const Piece& piece) {
  constexpr int facets = 10;  // On the side that is seen.
  const Projection& projection = canvas.projection;
  const bool reversed = glm::dot(piece.to - piece.from, projection.toward) < 0;
  const Vec3& near = reversed ? piece.from : piece.to;
  const Vec3& far = reversed ? piece.to : piece.from;
  const Vec3 axis = ik::direction_or(near - far, projection.toward);
  const Vec3 side = ik::direction_or(glm::cross(axis, projection.toward), projection.right);
  const auto spoke = [&](double facet) { return ik::turn_about(axis, -ik::pi * facet / facets) * side; };
  const auto shade = [&](const Vec3& normal) {
    const double key = glm::dot(projection.direction(normal) / projection.scale, toward_light);
    return lit(piece.color,
               std::clamp(0.52 + 0.36 * key + 0.42 * glm::dot(normal, projection.toward), 0.0, 2.0));
  };
  const auto rim = [&](const Vec3& end, int facet) { return projection(end + spoke(facet) * piece.radius); };
  Line outline{{}, 1, lit(piece.color, 0.1)};
  for (int i = 0; i < facets; ++i)
    canvas.add(
        Polygon{{rim(near, i), rim(far, i), rim(far, i + 1), rim(near, i + 1)}, shade(spoke(i + 0.5))});
  for (int i = 0; i <= facets; ++i) outline.points.push_back(rim(far, i));
  outline.points.insert(outline.points.begin(), rim(near, 0));
  outline.points.push_back(rim(near, facets));
  canvas.add(outline);
  std::vector<Vec2> cap;
  cap.reserve(std::size_t{2} * facets);
  for (int i = 0; i < 2 * facets; ++i) cap.push_back(rim(near, i));
  canvas.outlined(std::move(cap), mix(shade(axis), piece.color, 0.5), outline.color);
}

/// The stretches of a line that cross solids: whole in front of them, and dashed behind.
void draw_crossings(const Canvas& canvas, const Construction& line, const std::vector<Piece>& pieces) {
  constexpr double stride = 3;  // Points.
  constexpr int most_strides = 200;
  enum class Place { clear, before, behind };
  const Vec3& toward = canvas.projection.toward;
  const auto place_of = [&](const Vec3& point) {
    Place place = Place::clear;
    for (const Piece& piece : pieces) {
      const Vec3 along = ik::across(piece.to - piece.from, toward);
      const Vec3 offset = ik::across(point - piece.from, toward);
      const double share =
          ik::squared(along) > 0 ? std::clamp(glm::dot(offset, along) / ik::squared(along), 0.0, 1.0) : 0;
      if (!(glm::distance(offset, along * share) < piece.radius)) continue;
      if (glm::dot(point - glm::mix(piece.from, piece.to, share), toward) < 0) return Place::behind;
      place = Place::before;
    }
    return place;
  };
  std::vector<Vec3> run;
  Place last = Place::clear;
  const auto go_to = [&](const Vec3& point, Place place) {
    run.push_back(point);
    if (place == last) return;
    if (last != Place::clear)
      canvas.add(Line{canvas.projection(run), line.width, line.color, last == Place::behind ? 2.0 : 0});
    run = {point};
    last = place;
  };
  for (std::size_t i = 1; i < line.points.size(); ++i) {
    const double length = glm::distance(line.points[i - 1], line.points[i]) * canvas.projection.scale;
    const int count = length < stride * most_strides ? 1 + static_cast<int>(length / stride) : most_strides;
    for (int k = 0; k < count; ++k) {
      const Vec3 point = glm::mix(line.points[i - 1], line.points[i], static_cast<double>(k) / count);
      go_to(point, place_of(point));
    }
  }
  go_to(line.points.back(), Place::clear);
}

}  // namespace

std::vector<Piece> pieces_of(const Canvas& canvas) {
  std::vector<Piece> pieces;
  for (std::size_t i = 0; i < canvas.frame.chains.size(); ++i) {
    if (canvas.shows(i)) add_chain(canvas, i, pieces);
  }
  for (std::size_t i = 0; i < canvas.frame.bodies.size(); ++i) {
    const ik::Mat4& to_world = canvas.frame.bodies[i].to_world;
    for (const scene::Part& part : canvas.world().bodies[i].parts)
      pieces.push_back({ik::transform_point(to_world, part.from), ik::transform_point(to_world, part.to),
                        part.radius, mix(canvas.theme.solid, canvas.theme.muted, 0.4)});
  }
  return pieces;
}

void draw_solids(Canvas& canvas, const std::vector<Piece>& pieces) {
  constexpr std::size_t most_crossed = 200;
  const Piece* last = nullptr;
  for (const std::size_t i : far_to_near(pieces, canvas.projection)) {
    Piece piece = pieces[i];
    if (!last || last->chain != piece.chain) canvas.group(piece.chain ? "chain" : "body", piece.chain);
    last = &pieces[i];
    if (piece.chain && canvas.hovered({Handle::Kind::chain, *piece.chain}))
      piece.color = mix(piece.color, canvas.theme.accent, 0.45);
    piece.is_barrel ? draw_barrel(canvas, piece) : draw_rod(canvas, piece);
  }
  canvas.group("guides");
  for (const Construction& line : std::exchange(canvas.constructions, {})) {
    if (pieces.size() <= most_crossed) draw_crossings(canvas, line, pieces);
  }
}

}  // namespace picture
