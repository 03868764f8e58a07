// The Windows download under Wine, beside the Linux program. scripts/test-windows unpacks it into
// IKLAB_DOWNLOAD.

#include "app/window.hpp"

namespace support {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;

class Download : public Window {
 protected:
  void SetUp() override {
    ASSERT_TRUE(std::getenv("IKLAB_DOWNLOAD")) << "run scripts/test-windows";
    folder = std::getenv("IKLAB_DOWNLOAD");
    Window::SetUp();
    fs::remove_all(settings());
  }

  void TearDown() override {
    run({"wineserver", "--kill"});
    run({"wineserver", "--wait"});
    Window::TearDown();
  }

  Words in_wine(const Words& words) const {
    return Words{"env", "-C", os::to_text(scratch.path()), display, "wine"} + words;
  }

  Words command(const Words& arguments, const Words& /*environment*/) const override {
    return in_wine(Words{os::to_text(folder / file)} + arguments);
  }

  std::string on_linux(const Words& arguments) const {
    const Outcome outcome = run(ProgramTest::command(arguments, {}));
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    return outcome.output;
  }

  static os::Path settings() {
    const os::Path users = os::Path(std::getenv("WINEPREFIX")) / "drive_c/users";
    std::string user = run({"id", "-un"}).output;
    user.pop_back();
    return users / user / "AppData/Roaming/iklab";
  }

