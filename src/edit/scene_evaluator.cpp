#include "edit/scene_evaluator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "edit/changes.hpp"
#include "edit/commands.hpp"
#include "edit/documents.hpp"
#include "edit/lessons.hpp"
#include "edit/scripts.hpp"
#include "edit/timeline.hpp"
#include "edit/touches.hpp"
#include "play/limbs.hpp"
#include "play/mistakes.hpp"
#include "scene/target.hpp"

namespace edit {
namespace {

constexpr double seconds_a_step = 0.8;

void run_timeline(Session& session, double seconds) {
  scene::Scene& scene = session.scene();
  scene.view.time += seconds;
  if (scene.view.time < scene.world.duration) return;
  if (session.open.path && !session.open.path->empty()) {
    scene.view.time = scene.world.duration;
    return;
  }
  scene.view.time = std::fmod(scene.view.time, scene.world.duration);
  if (!in_step(session)) return;
  carry_over(scene.world, session.open.shot->frame);
  if (session.open.document.is_changed()) attempt(session, [&] { session.open.document.settle_quietly(); });
}

std::shared_ptr<const scene::World> eased(SceneEvaluator& evaluator,
                                          const std::shared_ptr<const scene::World>& world) {
  std::shared_ptr<scene::World> copy;
  for (std::size_t i = 0; i < world->chains.size(); ++i) {
    const auto level = evaluator.levels.find(world->chains[i].name);
    if (level == evaluator.levels.end() || level->second == (world->chains[i].enabled ? 1 : 0)) continue;
    if (!copy) copy = std::make_shared<scene::World>(*world);
    copy->chains[i].enabled = true;
    copy->chains[i].tuning.weight *= play::smooth(level->second);
    evaluator.easing = true;
  }
  return copy ? copy : world;
}

void refresh_shot(Session& session, base::Scheduler& scheduler, double patience) {
  constexpr double first_patience = 0.12;  // Seconds. There is no earlier frame to show meanwhile.
  SceneEvaluator& evaluator = session.open.evaluator;
  const scene::Scene& scene = session.scene();
  const int index =
      std::min(play::frame_at(scene.world, scene.view.time), play::frame_count(scene.world) - 1);
  play::Tracing tracing = picture::tracing_for(scene, session.open.editing.touches);
  // While the scene plays, advice would come and go too fast to press. A lesson's misses are its point.
  const auto stands_still = [](const scene::Chain& chain) {
    return chain.target.held || !has_motion(chain.target);
  };
  tracing.asks_robust =
      !scene.lesson && (scene.view.paused || std::ranges::all_of(scene.world.chains, stands_still));
  if (const SceneEvaluator::Basis basis{session.open.document.world(), scene.sweep};
      std::exchange(evaluator.varied, basis) != basis)
    evaluator.variations = std::make_shared<std::vector<play::Variation>>(play::variations_of(scene));
  session.open.shot = evaluator.player.get(
      scheduler, {eased(evaluator, session.open.document.world()), index, tracing, evaluator.variations},
      std::exchange(evaluator.begun, true) ? patience : std::max(patience, first_patience));
}

/// Keeps a finding about the current chain up to date, or drops it. `start(chain, stop)` gives its job.
template <class Result, class Start>
std::shared_ptr<const Result> find(Session& session, base::Scheduler& scheduler,
                                   Latest<SceneEvaluator::Basis, Result>& latest, bool wanted,
                                   SceneEvaluator::Basis basis, const Start& start) {
  const auto chain = current_chain(session);
  if (!wanted || !chain) {
    latest = {};
    return nullptr;
  }
  basis.world = session.open.document.world();
  basis.chain = session.scene().world.chains[*chain].name;
  return latest.get(scheduler, basis, [&](base::Stop stop) { return start(basis.chain, stop); });
}

bool is_current_chain(const Session& session, const std::string& name) {
  return session.scene().world.chains[*current_chain(session)].name == name;
}

void refresh_surveys(Session& session, base::Scheduler& scheduler) {
  SceneEvaluator& evaluator = session.open.evaluator;
  const auto found = find(session, scheduler, evaluator.surveys, true, {.sweep = session.scene().sweep},
                          [&](const std::string& chain, base::Stop stop) {
                            return tune::surveys(session.scene().world, chain, *evaluator.variations, stop);
                          });
  session.open.findings.surveys = found && is_current_chain(session, found->current.chain) ? found : nullptr;
}

void refresh_chart(Session& session, base::Scheduler& scheduler) {
  const scene::Scene& scene = session.scene();
  session.open.findings.chart =
      find(session, scheduler, session.open.evaluator.chart,
           scene.sweep && scene.sweep->as == scene::SweepAs::chart, {.sweep = scene.sweep},
           [&](const std::string& chain, base::Stop stop) {
             const auto swept = scene::swept_chain(scene);
             return tune::chart(scene, swept ? scene.world.chains[*swept].name : chain, stop);
           });
}

void refresh_slider_curves(Session& session, base::Scheduler& scheduler) {
  const double bound = session.advice_request.max_error;
  const auto found =
      find(session, scheduler, session.open.evaluator.slider_curves, session.open.tab == Tab::tune,
           {.bound = bound}, [&](const std::string& chain, base::Stop stop) {
             return tune::slider_curves(session.scene().world, chain, bound, stop);
           });
  session.open.findings.slider_curves = found && is_current_chain(session, found->chain) ? found : nullptr;
}

base::Job<picture::MapImage> colored(base::Job<tune::Map> job, scene::MapValue value) {
  const tune::Map map = co_await job;
  co_return picture::color_map(map, value);
}

void start_map(SceneEvaluator& evaluator, base::Scheduler& scheduler, int side) {
  evaluator.map_side = side;
  evaluator.map_job = {scheduler, base::Priority::spare_time, [&](base::Stop stop) {
                         return colored(tune::compute_map(evaluator.mapped->first, side, &scheduler, stop),
                                        evaluator.mapped->second);
                       }};
}

void refresh_map(Session& session, base::Scheduler& scheduler) {
  constexpr int finer = 4;
  SceneEvaluator& evaluator = session.open.evaluator;
  const scene::Scene& scene = session.scene();
  const auto chain =
      scene.map ? scene::find_named(session.open.shot->frame.world->chains, scene.map->chain) : std::nullopt;
  if (!chain) {
    evaluator.mapped.reset();
    evaluator.map_job = {};
    session.open.findings.map = nullptr;
    return;
  }
  const bool arrived = evaluator.map_job.done();
  if (arrived) session.open.findings.map = std::make_shared<picture::MapImage>(evaluator.map_job.take());
  const picture::Projection projection = picture::projection_for(scene);
  const std::pair wanted(
      tune::map_request(session.open.shot->frame, *scene.map, projection.right, projection.up),
      scene.map->value);
  auto& mapped = evaluator.mapped;
  if (!mapped || mapped->second != wanted.second || !tune::same_map(mapped->first, wanted.first)) {
    mapped = wanted;
    start_map(evaluator, scheduler, tune::map_side / finer / finer);
  } else if (arrived && evaluator.map_side < side_of(mapped->first)) {
    start_map(evaluator, scheduler, evaluator.map_side * finer);
  }
}

void refresh_grade(Session& session, base::Scheduler& scheduler) {
  SceneEvaluator& evaluator = session.open.evaluator;
  decltype(evaluator.graded) wanted;
  if (const auto chain = graded_chain(session)) {
    const scene::Script& script = *session.scene().world.chains[*chain].tuning.script;
    wanted = {script.text, *script.as};
  }
  if (std::exchange(evaluator.graded, wanted) != wanted) {
    session.open.grade.reset();
    evaluator.grade_job = {};
    if (!wanted) return;
    evaluator.grade_job = {scheduler, base::Priority::spare_time, [&](base::Stop stop) {
                             return lesson::grade(wanted->first, wanted->second, stop);
                           }};
  } else if (evaluator.grade_job.done()) {
    session.open.grade = evaluator.grade_job.take();
  }
}

}  // namespace

void tick(Session& session, double seconds) {
  const scene::Scene& scene = session.scene();
  SceneEvaluator& evaluator = session.open.evaluator;
  evaluator.easing = false;
  evaluator.fading = fade_touches(session.open.editing.touches, seconds);
  std::map<std::string, double> levels;
  for (const scene::Chain& chain : scene.world.chains) {
    const double wanted = chain.enabled ? 1 : 0;
    const double level = evaluator.levels.try_emplace(chain.name, wanted).first->second;
    const double most =
        chain.ease > 0 && !play::makes(chain, scene::Mistake::snap) ? seconds / chain.ease : 1;
    levels[chain.name] = std::clamp(wanted, level - most, level + most);
    evaluator.easing |= levels[chain.name] != wanted;
  }
  evaluator.levels = std::move(levels);

  if (session.open.take && evaluator.player.caught_up()) session.open.take->pass(seconds);
  if (in_stepper(scene)) {
    if (session.open.step_clock && (*session.open.step_clock += seconds * session.speed) >= seconds_a_step) {
      session.open.step_clock = step(session, session.stride, 1) ? std::optional(0.0) : std::nullopt;
    }
  } else if (!scene.view.paused && evaluator.player.caught_up()) {
    run_timeline(session, seconds * session.speed);
  }
}

void refresh(Session& session, base::Scheduler& scheduler, double patience) {
  Document& document = session.open.document;
  if (const std::string field = document.take_keyed_field(); !field.empty())
    notify(session, fmt::format("{} has keys, so this change is a key at {:.2f} s.", field,
                                session.scene().view.time));
  attempt(session, [&] { document.follow_tracks(); });
  if (!attempt(session, [&] { refresh_shot(session, scheduler, patience); })) {
    Notice cause = session.notice;
    if (!session.open.shot && session.previous) {
      cause.text = session.open.document.source() + ": " + cause.text;
      back_to_previous(session);
    } else {
      session.scene().view.paused = true;
    }
    session.notice = cause;
  }
  session.open.solving = !session.open.evaluator.begun || !session.open.evaluator.player.caught_up();
  if (!session.open.shot) return;
  forget_previous(session);
  if (!session.open.drag && session.scene().view.camera->follow)
    session.open.document.follow_tracks(&session.open.shot->frame);
  for (const auto part : {refresh_surveys, refresh_chart, refresh_slider_curves, refresh_map, refresh_grade})
    attempt(session, [&] { part(session, scheduler); });
  attempt(session, [&] { watch_exercise(session); });
}

bool is_active(const Session& session) {
  const scene::View& view = session.scene().view;
  const SceneEvaluator& evaluator = session.open.evaluator;
  return (in_stepper(session.scene()) ? session.open.step_clock.has_value() : !view.paused) ||
         session.open.take || evaluator.easing || session.open.solving || session.progress ||
         evaluator.advice_job || evaluator.fading || evaluator.surveys.busy() || evaluator.chart.busy() ||
         evaluator.slider_curves.busy() || evaluator.map_job || evaluator.export_job || evaluator.bake_job ||
         evaluator.grade_job;
}

}  // namespace edit
