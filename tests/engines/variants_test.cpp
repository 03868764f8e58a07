#include <fmt/format.h>

#include "support/scenes.hpp"

namespace {

using support::built_in, support::largest_move;
using testing::HasSubstr;

play::ChainFrame solved(const std::string& chain) {
  return play::frame_of(support::scene_with(chain).world, 0).chains[0];
}

std::string refusal(const std::string& name, const std::vector<std::string>& overrides) {
  try {
    built_in(name, overrides);
  } catch (const base::Error& error) {
    return error.what();
  }
  return "";
}

const std::string unity_arm =
    R"({"variant": "unity", "solver": "two-bone", "joints": [[0, 0], [1, 0], [1, 1]], )";

TEST(Unity, ChainIsColdTextbookFabrikWithinItsRanges) {
  const scene::World textbook = built_in("demo", {"chains.1.variant=textbook", "chains.1.warm_start=false",
                                                  "chains.1.iterations=50", "chains.1.tolerance=0.01"})
                                    .world;
  const scene::World unity =
      built_in("demo", {"chains.1.variant=unity", "chains.1.iterations=900", "chains.1.tolerance=0.5"}).world;
  for (const double time : {0.0, 1.0, 3.0, 5.0}) {
    const play::ChainFrame state = play::frame_of(unity, time).chains[1];
    EXPECT_LT(largest_move(state.shown.joints, play::frame_of(textbook, time).chains[1].shown.joints), 1e-9);
    EXPECT_EQ(state.result.ignored.size(), 2U);
  }
}

TEST(Unity, TwoBoneBlendsTheTargetAndHeedsItsHintOnlyWhenBent) {
  const play::ChainFrame half = solved(unity_arm + R"("target": [1, -1], "weight": 0.5})");
  EXPECT_LT(glm::distance(half.shown.joints[2], ik::Vec3(1, 0, 0)), 1e-9);
  EXPECT_NEAR(solved(unity_arm + R"("target": [1.2, 0], "pole": [0, 0, 1]})").shown.joints[1].z, 0.8, 1e-9);
  const play::ChainFrame straight = solved(unity_arm + R"("target": [1.999, 0], "pole": [0, 0, 1]})");
  EXPECT_EQ(straight.result.status, ik::Status::reached);
  EXPECT_NEAR(straight.shown.joints[1].z, 0, 1e-9);
}

TEST(Unity, AnOrientationIsTheTipsRotation) {
  for (const std::string solver : {"two-bone", "fabrik"}) {
    const play::ChainFrame state =
        solved(R"({"variant": "unity", "joints": [[0, 0], [1, 0], [1, 1], [1.2, 1]], "target": [1, 0.5],
        "orientation": {"direction": [0, -1]}, "solver": ")" +
               solver + "\"}");
    EXPECT_EQ(state.result.status, ik::Status::reached);
    EXPECT_LT(glm::distance(state.shown.joints[2], ik::Vec3(1, 0.7, 0)), 1e-3);
  }
}

TEST(Unity, AnAimPointsTheLastBone) {
  const play::ChainFrame state = solved(
      R"({"variant": "unity", "solver": "look-at", "joints": [[0, 0], [1, 0], [2, 0]], "target": [1, 3, 1]})");
  const auto& joints = state.shown.joints;
  EXPECT_EQ(state.result.status, ik::Status::reached);
  EXPECT_LT(ik::angle_between(joints[2] - joints[1], state.goal.target - joints[1]), 1e-9);
}

TEST(Variants, WhatAnEngineLacksIsRefusedOrReportedByName) {
  EXPECT_THAT(refusal("demo", {"chains.1.variant=threejs"}),
              HasSubstr("three.js has no fabrik; set the solver to one of: ccd"));
  EXPECT_THAT(refusal("double", {"chains.0.variant=godot", "chains.0.solver=fabrik"}),
              HasSubstr("one chain at a time"));
  EXPECT_THAT(refusal("feet", {"chains.0.variant=godot"}), HasSubstr("exactly two bones"));
  const play::ChainFrame state =
      solved(R"({"variant": "godot", "solver": "ccd", "joints": [[0, 0], [1, 0], [2, 0]], "target": [1, -1],
      "pole": [0, 1], "iterations": 50, "limits": [{"type": "fixed"}, {"type": "hinge", "min": 0, "max": 10}]})");
  EXPECT_EQ(state.result.status, ik::Status::reached);
  EXPECT_THAT(state.result.ignored, testing::ElementsAre(testing::Field(&play::Ignored::field, "limits"),
                                                         testing::Field(&play::Ignored::field, "pole")));
}

TEST(Variants, DegenerateChainsGiveNumbers) {
  for (const ik::SolverInfo& row : ik::solvers()) {
    if (!ik::is_engine(row.variant)) continue;
    for (const char* joints :
         {"[[0, 0], [1, 0], [2, 0]]", "[[0, 0], [0, 0], [1, 0]]", "[[0, 0], [1, 0], [1, 0]]",
          "[[0, 0], [0, 0], [0, 0]]", "[[0, 0], [1e9, 0], [0, 0]]"}) {
      for (const char* target : {"[0, 0]", "[1, 0]", "[-1, 0]", "[2, 0]", "[0, 1e9]"}) {
        for (const char* limit :
             {"null", R"({"type": "hinge", "axis": [1, 0]})", R"({"type": "cone", "angle": 0})"}) {
          const std::string chain = fmt::format(
              R"({{"variant": "{}", "solver": "{}", "joints": {}, "target": {}, "weight": 0.5, "limits": [{}, {}]}})",
              ik::name(row.variant), ik::name(row.solver), joints, target, limit, limit);
          const play::ChainFrame state = play::frame_of(support::scene_with(chain).world, 0.05).chains[0];
          ASSERT_TRUE(std::isfinite(state.result.error + ik::squared(state.shown.joints.back()))) << chain;
        }
      }
    }
  }
}

}  // namespace
