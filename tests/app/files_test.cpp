// What the commands read and leave on the disk, beyond the file that was named.

#include <csignal>
#include <thread>

#include "app/autosave.hpp"
#include "app/disk.hpp"
#include "app/program.hpp"
#include "edit/actions.hpp"
#include "store/files.hpp"

namespace support {
namespace {

class Files : public ProgramTest {
 protected:
  void SetUp() override {
    for (const char* folder : {"rigs", "scenes", "links"})
      std::filesystem::create_directory(scratch / folder);
    write_rig("");
    os::write_file(scratch / "scenes/s.json",
                   R"({"version": 1, "rig": {"file": "../rigs/r.gltf"}, "chains": []})");
    setenv("XDG_CONFIG_HOME", (scratch / "config").c_str(), 1);
  }

  void write_rig(const std::string& more) const {
    os::write_file(
        scratch / "rigs/r.gltf",
        R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], )" + more +
            R"("nodes": [{"children": [1]}, {"translation": [0, 1, 0]}], "skins": [{"joints": [0, 1]}]})");
  }

  std::string path(const std::string& name) const { return os::to_text(scratch / name); }

  int hidden_files() const {
    return static_cast<int>(
        std::ranges::count_if(files(), [](const std::string& name) { return name.starts_with(".iklab-"); }));
  }
};

TEST_F(Files, PathsStartFromTheRealFileBehindALink) {
  std::filesystem::create_symlink("scenes/s.json", scratch / "link.json");
  app::disk().save(store::open_scene(path("link.json")), path("link.json"));
  EXPECT_THAT(read("scenes/s.json"), testing::HasSubstr("\"../rigs/r.gltf\""));

  // As the first release saved it.
  os::write_file(scratch / "scenes/s.json",
                 R"({"version": 1, "rig": {"file": "rigs/r.gltf"}, "chains": []})");
  succeed({"solve", "link.json"});
}

TEST_F(Files, AnImageSaysWhatItCarriesAndCanCarryNothing) {
  for (const std::string name : {"a.png", "a.svg"}) {
    const Words render{"render", "scenes/s.json", "-o", name, "--size", "64x64"};
    EXPECT_THAT(iklab(render).errors, testing::HasSubstr("rigs/r.gltf"));
    EXPECT_EQ(iklab(render + Words{"--no-embed"}).errors, "");
    expect_failure(1, "holds no scene", {"solve", name});
    expect_failure(1, "made with --no-embed", {"solve", name});
  }
}

TEST_F(Files, ARigThatReadsOutsideItsFolderSaysSo) {
  os::write_file(scratch / "far away.bin", "1234");
  write_rig(R"("buffers": [{"uri": "../far%20away.bin", "byteLength": 4}], )");
  EXPECT_THAT(iklab({"solve", "scenes/s.json"}).errors, testing::HasSubstr("far away.bin, which is outside"));
}

TEST_F(Files, FramesOfALongerSequenceAreReported) {
  const Words render{"render", "-o", "f.png", "--size", "64x64", "--fps", "10", "--duration"};
  succeed(render + Words{"0.4"});
  EXPECT_THAT(iklab(render + Words{"0.2"}).errors, testing::HasSubstr("f-0002.png to f-0003.png are left"));
  expect_failure(1, "are left", render + Words{"0.2", "--check"});
}

TEST_F(Files, AnEndedRecordingLeavesNothingHiddenForLong) {
  for (const int number : {SIGHUP, SIGKILL}) {
    os::Process recording(Words{"sh", "-c", "printf '%10s' $$; exec \"$@\"", "sh"} +
                          command({"render", "-o", "f.png", "--size", "64x64", "--duration", "600"}, {}));
    const int id = std::stoi(recording.read(10));
    while (hidden_files() == 0 && os::process_is_running(id))
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    kill(id, number);
    recording.wait();
    EXPECT_EQ(hidden_files(), number == SIGKILL ? 1 : 0);
  }
  succeed({"render", "-o", "a.svg"});
  EXPECT_EQ(hidden_files(), 0);
}

TEST_F(Files, AnAutosaveIsRetriedIsPrivateAndRemembersTheFilesVersion) {
  app::disk().save(store::open_scene("demo"), path("a.json"));
  edit::Session session(app::disk(), store::open_scene(path("a.json")), path("a.json"));
  edit::press(session, "I");
  app::Autosave autosave(session);
  os::write_file(scratch / "config", "in the way");
  autosave.tend(session);
  EXPECT_TRUE(session.notice.error);
  std::filesystem::remove(scratch / "config");
  autosave.tend(session);
  using std::filesystem::perms;
  for (const auto& item : std::filesystem::directory_iterator(scratch / "config/iklab/unsaved"))
    EXPECT_EQ(item.status().permissions(), perms::owner_read | perms::owner_write);

  app::disk().save(store::open_scene("spider"), path("a.json"));
  std::filesystem::last_write_time(
      scratch / "a.json", std::filesystem::last_write_time(scratch / "a.json") + std::chrono::seconds(5));
  edit::Session next(app::disk(), store::open_scene("demo"), "demo");
  app::Autosave offer(next);
  ASSERT_EQ(std::exchange(next.dialog, edit::Dialog::none), edit::Dialog::question);
  next.question.answers[0].choose(next);
  EXPECT_EQ(next.scene().world, session.scene().world);
  edit::press(next, "Ctrl+S");
  EXPECT_EQ(next.question.title, "The file has changed");
  EXPECT_THAT(read("a.json"), testing::HasSubstr("Spider"));
}

}  // namespace
}  // namespace support
