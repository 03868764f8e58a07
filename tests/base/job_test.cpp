#include "base/job.hpp"

#include <gtest/gtest.h>

#include <memory>
#include <stdexcept>

namespace base {
namespace {

Job<int> count_to(int last, std::shared_ptr<int> progress) {
  while (*progress < last) {
    ++*progress;
    co_await Pause();
  }
  if (last < 0) throw std::runtime_error("cannot count down");
  co_return last;
}

Job<int> doubled(Job<int> inner) {
  const int value = co_await inner;
  co_return 2 * value;
}

TEST(Job, WorksOnlyWhileItIsResumed) {
  const auto progress = std::make_shared<int>(0);
  Job<int> job = doubled(count_to(5, progress));
  EXPECT_EQ(*progress, 0);
  while (*progress < 2) ASSERT_FALSE(job.resume());
  EXPECT_EQ(*progress, 2);
  EXPECT_EQ(finish(std::move(job)), 10);
}

TEST(Job, DroppingItFreesWhatItHolds) {
  const auto progress = std::make_shared<int>(0);
  {
    Job<int> job = doubled(count_to(5, progress));
    while (*progress < 2) job.resume();
  }
  EXPECT_EQ(progress.use_count(), 1);
}

TEST(Job, AnInnerExceptionIsTheResult) {
  EXPECT_THROW(finish(doubled(count_to(-1, std::make_shared<int>(0)))), std::runtime_error);
}

}  // namespace
}  // namespace base
