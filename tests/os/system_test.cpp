#include <gmock/gmock.h>

#include <csignal>
#include <thread>

#include "support/failure.hpp"
#include "support/scratch.hpp"

namespace os {
namespace {

namespace fs = std::filesystem;
using support::error_of;
using support::Scratch;
using testing::AllOf, testing::ElementsAre, testing::HasSubstr, testing::IsEmpty, testing::Not;

TEST(Files, OddNamesAndBytesSurvive) {
  const Scratch folder;
  const std::string bytes("a\0\r\n\xff", 5);
  for (const std::string& name : {std::string("-é 骨:1.JSON"), std::string(245, 'x') + ".json"}) {
    write_file(folder / name, bytes);
    EXPECT_EQ(read_file(folder / name, 1), bytes);
    EXPECT_EQ(to_text((folder / name).filename()), name);
    EXPECT_EQ(extension(folder / name), ".json");
  }
}

TEST(Files, ReadingNamesTheFileAndTheCause) {
  const Scratch folder;
  EXPECT_THAT(error_of([&] { read_file(folder / "gone", 1); }), HasSubstr("gone: cannot read: No such file"));
  EXPECT_THAT(error_of([&] { read_file(folder.path(), 1); }), HasSubstr("it is a folder"));
  write_file(folder / "big", std::string(1 << 20, 'x'));
  EXPECT_EQ(read_file(folder / "big", 1).size(), 1U << 20);
  fs::resize_file(folder / "big", (1 << 20) + 1);
  EXPECT_THAT(error_of([&] { read_file(folder / "big", 1); }), HasSubstr("limit of 1 MB"));
}

TEST(Files, WritingKeepsPermissionsAndFollowsLinks) {
  const Scratch folder;
  fs::create_symlink("real", folder / "link");
  write_file(folder / "link", "first");
  const fs::perms mine = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(folder / "real", mine);
  write_file(folder / "link", "second");
  EXPECT_TRUE(fs::is_symlink(folder / "link"));
  EXPECT_EQ(read_file(folder / "real", 1), "second");
  EXPECT_EQ(fs::status(folder / "real").permissions(), mine);
  EXPECT_THAT(folder.names(), ElementsAre("link", "real"));
}

TEST(Files, RefusedWritesNameTheDestination) {
  const Scratch folder;
  write_file(folder / "locked", "kept");
  fs::permissions(folder / "locked", fs::perms::owner_read);
  fs::create_symlink("loop", folder / "loop");
  const auto refusal = [](const Path& path) { return error_of([&] { write_file(path, "new"); }); };
  EXPECT_THAT(refusal(folder / "no/a.png"),
              AllOf(HasSubstr("a.png: cannot write: No such file"), Not(HasSubstr(".iklab"))));
  EXPECT_THAT(refusal(folder / "locked"), HasSubstr("read-only"));
  EXPECT_THAT(refusal(folder / "loop"), HasSubstr("symbolic links"));
  EXPECT_THAT(refusal(folder.path()), HasSubstr("it is a folder"));
}

TEST(Files, AFullDiskLeavesTheEarlierFile) {
  const Scratch folder;
  write_file(folder / "scene.json", "earlier");
  const std::string message = error_of([&] {
    const support::FullDisk full(100);
    write_file(folder / "scene.json", std::string(200, 'x'));
  });
  EXPECT_THAT(message, HasSubstr("scene.json: cannot write: File too large"));
  EXPECT_EQ(read_file(folder / "scene.json", 1), "earlier");
  EXPECT_THAT(folder.names(), ElementsAre("scene.json"));
}

TEST(Files, NothingIsLeftWithoutACommit) {
  const Scratch folder;
  PendingFile(folder / "a").append("half");
  PendingFolder(folder / "b").write(folder / "b", "half");
  EXPECT_THAT(folder.names(), IsEmpty());
}

TEST(Files, UnusedPathCountsUp) {
  const Scratch folder;
  for (int i = 0; i < 3; ++i) write_file(unused_path(folder / "shot.png"), "");
  EXPECT_THAT(folder.names(), ElementsAre("shot-2.png", "shot-3.png", "shot.png"));
}

TEST(Process, PipesBothWaysAndPassesArgumentsUntouched) {
  Process child({"sh", "-c", R"(read line; printf '%s|%s' "$line" "$0"; exit 3)", "$HOME; *"});
  EXPECT_TRUE(child.write("hello\n"));
  EXPECT_EQ(child.read(100), "hello|$HOME; *");
  EXPECT_EQ(child.wait(), 3);
  EXPECT_EQ(child.wait(), 3);
}

TEST(Process, SaysWhenTheProgramIsMissing) {
  EXPECT_EQ(error_of([] { Process({"iklab-absent"}); }), "iklab-absent was not found on PATH");
}

TEST(Process, OutlivesAChildThatFloodsStandardErrorAndNeverReads) {
  Process child({"sh", "-c", "yes | head -c 1000000 >&2; printf last >&2"});
  EXPECT_FALSE(child.write(std::string(1 << 22, 'x')));
  EXPECT_EQ(child.wait(), 0);
  EXPECT_THAT(child.errors(), testing::EndsWith("y\nlast"));
  EXPECT_EQ(child.errors().size(), 1U << 16);
}

TEST(Process, CanBeKilledWhileAnotherThreadWaits) {
  Process child({"sleep", "600"});
  std::thread killer([&] { child.kill(); });
  EXPECT_EQ(child.wait(), 128 + SIGKILL);
  killer.join();
}

TEST(Process, HasDefaultSignalsAndAGroupOfItsOwn) {
  catch_signals();
  EXPECT_EQ(Process({"sh", "-c", "kill -PIPE $$"}).wait(), 128 + SIGPIPE);
  int id = 0;
  {
    Process child({"sh", "-c", "printf '%10d' $$; exec sleep 600"});
    id = std::stoi(child.read(10));
    EXPECT_EQ(getpgid(id), id);
    EXPECT_TRUE(process_is_running(id));
  }
  EXPECT_FALSE(process_is_running(id));
}

TEST(Platform, CtrlCSetsAFlag) {
  catch_signals();
  std::raise(SIGINT);
  EXPECT_TRUE(interruption().requested());
}

TEST(Platform, SettingsFollowTheUsersConfigFolder) {
  setenv("XDG_CONFIG_HOME", "/settings", 1);
  EXPECT_EQ(config_folder(), "/settings/iklab");
  setenv("XDG_CONFIG_HOME", "relative", 1);
  EXPECT_TRUE(config_folder().is_absolute());
}

}  // namespace
}  // namespace os
