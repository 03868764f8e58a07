// iklab render

#include <cmath>
#include <future>

#include "app/commands.hpp"
#include "app/screen.hpp"
#include "app/studio.hpp"
#include "base/platform.hpp"
#include "capture/compare.hpp"
#include "capture/png.hpp"
#include "rig/rig.hpp"
#include "scene/files.hpp"
#include "scene/json.hpp"
#include "scene/names.hpp"

namespace app {
namespace {

constexpr std::size_t max_output_megabytes = 2048;

void tell(const std::vector<std::string>& notes) {
  for (const std::string& note : notes) fmt::print(stderr, "iklab: {}\n", note);
}

void stop_if_interrupted(const base::Path& path) {
  if (base::interrupted()) base::fail("interrupted; {} was not written", base::to_text(path));
}

void require_current(bool current, const base::Path& path) {
  if (!current) base::fail("{} is stale: the scene now gives another picture", base::to_text(path));
}

scene::Scene scene_for(const Options& options) {
  scene::Scene scene = scene::open_scene(options.scene, options.overrides);
  if (scene.world.rig) tell(scene.world.rig->data->warnings);
  scene::Figure& figure = scene.figure;
  if (!options.size.empty()) std::tie(figure.width, figure.height) = parse_size(options.size);
  for (const auto& [path, value] : {std::pair("figure.theme", options.theme),
                                    {"figure.content", options.content},
                                    {"figure.stride", options.stride}}) {
    if (!value.empty()) scene::set_field(scene, path, value);
  }
  figure.transparent |= options.transparent;
  figure.ui |= options.ui;
  figure.fps = options.fps.value_or(figure.fps);
  scene.view.time = options.time.value_or(scene.view.time);
  if (!options.chain.empty()) {
    figure.chain = scene.world.chains[scene::chain_named(scene.world, options.chain)].name;
    if (scene.view.step) scene.view.step->chain = options.chain;
  }
  if (options.step) {
    const auto chain = picture::chain_of_interest(scene);
    if (!chain) base::fail("--step: the scene has no chain");
    scene.view.step = scene::Stepping{scene.world.chains[*chain].name, *options.step};
  }
  return scene;
}

void deliver_text(const std::string& text, const base::Path& path, bool check) {
  if (check) return require_current(base::read_file(path, max_output_megabytes) == text, path);
  base::catch_signals();
  base::write_file(path, text);
}

bool png_is_current(const base::Image& image, const base::Path& path) {
  const std::string bytes = base::read_file(path, max_output_megabytes);
  try {
    return capture::looks_same(capture::decode_png(bytes), image);
  } catch (const base::Error& error) {
    base::fail("{}: {}", base::to_text(path), error.what());
  }
}

void render_still(const Options& options, const base::Path& path) {
  picture::Film film(scene_for(options));
  film.wind(0);
  if (base::extension(path) == ".svg") {
    std::vector<std::string> notes;
    deliver_text(svg_of(film, path, notes), path, options.check);
    return tell(notes);
  }
  base::catch_signals();
  Screen screen;
  const base::Image image = Studio(screen.painter()).shoot(film);
  if (options.check) return require_current(png_is_current(image, path), path);
  const std::string bytes = capture::encode_png(image, scene::scene_text(film.source(), path));
  stop_if_interrupted(path);
  base::write_file(path, bytes);
}

void record(picture::Film& film, Studio& studio, const capture::Recording& plan, const base::Path& shown_as) {
  /// A line on the terminal, wiped however the recording ends.
  struct Meter {
    void show(const std::string& text) const {
      if (base::stderr_is_terminal()) fmt::print(stderr, "\r{:<40}\r", text);
    }
    ~Meter() {
      std::fputs(base::stderr_is_terminal() ? "                                        \r" : "", stderr);
    }
  } meter;
  const auto recorder = capture::start_recording(plan);
  for (int index = 0; index < film.length(); ++index) {
    meter.show(fmt::format("Frame {} of {}", index + 1, film.length()));
    record_frame(film, index, studio, plan, *recorder);
    stop_if_interrupted(shown_as);
  }
  meter.show("Encoding");
  std::stop_source stop;
  auto finished = std::async(std::launch::async, [&] { return recorder->finish(stop.get_token()); });
  while (finished.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
    if (base::interrupted()) stop.request_stop();
  }
  if (!finished.get()) stop_if_interrupted(shown_as);
}

void check_recording(picture::Film& film, Studio& studio, capture::Recording plan) {
  const base::Path path = plan.path;
  if (plan.format == capture::Motion::png_frames) {
    for (int index = 0; index < film.length(); ++index) {
      film.wind(index);
      require_current(png_is_current(studio.shoot(film), capture::frame_path(path, index)),
                      capture::frame_path(path, index));
      stop_if_interrupted(path);
    }
    return;
  }
  if (!std::filesystem::is_regular_file(path)) base::fail("{} does not exist", base::to_text(path));
  const base::PendingFile fresh(std::filesystem::temp_directory_path() / path.filename());
  plan.path = fresh.path();
  record(film, studio, plan, path);
  require_current(capture::videos_look_same(path, fresh.path()), path);
}

void render_motion(const Options& options, const base::Path& path) {
  scene::Scene scene = scene_for(options);
  std::vector<std::string> notes;
  capture::Recording plan = plan_recording(scene.figure, path, notes);
  tell(notes);
  std::optional<double> seconds = options.duration;
  if (scene.figure.content != scene::Content::steps) {
    scene.view.time = options.time.value_or(0);
    if (!seconds && scene.view.time > 0)
      seconds = scene.world.duration - std::fmod(scene.view.time, scene.world.duration);
  }
  picture::Film film(std::move(scene), seconds);
  plan.seconds = film.seconds();
  base::catch_signals();
  Screen screen;
  Studio studio(screen.painter());
  if (options.check) return check_recording(film, studio, plan);
  record(film, studio, plan, path);
  if (plan.format == capture::Motion::png_frames) {
    tell({fmt::format("Wrote {} to {}.", base::to_text(capture::frame_path(path, 0)),
                      base::to_text(capture::frame_path(path, film.length() - 1).filename()))});
  }
}

void write_csv(const Options& options, const base::Path& path) {
  const scene::Scene scene = scene_for(options);
  const auto chain = picture::chain_of_interest(scene);
  if (!chain) base::fail("the scene has no chain to measure");
  deliver_text(tune::to_csv(tune::surveys(scene.world, scene.world.chains[*chain].name)), path,
               options.check);
}

}  // namespace

void render(const Options& options) {
  const base::Path path = base::to_path(options.output);
  const std::string extension = base::extension(path);
  if (!options.size.empty()) parse_size(options.size);
  if (extension == ".svg" && options.ui)
    throw UsageError("--ui: an SVG cannot hold the panels; use PNG for that");
  if (extension == ".svg" && options.duration)
    throw UsageError("--duration: an SVG is a still; use .gif, .mp4, .webm or .png");
  if (extension == ".svg" || (extension == ".png" && !options.duration)) return render_still(options, path);
  if (motion_of(extension)) return render_motion(options, path);
  if (extension == ".csv") return write_csv(options, path);
  throw UsageError(fmt::format(
      "{}: unknown format; the name must end in .png, .svg, .gif, .mp4, .webm or .csv", options.output));
}

}  // namespace app
