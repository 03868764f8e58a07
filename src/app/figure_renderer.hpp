#pragma once

#include "capture/recorder.hpp"
#include "edit/session.hpp"
#include "gl/painter.hpp"
#include "picture/frame_sequence.hpp"
#include "ui/backend.hpp"

namespace app {

/// Turns a sequence's moments into pixels, with the panels if its figure asks for them.
class FigureRenderer {
 public:
  explicit FigureRenderer(gl::Painter& painter) : painter_(painter) {}

  base::Image shoot(const picture::FrameSequence& sequence);

 private:
  base::Image paint(const picture::FrameSequence& sequence);

  gl::Painter& painter_;
  std::optional<std::pair<scene::View, base::Image>>
      step_;  ///< The last one of a recording of steps, which rests on each.
  std::optional<ui::Backend> panels_;
  std::optional<edit::Session> session_;
};

/// The format that a path's extension, such as ".gif", stands for.
std::optional<capture::Motion> motion_of(std::string_view extension);

/// The part of the timeline, or the steps, that the scene's `figure` asks for.
picture::FrameSequence recording_of(scene::Scene scene);

/// Fits the figure to what the format can hold.
capture::Recording plan_recording(scene::Figure& figure, const os::Path& path,
                                  std::vector<std::string>& notes);

/// Winds the sequence to picture `index` and records it.
void record_frame(picture::FrameSequence& sequence, int index, FigureRenderer& renderer,
                  const capture::Recording& plan, capture::Recorder& recorder);

}  // namespace app
