#pragma once

#include <future>

#include "app/figure_renderer.hpp"

namespace app {

/// Carries out the window's captures a little on each frame, so that it stays responsive.
class Captures {
 public:
  explicit Captures(gl::Painter& painter) : painter_(painter) {}
  Captures(const Captures&) = delete;
  ~Captures();

  /// Starts what the session asks for, and does the next part of what is under way.
  void serve(edit::Session& session);

 private:
  struct Job {
    capture::Recording plan;
    std::vector<std::string> notes;
    std::unique_ptr<capture::Recorder> recorder;
    std::optional<picture::FrameSequence> sequence;
    std::optional<FigureRenderer> renderer;
    int frames = 0;
    std::atomic<bool> cancelled = false;
    std::future<bool> finished;
  };

  void take_still(edit::Session& session, scene::Scene scene);
  void start(edit::Session& session, scene::Scene scene, std::vector<std::string> notes);
  void advance(edit::Session& session);
  void end();

  gl::Painter& painter_;
  std::unique_ptr<Job> job_;
};

}  // namespace app