  os::Path folder;
  std::string file = "iklab.com";
};

void expect_same_poses(const std::string& ours, const std::string& theirs) {
  const Json first = Json::parse(ours).flatten();
  const Json second = Json::parse(theirs).flatten();
  ASSERT_EQ(first.size(), second.size());
  for (const auto& [path, value] : first.items()) {
    if (value.is_number()) {
      EXPECT_NEAR(value.get<double>(), second.at(path).get<double>(), 1e-9) << path;
    } else if (path != "/checksum") {
      EXPECT_EQ(value, second.at(path)) << path;
    }
  }
}

TEST_F(Download, NeedsOnlyWindowsAndHasItsPapers) {
  for (const auto& [name, subsystem] :
       {std::pair("iklab.exe", "Windows GUI"), {"iklab.com", "Windows CUI"}}) {
    const std::string headers = run({"x86_64-w64-mingw32-objdump", "-p", os::to_text(folder / name)}).output;
    EXPECT_THAT(headers, HasSubstr(subsystem));
    EXPECT_THAT(headers, testing::Not(testing::ContainsRegex("DLL Name: (lib|zlib|SDL)")));
    EXPECT_THAT(run({"wrestool", "-l", os::to_text(folder / name)}).output,
                testing::AllOf(HasSubstr("group_icon"), HasSubstr("version"), HasSubstr("--type=24")));
  }
  for (const char* name :
       {"README.md", "LICENSE", "docs/windows.md", "licences/libcairo2.txt", "licences/musl.txt"})
    EXPECT_TRUE(fs::exists(folder / name)) << name;
}

TEST_F(Download, EveryCommandAnswersAsOnLinux) {
  for (const Words& same : {Words{"--version"},
                            {"scenes"},
                            {"starter", "ccd"},
                            {"inspect", "builtin:character"},
                            {"export", "demo", "--chain", "tail", "--engine", "godot"},
                            {"setup", "builtin:character", "--clip", "walk", "-o", "walk.json"}})
    EXPECT_EQ(succeed(same), on_linux(same));
  for (const Words& close :
       {Words{"solve", "character"}, {"solve", "demo", "--set", "chains.0.name=Größe \"腕\""}})
    expect_same_poses(succeed(close), on_linux(close));
  const Words tune{"tune", "demo", "--chain", "tail", "--max-error", "0.005", "--set", "duration=1"};
  EXPECT_EQ(Json::parse(succeed(tune))["iterations"], Json::parse(on_linux(tune))["iterations"]);

  succeed({"bake", "character", "-o", "climb.glb"});
  EXPECT_EQ(succeed({"inspect", "climb.glb"}), on_linux({"inspect", "climb.glb"}));
  succeed({"site", "demo", "-o", "site"});
  EXPECT_THAT(read("site/iklab.js"), HasSubstr("iklab-figure"));

  fs::copy(IKLAB_SOURCE_DIR "/tests/script/solutions/ccd.lua", scratch.path());
  const Json grade = Json::parse(succeed({"grade", "*.lua", "--as", "ccd"}));
  EXPECT_EQ(grade["script"], "ccd.lua");
  EXPECT_EQ(grade["passed"], grade["total"]);
}

TEST_F(Download, ReadsRigsAsOnLinux) {
  for (const auto& entry : fs::directory_iterator(IKLAB_SOURCE_DIR "/tests/fuzz/rigs")) {
    const Words inspect{"inspect", os::to_text(entry.path()), "--json"};
    expect_same_poses(succeed(inspect), on_linux(inspect));
  }
}

TEST_F(Download, AShellGetsOutputAndExitCodes) {
  for (const char* name : {"iklab.com", "iklab.exe"}) {
    file = name;
    expect_failure(2, "--frames", {"solve", "--frames", "x"});
    expect_failure(1, "é.json", {"solve", "é.json"});
  }
  fs::copy(folder / "iklab.exe", scratch.path());
  fs::copy(folder / "iklab.com", scratch.path());
  os::write_file(scratch / "try.bat",
                 "@iklab --version > version.txt\r\n@iklab --nonsense\r\n@exit %errorlevel%\r\n");
  EXPECT_EQ(run(in_wine({"cmd", "/c", "try.bat"})).status, 2);
  EXPECT_EQ(read("version.txt"), on_linux({"--version"}));
}

TEST_F(Download, MakesEveryFormatButVideoByItself) {
  for (const std::string name : {"a.png", "a.svg", "a.pdf"}) {
    succeed({"render", "character", "-o", name, "--size", "640x360"});
    expect_same_poses(on_linux({"solve", name}), succeed({"solve", name}));
  }
  on_linux({"render", "a.png", "-o", "a.png", "--check"});
  EXPECT_THAT(run({"pdftotext", os::to_text(scratch / "a.pdf"), "-"}).errors, "");
  succeed({"render", "demo", "-o", "b.pdf"});
  EXPECT_THAT(run({"pdftotext", os::to_text(scratch / "b.pdf"), "-"}).output, HasSubstr("Two-bone arm"));
  const Words gif{"render", "demo", "-o", "a.gif", "--size", "320x180", "--duration", "0.2"};
  succeed(gif);
  on_linux(gif + Words{"--check"});
  succeed({"render", "demo", "-o", "a.html"});
  EXPECT_THAT(read("a.html"), HasSubstr("<iklab-figure"));
  expect_failure(1, "winget install ffmpeg", {"render", "demo", "-o", "a.mp4"});
}

TEST_F(Download, PathsMayHoldSpacesAccentsAndBackslashes) {
  fs::create_directories(scratch / "mes scènes/角色");
  succeed({"bake", "character", "-o", "mes scènes\\角色\\héros 1.glb"});
  succeed({"setup", "mes scènes\\角色\\héros 1.glb", "-o", "mes scènes\\été.json"});
  const std::string written = read("mes scènes/été.json");
  EXPECT_EQ(Json::parse(written)["rig"]["file"], "角色/héros 1.glb");
  std::string absolute = "Z:" + os::to_text(scratch / "mes scènes/été.json");
  std::ranges::replace(absolute, '/', '\\');
  expect_same_poses(succeed({"solve", absolute}), on_linux({"solve", "mes scènes/été.json"}));
  on_linux({"setup", "mes scènes/角色/héros 1.glb", "-o", "mes scènes/été.json"});
  expect_same_poses(read("mes scènes/été.json"), written);
  EXPECT_EQ(written.find('\r'), std::string::npos);
}

TEST_F(Download, ASaveReplacesAFileWholeOrNotAtAll) {
  os::write_file(scratch / "a.svg", "earlier");
  succeed({"render", "demo", "-o", "a.svg"});
  EXPECT_THAT(read("a.svg"), HasSubstr("</svg>"));

  os::write_file(scratch / "a.gif", "earlier");
  program.emplace(command({"render", "demo", "-o", "a.gif", "--duration", "600"}, {}));
  ASSERT_TRUE(eventually([&] { return files().size() > 2; }));
  program.reset();
  EXPECT_EQ(read("a.gif"), "earlier");

  // What a killed program left is cleared away. Wine would give the next program the same id.
  fs::rename(scratch / files()[0], scratch / ".iklab-999996-0");
  succeed({"render", "demo", "-o", "a.gif", "--size", "160x90", "--duration", "0.1"});
  EXPECT_THAT(files(), ElementsAre("a.gif", "a.svg"));
}

TEST_F(Download, FilesMayBeOnANetworkShare) {
  const os::Path share_host = os::Path(std::getenv("WINEPREFIX")) / "dosdevices/unc/server";
  fs::remove_all(share_host);
  fs::create_directories(share_host);
  fs::create_directories(scratch / "share/scenes");
  fs::create_directory_symlink(scratch / "share", share_host / "share");
  const std::string share = R"(\\server\share\)";
  std::string font = run({"fc-match", "-f", "%{file}", "DejaVu Serif"}).output;
  fs::copy(font, scratch / "share/serif.ttf");
  os::write_file(scratch / "share/bones.bin", "1234");
  os::write_file(
      scratch / "share/rig.gltf",
      R"({"asset": {"version": "2.0"}, "buffers": [{"uri": "bones.bin", "byteLength": 4}], "scenes": [{"nodes": [0]}],
                     "nodes": [{"children": [1]}, {"translation": [0, 1, 0]}], "skins": [{"joints": [0, 1]}]})");
  succeed({"starter", "ccd", "-o", share + "ccd.lua"});
  succeed({"setup", share + "rig.gltf", "-o", share + "scenes\\a.json"});
  EXPECT_EQ(Json::parse(read("share/scenes/a.json"))["rig"]["file"], "../rig.gltf");

