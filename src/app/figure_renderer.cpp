#include "app/figure_renderer.hpp"

#include <cmath>

#include "app/disk.hpp"
#include "edit/timeline.hpp"
#include "store/images.hpp"
#include "ui/window.hpp"

namespace app {

base::Image FigureRenderer::shoot(const picture::FrameSequence& sequence) {
  const scene::Scene& scene = sequence.scene();
  if (scene.figure.content != scene::Content::steps) return paint(sequence);
  if (!step_ || step_->first != scene.view) step_.emplace(scene.view, paint(sequence));
  return step_->second;
}

base::Image FigureRenderer::paint(const picture::FrameSequence& sequence) {
  const scene::Figure& figure = sequence.scene().figure;
  const double scale = picture::figure_scale(sequence.scene());
  if (!figure.ui) return painter_.render(sequence.picture(), scale, figure.width, figure.height);

  const ui::Vec2 pixels(figure.width, figure.height);
  const bool first = !session_;
  if (first) {
    panels_.emplace(nullptr);
    session_.emplace(disk(), sequence.scene(), "");
    session_->preferences.light = figure.theme != scene::ThemeName::dark;
    session_->open.tab = edit::tab_of(figure.panel);
    session_->is_pictured = true;
  }
  scene::View& view = session_->scene().view;
  view = sequence.scene().view;
  view.paused = edit::in_stepper(sequence.scene());  // An image's own scene is always paused.
  if (!sequence.scene().world.tracks.empty()) session_->open.document.settle_quietly();
  session_->open.document.follow_tracks();
  session_->open.shot = std::make_shared<play::Shot>(sequence.shot());
  session_->open.findings = sequence.findings();
  // ImGui takes a few frames to find its scrollbars.
  for (int pass = 0; pass < (first ? 3 : 1); ++pass) {
    panels_->begin(pixels, scale, 0);
    ui::lay_out(*session_, pixels / scale);
    panels_->end();
  }
  picture::Picture backdrop = ui::backdrop(*session_, pixels / scale).picture;
  if (figure.transparent) backdrop.background = {};
  return painter_.render(backdrop, scale, figure.width, figure.height, [&](const gl::Tile& tile) {
    panels_->draw({tile.x, tile.y}, {tile.width, tile.height});
  });
}

picture::FrameSequence recording_of(scene::Scene scene) {
  std::optional<double> seconds = scene.figure.duration;
  if (scene.figure.content != scene::Content::steps) {
    const double start = scene.view.time = scene.figure.start;
    if (!seconds && start > 0) seconds = scene.world.duration - std::fmod(start, scene.world.duration);
  }
  return {std::move(scene), seconds};
}

std::optional<capture::Motion> motion_of(std::string_view extension) {
  using enum capture::Motion;
  for (const auto& [name, motion] :
       {std::pair(".gif", gif), {".mp4", mp4}, {".webm", webm}, {".png", png_frames}}) {
    if (extension == name) return motion;
  }
  return std::nullopt;
}

capture::Recording plan_recording(scene::Figure& figure, const os::Path& path,
                                  std::vector<std::string>& notes) {
  capture::Recording plan = capture::fit_to_format(
      {path, *motion_of(os::extension(path)), figure.width, figure.height, figure.fps, figure.transparent},
      notes);
  figure.fps = plan.fps;
  figure.transparent = plan.transparent;
  return plan;
}

void record_frame(picture::FrameSequence& sequence, int index, FigureRenderer& renderer,
                  const capture::Recording& plan, capture::Recorder& recorder) {
  sequence.wind(index);
  recorder.add(renderer.shoot(sequence), plan.format == capture::Motion::png_frames && plan.embed
                                             ? store::image_text(sequence.source(), plan.path)
                                             : "");
}

}  // namespace app
