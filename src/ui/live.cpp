#include "ui/live.hpp"

#include <algorithm>
#include <cmath>

#include "scene/edit.hpp"
#include "scene/limbs.hpp"
#include "scene/mistakes.hpp"
#include "ui/commands.hpp"

namespace ui {
namespace {

constexpr double seconds_a_step = 0.8;

void run_timeline(Session& session, double seconds) {
  scene::Scene& scene = session.scene();
  scene.view.time += seconds;
  if (scene.view.time < scene.world.duration) return;
  if (session.path && !session.path->empty()) {
    scene.view.time = scene.world.duration;
    return;
  }
  scene.view.time = std::fmod(scene.view.time, scene.world.duration);
  if (!in_step(session)) return;
  scene::carry_over(scene.world, session.shot->frame);
  if (scene.world != *session.document.world()) attempt(session, [&] { session.document.settle_quietly(); });
}

}  // namespace

void Live::tick(Session& session, double seconds) {
  const scene::Scene& scene = session.scene();
  easing_ = false;
  std::map<std::string, double> levels;
  for (const scene::Chain& chain : scene.world.chains) {
    const double wanted = chain.enabled ? 1 : 0;
    const double level = levels_.try_emplace(chain.name, wanted).first->second;
    const double most =
        chain.ease > 0 && !scene::makes(chain, scene::Mistake::snap) ? seconds / chain.ease : 1;
    levels[chain.name] = std::clamp(wanted, level - most, level + most);
    easing_ |= levels[chain.name] != wanted;
  }
  levels_ = std::move(levels);

  if (scene.view.step) {
    if (session.step_clock && (*session.step_clock += seconds * session.speed) >= seconds_a_step) {
      session.step_clock = step(session, session.stride, 1) ? std::optional(0.0) : std::nullopt;
    }
  } else if (!scene.view.paused && player_.caught_up()) {
    run_timeline(session, seconds * session.speed);
  }
}

std::shared_ptr<const scene::World> Live::eased(const std::shared_ptr<const scene::World>& world) {
  std::shared_ptr<scene::World> copy;
  for (std::size_t i = 0; i < world->chains.size(); ++i) {
    const auto level = levels_.find(world->chains[i].name);
    if (level == levels_.end() || level->second == (world->chains[i].enabled ? 1 : 0)) continue;
    if (!copy) copy = std::make_shared<scene::World>(*world);
    copy->chains[i].enabled = true;
    copy->chains[i].tuning.weight *= scene::smooth(level->second);
    easing_ = true;
  }
  return copy ? copy : world;
}

void Live::refresh(Session& session, double patience) {
  const scene::Scene& scene = session.scene();
  const int index =
      std::min(scene::frame_at(scene.world, scene.view.time), scene::frame_count(scene.world) - 1);
  session.shot = player_.get({eased(session.document.world()), index, picture::tracing_for(scene)}, patience);
  session.solving = !player_.caught_up();
  refresh_surveys(session);
  refresh_map(session);
  refresh_advice(session);
}

void Live::refresh_surveys(Session& session) {
  const auto chain = current_chain(session);
  session.findings.surveys = nullptr;
  if (!chain || (!session.scene().show.plots && session.tab != Tab::tune && session.tab != Tab::figure))
    return;
  const std::string& name = session.scene().world.chains[*chain].name;
  if (const std::pair wanted(session.document.world(), name); wanted != surveyed_) {
    surveyed_ = wanted;
    survey_worker_.post(
        [this, wanted](const std::stop_token& stop) {
          auto made = std::make_shared<tune::Surveys>(tune::surveys(*wanted.first, wanted.second, stop));
          if (!stop.stop_requested()) surveys_.set(std::move(made));
        },
        0.1);
  }
  if (const auto latest = surveys_.get(); latest && latest->current.chain == name)
    session.findings.surveys = latest;
}

void Live::refresh_map(Session& session) {
  const scene::Scene& scene = session.scene();
  const auto chain = scene.map && session.shot
                         ? scene::find_named(session.shot->frame.world->chains, scene.map->chain)
                         : std::nullopt;
  if (!chain) {
    if (std::exchange(mapped_, std::nullopt))
      map_worker_.post([this](const std::stop_token&) { map_.set(nullptr); });
    session.findings.map = nullptr;
    return;
  }
  const picture::Lens lens = picture::lens_for(*scene.view.camera, {});
  const std::pair wanted(tune::map_request(session.shot->frame, *chain, lens.right, lens.up),
                         scene.map->value);
  if (!mapped_ || mapped_->second != wanted.second || !tune::same_map(mapped_->first, wanted.first)) {
    mapped_ = wanted;
    map_worker_.post([this, wanted](const std::stop_token& stop) {
      tune::refine_map(wanted.first, stop, [&](const tune::Map& map) {
        map_.set(std::make_shared<picture::MapImage>(picture::color_map(map, wanted.second)));
      });
    });
  }
  session.findings.map = map_.get();
}

void Live::refresh_advice(Session& session) {
  const auto chain = current_chain(session);
  if (session.advice_asked && !advising_ && chain) {
    advice_.set(nullptr);
    const AdviceAnswer asked{session.document.world(), session.scene().world.chains[*chain].name,
                             session.advice_request};
    advice_worker_.post([this, asked](const std::stop_token& stop) {
      auto answer = std::make_shared<AdviceAnswer>(asked);
      answer->advice = tune::advise(*asked.world, asked.chain, asked.request, stop);
      if (!stop.stop_requested()) advice_.set(std::move(answer));
    });
  } else if (advising_ && !session.advice_asked) {
    advice_worker_.post([](const std::stop_token&) {});
  } else if (advising_ && advice_worker_.wait(0)) {
    session.advice = advice_.get();
    session.advice_asked = false;
  }
  advising_ = session.advice_asked = session.advice_asked && chain;
}

bool Live::active(const Session& session) const {
  const scene::View& view = session.scene().view;
  return (view.step ? session.step_clock.has_value() : !view.paused) || easing_ || session.solving ||
         advising_ || session.progress || !survey_worker_.wait(0) || !map_worker_.wait(0);
}

}  // namespace ui