  const Words scripted{
      "--set",
      R"(chains=[{"joints": [[0, 0], [1, 0]], "target": [0, 1], "solver": "script", "script": {"file": "../ccd.lua"}}])",
      "--set", "style.font=../serif.ttf"};
  EXPECT_THAT(iklab(Words{"render", share + "scenes\\a.json", "-o", "local.svg"} + scripted).errors,
              testing::AllOf(HasSubstr("//server/share/rig.gltf"), HasSubstr("//server/share/serif.ttf"),
                             testing::Not(HasSubstr("outside"))));
  succeed({"render", "local.svg", "-o", share + "scenes\\b.svg"});
  on_linux({"solve", "share/scenes/b.svg"});
  succeed({"site", "demo", "-o", share + "site\\week 1"});
  EXPECT_TRUE(fs::exists(scratch / "share/site/week 1/demo.html"));
}

TEST_F(Download, ASaveWaitsForAScannerAndThenNamesIt) {
  for (const bool briefly : {true, false}) {
    os::write_file(scratch / "ccd.lua", "earlier");
    succeed({"--version"});  // So that Wine is running.
    os::Process scanner(in_wine({std::getenv("IKLAB_HOLD"), "ccd.lua", briefly ? "1200" : "600000"}));
    ASSERT_EQ(scanner.read(4), "held");
    const Words save{"starter", "ccd", "-o", "ccd.lua", "--force"};
    briefly ? void(succeed(save)) : expect_failure(1, "another program has it open", save);
    EXPECT_EQ(read("ccd.lua") == "earlier", !briefly);
    run({"wineserver", "--kill"});
  }
}

TEST_F(Download, ADragSurvivesAKillAndIsSaved) {
  file = "iklab.exe";
  start();
  drag_pole_across_the_limb();
  ASSERT_TRUE(eventually([&] {
    std::error_code ignored;
    return std::ranges::any_of(
        fs::directory_iterator(settings() / "unsaved", ignored),
        [](const fs::directory_entry& entry) { return entry.path().extension() == ".json"; });
  }));
  pause_for(1500);  // For the backup of the drag's end.
  start();
  click("Restore");
  EXPECT_TRUE(eventually([&] { return elbow_side() < 0; }));
  keys({"ctrl+s"});
  type_name("my arm.json");
  ASSERT_TRUE(notice_has("Saved"));
  EXPECT_EQ(Json::parse(read("my arm.json"))["chains"][0]["pole"], at("/scene/chains/0/pole"));
  keys({"t", "ctrl+q"});
  EXPECT_EQ(program->wait(), 0);
  EXPECT_THAT(os::read_file(settings() / "settings.json", 1), HasSubstr("\"light\": true"));
}

}  // namespace
}  // namespace support
