#pragma once

// What the parts of a scene's drawing share. Private to this folder.

#include "picture/draw.hpp"
#include "picture/labels.hpp"
#include "play/jacobian.hpp"

namespace picture {

/// A part of a chain or a body, away from the flat view.
struct Piece {
  Vec3 from;
  Vec3 to;
  double radius = 0;  ///< Metres.
  Color color;
  bool is_barrel = false;  ///< Its ends are flat.
  std::optional<std::size_t> chain;
};

/// A line in the world that solids may hide.
struct Construction {
  std::vector<Vec3> points;
  double width = 1;
  Color color;
};

struct Canvas : Subject {
  Picture& picture;
  Rect area;
  Projection projection;
  Labels labels;
  std::vector<play::JointIndex> blamed;  ///< The joints whose limits are in some chain's way.
  std::optional<std::size_t> only;       ///< The one chain that this panel shows, with its branches.
  std::vector<Construction> constructions;

  /// Thin lines take the theme's width.
  void add(Shape shape) const;
  void group(std::string role, std::optional<std::size_t> chain = std::nullopt) const {
    add(Group{std::move(role), chain ? world().chains[*chain].name : ""});
  }
  Rect write(const Vec2& at, std::string_view text, const Font& font, Color color,
             Align align = Align::left) const {
    return picture::write(picture, at, text, theme.font(font), color, align);
  }
  bool shows(std::size_t chain) const { return !only || scene::trunk_of(world(), chain) == *only; }
  int number_of(int joint) const { return joint + scene.show.from_one; }
  void disc(const Vec2& center, double radius, Color color) const {
    add(Capsule{center, center, radius, color});
  }

  /// A filled shape with a smooth edge.
  void outlined(std::vector<Vec2> points, Color fill, Color edge, double width = 1) const;
  void arrow(const Vec2& from, const Vec2& to, double width, Color color) const;

  /// Lets the pointer take a round spot, and draws the highlight while it is over it. Call before drawing the
  /// thing.
  void handle(const Handle& handle, const Vec3& place, double radius) const;
  void handle_line(const Handle& handle, const Vec3& from, const Vec3& to, double radius) const;
  /// A handle that is drawn as a small dot, in the window alone.
  void knob(const Handle& handle, const Vec3& place, Color color) const;
  bool hovered(const Handle& handle) const { return editing && editing->hover == handle; }
  bool selected(std::size_t chain) const { return editing && editing->selected == chain; }

  /// center + u cos(angle) + v sin(angle), projected.
  std::vector<Vec2> arc(const Vec3& center, const Vec3& u, const Vec3& v, double from = 0,
                        double to = 2 * ik::pi) const;
  /// The circle about `axis`, a unit vector, in the world and projected.
  std::vector<Vec3> ring(const Vec3& center, const Vec3& axis, double radius) const;
  std::vector<Vec2> circle(const Vec3& center, const Vec3& axis, double radius) const;

  /// A wedge from one direction to another, of `radius` points, with a label.
  void angle(const Vec3& vertex, const Vec3& from, const Vec3& to, double radius, const std::string& text);
  /// The wedge alone. Returns its label, with no text.
  Label wedge(const Vec3& vertex, const Vec3& from, const Vec3& to, double radius, Color color);

  /// Draws it now, under the solids. `draw_solids` draws it again where it crosses one, dashed if it is
  /// behind.
  void construct(Construction line);

  /// A pose as a faint line.
  void ghost(const std::vector<Vec3>& joints, double width, Color color, double dash = 0) const;

  /// How strongly a preview is shown for a chain, from 0 to 1.
  double previewed(std::size_t chain, Preview preview) const;

