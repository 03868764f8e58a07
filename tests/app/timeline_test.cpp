// Recordings that carry their scenes, and the timeline in the real window.

#include "app/window.hpp"

namespace support {
namespace {

using Recordings = ProgramTest;

const Words timed_demo{
    "demo", "--set",
    R"(tracks=[{"field": "chains.arm.weight", "keys": [{"time": 0, "value": 0}, {"time": 4, "value": 1}]}])",
    "--set",
    R"(notes=[{"type": "caption", "text": "Early", "until": 1}, {"type": "caption", "text": "Secret", "from": 5}])"};

TEST_F(Recordings, EachFormatOpensAgainAndPassesItsCheck) {
  for (const std::string file : {"a.gif", "a.mp4", "a.webm"}) {
    if (file != "a.gif" && !installed("ffmpeg")) continue;
    succeed(Words{"render", "-o", file, "--size", "160x90", "--time", "0.5", "--duration", "0.3"} +
            timed_demo);
    const std::string first = read(file);
    succeed({"render", file, "--check"});
    succeed({"render", file});
    EXPECT_TRUE(read(file) == first) << file;
    EXPECT_EQ(succeed({"solve", file, "--time", "2"}), succeed(Words{"solve", "--time", "2"} + timed_demo));
    expect_failure(1, "is stale", {"render", file, "--check", "--theme", "light"});
    succeed({"render", file, "--no-embed", "--force"});
    expect_failure(1, "holds no scene", {"solve", file});
  }
}

TEST_F(Recordings, AStillShowsAndHoldsOnlyTheCaptionsOfItsMoment) {
  succeed(Words{"render", "-o", "a.svg", "--time", "0.5"} + timed_demo);
  EXPECT_THAT(read("a.svg"), HasSubstr(">Early<"));
  EXPECT_THAT(read("a.svg"), HasSubstr(">Blend weight<"));
  EXPECT_THAT(read("a.svg"), testing::Not(HasSubstr("Secret")));
  succeed({"render", "a.svg", "--check"});
}

TEST_F(Recordings, AnExportNamesTheKeysThatItCannotCarry) {
  EXPECT_THAT(succeed(Words{"export", "--chain", "arm", "--engine", "godot", "--set", "time=1"} + timed_demo),
              testing::AllOf(HasSubstr("The keys of chains.arm.weight"), HasSubstr("influence = 0.25")));
}

TEST_F(Recordings, ACameraThatIsOnlyTurnedIsStillFitted) {
  succeed({"render", "demo", "-o", "a.svg", "--set", "camera.yaw=0"});
  succeed({"render", "demo", "-o", "b.svg"});
  EXPECT_EQ(read("a.svg"), read("b.svg"));
}

TEST_F(Window, KeysAndCaptionsAreMadeDraggedAndDeleted) {
  start();
  EXPECT_FALSE(state()["places"].contains("keys/Slower"));
  click("arm/Blend weight/more");
  click("arm/Blend weight/Key it at this time");
  ASSERT_TRUE(becomes("/scene/tracks/0/keys/0/time", 1.5));
  click("Timeline", 0.75);
  click("arm/Blend weight", 0.25);
  ASSERT_TRUE(notice_has("this change is a key"));
  const Place key = place("keys/chains.arm.weight/key 0");
  drag(key, {key[0] + 130, key[1]});
  EXPECT_TRUE(eventually([&] { return at("/scene/tracks/0/keys/0/time") > 2; }));
  keys({"Delete"});
  EXPECT_TRUE(eventually([&] { return at("/scene/tracks/0/keys").size() == 1; }));
  keys({"ctrl+z", "ctrl+z"});
  EXPECT_TRUE(becomes("/scene/tracks/0/keys/0/time", 1.5));
  click("keys/Add a caption");
  EXPECT_TRUE(eventually([&] { return at("/scene/notes").size() == 1; }));
  keys({"a", "Return"});
  EXPECT_TRUE(becomes("/scene/notes/0/text", "a"));
  const Place bar = place("keys/note 0");
  const double from = at("/scene/notes/0/from");
  drag(bar, {bar[0] - 130, bar[1]});
  EXPECT_TRUE(eventually([&] { return at("/scene/notes/0/from") < from - 0.5; }));
  click("keys/Add a caption");
  EXPECT_TRUE(eventually([&] { return at("/scene/notes").size() == 2; }));
  keys({"b", "Return"});
  EXPECT_TRUE(becomes("/scene/notes/1/text", "b"));
}

}  // namespace
}  // namespace support
