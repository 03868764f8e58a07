// The work that only the desktop's panels ask for. The web player does not link it.

#include <utility>

#include "edit/commands.hpp"
#include "edit/scene_evaluator.hpp"
#include "edit/session.hpp"

namespace edit {
namespace {

base::Job<AdviceAnswer> answered(AdviceAnswer answer, base::Stop stop) {
  answer.advice = co_await tune::advise(*answer.world, answer.chain, answer.request, stop);
  co_return answer;
}

void refresh_advice(Session& session, base::Scheduler& scheduler) {
  base::Running<AdviceAnswer>& job = session.open.evaluator.advice_job;
  const auto chain = current_chain(session);
  if (!session.open.advice_asked || !chain) {
    session.open.advice_asked = false;
    job = {};
  } else if (!job) {
    const AdviceAnswer asked{session.open.document.world(), session.scene().world.chains[*chain].name,
                             session.advice_request};
    job = {scheduler, base::Priority::spare_time, [&](base::Stop stop) { return answered(asked, stop); }};
  } else if (job.done()) {
    session.open.advice_asked = false;
    session.open.advice = std::make_shared<AdviceAnswer>(job.take());
  }
}

void refresh_export(Session& session, base::Scheduler& scheduler) {
  SceneEvaluator& evaluator = session.open.evaluator;
  const scene::Scene& scene = session.scene();
  const auto chain = current_chain(session);
  std::optional<ExportRequest> wanted;
  if (session.open.export_wanted && chain && session.open.tab == Tab::tune) {
    wanted = {session.open.document.world(), session.exports_all ? "" : scene.world.chains[*chain].name,
              *session.open.export_wanted, scene.view.paused ? scene.view.time : 0};
  }
  if (wanted != evaluator.exporting) {
    evaluator.exporting = wanted;
    evaluator.export_job = {};
    session.open.exported.reset();
    if (!wanted) return;
    evaluator.export_job = {
        scheduler, base::Priority::spare_time, [&](base::Stop stop) {
          return exporter::export_chains(
              *wanted->world,
              wanted->chain.empty() ? exporter::chain_names(*wanted->world) : std::vector{wanted->chain},
              wanted->time, wanted->engine,
              wanted->chain.empty() ? exporter::Form::script : exporter::Form::snippet, stop);
        }};
  } else if (evaluator.export_job.done()) {
    session.open.exported = evaluator.export_job.take();
  }
}

void refresh_bake(Session& session, base::Scheduler& scheduler) {
  base::Running<std::string>& job = session.open.evaluator.bake_job;
  if (std::exchange(session.open.bake_asked, false)) {
    job = {scheduler, base::Priority::spare_time,
           [&](base::Stop stop) { return session.storage.bake(session, stop); }};
    notify(session, "Baking…");
  } else if (job.done()) {
    notify(session, "Baked " + job.take());
  }
}

}  // namespace

void refresh_author_jobs(Session& session, base::Scheduler& scheduler) {
  if (!session.open.shot) return;
  for (const auto part : {refresh_advice, refresh_export, refresh_bake})
    attempt(session, [&] { part(session, scheduler); });
}

}  // namespace edit
