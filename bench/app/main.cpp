// The program's speed, for docs/performance.md. Needs Linux and a display; the argument is mannequiny.glb.

#include <SDL.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <iterator>
#include <thread>

#include "app/disk.hpp"
#include "app/screen.hpp"
#include "edit/documents.hpp"
#include "os/platform.hpp"
#include "os/pool.hpp"
#include "play/play.hpp"
#include "scene/ground.hpp"
#include "scene/setup.hpp"
#include "store/files.hpp"
#include "ui/backend.hpp"
#include "ui/window.hpp"

namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using Words = std::vector<std::string>;

template <class Work>
double milliseconds(const Work& work) {
  const auto began = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began).count();
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

/// One scene in the window, drawn as the main loop draws it.
struct Sitting {
  edit::Session session;
  os::Pool pool;
  bool panels_only = false;
  bool dragging = false;
  bool without_curves = false;
  std::vector<double> times;

  explicit Sitting(const scene::Scene& scene) : session(app::disk(), scene, "demo") { edit::greet(session); }

  /// The curves are computed only while the Tune tab is open.
  void refresh(double patience) {
    const edit::Tab tab = session.open.tab;
    if (without_curves) session.open.tab = edit::Tab::controls;
    edit::refresh(session, pool, patience);
    edit::refresh_author_jobs(session, pool);
    session.open.tab = tab;
  }

  void frame(app::Screen& screen, ui::Backend& panels) {
    const ui::Vec2 size{1280, 720};
    if (dragging) session.scene().world.chains.back().tuning.tolerance *= 1.001;
    if (!panels_only) {
      edit::tick(session, 1.0 / 60);
      refresh(0.003);
    }
    panels.begin(size, 1, 1.0 / 60);
    ui::lay_out(session, size);
    panels.end();
    if (!panels_only || !session.open.shot) refresh(0.012);
    screen.painter().paint(
        panels_only ? picture::Picture{size, picture::rgb(0)} : ui::backdrop(session, size).picture, 1, 1280,
        720);
    panels.draw({0, 0}, size);
    SDL_GL_SwapWindow(screen.window());
    screen.painter().finish();
  }
};

/// Median frame times, taken by turns so that both see the same machine.
void compare_frames(app::Screen& screen, std::string_view what, Sitting& subject, Sitting& baseline) {
  ui::Backend panels(screen.window());
  for (int round = 0; round < 8; ++round) {
    for (Sitting* sitting : {&subject, &baseline}) {
      for (int i = 0; i < 40; ++i)
        sitting->times.push_back(milliseconds([&] { sitting->frame(screen, panels); }));
      if (sitting->dragging)
        sitting->session.open.evaluator = {};  // Ends its background work before the other's turn.
    }
  }
  fmt::print("{}: {:.1f} ms against {:.1f} ms, {:.2f}x\n", what, median(subject.times),
             median(baseline.times), median(subject.times) / median(baseline.times));
}

void frames(const char* rig_file, const char* robot_file) {
  app::Screen screen(1280, 720);
  SDL_GL_SetSwapInterval(0);
  const scene::Scene demo = store::open_scene("demo");
  Sitting whole(demo);
  Sitting panels(demo);
  panels.panels_only = true;
  compare_frames(screen, "The demo's frame, to its panels alone", whole, panels);

  scene::Scene keyed = demo;
  for (const char* field :
       {"arm.weight", "arm.pole_weight", "arm.pole.0", "arm.pole.1", "arm.target.orbit.radius", "tail.weight",
        "tail.damping", "tail.target_weight", "tail.target.orbit.radius", "tail.target.orbit.center.1"})
    keyed.world.tracks.push_back({std::string("chains.") + field, {{0, {"1"}}, {8, {"0.9"}}}});
  Sitting tracked(keyed);
  Sitting untracked(demo);
  compare_frames(screen, "The demo's frame with ten tracks and their strip, to one without", tracked,
                 untracked);

  const Words heavy{"paused=true", "duration=600", "chains.1.solver=ccd", "chains.1.iterations=1000",
                    "chains.1.tolerance=1e-7"};
  Sitting loaded(store::open_scene("demo", heavy));
  Sitting bare(store::open_scene("demo", heavy));
  loaded.session.scene().map = scene::MapOverlay{"tail"};
  loaded.session.open.advice_asked = true;
  bare.session.scene().show.plots = false;
  loaded.dragging = bare.dragging = true;
  compare_frames(screen, "A slider drag with a heavy map, plots and advice, to one without", loaded, bare);

  Sitting tuning(demo);
  Sitting solving(demo);
  tuning.session.open.tab = solving.session.open.tab = edit::Tab::tune;
  tuning.dragging = solving.dragging = solving.without_curves = true;
  compare_frames(screen, "A slider drag while the sliders' curves are computed, to one without", tuning,
                 solving);
  fmt::print("The curves under the demo chain's sliders: {:.0f} ms\n",
             milliseconds([&] { base::finish(tune::slider_curves(demo.world, "tail", 0.001)); }));
  if (!rig_file) return;

  scene::Scene rigged;
  fmt::print("Opening the rig: {:.0f} ms\n",
             milliseconds([&] { rigged = store::open_scene(rig_file, Words{"rig.clip=run_root.001"}); }));
  scene::set_up(rigged.world);
  rigged.world.ground = make_ground(scene::Terrain::steps, ik::Vec3(0), {0, 0, 1}, 1.7);
  for (scene::Chain& chain : rigged.world.chains) {
    if (!chain.plant) chain.target.as<scene::Follow>()->offset += ik::Vec3(0, 0.1, 0.05);
  }
  Sitting character(rigged);
  Sitting plain(demo);
  compare_frames(screen, "That rig's frame, to the demo", character, plain);
  if (!robot_file) return;

  Sitting robot(store::open_scene(robot_file));
  robot.session.scene().world.chains.at(0).target = {.motion = scene::Orbit{{0.4, 0.1, 0.4}, 0.1}};
  compare_frames(screen, "That robot's frame, to the demo", robot, plain);
}

