#include <cmath>

#include "lesson/pages.hpp"
#include "lesson/stepping.hpp"
#include "os/pool.hpp"
#include "play/lap.hpp"
#include "play/player.hpp"
#include "play/quantities.hpp"
#include "play/readout.hpp"
#include "play/walking.hpp"
#include "rig/rig.hpp"
#include "scene/ground.hpp"
#include "scene/rigging.hpp"
#include "scene/setup.hpp"
#include "scene/target.hpp"
#include "support/scenes.hpp"

namespace play {
namespace {

using namespace scene;
using namespace lesson;
using namespace store;

using support::built_in;
using support::for_each_frame;
using support::largest_move;
using support::scene_with;
using testing::HasSubstr;

/// Never out of reach, so nothing ever wipes its history.
const std::string drifter =
    R"({"name": "c", "solver": "ccd", "joints": [[0, 0], [1, 0], [2, 0], [3, 0], [4, 0], [5, 0]],
    "target": {"orbit": {"center": [1.5, 1], "radius": 1.4, "period": 4}}})";

std::vector<Vec3> joints_at_time(const World& world, double time) {
  return frame_of(world, time).chains[0].shown.joints;
}

TEST(Targets, MoveAsTheFormatSays) {
  const Target orbit{.motion = Orbit{{1, 1, 0}, 2, 4}};
  EXPECT_EQ(point_at(orbit, 0), Vec3(3, 1, 0));
  EXPECT_LT(glm::distance(point_at(orbit, 1), Vec3(1, 3, 0)), 1e-12);
  const Target keys{.motion = Keys{{1, {0, 0, 0}}, {3, {4, 0, 2}}}};
  EXPECT_EQ(point_at(keys, 0), Vec3(0));
  EXPECT_EQ(point_at(keys, 1.5), Vec3(1, 0, 0.5));
  EXPECT_EQ(point_at(keys, 9), Vec3(4, 0, 2));
  const Target jumps{.motion = Jumps{{{1, 0, 0}, {2, 0, 0}}, 0.1}};
  EXPECT_EQ(point_at(jumps, 0.3).x, 2);
}

TEST(Playing, SeekingGivesThePoseThatPlayingGives) {
  const auto world = std::make_shared<World>(scene_with(drifter).world);
  std::vector<std::vector<Vec3>> played;
  for_each_frame(*world, [&](const Frame& frame) { played.push_back(frame.chains[0].shown.joints); });
  os::Pool pool;
  Player player;
  for (const int index : {300, 301, 301, 7, 0, 479}) {
    EXPECT_EQ(player.get(pool, {world, index, {.errors = true}}, 60)->frame.chains[0].shown.joints,
              played[index])
        << index;
  }
}

TEST(Playing, AHalfWeightNeitherShrinksNorCreeps) {
  for_each_frame(
      scene_with(R"({"joints": [[0, 0], [1, 0]], "target": [0, 1], "weight": 0.5})").world,
      [](const Frame& frame) {
        ASSERT_LT(glm::distance(frame.chains[0].shown.joints[1], Vec3(std::sqrt(0.5), std::sqrt(0.5), 0)),
                  1e-9);
      });
}

TEST(Playing, SwitchingOffEasesTheWeight) {
  const World world = built_in("demo", {"chains.0.off=[[1, 2]]", "chains.0.ease=0.2"}).world;
  for (const auto& [time, weight] : {std::pair(1.0, 1.0), {1.1, 0.5}, {1.2, 0.0}, {2.1, 0.5}, {2.2, 1.0}}) {
    EXPECT_NEAR(frame_of(world, time).chains[0].weight, weight, 1e-9) << time;
  }
}

TEST(Playing, ALapEndsWhereItBegins) {
  const World world = scene_with(drifter).world;
  const int count = frame_count(world);
  ASSERT_GT(largest_move(joints_at_time(world, 0), joints_at_time(world, (count - 1) / world.rate)), 0.5);
  const std::vector<Vec3> first = joints_at_time(world, 0);
  std::vector<Vec3> last = first;
  double fastest = 0;
  for_each_frame(world, [&](const Frame& frame) {
    fastest = std::max(fastest, largest_move(last, frame.chains[0].shown.joints));
    last = frame.chains[0].shown.joints;
  });
  Lap lap(world);
  last = first;
  for (int index = 1; index < count; ++index) {
    const ChainFrame& state = lap.at(index).chains[0];
    ASSERT_LT(largest_move(last, state.shown.joints), 3 * fastest) << index;
    ASSERT_LT(state.result.error, 0.01) << index;
    last = state.shown.joints;
  }
  EXPECT_LT(largest_move(last, first), fastest);
}

