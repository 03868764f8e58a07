#pragma once

#include "picture/projection.hpp"
#include "picture/theme.hpp"
#include "play/variations.hpp"
#include "tune/sweep.hpp"

namespace picture {

struct MapImage;

/// What dragging a joint does.
enum class Tool { move, pose, build };

/// What shows the effect of a control.
enum class Preview { loupe, iterations, bend, blend };

/// Those of a chain's key.
std::vector<Preview> previews_of(std::string_view key);

// Seconds, for whatever comes and goes with the pointer.
inline constexpr double fade_in = 0.12;
inline constexpr double fade_out = 0.4;

/// With more chains than this, the overlays that need a trace of each are left out.
inline constexpr std::size_t most_previewed = 12;

/// A preview that is shown because its control is hovered, focused or dragged, or was just now.
struct Touch {
  std::string chain;
  Preview preview = Preview::loupe;
  double level = 0;  ///< Its opacity.
  bool held = true;  ///< Its control has been touched since the last tick.
};

/// What only the window shows.
struct Editing {
  Tool tool = Tool::move;
  std::optional<std::size_t> selected;
  std::optional<Handle> hover;
  std::vector<Touch> touches;
  bool shapes_ground = false;       ///< A grid of heights shows its handles only while its panel is open.
  bool shows_roles = false;         ///< So do the labels of a character's limbs.
  bool places_notes = false;        ///< The text of a note can be dragged.
  std::optional<int> picked_joint;  ///< The root of a chain being made on the rig.
};

/// All that a picture is drawn from. The scene gives the camera and overlays; the frame gives the world.
struct Subject {
  const scene::Scene& scene;
  const play::Frame& frame;
  const Theme& theme;
  std::span<const play::Variation> variations;
  const MapImage* map = nullptr;
  const tune::Chart* chart = nullptr;
  const Editing* editing = nullptr;
  bool beside_panels = false;  ///< They show the keyed controls and the pointer.

  Subject with(const scene::Scene& other_scene, const play::Frame& other_frame) const {
    return {other_scene, other_frame, theme, variations, map, chart, editing, beside_panels};
  }
};

Color variation_color(const Theme& theme, std::span<const play::Variation> variations, std::size_t index);

/// The scene's camera in what is left of `area` after titles, captions and narration. In small multiples it
/// is that of the panel under `pointer`.
Projection scene_projection(const scene::Scene& scene, const Rect& area,
                            const std::optional<Vec2>& pointer = std::nullopt, bool beside_panels = false);

/// The part of a scene's area that no card or caption covers.
Rect free_area(const scene::Scene& scene, const Rect& whole);

/// The scene must have a camera.
void draw_scene(Picture& picture, const Rect& area, const Subject& subject);

/// The steps of the stepped chain's solve, side by side.
void draw_strip(Picture& picture, const Rect& area, const Subject& subject);

/// The ends of a limit as points on a circle in the world: center + u cos(angle) + v sin(angle).
struct LimitArc {
  Vec3 center;
  Vec3 u;
  Vec3 v;
  double from = 0;  ///< Radians.
  double to = 0;
  ik::Quat frame = ik::no_turn;  ///< What the joint turns in.
};

/// The circle on which a handle of a joint's limit moves, if the limit has that handle. For its axis, u is
/// that axis.
std::optional<LimitArc> limit_arc(const play::ChainFrame& state, std::size_t bone, Handle::Kind handle,
                                  const Projection& projection);

}  // namespace picture
