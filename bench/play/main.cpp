#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "play/assembly.hpp"
#include "play/play.hpp"
#include "scene/ground.hpp"
#include "scene/setup.hpp"
#include "store/files.hpp"

// Times whole frames of playback, with no window. A path to mannequiny.glb adds the rig's rows.

namespace {

/// The least of several runs of `work(frame)` over `count` frames, in microseconds a frame.
template <class Work>
double microseconds(int count, const Work& work) {
  double least = HUGE_VAL;
  for (int run = 0; run < 40; ++run) {
    const auto began = std::chrono::steady_clock::now();
    for (int k = 0; k < count; ++k) work(k);
    least = std::min(
        least, std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - began).count());
  }
  return least / count;
}

double time_playing(const scene::World& world) {
  play::Frame frame = play::before_start(std::make_shared<scene::World>(world));
  return microseconds(play::frame_count(world), [&](int k) { play::play_frame(frame, k); });
}

/// Each chain's solve by itself, with the targets that playing gives it.
double time_solving(const scene::World& world) {
  play::Frame frame = play::before_start(std::make_shared<scene::World>(world));
  std::vector<std::vector<play::Assembly>> problems(world.chains.size());
  for (int k = 0; k < play::frame_count(world); ++k) {
    play::play_frame(frame, k);
    for (std::size_t i = 0; i < problems.size(); ++i)
      problems[i].push_back(
          play::assemble_alone(frame.chains[i].limb, frame.chains[i].goal, world.chains[i].tuning));
  }
  double total = 0;
  for (std::vector<play::Assembly>& frames : problems) {
    std::vector<ik::JointPose> pose = frames[0].input;
    ik::History history(pose.size(), frames[0].tasks.size());
    play::Solution solution;
    total += microseconds(play::frame_count(world),
                          [&](int k) { play::solve(frames[k], pose, solution, {}, &history); });
  }
  return total;
}

/// The keys hardly change the values, so that the solves do the same work.
scene::World with_ten_tracks(scene::World world) {
  const auto add = [&](const char* field, const char* from, const char* to) {
    world.tracks.push_back({field, {{0, {from}}, {world.duration, {to}}}});
  };
  add("chains.arm.pole", "[-0.1, 1.35]", "[-0.1, 1.36]");
  add("chains.arm.target.orbit.radius", "0.8", "0.801");
  add("chains.arm.target.orbit.center", "[1.15, 0.1]", "[1.15, 0.101]");
  add("chains.arm.target_weight", "1", "1.01");
  add("chains.tail.tolerance", "0.001", "0.00101");
  add("chains.tail.iterations", "10", "11");
  add("chains.tail.damping", "0.1", "0.2");
  add("chains.tail.target.orbit.radius", "1.35", "1.351");
  add("camera.yaw", "0", "30");
  add("show.grid", "true", "false");
  return world;
}

void time_rig(const char* file) {
  const std::vector<std::string> clip{"rig.clip=run_root.001"};
  scene::World world = store::open_scene(file, clip).world;
  scene::set_up(world);
  world.ground = make_ground(scene::Terrain::steps, ik::Vec3(0), {0, 0, 1}, 1.7);
  for (scene::Chain& chain : world.chains) {
    if (!chain.plant) chain.target.as<scene::Follow>()->offset += ik::Vec3(0, 0.1, 0.05);
  }
  fmt::print("Two feet on steps, two hands and the head: {:.0f} µs\n", time_playing(world));
}

}  // namespace

int main(int argc, char** argv) {
  const scene::World demo = store::open_scene("demo").world;
  const double playing = time_playing(demo);
  const double solving = time_solving(demo);
  fmt::print("A frame of the demo: {:.2f} µs, {:.2f} times its two solves\n", playing, playing / solving);
  fmt::print("With ten tracks: {:.2f} times as long\n",
             time_playing(with_ten_tracks(demo)) / time_playing(demo));
  if (argc > 1) time_rig(argv[1]);
}