TEST(Demo, EachTargetLeavesItsCircleAndTheElbowNeverFlips) {
  std::array<int, 2> out{};
  for_each_frame(built_in("demo").world, [&](const Frame& frame) {
    for (std::size_t i = 0; i < 2; ++i) {
      const ChainFrame& state = frame.chains[i];
      if (state.result.status != ik::Status::too_far) continue;
      ++out[i];
      EXPECT_NEAR(glm::distance(state.shown.joints.front(), state.shown.joints.back()), 1.8, 1e-9);
    }
    EXPECT_LE(triangle_of(frame.chains[0]).elbow, 1e-4);
  });
  for (const int frames : out) EXPECT_THAT(frames, testing::AllOf(testing::Gt(40), testing::Lt(200)));
}

TEST(BuiltIns, EveryPageOfEveryScenePlaysToItsEnd) {
  int lessons = 0;
  for (const BuiltIn& entry : built_ins()) {
    Scene scene = built_in(entry.name);
    EXPECT_EQ(entry.lesson, entry.name.starts_with("lesson-"));
    lessons += entry.lesson;
    if (entry.lesson && !scene.lesson->next.empty()) {
      EXPECT_TRUE(is_built_in(scene.lesson->next)) << entry.name;
    }
    for (std::size_t page = 1; page <= (entry.lesson ? scene.lesson->pages.size() : 1); ++page) {
      SCOPED_TRACE(entry.name + " page " + std::to_string(page));
      scene = built_in(entry.name, entry.lesson ? std::vector{"lesson.page=" + std::to_string(page)}
                                                : std::vector<std::string>{});
      for_each_frame(scene.world, [&](const Frame& frame) {
        for (std::size_t i = 0; i < frame.chains.size(); ++i) {
          if (scene.world.chains[i].mistake == Mistake::unclamped_acos || frame.chains[i].result.script)
            continue;
          const auto& rest = frame.chains[i].limb.rest;
          const auto& joints = frame.chains[i].shown.joints;
          for (std::size_t j = 1; j < rest.size(); ++j) {
            if (!scene.world.chains[i].dh) {  // A table may have slides.
              ASSERT_NEAR(glm::distance(joints[j], joints[j - 1]), glm::distance(rest[j], rest[j - 1]), 1e-9);
            }
          }
        }
      });
    }
  }
  EXPECT_GE(lessons, 12);
}

TEST(Gallery, NothingJumpsEvenWhereTheTimelineLoops) {
  for (const BuiltIn& entry : built_ins()) {
    if (entry.lesson) continue;
    const World world = built_in(entry.name).world;
    Frame last = frame_of(world, (frame_count(world) - 1) / world.rate);
    for_each_frame(world, [&](const Frame& frame) {
      const bool back_at_start = frame.index == 0 && world.rig && world.rig->travel;
      for (std::size_t i = 0; i < frame.chains.size() && !back_at_start; ++i) {
        EXPECT_LT(largest_move(last.chains[i].shown.joints, frame.chains[i].shown.joints), 0.12)
            << entry.name << ", frame " << frame.index;
      }
      last = frame;
    });
  }
}

TEST(Gallery, PlantedFeetNeitherSlideNorSink) {
  for (const char* name : {"feet", "spider"}) {
    const World world = built_in(name).world;
    std::vector<std::optional<Vec3>> planted(world.chains.size());
    int steps = 0;
    for_each_frame(world, [&](const Frame& frame) {
      for (std::size_t i = 0; i < frame.chains.size(); ++i) {
        const ChainFrame& leg = frame.chains[i];
        const Vec3 toe = leg.shown.joints.back();
        if (frame.bodies[0].gait.feet[i].lifted_from) {
          steps += planted[i].has_value();
          planted[i].reset();
          continue;
        }
        ASSERT_LT(glm::distance(toe, planted[i].value_or(toe)), 1e-6) << name << " at " << frame.time;
        ASSERT_NEAR(toe.y, ground_height(world.ground, toe), 1e-6) << name << " at " << frame.time;
        planted[i] = toe;
        if (leg.shown.rotations.size() < 3) continue;
        const Vec3 heel = heel_of(leg.limb, leg.shown);
        ASSERT_NEAR(heel.y, ground_height(world.ground, heel), 1e-3) << frame.time;
      }
    });
    EXPECT_GT(steps, 20) << name;
  }
}

