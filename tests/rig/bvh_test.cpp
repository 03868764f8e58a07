#include "rig/measures.hpp"

namespace rig {
namespace {

constexpr std::string_view tail_bvh = R"(HIERARCHY
ROOT base
{
  OFFSET 0 1 0
  CHANNELS 3 Xposition Yposition Zposition
  JOINT tip
  {
    OFFSET 2 0 0
    CHANNELS 1 Zrotation
    End Site
    {
      OFFSET 1 0 0
    }
  }
}
MOTION
Frames: 3
Frame Time: 0.5
0 0 0 0
5 0 0 90
5 0 0 90
)";

Rig tail_with(std::string_view from, std::string_view to) {
  return parse_rig("a.bvh", replaced(tail_bvh, from, to));
}

TEST(Bvh, EveryDialectGivesTheSameMotion) {
  const auto with_line_ends = [](std::string_view end) {
    std::string text;
    for (const char letter : tail_bvh)
      text += letter == '\n' ? end : letter == ' ' ? "\t" : std::string_view(&letter, 1);
    return parse_rig("a.bvh", text);
  };
  for (const Rig& rig :
       {tail_with("End Site", "End site"), tail_with("End Site", "EndSite"), tail_with("JOINT", "joint"),
        tail_with("Zrotation", "ZROTATION"), tail_with("HIER", "\xef\xbb\xbfHIER"),
        tail_with("tip\n  {", "tip{"), tail_with("Frames: 3", "frames :3"),
        tail_with("5 0 0 90", "+5e0 0\n0 90."), with_line_ends("\r\n"), with_line_ends("\r")}) {
    EXPECT_THAT(joint_names(rig), ElementsAre("base", "tip"));
    EXPECT_EQ(rig.skeleton.nodes.at(2).name, "EndSite_tip");
    EXPECT_LT(miss(world_at(rig, "Motion", 0.5)[2], {7, 1, 0}), 1e-9);
    EXPECT_EQ(rig.clips[0].duration, 1);
    EXPECT_THAT(rig.warnings, IsEmpty());
  }
}

TEST(Bvh, NamesMayHoldSpacesAndThereMayBeSeveralRoots) {
  EXPECT_THAT(joint_names(tail_with("base", "rig:Left Hip ")), ElementsAre("rig:Left Hip", "tip"));
  const Rig rig = tail_with("MOTION", "ROOT prop { OFFSET 0 0 3 CHANNELS 0 }\nMOTION");
  EXPECT_LT(joint_miss(rig, "prop", {0, 0, 3}, 0.5), 1e-9);
}

TEST(Bvh, AnyJointMayBeMovedOrScaled) {
  EXPECT_LT(joint_miss(tail_with("Zrotation", "Yposition"), "tip", {7, 90, 0}, 0.5), 1e-9);
  EXPECT_LT(joint_miss(tail_with("Xposition", "Xscale"), "tip", {10, 0, 0}, 0.5), 1e-9);
}

TEST(Bvh, MotionMayBeAbsentOrCutShort) {
  EXPECT_THAT(parse_rig("a.bvh", tail_bvh.substr(0, tail_bvh.find("MOTION"))).clips, IsEmpty());
  const Rig cut = parse_rig("a.bvh", tail_bvh.substr(0, tail_bvh.size() - 5));
  EXPECT_EQ(cut.clips.at(0).duration, 0.5);
  EXPECT_THAT(cut.warnings, ElementsAre(HasSubstr("2 of 3 frames")));
  EXPECT_THAT(tail_with("Frames: 3", "Frames: 4000000000").warnings, ElementsAre(HasSubstr("truncated")));
  EXPECT_THAT(tail_with("Frames: 3", "Frames: 2").warnings, ElementsAre(HasSubstr("4 numbers after")));
}

TEST(Bvh, AnErrorNamesItsLine) {
  EXPECT_THAT(error_of([] { tail_with("Zrotation", "Wobble"); }),
              AllOf(HasSubstr("line 9"), HasSubstr("Wobble")));
  EXPECT_THAT(error_of([] { tail_with("5 0 0 90", "5 nan 0 90"); }), HasSubstr("line 20"));
  EXPECT_THAT(error_of([] { tail_with("1 Zrotation", "0"); }), HasSubstr("line 19: a frame has 4 numbers"));
}

}  // namespace
}  // namespace rig
