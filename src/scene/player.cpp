#include "scene/player.hpp"

namespace scene {

std::shared_ptr<const Shot> Player::get(const Request& request, double patience) {
  if (request != asked_) {
    // Letting a short job finish keeps the picture moving all through a drag.
    constexpr double grace = 0.25;
    asked_ = request;
    worker_.post([this, request](const std::stop_token& stop) { serve(request, stop); }, grace);
  }
  worker_.wait(patience);
  return latest_.get();
}

void Player::serve(const Request& request, const std::stop_token& stop) {
  const auto last = latest_.get();
  if (last && last->frame.world == request.world && last->frame.index < request.index) {
    before_ = *last;
  } else if (before_.frame.world != request.world) {
    before_ = {before_start(request.world)};
    if (auto pinned = pinned_world(*request.world))
      before_.pinned = before_start(std::make_shared<World>(std::move(*pinned)));
  }
  seek(before_.frame, request.index - 1, {}, stop);
  if (before_.pinned) seek(*before_.pinned, request.index - 1, {}, stop);
  auto shot = std::make_shared<Shot>(before_);
  seek(shot->frame, request.index, request.tracing, stop);
  if (shot->pinned) seek(*shot->pinned, request.index, {.errors = request.tracing.errors}, stop);
  if (stop.stop_requested()) {
    before_ = {};
  } else {
    latest_.set(std::move(shot));
  }
}

}  // namespace scene