TEST(Gallery, EachStageOfFootPlacementMatters) {
  for (const std::string stage : {"probe", "pelvis", "solve", "align", "ease"}) {
    const World without = built_in("feet", {"bodies.0.stages." + stage + "=false"}).world;
    Frame whole = before_start(std::make_shared<World>(built_in("feet").world));
    double change = 0;
    for_each_frame(without, [&](const Frame& frame) {
      play_frame(whole, frame.index);
      change = std::max(change, largest_move(frame.chains[0].shown.joints, whole.chains[0].shown.joints));
    });
    EXPECT_GT(change, 0.02) << stage;
  }
}

TEST(Gallery, TwoArmsShareRigidShoulders) {
  for_each_frame(built_in("double").world, [](const Frame& frame) {
    ASSERT_NEAR(glm::distance(frame.chains[0].shown.joints[4], frame.chains[1].shown.joints[1]), 0.6, 1e-9);
    for (const ChainFrame& arm : frame.chains)
      ASSERT_LE(glm::distance(arm.shown.joints.back(), arm.goal.target), 0.001) << frame.time;
  });
}

TEST(Gallery, TheArmKeepsClearOfTheObstacleAndOnTarget) {
  const World world = built_in("obstacle").world;
  for_each_frame(world, [&](const Frame& frame) {
    const auto& joints = frame.chains[0].shown.joints;
    ASSERT_EQ(frame.chains[0].result.status, ik::Status::reached) << frame.time;
    for (std::size_t i = 1; i < joints.size(); ++i) {
      ASSERT_GT(glm::distance((joints[i - 1] + joints[i]) / 2.0, world.obstacles[0].center),
                world.obstacles[0].radius)
          << frame.time;
    }
  });
}

TEST(Rigs, ANewChainWorksAtOnceAndKeepsToTheClipWhenStretched) {
  World world = built_in("character").world;
  world.chains = {chain_on_rig(world, "thigh.l", "foot.l")};
  ASSERT_EQ(world.chains[0].tuning.solver, ik::Solver::two_bone);
  EXPECT_EQ(world.chains[0].swivel, 0);  // The knee bends as the clip has it.
  world.ground = {};
  world.rig->travel = false;
  world.chains[0].stretch = {1.2, 1.1};
  const int foot = rig::find_joint(*world.rig->data, "foot.l");
  for_each_frame(world, [&](const Frame& frame) {
    const auto clip = ik::world_matrices(scaled_skeleton(*world.rig), clip_locals(*world.rig, frame.time));
    ASSERT_LT(glm::distance(frame.matrices[foot][3], clip[foot][3]), 1e-9);
  });
}

TEST(Rigs, AUnitScaleIsOfferedOnlyWhereTheSizeIsWrong) {
  RigUse use = *built_in("character").world.rig;
  EXPECT_FALSE(suggested_scale(use));
  use.scale = 100;
  EXPECT_EQ(suggested_scale(use), 1);
}

/// The worst of `measure` over the timeline, broken and then fixed.
template <class Measure>
std::pair<double, double> broken_and_fixed(const std::string& members, const Measure& measure) {
  std::array<double, 2> worst{};
  for (const bool broken : {true, false}) {
    World world = scene_with('{' + members + '}').world;
    world.chains[0].broken = broken;
    std::vector<Vec3> last;
    for_each_frame(world, [&](const Frame& frame) {
      worst[broken] = std::max(worst[broken],
                               measure(frame.chains[0], last.empty() ? frame.chains[0].shown.joints : last));
      last = frame.chains[0].shown.joints;
    });
  }
  return {worst[1], worst[0]};
}

