#include "os/pool.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

#include "os/platform.hpp"

namespace os {
namespace {

/// Returns whether the task has ended.
bool take_turn(base::Task& task) {
  using Clock = std::chrono::steady_clock;
  const auto until = Clock::now() + std::chrono::milliseconds(5);
  while (!task.cancelled && Clock::now() < until) {
    if (task.resume()) return true;
  }
  return false;
}

}  // namespace

struct Pool::State {
  /// Each priority has its own lock, or an idle thread that was put aside could hold up playback.
  struct Queue {
    std::mutex mutex;
    std::condition_variable work;
    std::deque<std::shared_ptr<base::Task>> waiting;
    std::vector<base::Task*> running;
    bool closing = false;
  };

  std::array<Queue, 2> queues;
  std::mutex ending;
  std::condition_variable ended;
  int lanes = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
  std::vector<std::thread> threads;

  Queue& queue_of(base::Priority priority) { return queues[priority == base::Priority::urgent ? 0 : 1]; }

  /// Returns false when the pool closes.
  bool serve_one(Queue& queue) {
    std::shared_ptr<base::Task> task;  // Dropped after the lock: a job may own others.
    std::unique_lock lock(queue.mutex);
    queue.work.wait(lock, [&] { return queue.closing || !queue.waiting.empty(); });
    if (queue.closing) return false;
    task = std::move(queue.waiting.front());
    queue.waiting.pop_front();
    queue.running.push_back(task.get());
    lock.unlock();

    const bool done = take_turn(*task);
    if (done) {
      const std::scoped_lock announcing(ending);
      task->done = true;
    }
    if (done) ended.notify_all();
    lock.lock();
    std::erase(queue.running, task.get());
    if (!done && !task->cancelled) queue.waiting.push_back(task);
    return true;
  }
};

Pool::Pool() : state_(std::make_unique<State>()) {
  for (int i = 0; i <= state_->lanes; ++i) {
    state_->threads.emplace_back([state = state_.get(), i] {
      if (i > 0) lower_thread_priority();
      while (
          state->serve_one(state->queue_of(i == 0 ? base::Priority::urgent : base::Priority::spare_time))) {
      }
    });
  }
}

Pool::~Pool() {
  for (State::Queue& queue : state_->queues) {
    const std::scoped_lock lock(queue.mutex);
    queue.closing = true;
    for (base::Task* task : queue.running) task->cancelled = true;
    queue.work.notify_all();
  }
  for (std::thread& thread : state_->threads) thread.join();
}

void Pool::add(std::shared_ptr<base::Task> task, base::Priority priority) {
  State::Queue& queue = state_->queue_of(priority);
  {
    const std::scoped_lock lock(queue.mutex);
    queue.waiting.push_back(std::move(task));
  }
  queue.work.notify_one();
}

void Pool::wait(const base::Task& task, double seconds) {
  std::unique_lock lock(state_->ending);
  state_->ended.wait_for(lock, std::chrono::duration<double>(seconds), [&] { return task.done.load(); });
}

int Pool::lanes() const { return state_->lanes; }

}  // namespace os
