#pragma once

// An ordered list of flat shapes, in points with y down. Painters show it and decide nothing.

#include <glm/ext/vector_double2.hpp>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/image.hpp"
#include "ik/skeleton.hpp"

namespace rig {
struct Rig;
}

namespace picture {

using Vec2 = glm::dvec2;
using ik::Vec3;

/// sRGB with straight alpha.
struct Color {
  std::uint8_t r = 0, g = 0, b = 0, a = 0;
  bool operator==(const Color&) const = default;
};

constexpr Color rgb(std::uint32_t hex) {
  return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8),
          static_cast<std::uint8_t>(hex), 255};
}

constexpr Color faded(Color color, double opacity) {
  color.a = static_cast<std::uint8_t>(color.a * opacity);
  return color;
}

struct Rect {
  Vec2 low{0};
  Vec2 high{0};

  Vec2 size() const { return high - low; }
  Vec2 center() const { return (low + high) / 2.0; }
  Rect inset(double by) const { return {low + by, high - by}; }
  std::vector<Vec2> corners() const { return {low, {high.x, low.y}, high, {low.x, high.y}}; }
  bool contains(const Vec2& p) const {
    return p.x >= low.x && p.x <= high.x && p.y >= low.y && p.y <= high.y;
  }
  bool overlaps(const Rect& r) const {
    return low.x < r.high.x && r.low.x < high.x && low.y < r.high.y && r.low.y < high.y;
  }
};

/// Equal cells, row by row.
std::vector<Rect> grid_of(const Rect& area, int count, int columns);

/// With both ends together it is a disc.
struct Capsule {
  Vec2 from;
  Vec2 to;
  double radius;
  Color color;
};

struct Ring {
  Vec2 center;
  double radius;
  double width;
  Color color;
};

/// Closed if it ends where it begins.
struct Line {
  std::vector<Vec2> points;
  double width;
  Color color;
  double dash = 0;  ///< The length of a dash, and of a gap.
};

/// All of it can be seen from its first point. Its edges are hard: a Line over them smooths them.
struct Polygon {
  std::vector<Vec2> points;
  Color color;
};

struct Typeface;

struct Font {
  double size = 13;
  bool bold = false;
  bool italic = false;
  bool code = false;               ///< Every letter is as wide as the next.
  const Typeface* face = nullptr;  ///< In place of iklab's own.
  bool operator==(const Font&) const = default;
};

struct Text {
  Vec2 origin;  ///< The left end of the baseline.
  std::string text;
  Font font;
  Color color;
};

struct Bitmap {
  std::shared_ptr<const base::Image> image;
  Vec2 origin;  ///< The top left corner.
  Vec2 across;
  Vec2 down;
};

/// Triangles among a skin, in the same space.
struct Solid {
  struct Corner {
    Vec3 position;
    Vec3 normal;
  };
  std::vector<Corner> corners;  ///< Three a triangle.
  Color color;                  ///< With a clear one it only hides what is behind it.
};

/// A rig's meshes, lit and depth-tested among themselves.
struct Skin {
  std::shared_ptr<const rig::Rig> rig;
  std::vector<ik::Mat4> matrices;  ///< From each node to the picture: points, with z toward the viewer.
  double opacity = 1;
  std::vector<Solid> solids;
  std::vector<std::size_t> meshes;  ///< Those of the rig that are shown.
};

/// Clips the shapes after it to `area`, which it first fills, unless `fill` is clear.
struct Pane {
  Rect area;
  Color fill;
};

/// Says what the shapes after it are, for whoever edits or restyles an SVG.
struct Group {
  std::string role;
  std::string name;  ///< Of the chain, if they belong to one.
};

using Shape = std::variant<Capsule, Ring, Line, Polygon, Text, Bitmap, Skin, Pane, Group>;

/// Something that the pointer can take hold of.
struct Handle {
  enum class Kind {
    column,
    solution,
    chain,
    orbit,
    timeline,
    landscape,
    root,
    prop,
    rig_joint,
    input_joint,
    rest_joint,
    path_point,
    turn_axis,
    move_axis,
    pole_axis,
    limit_min,
    limit_max,
    limit_swing,
    limit_side_swing,
    limit_axis,
    ground,
    obstacle,
    note,
    goal,
    aim,
    pole,
    target
  };
  Kind kind = Kind::chain;  ///< Later kinds win over earlier ones.
  std::size_t owner = 0;    ///< The index of the chain, body, obstacle, prop, note, node or ground point.
  std::size_t part = 0;     ///< The joint, bone, axis or path point within it.
  bool operator==(const Handle&) const = default;
};

/// The `part` of a note's handle.
enum NotePart : std::size_t { note_point, note_text, note_end };

/// In points: an arrow or a guide whose note gives no vector.
inline constexpr Vec2 default_note_line{60, 0};

struct Hotspot {
  Handle handle;
  Vec3 place;  ///< In the world.
  Vec2 from;
  Vec2 to;
  double radius;
};

struct Picture {
  Vec2 size{0};
  Color background;
  std::vector<Shape> shapes;
  std::vector<Hotspot> hotspots;
  std::vector<std::string> omissions;  ///< A sentence for each thing that was asked for and is not there.
};

/// Leaves out a shape with a NaN in it, as a GPU would, or one too far away to place.
void add(Picture& picture, Shape shape);

std::optional<Hotspot> pick(const std::vector<Hotspot>& hotspots, const Vec2& pointer);

double distance_to_segment(const Vec2& point, const Vec2& from, const Vec2& to);

}  // namespace picture
