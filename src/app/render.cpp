// iklab render

#include <cmath>

#include "app/commands.hpp"
#include "app/figure_renderer.hpp"
#include "app/meter.hpp"
#include "app/screen.hpp"
#include "app/stills.hpp"
#include "app/web_pages.hpp"
#include "capture/compare.hpp"
#include "image/png.hpp"
#include "lesson/pages.hpp"
#include "lesson/texts.hpp"
#include "os/platform.hpp"
#include "scene/json.hpp"
#include "scene/names.hpp"
#include "scene/tracks.hpp"
#include "store/files.hpp"
#include "store/images.hpp"
#include "store/styles.hpp"

namespace app {
namespace {

constexpr std::size_t max_output_megabytes = 2048;

void tell(const std::vector<std::string>& notes) {
  for (const std::string& note : notes) fmt::print(stderr, "iklab: {}\n", note);
}

void stop_if_interrupted(const os::Path& path) {
  if (os::interruption().requested()) base::fail("interrupted; {} was not written", os::to_text(path));
}

void require_current(bool current, const os::Path& path) {
  if (!current)
    base::fail("{} is stale: the scene, with these options, now gives another picture", os::to_text(path));
}

scene::Scene written_for(const Options& options) {
  std::vector<std::string> overrides = options.overrides;
  if (!options.style.empty()) {
    scene::Style style = store::open_style(options.style);
    overrides.insert(overrides.begin(), "style=" + write_json(field_of(style)));
  }
  return store::open_written(options.scene, overrides);
}

/// What `written` shows, as the options change it.
scene::Scene scene_for(const Options& options, const scene::Scene& written) {
  scene::Scene scene = store::shown_of(written);
  tell(lesson::warnings_of(scene));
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
    set_throughout(scene, "step", "null");
    scene.view.step = scene::Stepping{scene.world.chains[*chain].name, *options.step};
  }
  if (options.print_width) {
    figure.print_width = options.print_width;
    const bool has_theme =
        !options.theme.empty() || std::ranges::any_of(options.overrides, [](const std::string& set) {
          return set.starts_with("figure.theme=");
        });
    if (!has_theme && figure.theme == scene::ThemeName::dark) figure.theme = scene::ThemeName::light;
    if (options.size.empty()) picture::make_room(scene);
  }
  return scene;
}

scene::Scene scene_for(const Options& options) { return scene_for(options, written_for(options)); }

bool is_the_source(const Options& options, const os::Path& path) {
  std::error_code ignored;
  return std::filesystem::equivalent(os::to_path(options.scene), path, ignored);
}

/// An image that is made again from itself may be the only copy of its scene.
void refuse_to_lose_scene(const Options& options, const scene::Scene& written, const scene::Scene& shown,
                          const os::Path& path) {
  if (options.force || options.check || !is_the_source(options, path)) return;
  const std::string_view lost = options.no_embed ? "its scene" : store::left_out_of_image(written, shown);
  if (!lost.empty())
    base::fail(
        "{}: the new image would not hold {}, and this may be the only copy; write another file, or add "
        "--force",
        os::to_text(path), lost);
}

void deliver_text(const std::string& text, const os::Path& path, bool check) {
  if (check) return require_current(os::read_file(path, max_output_megabytes) == text, path);
  os::catch_signals();
  os::write_file(path, text);
}

bool png_is_current(const base::Image& image, const os::Path& path) {
  const std::string bytes = os::read_file(path, max_output_megabytes);
  try {
    return capture::looks_same(image::decode_png(bytes), image);
  } catch (const base::Error& error) {
    base::fail("{}: {}", os::to_text(path), error.what());
  }
}

void render_still(const Options& options, const os::Path& path) {
  const scene::Scene written = written_for(options);
  picture::FrameSequence sequence(scene_for(options, written));
  refuse_to_lose_scene(options, written, sequence.scene(), path);
  sequence.wind(0);
  std::vector<std::string> notes = options.check ? std::vector<std::string>() : shortcomings(sequence);
  // An image that is checked against itself is asked only about its picture.
  const std::string json = options.no_embed ? ""
                           : options.check && is_the_source(options, path)
                               ? store::carried_json(path)
                               : embedded_scene(sequence.source(), path, notes);
  os::catch_signals();
  std::optional<Screen> screen;
  const auto painter = [&]() -> gl::Painter& { return (screen ? *screen : screen.emplace()).painter(); };
  if (options.check && os::extension(path) == ".png")
    return require_current(png_is_current(FigureRenderer(painter()).shoot(sequence), path), path);
  const std::string bytes = still_of(sequence, os::extension(path), json, painter);
  stop_if_interrupted(path);
  if (!options.check) os::remove_abandoned(path);
  deliver_text(bytes, path, options.check);
  if (!options.check) tell(notes);
}

void record(picture::FrameSequence& sequence, FigureRenderer& renderer, const capture::Recording& plan,
            const os::Path& shown_as) {
  Meter meter;
  const auto recorder = capture::start_recording(plan);
  for (int index = 0; index < sequence.length(); ++index) {
    meter.show(fmt::format("Frame {} of {}", index + 1, sequence.length()));
    record_frame(sequence, index, renderer, plan, *recorder);
    stop_if_interrupted(shown_as);
  }
  meter.show("Encoding");
  if (!recorder->finish(os::interruption())) stop_if_interrupted(shown_as);
}

/// Empty if there are none.
std::string leftover_frames(const os::Path& path, int count) {
  const std::vector<os::Path> frames = capture::frames_beyond(path, count);
  if (frames.empty()) return "";
  if (frames.size() == 1) return os::to_text(frames[0]) + " is left from an earlier, longer sequence";
  return fmt::format("{} to {} are left from an earlier, longer sequence", os::to_text(frames[0]),
                     os::to_text(frames.back().filename()));
}

void check_recording(picture::FrameSequence& sequence, FigureRenderer& renderer, capture::Recording plan) {
  const os::Path path = plan.path;
  if (plan.format == capture::Motion::png_frames) {
    for (int index = 0; index < sequence.length(); ++index) {
      sequence.wind(index);
      require_current(png_is_current(renderer.shoot(sequence), capture::frame_path(path, index)),
                      capture::frame_path(path, index));
      stop_if_interrupted(path);
    }
    if (const std::string left = leftover_frames(path, sequence.length()); !left.empty())
      base::fail("{}", left);
    return;
  }
  if (!std::filesystem::is_regular_file(path)) base::fail("{} does not exist", os::to_text(path));
  const os::PendingFile fresh(std::filesystem::temp_directory_path() / path.filename());
  plan.path = fresh.path();
  record(sequence, renderer, plan, path);
  require_current(capture::videos_look_same(path, fresh.path()), path);
}

void render_motion(const Options& options, const os::Path& path) {
  const scene::Scene written = written_for(options);
  scene::Scene scene = scene_for(options, written);
  std::vector<std::string> notes;
  capture::Recording plan = plan_recording(scene.figure, path, notes);
  tell(notes);
  if (options.duration) scene.figure.duration = options.duration;
  scene.figure.start = options.time.value_or(scene.figure.start);
  picture::FrameSequence sequence = recording_of(std::move(scene));
  plan.seconds = sequence.seconds();
  plan.embed = !options.no_embed;
  plan.force = options.force;
  for (int index = 0; plan.format == capture::Motion::png_frames && index < sequence.length(); ++index)
    refuse_to_lose_scene(options, written, sequence.scene(), capture::frame_path(path, index));
  if (plan.format != capture::Motion::png_frames)
    refuse_to_lose_scene(options, written, sequence.scene(), path);
  notes.clear();
  if (plan.embed) plan.scene = embedded_scene(sequence.whole_source(), path, notes);
  os::catch_signals();
  Screen screen;
  FigureRenderer renderer(screen.painter());
  if (options.check) return check_recording(sequence, renderer, plan);
  record(sequence, renderer, plan, path);
  tell(shortcomings(sequence));
  if (plan.format == capture::Motion::png_frames) {
    tell({fmt::format("Wrote {} to {}.", os::to_text(capture::frame_path(path, 0)),
                      os::to_text(capture::frame_path(path, sequence.length() - 1).filename()))});
    if (const std::string left = leftover_frames(path, sequence.length()); !left.empty())
      notes.push_back(left + '.');
  }
  tell(notes);
}

void write_page(const Options& options, const os::Path& path) {
  if (options.ui || options.duration)
    throw UsageError(fmt::format("{}: does not apply to a web page", options.ui ? "--ui" : "--duration"));
  std::vector<std::string> notes;
  if (options.no_embed) notes.emplace_back("A page runs its scene, so it holds it even with --no-embed.");
  scene::Scene written = written_for(options);
  lesson::keep(written, scene_for(options, written));
  deliver_text(web_page(written, options.theme, notes), path, options.check);
  if (!options.check) tell(notes);
}

void write_csv(const Options& options, const os::Path& path) {
  picture::FrameSequence sequence(scene_for(options));
  const scene::World& world = sequence.scene().world;
  const auto chain = picture::chain_of_interest(sequence.scene());
  if (!chain) base::fail("the scene has no chain to measure");
  sequence.wind(0);
  deliver_text(
      tune::to_csv(base::finish(tune::surveys(world, world.chains[*chain].name, sequence.shot().variations)),
                   sequence.shot()),
      path, options.check);
}

}  // namespace

