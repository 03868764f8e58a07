#include "play/lap.hpp"

#include "play/limbs.hpp"

namespace play {

Lap::Lap(const World& world) {
  // A drag's starting state would be a jump in the middle of the loop.
  World steady = world;
  for (Chain& chain : steady.chains) {
    if (chain.start) chain.start->time = 0;
  }
  for (Body& body : steady.bodies) body.start.reset();
  first_ = before_start(std::make_shared<World>(steady));
  second_ = first_;
  seek(second_, frame_count(world) - 1);
  for (Chain& chain : steady.chains) chain.start.reset();
  second_.world = std::make_shared<World>(steady);
  second_.index = -1;
}

const Frame& Lap::at(int index, const Tracing& tracing) {
  const int count = frame_count(*first_.world);
  while (second_.index < index) {
    const int next = second_.index + 1;
    if (next > count / 2 && next < count) {
      seek(first_, next - 1);
      for (std::size_t i = 0; i < second_.chains.size(); ++i) {
        ChainFrame& chain = second_.chains[i];
        chain.solved = blend_poses(chain.limb, chain.solved, first_.chains[i].solved, 1.0 / (count - next));
      }
    }
    play_frame(second_, next, next == index ? tracing : Tracing{});
  }
  return second_;
}

}  // namespace play
