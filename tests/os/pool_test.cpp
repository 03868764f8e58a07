#include "os/pool.hpp"

#include <gtest/gtest.h>

#include <stdexcept>
#include <thread>
#include <vector>

namespace os {
namespace {

using base::Priority;
using Running = base::Running<int>;

base::Job<int> sum_to(int last) {
  int sum = 0;
  for (int i = 1; i <= last; ++i) {
    sum += i;
    co_await base::Pause();
  }
  if (last == 0) throw std::runtime_error("nothing to add");
  co_return sum;
}

base::Job<int> endless() {
  while (true) co_await base::Pause();
}

/// As one long solve does, it never pauses.
base::Job<int> until_stopped(std::shared_ptr<std::atomic<int>> stage, base::Stop stop) {
  *stage = 1;
  while (!stop.requested()) std::this_thread::yield();
  *stage = 2;
  co_return 0;
}

TEST(Pool, JobsTakeTurnsWithEndlessOnes) {
  Pool pool;
  for (const Priority priority : {Priority::urgent, Priority::spare_time}) {
    std::vector<Running> hogs(pool.lanes() + 1);
    for (Running& hog : hogs) hog = {pool, priority, [](base::Stop) { return endless(); }};
    Running job(pool, priority, [](base::Stop) { return sum_to(1000); });
    job.wait(pool, 500);
    ASSERT_TRUE(job.done());
    EXPECT_EQ(job.take(), 500'500);
  }
}

TEST(Pool, AnExceptionGoesToTheJobsOwner) {
  Pool pool;
  Running job(pool, Priority::urgent, [](base::Stop) { return sum_to(0); });
  job.wait(pool, 500);
  EXPECT_THROW(job.take(), std::runtime_error);
}

TEST(Pool, DroppingAJobOrThePoolStopsWorkThatCannotPause) {
  for (const bool drop_pool : {false, true}) {
    std::optional<Pool> pool(std::in_place);
    const auto stage = std::make_shared<std::atomic<int>>(0);
    Running job(*pool, Priority::urgent, [&](base::Stop stop) { return until_stopped(stage, stop); });
    while (*stage == 0) std::this_thread::yield();
    if (drop_pool) {
      pool.reset();
    } else {
      job = {*pool, Priority::urgent, [](base::Stop) { return sum_to(1); }};
      job.wait(*pool, 500);
    }
    EXPECT_EQ(*stage, 2);
  }
}

}  // namespace
}  // namespace os
