#include "app/captures.hpp"

#include <fmt/format.h>

#include "app/stills.hpp"
#include "app/web_pages.hpp"
#include "edit/commands.hpp"
#include "lesson/pages.hpp"
#include "ui/capture_path.hpp"

namespace app {
namespace {

void announce(edit::Session& session, const os::Path& path, const std::vector<std::string>& notes) {
  std::string text = "Saved " + os::to_text(path);
  for (const std::string& note : notes) text += '\n' + note;
  edit::notify(session, text);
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
  const std::string json = embedded_scene(sequence.source(), path, notes);
  os::remove_abandoned(path);
  os::write_file(path, still_of(sequence, extension, json, [&]() -> gl::Painter& { return painter_; }));
  announce(session, path, notes);
}

void Captures::start(edit::Session& session, scene::Scene scene, std::vector<std::string> notes) {
  const std::string extension = '.' + session.preferences.motion_format;
  const bool frames = !motion_of(extension);
  os::Path path = ui::capture_path(session, frames ? "-frames" : extension);
  if (frames) {
    std::filesystem::create_directory(path);
    path /= "frame.png";
  }
  job_ = std::make_unique<Job>();
  job_->notes = std::move(notes);
  job_->plan = plan_recording(scene.figure, path, job_->notes);
  // A camera that nobody has moved is widened to hold the whole lap.
  if (const scene::Camera camera = *scene.view.camera; camera == picture::fit_camera(scene))
    scene.view.camera = {.yaw = camera.yaw, .pitch = camera.pitch, .follow = camera.follow};
  const picture::FrameSequence& sequence = job_->sequence.emplace(recording_of(std::move(scene)));
  job_->plan.seconds = sequence.seconds();
  job_->plan.scene = embedded_scene(sequence.whole_source(), path, job_->notes);
  job_->recorder = capture::start_recording(job_->plan);
  session.progress.emplace();
  session.notice = {};
  job_->renderer.emplace(painter_);
}

void Captures::advance(edit::Session& session) {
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
  const auto until = Clock::now() + std::chrono::milliseconds(80);
  const int length = job.sequence->length();
  while (job.frames < length && Clock::now() < until)
    record_frame(*job.sequence, job.frames++, *job.renderer, job.plan, *job.recorder);
  progress.text = fmt::format("Recording frame {} of {}", job.frames, length);
  progress.share = static_cast<double>(job.frames) / length;
  if (job.frames < length) return;
  std::ranges::copy(shortcomings(*job.sequence), std::back_inserter(job.notes));
  progress = {"Encoding…"};
  job.finished = std::async(std::launch::async, [&job] { return job.recorder->finish({&job.cancelled}); });
}

void Captures::serve(edit::Session& session) {
  if (const auto request = std::exchange(session.capture_request, std::nullopt)) {
    scene::Scene scene = session.scene();
    scene.figure = request->figure;
    if (request->kind == edit::Capture::still) {
      edit::attempt(session, [&] { take_still(session, scene); });
    } else if (!edit::attempt(session, [&] { start(session, scene, request->notes); })) {
      end();
    }
  } else if (job_ && !edit::attempt(session, [&] { advance(session); })) {
    end();
  }
  if (!job_) session.progress.reset();
}

}  // namespace app
