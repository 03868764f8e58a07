#pragma once

#include "capture/recorder.hpp"
#include "gl/painter.hpp"
#include "picture/film.hpp"
#include "ui/backend.hpp"
#include "ui/session.hpp"

namespace app {

/// Turns a film's moments into pixels, with the panels if its figure asks for them.
class Studio {
 public:
  explicit Studio(gl::Painter& painter) : painter_(painter) {}

  base::Image shoot(const picture::Film& film);

 private:
  base::Image paint(const picture::Film& film);

  gl::Painter& painter_;
  std::optional<std::pair<scene::View, base::Image>>
      step_;  ///< The last one of a recording of steps, which rests on each.
  std::optional<ui::Backend> panels_;
  std::optional<ui::Session> session_;
};

/// The panels of the backend's last frame, over their backdrop.
base::Image shoot_window(gl::Painter& painter, const ui::Backend& panels, const picture::Picture& backdrop,
                         double scale, int width, int height);

/// The bytes of an SVG at `path`. `notes` gets a sentence for whatever it leaves out.
std::string svg_of(const picture::Film& film, const base::Path& path, std::vector<std::string>& notes);

/// The format that a path's extension, such as ".gif", stands for.
std::optional<capture::Motion> motion_of(std::string_view extension);

/// Fits the figure to what the format can hold.
capture::Recording plan_recording(scene::Figure& figure, const base::Path& path,
                                  std::vector<std::string>& notes);

/// Winds the film to picture `index` and records it.
void record_frame(picture::Film& film, int index, Studio& studio, const capture::Recording& plan,
                  capture::Recorder& recorder);

}  // namespace app
