#pragma once

#include "picture/draw.hpp"
#include "tune/survey.hpp"

namespace picture {

/// In the order of scene::Plot.
inline constexpr const char* plot_titles[]{"Error per iteration", "Iterations along the timeline",
                                           "Error along the timeline", "Fastest joint", "Joint values"};

struct Plots {
  std::size_t chain = 0;
  const tune::Surveys* surveys = nullptr;  ///< Of that chain; null while they are being made.
  bool all = false;                        ///< Adds error and joint speed along the timeline.
  std::optional<Vec2> pointer;             ///< The values under it are read out.
  std::vector<scene::Plot> chosen;         ///< In place of the usual ones.
};

/// The plots that have something to show, and fit the room.
std::vector<scene::Plot> usual_plots(const Vec2& room, const play::Frame& frame,
                                     std::span<const play::Variation> variations, const Plots& plots);

/// The frame needs its errors traced. The timeline plots get `timeline` hotspots.
void draw_plots(Picture& picture, const Rect& area, const Subject& subject, const Plots& plots);

/// The chain that plots are about when none is chosen: the stepped one, the swept one, the figure's, the
/// mapped one, or the first that iterates.
std::optional<std::size_t> chain_of_interest(const scene::Scene& scene);

}  // namespace picture