void render(Options options) {
  if (options.output.empty() && !store::is_image(os::to_path(options.scene)))
    throw UsageError("--output is required, unless the scene is an image or a recording to make again");
  if (options.output.empty()) options.output = options.scene;
  const os::Path path = os::to_path(options.output);
  const std::string extension = os::extension(path);
  if (!options.size.empty()) parse_size(options.size);
  const bool vectors = extension == ".svg" || extension == ".pdf";
  const std::string_view kind = extension == ".svg" ? "an SVG" : "a PDF";
  if (vectors && options.ui)
    throw UsageError(fmt::format("--ui: {} cannot hold the panels; use PNG for that", kind));
  if (vectors && options.duration)
    throw UsageError(fmt::format("--duration: {} is a still; use .gif, .mp4, .webm or .png", kind));
  if (options.ui && options.print_width)
    throw UsageError("--print-width: the panels have a text size of their own, so it cannot go with --ui");
  if (vectors || (extension == ".png" && !options.duration)) return render_still(options, path);
  if (motion_of(extension)) return render_motion(options, path);
  if (extension == ".html") return write_page(options, path);
  if (extension == ".csv") return write_csv(options, path);
  throw UsageError(fmt::format(
      "{}: unknown format; the name must end in .png, .svg, .pdf, .html, .gif, .mp4, .webm or .csv",
      options.output));
}

}  // namespace app
