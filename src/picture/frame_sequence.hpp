#pragma once

#include "picture/map_image.hpp"
#include "picture/plots.hpp"
#include "play/lap.hpp"
#include "play/player.hpp"

namespace picture {

inline constexpr double points_a_millimetre = 72 / 25.4;

/// In points.
double text_size_of(const scene::Scene& scene);

/// Pixels per point in a figure. Lines and text keep their share of the picture at any size, and larger text
/// leaves the layout fewer points.
double figure_scale(const scene::Scene& scene);

/// The points that the figure's content needs at that width.
double needed_height(const scene::Scene& scene, double width);

/// Makes the figure taller if its content needs that.
void make_room(scene::Scene& scene);

/// The slow results that a picture may show.
struct Findings {
  std::shared_ptr<const tune::Surveys> surveys;
  std::shared_ptr<const MapImage> map;
  std::shared_ptr<const tune::Chart> chart;
  std::shared_ptr<const tune::SliderCurves> slider_curves;
};

Subject subject_of(const scene::Scene& scene, const play::Shot& shot, const Theme& theme,
                   const Findings& findings, const Editing* editing = nullptr);

/// What a scene needs traced in order to be drawn.
play::Tracing tracing_for(const scene::Scene& scene, std::span<const Touch> touches = {});

/// The part of a figure's area that the scene gets.
Rect scene_area(const scene::Figure& figure, Rect area);

/// The content that the scene's `figure` asks for.
void draw_figure(Picture& picture, const Rect& area, const Subject& subject, std::optional<Plots> plots);

/// The whole figure, without the panels.
Picture compose(const scene::Scene& scene, const play::Shot& shot, const Findings& findings);

/// The moments of a still or a recording, at fixed steps and in constant memory.
class FrameSequence {
 public:
  /// A still at the scene's time.
  explicit FrameSequence(scene::Scene scene);

  /// From the scene's time, for `seconds`; with none, one seamless lap or, for the `steps` content, the whole
  /// solve.
  FrameSequence(scene::Scene scene, std::optional<double> seconds);

  double seconds() const { return seconds_; }
  int length() const { return length_; }

  /// What the sequence as a whole leaves out; usually empty.
  const std::string& omission() const { return omission_; }

  /// Goes on to picture `index`, which must not lie behind.
  void wind(int index);

  const scene::Scene& scene() const { return scene_; }
  const play::Shot& shot() const { return shot_; }
  const Findings& findings() const { return findings_; }
  Picture picture() const { return compose(scene_, shot_, findings_); }

  /// A scene that gives this very picture when it is opened.
  scene::Scene source() const;
  /// One that gives the whole recording.
  const scene::Scene& whole_source() const { return whole_; }

 private:
  struct Unframed {};
  FrameSequence(scene::Scene scene, Unframed);
  void update_map();
  /// To hold every pose of the sequence, unless the author chose the camera.
  void widen_camera();

  scene::Scene scene_;
  scene::Scene whole_;
  play::Shot shot_;
  Findings findings_;
  scene::Animator animator_;
  std::optional<play::Lap> lap_;
  std::vector<play::Lap> variation_laps_;
  std::vector<int> steps_;  ///< The stepper's index in each picture.
  std::string omission_;
  double begin_ = 0;
  double seconds_ = 0;
  int length_ = 1;
  bool has_camera_ = true;  ///< Of the author's own.
};

/// A sentence for each thing that the present picture leaves out, cuts off or cannot draw.
std::vector<std::string> shortcomings(const FrameSequence& sequence);

}  // namespace picture
