#include "web/player/turns.hpp"

#include <algorithm>
#include <chrono>

namespace web {
namespace {

using Clock = std::chrono::steady_clock;

auto after(double seconds) { return Clock::now() + std::chrono::duration<double>(seconds); }

bool give_turn(base::Task& task) { return task.done = task.done || task.cancelled || task.resume(); }

}  // namespace

void Turns::add(std::shared_ptr<base::Task> task, base::Priority /*priority*/) {
  tasks_.push_back(std::move(task));
}

void Turns::wait(const base::Task& task, double seconds) {
  const auto found = std::ranges::find_if(tasks_, [&](const auto& each) { return each.get() == &task; });
  const std::shared_ptr<base::Task> awaited = found == tasks_.end() ? nullptr : *found;
  for (const auto end = after(seconds); awaited && Clock::now() < end && !give_turn(*awaited);) {
  }
}

void Turns::spare(double seconds) {
  for (const auto end = after(seconds); !tasks_.empty() && Clock::now() < end;) {
    std::shared_ptr<base::Task> task = std::move(tasks_.front());
    tasks_.pop_front();
    if (!give_turn(*task)) tasks_.push_back(std::move(task));
  }
}

}  // namespace web
