#include "app/captures.hpp"

#include <fmt/format.h>

#include "app/stills.hpp"
#include "app/web_pages.hpp"
#include "edit/commands.hpp"
#include "lesson/pages.hpp"
#include "store/images.hpp"
#include "ui/capture_path.hpp"

namespace app {
namespace {

using ui::Vec2;

void announce(edit::Session& session, const os::Path& path, const std::vector<std::string>& notes) {
  std::string text = "Saved " + os::to_text(path);
  for (const std::string& note : notes) text += '\n' + note;
  edit::notify(session, text);
}

/// Over everything, panels included. `tip` is in pixels.
void stamp_pointer(gl::Painter& painter, base::Image& image, const Vec2& tip, bool pressed, double scale) {
  constexpr double half = 24;
  if (!picture::Rect{{}, {image.width, image.height}}.contains(tip)) return;
  picture::Picture arrow{Vec2{2 * half}};
  std::vector<Vec2> outline{{0, 0},    {12, 12},    {7, 12.5}, {9.5, 18.5},
                            {7, 19.5}, {4.3, 13.6}, {0, 17},   {0, 0}};
  for (Vec2& point : outline) point += half;
  if (pressed) add(arrow, picture::Capsule{Vec2{half}, Vec2{half}, 14, faded(picture::rgb(0x5aa9ff), 0.4)});
  add(arrow, picture::Polygon{outline, picture::rgb(0xffffff)});
  add(arrow, picture::Line{outline, 1.3, picture::rgb(0x000000)});
  const int side = std::max(1, static_cast<int>(2 * half * scale));
  const base::Image stamp = painter.render(arrow, scale, side, side);
  const int left = static_cast<int>(tip.x) - side / 2;
  const int top = static_cast<int>(tip.y) - side / 2;
  for (int y = std::max(0, -top); y < std::min(side, image.height - top); ++y) {
    for (int x = std::max(0, -left); x < std::min(side, image.width - left); ++x) {
      const std::uint8_t* over = &stamp.rgba[4 * (y * side + x)];
      std::uint8_t* under = &image.rgba[4 * (static_cast<std::size_t>(top + y) * image.width + left + x)];
      const int kept = under[3] * (255 - over[3]) / 255;
      for (int i = 0; i < 3 && over[3] > 0; ++i)
        under[i] = static_cast<std::uint8_t>((over[i] * over[3] + under[i] * kept) / (over[3] + kept));
      under[3] = static_cast<std::uint8_t>(over[3] + kept);
    }
  }
}

}  // namespace

Captures::~Captures() { end(); }

void Captures::end() {
  if (!job_) return;
  job_->cancelled = true;
  const capture::Recording plan = job_->plan;
  job_.reset();
  // The folder was made for these frames, and goes only if it is empty.
  if (std::error_code ignored; plan.format == capture::Motion::png_frames)
    std::filesystem::remove(plan.path.parent_path(), ignored);
}

double Captures::pace(double seconds) {
  if (!job_ || job_->sequence || job_->finished.valid()) return seconds;
  const double step = 1 / job_->plan.fps;
  job_->owed += seconds;
  job_->due = job_->owed >= step;
  if (!job_->due) return 0;
  job_->owed = std::min(job_->owed - step, step);
  return step;
}

void Captures::take_still(edit::Session& session, scene::Scene scene) {
  const std::string& format = session.preferences.still_format;
  if (format == "html") {
    const os::Path page = ui::capture_path(session, ".html");
    std::vector<std::string> notes;
    scene::Scene written = session.open.document.written();
    scene::Scene shown = lesson::shown_of(written);  // Without the student's scripts.
    std::tie(shown.view, shown.figure) = std::tie(scene.view, scene.figure);
    lesson::keep(written, shown);
    os::write_file(page, web_page(written, "", notes));
    return announce(session, page, notes);
  }
  const std::string extension = format == "svg" || format == "pdf" ? '.' + format : ".png";
  const os::Path path = ui::capture_path(session, extension);
  picture::FrameSequence sequence(std::move(scene));
  sequence.wind(0);
  std::vector<std::string> notes = shortcomings(sequence);
  const std::string json = embedded_scene(sequence, path, notes);
  os::remove_abandoned(path);
  os::write_file(path, still_of(sequence, extension, json, [&]() -> gl::Painter& { return painter_; }));
  announce(session, path, notes);
}

void Captures::start(edit::Session& session, scene::Scene scene, bool live, const Drawn& drawn) {
  const std::string extension = '.' + session.preferences.motion_format;
  const bool frames = !motion_of(extension);
  os::Path path = ui::capture_path(session, frames ? "-frames" : extension);
  if (frames) {
    std::filesystem::create_directory(path);
    path /= "frame.png";
  }
  if (live && scene.figure.ui)
    std::tie(scene.figure.width, scene.figure.height) = std::pair<int, int>(drawn.pixels.x, drawn.pixels.y);
  job_ = std::make_unique<Job>();
  job_->plan = plan_recording(scene.figure, path, job_->notes);
  job_->figure = scene.figure;
  if (frames) std::ranges::copy(store::unseen_contents(scene, path), std::back_inserter(job_->notes));
  // A camera that nobody has moved is widened to hold the whole lap.
  if (!live && scene.view.camera == picture::fit_camera(scene)) scene.view.camera.reset();
  if (!live) job_->plan.seconds = job_->sequence.emplace(std::move(scene), std::nullopt).seconds();
  job_->recorder = capture::start_recording(job_->plan);
  session.progress = edit::Progress{.live = live};
  session.notice = {};
  if (live) {
    // The panels are to be used, and the Figure tab would hide them.
    if (session.open.tab == edit::Tab::figure) session.open.tab = edit::Tab::controls;
    return;
  }
  job_->renderer.emplace(painter_);
}

void Captures::record_live(const edit::Session& session, const Drawn& drawn) {
  const scene::Figure& figure = job_->figure;
  const auto [pointer, pressed] = ui::pointer_state();
  scene::Scene scene = session.scene();
  scene.figure = figure;
  const double scale = figure.ui ? drawn.scale : picture::figure_scale(scene);
  Vec2 tip = pointer * scale;
  base::Image image;
  if (figure.ui) {
    image = shoot_window(painter_, drawn.panels, drawn.backdrop.picture,
                         scale * drawn.backdrop.points_per_unit, figure.width, figure.height);
  } else {
    const picture::Picture picture = picture::compose(scene, *session.open.shot, session.open.findings);
    const picture::Projection projection =
        picture::scene_projection(scene, picture::scene_area(figure, {{}, picture.size}));
    tip = projection(ui::pointer_in_world(session, drawn.pixels / drawn.scale, pointer)) * scale;
    image = painter_.render(picture, scale, figure.width, figure.height);
  }
  if (session.preferences.draw_pointer) stamp_pointer(painter_, image, tip, pressed, scale);
  scene.view.paused = true;
  job_->recorder->add(image, job_->plan.format == capture::Motion::png_frames
                                 ? store::image_text(scene, job_->plan.path)
                                 : "");
  ++job_->frames;
}

void Captures::advance(edit::Session& session, const Drawn& drawn) {
  using Clock = std::chrono::steady_clock;
  Job& job = *job_;
  edit::Progress& progress = *session.progress;
  if (progress.cancel_asked) {
    edit::notify(session, "Cancelled. No file was written.");
    return end();
  }
  if (job.finished.valid()) {
    if (job.finished.wait_for(std::chrono::milliseconds(30)) != std::future_status::ready) return;
    job.finished.get();
    announce(session,
             job.plan.format == capture::Motion::png_frames ? job.plan.path.parent_path() : job.plan.path,
             job.notes);
    return end();
  }
  if (job.sequence) {
    const auto until = Clock::now() + std::chrono::milliseconds(80);
    while (job.frames < job.sequence->length() && Clock::now() < until)
      record_frame(*job.sequence, job.frames++, *job.renderer, job.plan, *job.recorder);
    if (job.frames == job.sequence->length())
      std::ranges::copy(shortcomings(*job.sequence), std::back_inserter(job.notes));
    progress.text = fmt::format("Recording frame {} of {}", job.frames, job.sequence->length());
    progress.share = static_cast<double>(job.frames) / job.sequence->length();
  } else if (job.due && session.open.shot) {
    record_live(session, drawn);
  }
  if (job.sequence ? job.frames < job.sequence->length() : !progress.stop_asked || job.frames == 0) return;
  progress = {"Encoding…"};
  job.finished = std::async(std::launch::async, [&job] { return job.recorder->finish({&job.cancelled}); });
}

void Captures::serve(edit::Session& session, const Drawn& drawn) {
  if (const auto request = std::exchange(session.capture_request, std::nullopt)) {
    scene::Scene scene = session.scene();
    scene.figure = request->figure;
    if (request->kind == edit::Capture::still) {
      edit::attempt(session, [&] { take_still(session, scene); });
    } else if (!edit::attempt(session,
                              [&] { start(session, scene, request->kind == edit::Capture::live, drawn); })) {
      end();
    }
  } else if (job_ && !edit::attempt(session, [&] { advance(session, drawn); })) {
    end();
  }
  if (!job_) session.progress.reset();
}

}  // namespace app