void map() {
  const auto request =
      tune::map_request(play::frame_of(store::open_scene("demo").world, 0), {"tail"}, {1, 0, 0}, {0, 1, 0});
  os::Pool pool;
  std::vector<double> times(15);
  for (double& time : times)
    time = milliseconds([&] {
      for (const int side : {tune::map_side / 16, tune::map_side / 4, tune::map_side}) {
        base::Running<tune::Map> job(pool, base::Priority::spare_time, [&](base::Stop stop) {
          return tune::compute_map(request, side, &pool, stop);
        });
        job.wait(pool, 60);
        picture::color_map(job.take(), {});
      }
    });
  fmt::print("A 256x256 map of the demo chain, coarse passes and colouring included: {:.0f} ms\n",
             median(times));
}

/// The real program, with its process id.
struct Run {
  os::Process process;
  std::string id = std::to_string(std::stoi(process.read(10)));

  static Words command(const Words& arguments, const fs::path& folder) {
    Words words{"sh", "-c",   "printf '%10s' $$; exec \"$@\" >/dev/null", "sh",         "env",
                "-C", folder, "XDG_CONFIG_HOME=" + folder.string(),       IKLAB_PROGRAM};
    words.insert(words.end(), arguments.begin(), arguments.end());
    return words;
  }
  Run(const Words& arguments, const fs::path& folder) : process(command(arguments, folder)) {}

  double cpu_seconds() const {
    std::ifstream file("/proc/" + id + "/stat");
    const Words fields(std::istream_iterator<std::string>(file), {});
    return (std::stod(fields.at(13)) + std::stod(fields.at(14))) / static_cast<double>(sysconf(_SC_CLK_TCK));
  }
};

double peak_megabytes(const std::string& id) {
  std::ifstream file("/proc/" + id + "/status");
  double kilobytes = 0;
  for (std::string word; file >> word;) {
    if (word == "VmHWM:") file >> kilobytes;
  }
  return kilobytes / 1024;
}

void report_run(std::string_view what, const Words& arguments, const fs::path& folder) {
  double own = 0;
  const double time = milliseconds([&] {
    const Run run(arguments, folder);
    for (double now = 0; (now = peak_megabytes(run.id)) > 0; std::this_thread::sleep_for(10ms)) own = now;
  });
  fmt::print("{}: {:.2f} s, {:.0f} MB\n", what, time / 1000, own);
}

void commands(const fs::path& folder) {
  {
    std::optional<Run> window;
    fmt::print("The first frame: {:.0f} ms\n", milliseconds([&] {
                 window.emplace(
                     Words{"--size", "1280x720", "--set", "paused=true", "--report", "report.json"}, folder);
                 while (!fs::exists(folder / "report.json")) std::this_thread::sleep_for(1ms);
               }));
    std::this_thread::sleep_for(2s);
    const double before = window->cpu_seconds();
    std::this_thread::sleep_for(10s);
    fmt::print("A paused, untouched window: {:.1f}% of a core\n", (window->cpu_seconds() - before) * 10);
  }
  for (const std::string seconds : {"20", "80"}) {
    report_run("The demo as a 960x540 GIF of " + seconds + " s",
               {"render", "-o", "a.gif", "--size", "960x540", "--duration", seconds}, folder);
    fmt::print("  {:.2f} MB on disk\n", static_cast<double>(fs::file_size(folder / "a.gif")) / 1e6);
  }
  for (const std::size_t chains : {1000, 10'000}) {
    scene::Scene crowd = store::open_scene("demo");
    crowd.world.chains.assign(chains, crowd.world.chains[1]);
    for (scene::Chain& chain : crowd.world.chains) chain.name.clear();
    os::write_file(folder / "crowd.json", store::scene_text(crowd, folder));
    report_run(fmt::format("Solving {} chains for 60 frames", chains),
               {"solve", "crowd.json", "--frames", "60"}, folder);
  }
}

}  // namespace

int main(int argc, char* argv[]) try {
  const fs::path folder = fs::temp_directory_path() / fmt::format("iklab-bench-{}", os::process_id());
  fs::create_directory(folder);
  frames(argc > 1 ? argv[1] : nullptr, argc > 2 ? argv[2] : nullptr);
  map();
  commands(folder);
  fs::remove_all(folder);
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
