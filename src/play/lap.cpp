#include "play/lap.hpp"

#include <algorithm>

#include "play/limbs.hpp"

namespace play {

Lap::Lap(const World& world) {
  constexpr double longest_bend = 2;  // Seconds.
  // A drag's starting state would be a jump in the middle of the loop.
  World steady = world;
  for (Chain& chain : steady.chains) {
    if (chain.start) chain.start->time = 0;
  }
  for (Body& body : steady.bodies) {
    if (body.start) body.start->time = 0;
  }
  frame_ = before_start(std::make_shared<World>(steady));

  const int count = frame_count(world);
  Frame back = frame_;
  play_frame(back, 0);
  const std::vector<ChainFrame> first = back.chains;
  play_frame(back, count);
  std::vector<bool> closes;
  for (std::size_t i = 0; i < first.size(); ++i)
    closes.push_back(!is_leg(world.chains[i]) &&
                     glm::distance(first[i].goal.target, back.chains[i].goal.target) <=
                         0.02 * reach_of(first[i]).outer);
  lead_ins_.resize(first.size());
  for (int k = 0; k < std::min(count / 4, frame_at(world, longest_bend)); ++k) {
    play_frame(back, count - 1 - k);
    for (std::size_t i = 0; i < first.size(); ++i) {
      if (closes[i]) lead_ins_[i].push_back(back.chains[i].solved);
    }
  }
}

const Frame& Lap::at(int index, const Tracing& tracing) {
  const int count = frame_count(*frame_.world);
  while (frame_.index < index) {
    const int next = frame_.index + 1;
    const int left = count - next;
    for (std::size_t i = 0; i < lead_ins_.size(); ++i) {
      ChainFrame& chain = frame_.chains[i];
      if (left > 0 && left < std::ssize(lead_ins_[i]))
        chain.solved = blend_poses(chain.limb, chain.solved, lead_ins_[i][left], 1.0 / left);
    }
    play_frame(frame_, next, next == index ? tracing : Tracing{});
  }
  return frame_;
}

}  // namespace play
