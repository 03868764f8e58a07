// Each variant against what the real engine gave. scripts/engines --record makes those files again.

#include <fmt/format.h>

#include <fstream>
#include <sstream>

#include "support/scenes.hpp"

namespace {

const std::string folder = IKLAB_SOURCE_DIR "/tests/engines/";

struct Case {
  std::string engine, name, scene, chain;
  std::vector<std::string> overrides;
};

std::vector<Case> cases() {
  std::vector<Case> all;
  std::ifstream list(folder + "cases.txt");
  for (std::string line; std::getline(list, line);) {
    if (line.starts_with('#')) continue;
    std::istringstream words(line);
    Case& each = all.emplace_back();
    words >> each.engine >> each.name >> each.scene >> each.chain;
    std::string field = "variant=" + each.engine;
    do each.overrides.push_back(fmt::format("chains.{}.{}", each.chain, field));
    while (words >> field);
  }
  return all;
}

TEST(Recorded, EveryJointIsWhereTheEnginePutIt) {
  ASSERT_GT(cases().size(), 30U);
  for (const Case& each : cases()) {
    SCOPED_TRACE(each.engine + " " + each.name);
    const scene::World world = store::open_scene(folder + each.scene + ".json", each.overrides).world;
    // ozz estimates square roots, which shows in the angle of a long limb that is straight.
    const bool estimated = each.engine == "ozz" && each.chain == "arm";
    std::ifstream recorded(fmt::format("{}recorded/{}-{}.txt", folder, each.engine, each.name));
    support::for_each_frame(world, [&](const play::Frame& frame) {
      for (const ik::Vec3& joint : frame.chains[*scene::find_named(world.chains, each.chain)].shown.joints) {
        ik::Vec3 theirs;
        ASSERT_TRUE(recorded >> theirs.x >> theirs.y >> theirs.z);
        EXPECT_LT(glm::distance(joint, theirs), estimated ? 4e-4 : 1e-4) << "frame " << frame.index;
      }
    });
  }
}

TEST(Recorded, TheStatusAndTheTraceAreThoseOfTheFinalPose) {
  for (const Case& each : cases()) {
    SCOPED_TRACE(each.engine + " " + each.name);
    const scene::World world = store::open_scene(folder + each.scene + ".json", each.overrides).world;
    const std::size_t chain = *scene::find_named(world.chains, each.chain);
    for (const double time : {0.0, 0.7, 1.5}) {
      const play::ChainFrame traced =
          play::frame_of(world, time, {.errors = true, .steps = 10'000}).chains[chain];
      EXPECT_EQ(traced.shown.joints, play::frame_of(world, time).chains[chain].shown.joints);
      ASSERT_FALSE(traced.trace.steps.empty());
      EXPECT_LT(support::largest_move(traced.trace.steps.back().joints, traced.solved.joints), 1e-9);
      EXPECT_EQ(traced.trace.errors.size(), traced.result.iterations + 1U);
      if (traced.goal.looks) continue;
      const double miss = glm::distance(traced.solved.joints.back(), traced.goal.target);
      EXPECT_EQ(traced.result.status == ik::Status::reached, miss <= 0.001);
      if (traced.result.iterations == 0) continue;
      EXPECT_NEAR(traced.trace.errors[0], glm::distance(traced.start.joints.back(), traced.goal.target),
                  1e-5);
    }
  }
}

}  // namespace
