#include "tune/survey.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <set>
#include <tuple>

#include "play/assembly.hpp"
#include "play/jacobian.hpp"
#include "play/joint_values.hpp"
#include "play/limbs.hpp"
#include "play/play.hpp"
#include "play/readout.hpp"
#include "scene/tracks.hpp"

namespace tune {
namespace {

using ik::Vec3;

void mark_pops(std::vector<Sample>& samples, double rate) {
  constexpr double least_pop = 15;  // Degrees in one frame.
  constexpr double suddenness = 3;  // Times the rotation on a frame beside it.
  for (std::size_t k = 1; k < samples.size(); ++k) {
    const double after = k + 1 < samples.size() ? samples[k + 1].speed : HUGE_VAL;
    const double beside = std::min(k > 1 ? samples[k - 1].speed : HUGE_VAL, after);
    samples[k].pop = samples[k].speed > std::max(least_pop * rate, suddenness * beside);
  }
}

Summary summarise(const std::vector<Sample>& samples, double rate) {
  Summary summary{.frames = static_cast<int>(samples.size())};
  std::vector<double> errors;
  for (const Sample& sample : samples) {
    summary.jitter += sample.jolt * sample.jolt;
    if (sample.speed / rate > summary.pop)
      std::tie(summary.pop, summary.pop_time) = std::pair(sample.speed / rate, sample.time);
    if (!sample.reachable) {
      summary.unreachable_worst = std::max(summary.unreachable_worst, sample.error);
      continue;
    }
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

/// `configuration` is the last one that was known.
void sample_joints(const play::Frame& frame, std::size_t chain, Survey& survey, int& configuration) {
  constexpr std::size_t most_joints = 16;
  Sample& sample = survey.samples.back();
  const play::ChainFrame& state = frame.chains[chain];
  auto values = state.limb.types.size() <= 4 * most_joints ? play::joint_values(frame, chain) : std::nullopt;
  if (frame.index == 0 && values && values->size() <= most_joints)
    survey.joints = play::valued_joints(frame, chain);
  if (!values || values->size() != survey.joints.size()) return;
  sample.values = std::move(*values);
  const int now = state.goal.orientation ? configuration_of(jacobian_of(state)) : 0;
  const bool met = state.result.status == ik::Status::reached;
  sample.reconfigures = frame.index > 0 && ((state.result.restarted && (met || state.result.gliding)) ||
                                            (met && now * configuration < 0));
  if (now != 0 && met) configuration = now;
  for (std::size_t j = 0; frame.index > 0 && j < survey.joints.size(); ++j) {
    const std::vector<double>& last = survey.samples[survey.samples.size() - 2].values;
    const play::JointInfo& joint = survey.joints[j];
    if (!joint.speed || last.size() != sample.values.size()) continue;
    const double move = sample.values[j] - last[j];
    sample.too_fast |=
        std::abs(joint.slides ? move : std::remainder(move, 360)) * frame.world->rate > *joint.speed;
  }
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

/// For a chain of hinges and slides: its orientation's error, its changes of configuration, and its values.
void add_robot_columns(const Surveys& surveys, std::vector<std::string>& rows) {
  const std::vector<play::JointInfo>& joints = surveys.current.joints;
  if (joints.empty()) return;
  rows[0] += ",angle_error_deg,change_of_configuration";
  for (const play::JointInfo& joint : joints)
    rows[0] += ',' + csv_text(joint.name + (joint.slides ? "_m" : "_deg"));
  std::size_t row = 1;
  const auto add = [&](const Survey& survey) {
    for (const Sample& sample : survey.samples) {
      rows[row] += fmt::format(",{},{}", sample.angle_error, sample.reconfigures ? 1 : 0);
      for (std::size_t j = 0; j < joints.size(); ++j)
        rows[row] += j < sample.values.size() ? fmt::format(",{}", sample.values[j]) : ",";
      ++row;
    }
  };
  add(surveys.current);
  std::ranges::for_each(surveys.others, add);
  for (; row < rows.size(); ++row) rows[row].append(joints.size() + 2, ',');
}

}  // namespace

scene::World world_for(const scene::World& world, const std::string& chain) {
  std::set<std::string> needed{chain};
  // A key may tie one chain to another.
  const auto may_tie = [](const scene::FieldTrack& track) {
    return scene::is_of_world(track.field) && track.field.find(".target") != std::string::npos &&
           !track.field.ends_with(".held");
  };
  if (std::ranges::any_of(world.tracks, may_tie)) return world;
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
  scene::erase_chains(small, [&](const scene::Chain& other) { return !needed.contains(other.name); });
  return small;
}

base::Job<Survey> survey(scene::World world, std::string chain, base::Stop stop) {
  constexpr int timed_frames = 64;
  play::Frame frame = play::before_start(std::make_shared<scene::World>(world_for(world, chain)));
  const std::size_t index = *scene::find_named(frame.world->chains, chain);
  const play::ChainFrame& state = frame.chains[index];
  const int frames = play::frame_count(world);
  Survey result{.chain = chain};
  std::vector<ik::JointPose> last_pose;
  std::vector<Vec3> last_turns;
  std::vector<double> timings;
  int configuration = 0;

  for (int k = 0; k < frames; ++k) {
    play::play_frame(frame, k, {}, stop);
    co_await base::Pause();
    const play::Result& solve = state.result;
    Sample sample{frame.time, solve.status, solve.iterations, solve.error};
    sample.reachable = !play::out_of_reach(solve);
    sample.guards = solve.guards;
    result.solver = &ik::solver_info(state.settings.solver, state.settings.variant);
    std::vector<ik::JointPose> pose = play::shown_joints(frame, index);
    if (state.pulls_body) pose.insert(pose.end(), frame.torso_pull.begin(), frame.torso_pull.end());
    last_turns.resize(pose.size());
    for (std::size_t i = 0; i < std::min(pose.size(), last_pose.size()); ++i) {
      const Vec3 turn = play::to_turn(pose[i].rotation * glm::conjugate(last_pose[i].rotation)).degrees;
      sample.speed =
          std::max(sample.speed, ik::degrees(ik::rotation_between(last_pose[i], pose[i])) * world.rate);
      if (k > 1) sample.jolt = std::max(sample.jolt, glm::distance(turn, last_turns[i]));
      last_turns[i] = turn;
    }
    last_pose = std::move(pose);
    if (const play::TaskReport* task = play::find_task(solve, "orientation"))
      sample.angle_error = task->angle_error;
    result.samples.push_back(std::move(sample));
    sample_joints(frame, index, result, configuration);
    if (k % std::max(1, frames / timed_frames) == 0)
      timings.push_back(time_solve(frame.world->chains[index], state, stop));
  }
  mark_pops(result.samples, world.rate);
  result.summary = summarise(result.samples, world.rate);
  // The median, since the thread may be put aside in the middle of any one solve.
  std::ranges::sort(timings);
  if (!timings.empty()) result.seconds_per_solve = timings[timings.size() / 2];
  co_return result;
}

std::vector<double> pops_of(const Survey& survey, double duration) {
  std::vector<double> fractions;
  for (const Sample& sample : survey.samples) {
    if (sample.pop || sample.reconfigures) fractions.push_back(sample.time / duration);
  }
  return fractions;
}

base::Job<Surveys> surveys(scene::World world, std::string chain, std::vector<play::Variation> variations,
                           base::Stop stop) {
  Surveys all;
  all.current = co_await survey(world, chain, stop);
  const std::size_t index = *scene::find_named(world.chains, chain);
  for (std::size_t v = 0; v < variations.size(); ++v) {
    if (!play::twin_of(variations[v], world, index)) continue;
    const scene::World varied = *variations[v].frame.world.source();
    Survey other = co_await survey(varied, chain, stop);
    other.label = variations[v].labels[index];
    other.variation = v;
    all.others.push_back(std::move(other));
  }
  co_return all;
}

std::vector<Convergence> convergence(const play::Frame& frame, std::span<const play::Variation> variations,
                                     std::size_t chain) {
  constexpr std::size_t most = 8;
  const auto& chains = frame.world->chains;
  const auto leader = [&](std::size_t i) {
    return !chains[i].target.as<scene::SameAs>() ? chains[i].name : *chains[i].target.as<scene::SameAs>();
  };
  std::vector<Convergence> curves;
  const auto add = [&](const play::ChainFrame& shown, std::size_t i, std::optional<std::size_t> variation) {
    const play::ChainFrame& state = play::studied(shown);
    curves.push_back({i, variation, state.settings.tolerance, state.is_from_input, state.trace.errors,
                      state.trace.guards, play::stand_in_text(state), state.trace.angle_errors});
    curves.back().guards.resize(state.trace.errors.size());
  };
  for (std::size_t v = 0; v < variations.size(); ++v) {
    if (const auto twin = play::twin_of(variations[v], *frame.world, chain))
      add(variations[v].frame.chains[*twin], chain, v);
  }
  for (std::size_t i = 0; i < chains.size(); ++i) {
    if (i == chain || (leader(i) == leader(chain) && curves.size() + (i < chain) < most))
      add(frame.chains[i], i, std::nullopt);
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
  for (const Survey& other : surveys.others)
    add(other, shot.variations[other.variation].pinned ? "pinned" : csv_text(other.label));

  const auto& chains = shot.frame.world->chains;
  const auto chain = scene::find_named(chains, surveys.current.chain);
  const auto curves = chain ? convergence(shot.frame, shot.variations, *chain) : std::vector<Convergence>();
  const auto column = [&](const Convergence& curve, std::string_view what) {
    const play::Variation* variation = curve.variation ? &shot.variations[*curve.variation] : nullptr;
    return ',' + csv_text(fmt::format("{}{}{}_{}", chains[curve.chain].name,
                                      !variation          ? ""
                                      : variation->pinned ? "_pinned"
                                                          : '_' + variation->labels[curve.chain],
                                      curve.from_input ? "_from_input" : "", what));
  };
  std::size_t longest = 0;
  for (const Convergence& curve : curves) longest = std::max(longest, curve.errors.size());
  rows.resize(std::max(rows.size(), longest + 1), ",,,,,,,");
  for (std::size_t i = 0; i < longest; ++i) rows[i + 1] += std::to_string(i);
  for (const Convergence& curve : curves) {
    rows[0] += column(curve, "error_m");
    for (std::size_t i = 1; i < rows.size(); ++i)
      rows[i] += i <= curve.errors.size() ? fmt::format(",{}", curve.errors[i - 1]) : ",";
  }

  // What else acted comes last, first for each frame and then for each curve.
  std::vector<std::string> actors{",solver,variant,guards,pop"};
  const auto add_actors = [&](const Survey& survey) {
    for (const Sample& sample : survey.samples)
      actors.push_back(fmt::format(",{},{},{},{}", ik::name(survey.solver->solver),
                                   ik::name(survey.solver->variant), play::guards_text(sample.guards, " "),
                                   sample.pop ? 1 : 0));
  };
  add_actors(surveys.current);
  std::ranges::for_each(surveys.others, add_actors);
  actors.resize(rows.size(), ",,,,");
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i] += actors[i];
  for (const Convergence& curve : curves) {
    rows[0] += column(curve, "guards");
    for (std::size_t i = 1; i < rows.size(); ++i)
      rows[i] += ',' + (i <= curve.guards.size() ? play::guards_text(curve.guards[i - 1], " ") : "");
  }
  add_robot_columns(surveys, rows);
  std::string csv = "\xEF\xBB\xBF";  // The byte-order mark tells spreadsheets that the names are UTF-8.
  for (const std::string& row : rows) csv += row + '\n';
  return csv;
}

}  // namespace tune
