// What a command may replace, and what its output gives away.

#include <nlohmann/json.hpp>

#include "app/program.hpp"
#include "image/png.hpp"
#include "store/files.hpp"

namespace support {
namespace {

using testing::HasSubstr, testing::Not;

class Outputs : public ProgramTest {
 protected:
  /// `again` may write over what `first` wrote, until somebody changes that.
  void expect_guarded(const std::string& name, const Words& first, const Words& again) const {
    succeed(first);
    succeed(again);
    const std::string edited = read(name) + ' ';
    os::write_file(scratch / name, edited);
    expect_failure(1, "--force", again);
    EXPECT_EQ(read(name), edited);
    succeed(again + Words{"--force"});
    EXPECT_NE(read(name), edited);
  }

  void write_lesson() const {
    os::write_file(scratch / "lesson.json", R"({"version": 1, "title": "Quiz", "show": {"notes": false},
      "chains": [{"name": "arm", "joints": [[0, 0], [1, 0]], "target": [0, 1], "script": {"code": "-- SECRET"}}],
      "notes": [{"type": "caption", "text": "SECRET"}],
      "lesson": {"pages": [
        {"text": "How far?", "speaker_notes": "SECRET",
         "exercise": {"ask": "Say.", "number": 12345, "hint": "SECRET", "explanation": "SECRET"}},
        {"text": "SECRET", "set": {"chains.arm.title": "SECRET"}}]}})");
  }
};

TEST_F(Outputs, SetupReplacesOnlyItsOwnUnchangedScene) {
  const Words setup{"setup", "builtin:character", "-o", "a.json"};
  expect_guarded("a.json", setup, setup + Words{"--clip", "walk"});
  EXPECT_TRUE(nlohmann::json::accept(read("a.json")));
  EXPECT_EQ(store::open_scene(os::to_text(scratch / "a.json")).checksum, "");
}

TEST_F(Outputs, BakeReplacesOnlyItsOwnUnchangedModel) {
  const Words bake{"bake", "demo", "-o", "a.glb", "--set"};
  expect_guarded("a.glb", bake + Words{"duration=0.1"}, bake + Words{"duration=0.2"});
}

TEST_F(Outputs, AStarterDoesNotReplaceASolution) {
  const Words starter{"starter", "ccd", "-o", "ccd.lua"};
  expect_guarded("ccd.lua", starter, starter);
  EXPECT_EQ(read("ccd.lua"), succeed({"starter", "ccd"}));
}

TEST_F(Outputs, FramesReplaceOnlyEarlierFrames) {
  const Words frames{"render", "-o", "f.png", "--size", "32x32", "--fps", "10", "--duration", "0.2"};
  expect_guarded("f-0001.png", frames + Words{"--no-embed"}, frames + Words{"--theme", "light"});
  succeed({"render", "spider", "-o", "f-0001.png", "--size", "32x32"});
  const std::string first = read("f-0000.png");
  expect_failure(1, "f-0001.png: is no frame", frames);
  EXPECT_EQ(read("f-0000.png"), first);
}

TEST_F(Outputs, AnImageIsNotMadeOverTheOnlyCopyOfItsScene) {
  succeed({"render", "-o", "a.svg", "--set", R"(notes=[{"text": "note"}])"});
  const Words again{"render", "a.svg", "-o", "./a.svg"};
  succeed(again);
  expect_failure(1, "would not hold its scene", again + Words{"--no-embed"});
  expect_failure(1, "would not hold its hidden notes", again + Words{"--set", "show.notes=false"});
  succeed(again + Words{"--no-embed", "--force"});
}

TEST_F(Outputs, AnImageHoldsOnlyWhatRemakesItsPicture) {
  write_lesson();
  for (const auto& [name, more] : {std::pair<std::string, Words>("a.png", {}),
                                   {"a.svg", {}},
                                   {"a.pdf", {}},
                                   {"ui.png", {"--ui"}},
                                   {"build.png", {"--ui", "--set", "figure.panel=build"}}}) {
    succeed(Words{"render", "lesson.json", "-o", name} + more);
    EXPECT_THAT(store::carried_json(scratch / name), Not(testing::ContainsRegex("SECRET|12345"))) << name;
    succeed({"render", name, "-o", name, "--check"});
    const std::string first = read(name);
    succeed({"render", name, "-o", name});
    EXPECT_TRUE(read(name) == first) << name;
  }
  succeed({"render", "lesson.json", "-o", "f.png", "--size", "32x32", "--duration", "0.03"});
  EXPECT_THAT(store::carried_json(scratch / "f-0000.png"), Not(HasSubstr("SECRET")));
}

TEST_F(Outputs, AnImageOfTheFirstReleaseOpensWholeAndIsNotStrippedUnasked) {
  write_lesson();
  os::write_file(scratch / "old.png", image::encode_png({1, 1, {0, 0, 0, 0}}, read("lesson.json")));
  EXPECT_EQ(store::open_scene(os::to_text(scratch / "old.png")).lesson->pages[1].text, "SECRET");
  expect_failure(1, "would not hold its lesson", {"render", "old.png", "-o", "old.png"});
}

TEST_F(Outputs, AProjectNamesNothingOutsideItself) {
  std::filesystem::create_directory(scratch / "private");
  succeed({"bake", "character", "-o", "private/hero.glb", "--set", "duration=0.2"});
  std::filesystem::copy(IKLAB_SOURCE_DIR "/tests/fuzz/rigs/arm.fbx", scratch / "private");
  succeed({"starter", "ccd", "-o", "private/mine.lua"});
  for (const std::string rig : {"hero.glb", "arm.fbx"}) {
    const auto inspected = nlohmann::json::parse(succeed({"inspect", "private/" + rig, "--json"}));
    const nlohmann::json& tip = inspected["joints"].back();
    const nlohmann::json scene{
        {"version", 1},
        {"duration", 0.1},
        {"rig", {{"file", "private/" + rig}, {"clip", inspected["clips"].back()["name"]}}},
        {"chains",
         {{{"name", "limb"},
           {"root", tip["parent"]},
           {"tip", tip["name"]},
           {"target", {0, 1}},
           {"variant", "godot"}},
          {{"joints", {{0, 0}, {1, 0}}},
           {"target", {0, 1}},
           {"solver", "script"},
           {"script", {{"file", "private/mine.lua"}}}}}}};
    os::write_file(scratch / "a.json", scene.dump());
    const std::string project = "project-" + rig;
    succeed({"export", "a.json", "--chain", "limb", "--engine", "godot", "--project", project});
    EXPECT_THAT(read(project + "/scene.json"), Not(HasSubstr("private")));
    const auto limb_in = [&](const std::string& file) {
      const std::string lines = succeed({"solve", file, "--frames", "5"});
      return nlohmann::json::parse(lines.substr(lines.rfind('\n', lines.size() - 2)))["chains"][0];
    };
    EXPECT_EQ(limb_in(project + "/scene.json"), limb_in("a.json"));
  }
}

TEST_F(Outputs, AFileThatCannotBeReadGetsNoMark) {
  os::write_file(scratch / "wide.lua", std::string("\xff\xfe-\0-\0", 6));
  const auto line = nlohmann::json::parse(succeed({"grade", "wide.lua", "--as", "ccd"}));
  EXPECT_TRUE(line["passed"].is_null());
  EXPECT_THAT(line["error"].get<std::string>(), HasSubstr("UTF-16"));
}

}  // namespace
}  // namespace support
