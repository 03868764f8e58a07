#pragma once

#include <future>

#include "app/figure_renderer.hpp"
#include "ui/window.hpp"

namespace app {

/// The window as it has just been drawn.
struct Drawn {
  const ui::Backend& panels;
  const ui::Backdrop& backdrop;
  ui::Vec2 pixels;
  double scale;
};

/// Carries out the window's captures a little on each frame, so that it stays responsive.
class Captures {
 public:
  explicit Captures(gl::Painter& painter) : painter_(painter) {}
  Captures(const Captures&) = delete;
  ~Captures();

  /// The time by which the scene moves on. A live recording goes by whole pictures, so that none is dropped.
  double pace(double seconds);

  /// Starts what the session asks for, and does the next part of what is under way.
  void serve(edit::Session& session, const Drawn& drawn);

 private:
  struct Job {
    capture::Recording plan;
    scene::Figure figure;
    std::vector<std::string> notes;
    std::unique_ptr<capture::Recorder> recorder;
    std::optional<picture::FrameSequence> sequence;  ///< None for a live recording.
    std::optional<FigureRenderer> renderer;
    int frames = 0;
    double owed = 0;  ///< Live: seconds since the last picture.
    bool due = true;  ///< Live: this frame of the window is a picture.
    std::atomic<bool> cancelled = false;
    std::future<bool> finished;
  };

  void take_still(edit::Session& session, scene::Scene scene);
  void start(edit::Session& session, scene::Scene scene, bool live, const Drawn& drawn);
  void record_live(const edit::Session& session, const Drawn& drawn);
  void advance(edit::Session& session, const Drawn& drawn);
  void end();

  gl::Painter& painter_;
  std::unique_ptr<Job> job_;
};

}  // namespace app
