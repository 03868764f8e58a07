#include "scene/worker.hpp"

#include <chrono>
#include <condition_variable>
#include <thread>
#include <utility>

#include "base/platform.hpp"

namespace scene {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

struct Worker::State {
  std::mutex mutex;
  std::condition_variable changed;
  Job next;
  bool running = false;
  bool closing = false;
  Clock::time_point began;
  std::stop_source stop;
  std::thread thread;

  void serve() {
    std::unique_lock lock(mutex);
    while (true) {
      changed.wait(lock, [this] { return next || closing; });
      if (closing) return;
      const Job job = std::exchange(next, nullptr);
      stop = {};
      const std::stop_token token = stop.get_token();
      running = true;
      began = Clock::now();
      lock.unlock();
      job(token);
      lock.lock();
      running = false;
      changed.notify_all();
    }
  }
};

Worker::Worker(Priority priority) : state_(std::make_unique<State>()) {
  state_->thread = std::thread([state = state_.get(), priority] {
    if (priority == Priority::spare_time) base::lower_thread_priority();
    state->serve();
  });
}

Worker::~Worker() {
  {
    const std::scoped_lock lock(state_->mutex);
    state_->closing = true;
    state_->stop.request_stop();
  }
  state_->changed.notify_all();
  state_->thread.join();
}

void Worker::post(Job job, double grace) {
  {
    const std::scoped_lock lock(state_->mutex);
    state_->next = std::move(job);
    if (Seconds(Clock::now() - state_->began).count() >= grace) state_->stop.request_stop();
  }
  state_->changed.notify_all();
}

bool Worker::wait(double seconds) const {
  std::unique_lock lock(state_->mutex);
  return state_->changed.wait_for(lock, Seconds(seconds),
                                  [this] { return !state_->next && !state_->running; });
}

}  // namespace scene
