#include "app/studio.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "picture/svg.hpp"
#include "scene/files.hpp"
#include "ui/window.hpp"

namespace app {

base::Image Studio::shoot(const picture::Film& film) {
  const scene::Scene& scene = film.scene();
  if (scene.figure.content != scene::Content::steps) return paint(film);
  if (!step_ || step_->first != scene.view) step_.emplace(scene.view, paint(film));
  return step_->second;
}

base::Image Studio::paint(const picture::Film& film) {
  const scene::Figure& figure = film.scene().figure;
  const double scale = picture::figure_scale(figure);
  if (!figure.ui) return painter_.render(film.picture(), scale, figure.width, figure.height);

  const ui::Vec2 pixels(figure.width, figure.height);
  const bool first = !session_;
  if (first) {
    panels_.emplace(nullptr);
    session_.emplace(scene::Document(film.scene(), ""));
    session_->preferences.light = figure.theme == scene::ThemeName::light;
    session_->tab = static_cast<ui::Tab>(figure.panel);
  }
  session_->scene().view = film.scene().view;
  session_->scene().view.paused =
      film.scene().view.step.has_value();  // An image's own scene is always paused.
  session_->shot = std::make_shared<scene::Shot>(film.shot());
  session_->findings = film.findings();
  // ImGui takes a few frames to find its scrollbars.
  for (int pass = 0; pass < (first ? 3 : 1); ++pass) {
    panels_->begin(pixels, scale, 0);
    ui::lay_out(*session_, pixels / scale);
    panels_->end();
  }
  picture::Picture backdrop = ui::backdrop(*session_, pixels / scale).picture;
  if (figure.transparent) backdrop.background = {};
  return shoot_window(painter_, *panels_, backdrop, scale, figure.width, figure.height);
}

base::Image shoot_window(gl::Painter& painter, const ui::Backend& panels, const picture::Picture& backdrop,
                         double scale, int width, int height) {
  return painter.render(backdrop, scale, width, height, [&](const gl::Tile& tile) {
    panels.draw({tile.x, tile.y}, {tile.width, tile.height});
  });
}

std::string svg_of(const picture::Film& film, const base::Path& path, std::vector<std::string>& notes) {
  const scene::Figure& figure = film.scene().figure;
  if (figure.ui) base::fail("an SVG cannot hold the panels; use PNG for that");
  const picture::Picture picture = film.picture();
  if (std::ranges::any_of(picture.shapes, [](const picture::Shape& shape) {
        return std::holds_alternative<picture::Skin>(shape);
      })) {
    notes.emplace_back("The SVG holds the skeleton without the mesh.");
  }
  return picture::to_svg(picture, figure.width, figure.height, scene::scene_text(film.source(), path));
}

std::optional<capture::Motion> motion_of(std::string_view extension) {
  using enum capture::Motion;
  for (const auto& [name, motion] :
       {std::pair(".gif", gif), {".mp4", mp4}, {".webm", webm}, {".png", png_frames}}) {
    if (extension == name) return motion;
  }
  return std::nullopt;
}

capture::Recording plan_recording(scene::Figure& figure, const base::Path& path,
                                  std::vector<std::string>& notes) {
  capture::Recording plan = capture::fit_to_format(
      {path, *motion_of(base::extension(path)), figure.width, figure.height, figure.fps, figure.transparent},
      notes);
  figure.fps = plan.fps;
  figure.transparent = plan.transparent;
  return plan;
}

void record_frame(picture::Film& film, int index, Studio& studio, const capture::Recording& plan,
                  capture::Recorder& recorder) {
  film.wind(index);
  recorder.add(studio.shoot(film),
               plan.format == capture::Motion::png_frames ? scene::scene_text(film.source(), plan.path) : "");
}

}  // namespace app