  const scene::World& world() const { return *frame.world; }
  /// The index of the move shown, if the stepper is inside this chain's solve.
  std::optional<int> step_in(std::size_t chain) const;
  /// The joints as they are drawn: shown, or part of the way through a solve.
  std::vector<Vec3> joints_of(std::size_t chain) const;
};

/// Half the drawn thickness of the chain's bones, in points.
double bone_radius(const Canvas& canvas, const play::ChainFrame& state);

using Facet = std::array<Vec3, 4>;

// draw.cpp
/// The scene itself, with no titles, captions or cards. Its labels are still to be placed.
void draw_stage(Canvas& canvas);
void place_labels(Canvas& canvas);

// multiples.cpp
/// One for each value of a sweep, or for each chain in small multiples; otherwise 0.
std::size_t panel_count(const scene::Scene& scene);
/// Adds an omission if that is why there are no panels.
void note_too_many_multiples(Picture& picture, const scene::Scene& scene);
/// Each panel's area, and the camera in it.
std::vector<std::pair<Rect, Projection>> lay_out_multiples(const scene::Scene& scene, const Rect& area);
void draw_multiples(const Canvas& whole, const Rect& area);

// stage.cpp
void draw_obstacles(Canvas& canvas);
void draw_body(Canvas& canvas, std::size_t body);
void draw_rig(const Canvas& canvas, const std::vector<Facet>& ground);

// solids.cpp
/// Of the chains and the bodies.
std::vector<Piece> pieces_of(const Canvas& canvas);
void draw_solids(Canvas& canvas, const std::vector<Piece>& pieces);

// floor.cpp
/// The shadows and the grid, away from the flat view.
void draw_floor(const Canvas& canvas, const std::vector<Piece>& pieces);
void draw_flat_grid(const Canvas& canvas);
/// A dashed line down to the floor, which shows a point's depth.
void draw_plumb_line(const Canvas& canvas, const Vec3& point, Color color);
void draw_triad(Canvas& canvas, const Rect& room);

// robots.cpp
void draw_solutions(Canvas& canvas, std::size_t chain);
/// False for a chain that has no values, or one whose angles are those between its bones.
bool draw_values(Canvas& canvas, std::size_t chain);
void draw_singularity(Canvas& canvas, std::size_t chain);
void draw_axes(Canvas& canvas, const Vec3& origin, const ik::Quat& axes, double length, double width);
void draw_link_frames(Canvas& canvas, std::size_t chain);

// ground.cpp
/// Returns the facets that it drew as a solid.
std::vector<Facet> draw_ground(const Canvas& canvas);
void draw_ground_handles(const Canvas& canvas);
/// The line down which a walker looks for the ground under a foot.
void draw_probe(Canvas& canvas, std::size_t chain);

// props.cpp
void draw_roles(Canvas& canvas);
void draw_props(const Canvas& canvas);
Solid props_as_solid(const Canvas& canvas);

// gizmo.cpp
void draw_gizmo(const Canvas& canvas, std::size_t chain);

// loupe.cpp
/// In one of a sweep's `panels`, their scales are chosen together.
void draw_loupes(Canvas& canvas, const Rect& room, std::span<const play::Variation> panels = {});

// previews.cpp
void draw_previews(Canvas& canvas, std::size_t chain);

// chart.cpp
void draw_chart(Picture& picture, const Rect& area, const Subject& subject);

// chains.cpp
void draw_named_ghost(Canvas& canvas, const std::vector<Vec3>& joints, double width, Color color,
                      const std::string& name);
void draw_ghosts(Canvas& canvas, std::size_t chain);
void draw_flat_chain(Canvas& canvas, std::size_t chain);
/// Its handles, its line of sight and its angles.
void draw_chain_marks(Canvas& canvas, std::size_t chain);
/// From a bone's first joint on. A link stops at the rail of a slide that follows it, and a DH link has a
/// corner.
std::vector<Vec3> bone_path(const Canvas& canvas, std::size_t chain, const std::vector<Vec3>& joints,
                            std::size_t bone);
Color bone_color(const Canvas& canvas, std::size_t chain, const std::vector<Vec3>& joints, std::size_t bone);
void draw_tool(const Canvas& canvas, std::size_t chain);

// goals.cpp
void draw_reach(const Canvas& canvas, std::size_t chain);
void draw_path(Canvas& canvas, const scene::Target& target, const Handle& handle, bool on_floor = false);
void draw_other_goals(Canvas& canvas, std::size_t chain);
void draw_pole(Canvas& canvas, std::size_t chain);
void draw_target(Canvas& canvas, const Handle& handle, const Vec3& place, std::optional<Color> missed,
                 double radius);

// triangle.cpp
void draw_triangle(Canvas& canvas, std::size_t chain);

// limits.cpp
void draw_limits(const Canvas& canvas, std::size_t chain);
void draw_limit_handles(const Canvas& canvas, std::size_t chain);

// steps.cpp
/// The centre and the radius of the circle that FABRIK puts a joint on, if that is the move.
std::optional<std::pair<Vec3, double>> placement_circle(const ik::Step& step);
void draw_step_guides(Canvas& canvas, std::size_t chain, int index);
void draw_step_marks(Canvas& canvas, std::size_t chain, int index);

// narration_card.cpp
void draw_narration(const Canvas& canvas, const Rect& card);
/// The room that the card takes under a picture of that width; 0 where it is never shown.
double narration_height(const scene::Scene& scene, double width);

// jacobian.cpp
/// The chain that the Jacobian and the landscape are shown for.
std::optional<std::size_t> studied_chain(const Canvas& canvas);
/// Of the pose shown or, in the stepper, of the one that a Jacobian step was taken from.
play::TipJacobian shown_jacobian(const Canvas& canvas, std::size_t chain);
void draw_ellipse(Canvas& canvas, std::size_t chain);
void draw_columns(Canvas& canvas, std::size_t chain);
void draw_null_motion(Canvas& canvas, std::size_t chain);
void draw_frames(Canvas& canvas, std::size_t chain);
Color column_color(const Theme& theme, std::size_t column);

// matrix_card.cpp
double matrix_card_height(const scene::Scene& scene, double width);
void draw_matrix_card(const Canvas& canvas, std::size_t chain, const Rect& card);

// landscape.cpp
void draw_landscape(const Canvas& canvas, std::size_t chain, const Rect& card);

// notes.cpp
void draw_notes(Canvas& canvas);

// readouts.cpp
double readouts_height(const scene::Scene& scene);
/// The keyed settings, in `band`, and the pointer.
void draw_take(const Canvas& canvas, const Rect& band);

// titles.cpp
void draw_titles(Canvas& canvas);
void draw_captions(Canvas& canvas, double bottom);
double captions_height(const scene::Scene& scene, double width);
bool has_title(const scene::Chain& chain);
inline constexpr int most_titles = 12;

// map_image.cpp
void draw_map(const Canvas& canvas);
void draw_map_legend(Canvas& canvas, double bottom);

}  // namespace picture
