#include "play/player.hpp"

namespace play {
namespace {

/// The nearest shot from which the request can be reached.
Shot starting_shot(const Player::Shots& known, const Player::Request& request) {
  for (const auto& shot : {known.latest, known.before}) {
    if (shot && shot->frame.world.source() == request.world && known.variations == request.variations &&
        shot->frame.index < request.index)
      return *shot;
  }
  return {before_start(request.world), request.variations ? *request.variations : std::vector<Variation>()};
}

Player::Shots last_frame(Shot before, const Player::Request& request, base::Stop stop) {
  auto shot = std::make_shared<Shot>(before);
  play_frame(shot->frame, request.index, request.tracing, stop);
  for (Variation& variation : shot->variations)
    play_frame(variation.frame, index_in(variation, *request.world, request.index), request.tracing, stop);
  return {std::make_shared<Shot>(std::move(before)), shot, request.variations};
}

base::Job<Player::Shots> shots_for(Player::Shots known, Player::Request request, base::Stop stop) {
  Shot before = starting_shot(known, request);
  before.frame = co_await play_to(std::move(before.frame), request.index - 1, stop);
  for (Variation& variation : before.variations) {
    const int index = index_in(variation, *request.world, request.index) - 1;
    variation.frame = co_await play_to(std::move(variation.frame), index, stop);
  }
  co_return last_frame(std::move(before), request, stop);
}

}  // namespace

void Player::collect(base::Scheduler& scheduler, double seconds) {
  job_.wait(scheduler, seconds);
  if (job_.done()) shots_ = job_.take();
}

std::shared_ptr<const Shot> Player::get(base::Scheduler& scheduler, const Request& request, double patience) {
  // Letting a short job finish keeps the picture moving all through a drag.
  constexpr std::chrono::milliseconds grace(150);
  const auto now = std::chrono::steady_clock::now();
  behind_ = request != started_;
  if (behind_) collect(scheduler, now - began_ < grace ? patience / 2 : 0);
  if (behind_ && (!job_ || now - began_ >= grace)) {
    started_ = request;
    began_ = now;
    behind_ = false;
    job_ = {scheduler, base::Priority::urgent,
            [&](base::Stop stop) { return shots_for(shots_, request, stop); }};
  }
  collect(scheduler, behind_ ? 0 : patience);
  return shots_.latest;
}

}  // namespace play
