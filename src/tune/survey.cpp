#include "tune/survey.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <set>
#include <tuple>

#include "play/assembly.hpp"
#include "play/limbs.hpp"
#include "play/play.hpp"

namespace tune {
namespace {

using ik::Vec3;

Summary summarise(const std::vector<Sample>& samples, double rate) {
  Summary summary{.frames = static_cast<int>(samples.size())};
  std::vector<double> errors;
  for (const Sample& sample : samples) {
    summary.jitter += sample.jolt * sample.jolt;
    if (sample.speed / rate > summary.pop)
      std::tie(summary.pop, summary.pop_time) = std::pair(sample.speed / rate, sample.time);
    if (!sample.reachable) continue;
    errors.push_back(sample.error);
    summary.share_reached += sample.status == ik::Status::reached;
    summary.mean_iterations += sample.iterations;
    if (sample.error > summary.error_worst)
      std::tie(summary.error_worst, summary.worst_time) = std::pair(sample.error, sample.time);
  }
  summary.jitter = std::sqrt(summary.jitter / std::max(1, summary.frames));
  summary.unreachable = summary.frames - static_cast<int>(errors.size());
  if (errors.empty()) return summary;
  const auto count = static_cast<double>(errors.size());
  std::ranges::sort(errors);
  const auto percentile = [&](double share) {
    return errors[static_cast<std::size_t>(std::ceil(share * count)) - 1];
  };
  summary.share_reached /= count;
  summary.mean_iterations /= count;
  summary.error_p50 = percentile(0.5);
  summary.error_p99 = percentile(0.99);
  return summary;
}

/// Solves the frame again by itself, so that the clock sees nothing of the scene around it.
double time_solve(const scene::Chain& chain, const play::ChainFrame& state, base::Stop stop) {
  play::Assembly assembly = play::assemble_alone(state.limb, state.goal, chain.tuning);
  std::vector<ik::JointPose> pose = assembly.input;
  play::put_pose(assembly.members[0], state.start, pose);
  play::Solution solution{.results = std::vector<ik::TaskResult>(assembly.tasks.size())};
  const auto began = std::chrono::steady_clock::now();
  play::solve(assembly, pose, solution, stop);
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
}

std::string csv_text(std::string_view text) {
  // An apostrophe keeps a spreadsheet from reading a name as a formula, a number or a date.
  const bool plain =
      !text.empty() && std::string_view("=+-@.\t\r 0123456789").find(text[0]) == std::string_view::npos;
  std::string cell = plain ? "\"" : "\"'";
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  return cell + '"';
}

}  // namespace

scene::World world_for(const scene::World& world, const std::string& chain) {
  std::set<std::string> needed{chain};
  for (std::size_t known = 0; known != needed.size();) {
    known = needed.size();
    bool rigged = false;
    bool walking = false;
    for (const scene::Chain& other : world.chains) {
      if (other.attach && needed.contains(other.attach->chain)) needed.insert(other.name);
      if (other.target.as<scene::Loop>() && needed.contains(other.target.as<scene::Loop>()->chain))
        needed.insert(other.name);
      if (!needed.contains(other.name)) continue;
      if (other.target.as<scene::Loop>()) needed.insert(other.target.as<scene::Loop>()->chain);
      if (other.attach) needed.insert(other.attach->chain);
      if (other.target.as<scene::SameAs>()) needed.insert(*other.target.as<scene::SameAs>());
      rigged |= scene::on_rig(other) || other.target.as<scene::Ride>() || other.target.as<scene::Follow>();
      walking |= scene::is_leg(other);
    }
    for (const scene::Chain& other : world.chains) {
      if ((rigged && scene::on_rig(other)) || (walking && scene::is_leg(other))) needed.insert(other.name);
    }
  }
  scene::World small = world;
  small.echo = {};
  std::erase_if(small.chains, [&](const scene::Chain& other) { return !needed.contains(other.name); });
  return small;
}

base::Job<Survey> survey(scene::World world, std::string chain, base::Stop stop) {
  constexpr int timed_frames = 64;
  play::Frame frame = play::before_start(std::make_shared<scene::World>(world_for(world, chain)));
  const std::size_t index = *scene::find_named(frame.world->chains, chain);
  const play::ChainFrame& state = frame.chains[index];
  const int frames = play::frame_count(world);
  Survey result{.chain = chain};
  std::vector<ik::Quat> last_pose;
  std::vector<Vec3> last_turns;
  std::vector<double> timings;

  for (int k = 0; k < frames; ++k) {
    play::play_frame(frame, k, {}, stop);
    co_await base::Pause();
    const play::Result& solve = state.result;
    Sample sample{frame.time, solve.status, solve.iterations, solve.error};
    sample.reachable = !play::out_of_reach(solve);
    last_turns.resize(last_pose.size());
    for (std::size_t i = 0; i < last_pose.size(); ++i) {
      const Vec3 turn = play::to_turn(state.shown.rotations[i] * glm::conjugate(last_pose[i])).degrees;
      sample.speed = std::max(sample.speed, glm::length(turn) * world.rate);
      if (k > 1) sample.jolt = std::max(sample.jolt, glm::distance(turn, last_turns[i]));
      last_turns[i] = turn;
    }
    last_pose = state.shown.rotations;
    result.samples.push_back(sample);
    if (k % std::max(1, frames / timed_frames) == 0)
      timings.push_back(time_solve(frame.world->chains[index], state, stop));
  }
  result.summary = summarise(result.samples, world.rate);
  // The median, since the thread may be put aside in the middle of any one solve.
  std::ranges::sort(timings);
  if (!timings.empty()) result.seconds_per_solve = timings[timings.size() / 2];
  co_return result;
}

base::Job<Surveys> surveys(scene::World world, std::string chain, base::Stop stop) {
  Surveys both;
  both.current = co_await survey(world, chain, stop);
  if (scene::ghost_of(world.chains[*scene::find_named(world.chains, chain)])) {
    world = *play::pinned_world(world);
    both.pinned = co_await survey(world, chain, stop);
  }
  co_return both;
}

std::vector<Convergence> convergence(const play::Frame& frame, const play::Frame* pinned, std::size_t chain) {
  constexpr std::size_t most = 8;
  const auto& chains = frame.world->chains;
  const auto leader = [&](std::size_t i) {
    return !chains[i].target.as<scene::SameAs>() ? chains[i].name : *chains[i].target.as<scene::SameAs>();
  };
  std::vector<Convergence> curves;
  if (pinned && ghost_of(chains[chain])) curves.push_back({chain, true, pinned->chains[chain].trace.errors});
  for (std::size_t i = 0; i < chains.size(); ++i) {
    if (i == chain || (leader(i) == leader(chain) && curves.size() + (i < chain) < most))
      curves.push_back({i, false, frame.chains[i].trace.errors});
  }
  return curves;
}

std::string to_csv(const Surveys& surveys, const play::Shot& shot) {
  std::vector<std::string> rows{
      "chain,settings,time_s,status,iterations,error_m,joint_speed_deg_per_s,iteration"};
  const auto add = [&](const Survey& survey, std::string_view settings) {
    for (const Sample& sample : survey.samples) {
      rows.push_back(fmt::format("{},{},{},{},{},{},{},", csv_text(survey.chain), settings, sample.time,
                                 ik::name(sample.status), sample.iterations, sample.error, sample.speed));
    }
  };
  add(surveys.current, "current");
  if (surveys.pinned) add(*surveys.pinned, "pinned");

  const auto& chains = shot.frame.world->chains;
  const auto chain = scene::find_named(chains, surveys.current.chain);
  const auto curves = chain ? convergence(shot.frame, shot.pinned ? &*shot.pinned : nullptr, *chain)
                            : std::vector<Convergence>();
  std::size_t longest = 0;
  for (const Convergence& curve : curves) longest = std::max(longest, curve.errors.size());
  rows.resize(std::max(rows.size(), longest + 1), ",,,,,,,");
  for (std::size_t i = 0; i < longest; ++i) rows[i + 1] += std::to_string(i);
  for (const Convergence& curve : curves) {
    rows[0] += ',' + csv_text(chains[curve.chain].name + (curve.pinned ? "_pinned_error_m" : "_error_m"));
    for (std::size_t i = 1; i < rows.size(); ++i)
      rows[i] += i <= curve.errors.size() ? fmt::format(",{}", curve.errors[i - 1]) : ",";
  }
  std::string csv = "\xEF\xBB\xBF";  // The byte-order mark tells spreadsheets that the names are UTF-8.
  for (const std::string& row : rows) csv += row + '\n';
  return csv;
}

}  // namespace tune