TEST(Mistakes, EachShowsWhenBrokenAndIsGoneWhenFixed) {
  using Measure = double (*)(const ChainFrame&, const std::vector<Vec3>&);
  const Measure vanishing = [](const ChainFrame& c, const std::vector<Vec3>&) {
    return std::isnan(c.shown.joints[1].x) ? 1.0 : 0.0;
  };
  const Measure miss = [](const ChainFrame& c, const std::vector<Vec3>&) {
    return glm::distance(c.shown.joints.back(), c.goal.target);
  };
  const Measure jump = [](const ChainFrame& c, const std::vector<Vec3>& last) {
    return largest_move(c.shown.joints, last);
  };
  const std::string arm = R"("solver": "two-bone", "joints": [[0, 0], [1, 0], [2, 0]], "pole": [3, 0], )";
  const std::string line = R"("joints": [[0, 0], [1, 0], [2, 0], [3, 0]], )";
  const std::pair<std::string, Measure> cases[]{
      {arm + R"("mistake": "unclamped-acos", "target": [0, 2.1])", vanishing},
      {arm + R"("mistake": "world-as-local", "target": [0, 1.5])", miss},
      {arm + R"("mistake": "no-pole", "target": {"keys": [[0, -0.5, -1.3], [8, 0.51, -1.3]]})", jump},
      {arm + R"("mistake": "snap", "target": [0, 1.5], "off": [[2, 4]], "ease": 1)", jump},
      {line + R"("mistake": "bind-pose", "target": {"keys": [[0, 2, 0.5], [8, 2, -0.51]]})", jump},
      {line + R"("mistake": "deadlock", "target": [2.5, 0])", miss},
  };
  for (const auto& [members, measure] : cases) {
    const auto [broken, fixed] = broken_and_fixed(members, measure);
    EXPECT_GT(broken, 0.4) << members;
    EXPECT_LT(fixed, 0.1) << members;
  }
}

TEST(Stepping, WalksTheRealTraceByMovePassAndIteration) {
  const World world = built_in("demo", {"chains.1.target=[4.8, 0.9]"}).world;
  const Frame frame = frame_of(world, 0, {.errors = true, .steps_of = "tail"});
  const ChainFrame& state = frame.chains[1];
  EXPECT_EQ(next_stop(state.trace, 0, Stride::pass, 1), 5);
  EXPECT_EQ(next_stop(state.trace, 3, Stride::iteration, 1), 10);
  EXPECT_EQ(next_stop(state.trace, 7, Stride::pass, -1), 5);
  EXPECT_EQ(stops(state.trace, Stride::iteration).size(), state.trace.errors.size());
  EXPECT_LT(largest_move(joints_at(state, 1'000'000), state.solved.joints), 1e-12);
  EXPECT_LT(glm::distance(joints_at(state, 1).back(), state.goal.target), 1e-12);
  EXPECT_THAT(narrate(state, 5).sentence, HasSubstr("The root comes loose"));
  EXPECT_THAT(narrate(state, 2).numbers, HasSubstr("L = 0.45 m"));
  EXPECT_THAT(narrate(state, 6).sentence, HasSubstr("Snap the root back"));
}

TEST(Readouts, EveryMissHasItsSentence) {
  const auto sentence = [](const std::string& members) {
    const World world =
        scene_with(R"({"joints": [[0, 0], [2, 0], [2.5, 0], [3, 0]], )" + members + '}').world;
    return diagnosis(frame_of(world, 0), 0);
  };
  const std::string cone = R"({"type": "cone", "angle": 5})";
  EXPECT_EQ(sentence(R"("target": [0, 3.25])"), "The target is 0.25 m beyond reach.");
  EXPECT_EQ(sentence(R"("target": [0, 0.95])"), "The target is 50 mm too close to fold to.");
  EXPECT_THAT(sentence(R"("target": [0, 2.5], "limits": [)" + cone + ", null, null]"),
              HasSubstr("Joint 0's limit is in the way"));
  EXPECT_THAT(sentence(R"("target": [0, 2.9], "iterations": 1)"), HasSubstr("off after 1 iteration."));
  EXPECT_EQ(sentence(R"("target": [0, 2], "iterations": 100)"), "");
}

TEST(Readouts, LiveValuesFillTextAndOtherBracesStay) {
  const Frame frame = frame_of(built_in("demo").world, 0);
  EXPECT_EQ(live_text("{arm.a} {x} {arm.nothing} {{tail.reach}}", {}, frame),
            "1.00 m {x} {arm.nothing} {1.80 m}");
  EXPECT_EQ(length_text(0.00084), "0.84 mm");
  EXPECT_EQ(angle_text(-0.01), "0.0°");
}

}  // namespace
}  // namespace play
