#include "capture/recorder.hpp"

#include <gmock/gmock.h>

#include <cstdlib>
#include <thread>

#include "capture/compare.hpp"
#include "capture/drawing.hpp"
#include "capture/video_reader.hpp"
#include "image/png.hpp"
#include "support/failure.hpp"
#include "support/scratch.hpp"

namespace capture {
namespace {

using namespace image;
namespace fs = std::filesystem;
using support::error_of;
using support::Scratch;
using testing::AllOf, testing::ElementsAre, testing::HasSubstr, testing::IsEmpty, testing::Not;

/// A disc that moves right, a pixel a frame.
base::Image frame_of(const Recording& recording, int index, double shift = 0) {
  base::Image image = filled(recording.width, recording.height, recording.transparent ? Rgba{} : ground);
  draw_disc(image, 10 + index + shift, 10, 8, yellow);
  return image;
}

void record(const Recording& recording, int frames, double shift = 0) {
  const auto recorder = start_recording(recording);
  for (int i = 0; i < frames; ++i) recorder->add(frame_of(recording, i, shift), "scene " + std::to_string(i));
  EXPECT_TRUE(recorder->finish({}));
}

VideoLayout layout_of(const os::Path& path) { return read_layout(path).value_or(VideoLayout{}); }

std::vector<base::Image> frames_of(const os::Path& path) {
  VideoReader reader(path, layout_of(path));
  std::vector<base::Image> frames;
  while (const auto frame = reader.next()) frames.push_back(*frame);
  return frames;
}

int difference(const Rgba& a, const Rgba& b) {
  int most = 0;
  for (int c = 0; c < 4; ++c) most = std::max(most, std::abs(a[c] - b[c]));
  return most;
}

/// While it lives, PATH holds nothing but an "ffmpeg" that runs `script`, or no ffmpeg if that is empty.
class FakeFfmpeg {
 public:
  explicit FakeFfmpeg(const std::string& script) : before_(std::getenv("PATH")) {
    setenv("PATH", folder_.path().c_str(), 1);
    if (script.empty()) return;
    os::write_file(folder_ / "ffmpeg", "#!/bin/sh\nPATH='" + before_ + "'\n" + script + "\n");
    fs::permissions(folder_ / "ffmpeg", fs::perms::owner_all);
  }
  ~FakeFfmpeg() { setenv("PATH", before_.c_str(), 1); }

 private:
  Scratch folder_;
  std::string before_;
};

class EveryFormat : public testing::TestWithParam<Motion> {
 protected:
  Recording named(std::string_view name) const { return {folder / name, GetParam(), 64, 48}; }

  static os::Path first_file(const Recording& recording) {
    return recording.format == Motion::png_frames ? frame_path(recording.path, 0) : recording.path;
  }

  /// Runs `attempt` over an earlier file, which must be all that the folder holds afterwards.
  template <class Attempt>
  std::string spare_earlier_file(const Attempt& attempt) const {
    Recording recording = named("out");
    recording.force = true;
    os::write_file(first_file(recording), "earlier");
    std::string message = error_of([&] { attempt(recording); });
    EXPECT_EQ(folder.names().size(), 1U);
    EXPECT_EQ(os::read_file(first_file(recording), 1), "earlier");
    EXPECT_THAT(message, Not(HasSubstr(".iklab")));
    return message;
  }

  Scratch folder;
};

class EveryVideo : public EveryFormat {};
class ThroughFfmpeg : public EveryFormat {};

std::string format_name(const testing::TestParamInfo<Motion>& info) {
  return std::array{"gif", "mp4", "webm", "png"}[static_cast<int>(info.param)];
}

INSTANTIATE_TEST_SUITE_P(, EveryFormat,
                         testing::Values(Motion::gif, Motion::mp4, Motion::webm, Motion::png_frames),
                         format_name);
INSTANTIATE_TEST_SUITE_P(, EveryVideo, testing::Values(Motion::gif, Motion::mp4, Motion::webm), format_name);
INSTANTIATE_TEST_SUITE_P(, ThroughFfmpeg, testing::Values(Motion::mp4, Motion::webm), format_name);

TEST_P(EveryFormat, GivesTheSameBytesUnderAnOddRelativePath) {
  record(named("plain"), 5);
  Recording odd = named("");
  odd.path = os::to_path("-a:é 骨 %d/-y:'é 骨 %03d");
  const os::Path before = fs::current_path();
  fs::current_path(folder.path());
  fs::create_directory(odd.path.parent_path());
  EXPECT_NO_THROW(record(odd, 5));
  fs::current_path(before);
  EXPECT_EQ(os::read_file(folder.path() / first_file(odd), 1), os::read_file(first_file(named("plain")), 1));
}

TEST_P(EveryFormat, RefusesAnUnwritablePathAtOnce) {
  EXPECT_THAT(error_of([&] { start_recording(named("absent/out")); }),
              AllOf(HasSubstr("absent/out"), HasSubstr("No such file")));
}

TEST_P(EveryFormat, AFullDiskIsAMessage) {
  const auto overfill = [](const Recording& recording) {
    const support::FullDisk full(200);
    record(recording, 20);
  };
  EXPECT_THAT(spare_earlier_file(overfill), AllOf(HasSubstr("out"), HasSubstr("cannot write")));
}

TEST_P(EveryFormat, CancellingLeavesNothing) {
  const auto cancel = [](const Recording& recording) {
    start_recording(recording)->add(frame_of(recording, 0), "");
    const auto recorder = start_recording(recording);
    recorder->add(frame_of(recording, 0), "");
    const std::atomic<bool> cancelled = true;
    EXPECT_FALSE(recorder->finish({&cancelled}));
  };
  EXPECT_EQ(spare_earlier_file(cancel), "(no error)");
}

TEST_P(EveryFormat, RefusesNoFramesAndWrongFrames) {
  EXPECT_THAT(error_of([&] { record(named("out"), 0); }), HasSubstr("no frames"));
  EXPECT_THAT(error_of([&] { start_recording(named("out"))->add(filled(2, 2, ground), ""); }),
              HasSubstr("2x2"));
  EXPECT_THAT(folder.names(), IsEmpty());
}

TEST_P(EveryVideo, HoldsItsFramesInOrderAndInColour) {
  record(named("out"), 30);
  EXPECT_NEAR(layout_of(folder / "out").duration, 1, 0.002);
  const std::vector<base::Image> frames = frames_of(folder / "out");
  ASSERT_EQ(frames.size(), 30U);
  // Of 255. A GIF has the very colour in its palette; the others are lossy.
  const Motion format = named("out").format;
  const int bound = format == Motion::gif ? 0 : format == Motion::mp4 ? 4 : 16;
  for (int i = 0; i < 30; ++i) {
    EXPECT_LE(difference(pixel(frames[i], 10 + i, 10), yellow), bound) << i;
    EXPECT_LE(difference(pixel(frames[i], 10 + i, 40), ground), 3) << i;
  }
}

TEST(Mp4, AnFfmpegWithoutItsEncoderIsOneSentence) {
  const Scratch folder;
  const FakeFfmpeg ffmpeg(
      R"(printf "Unrecognized option 'preset'.\nError splitting the argument list\n" >&2; exit 8)");
  EXPECT_THAT(error_of([&] {
                record({folder / "a.mp4", Motion::mp4, 64, 48}, 2);
              }),
              AllOf(HasSubstr("built without libx264; record a GIF or a WebM"), Not(HasSubstr("\n"))));
}

TEST_P(ThroughFfmpeg, ADyingEncoderIsAMessage) {
  const auto record_much = [](const Recording& recording) { record(recording, 40); };
  {
    const FakeFfmpeg ffmpeg(R"(for last; do :; done; echo "$last: No space left on device" >&2; exit 1)");
    EXPECT_THAT(spare_earlier_file(record_much), HasSubstr("out: No space left on device"));
  }
  const FakeFfmpeg ffmpeg("cat > /dev/null; kill -KILL $$");
  EXPECT_THAT(spare_earlier_file(record_much), HasSubstr("signal 9"));
}

TEST_P(ThroughFfmpeg, AStuckEncoderCanBeStopped) {
  const Scratch signals;
  const FakeFfmpeg ffmpeg("cat > /dev/null; touch '" + os::to_text(signals / "stuck") + "'; sleep 600");
  const auto stop_late = [&](const Recording& recording) {
    const auto recorder = start_recording(recording);
    recorder->add(frame_of(recording, 0), "");
    std::atomic<bool> cancelled = false;
    std::thread worker([&] { EXPECT_FALSE(recorder->finish({&cancelled})); });
    while (!fs::exists(signals / "stuck")) std::this_thread::yield();
    cancelled = true;
    worker.join();
  };
  EXPECT_EQ(spare_earlier_file(stop_late), "(no error)");
}

TEST_P(ThroughFfmpeg, AMissingFfmpegIsReportedAtTheStart) {
  const FakeFfmpeg none("");
  EXPECT_THAT(spare_earlier_file(start_recording), AllOf(HasSubstr("ffmpeg was not found on PATH"),
                                                         HasSubstr("apt install"), HasSubstr("PNG frames")));
}

TEST_P(EveryVideo, IsComparedByPictureLengthAndRate) {
  record(named("base"), 6);
  record(named("near"), 6, 0.05);
  record(named("moved"), 6, 2);
  record(named("longer"), 7);
  Recording slower = named("slower");
  slower.fps = 25;
  record(slower, 6);
  os::write_file(folder / "broken", os::read_file(folder / "base", 1).substr(0, 300));
  EXPECT_TRUE(videos_look_same(folder / "base", folder / "near"));
  for (const char* other : {"moved", "longer", "slower", "broken"}) {
    EXPECT_FALSE(videos_look_same(folder / "base", folder / other)) << other;
  }
}

TEST(Gif, IsCappedAtFiftyFpsAndSaysSo) {
  const Scratch folder;
  const Recording wanted{folder / "a.gif", Motion::gif, 64, 48, 60};
  EXPECT_THAT(error_of([&] { start_recording(wanted); }), HasSubstr("60 fps"));
  std::vector<std::string> notes;
  record(fit_to_format(wanted, notes), 50);
  EXPECT_THAT(notes, ElementsAre(HasSubstr("50 fps")));
  EXPECT_EQ(layout_of(wanted.path).duration, 1);
  EXPECT_EQ(layout_of(wanted.path).starts.at(1), 0.02);
}

TEST(Gif, LoopsWithAnExactLengthAndExactColours) {
  const Scratch folder;
  const Recording recording{folder / "a.gif", Motion::gif, 5, 3, 30};
  for (const auto& [frames, seconds] : {std::pair{1, 0.03}, {2, 0.07}, {240, 8.0}}) {
    record(recording, frames);
    EXPECT_EQ(layout_of(recording.path).duration, seconds);
  }
  EXPECT_THAT(os::read_file(recording.path, 1), HasSubstr(std::string("NETSCAPE2.0\3\1\0\0", 15)));

  const Recording larger{folder / "b.gif", Motion::gif, 33, 21};
  record(larger, 4);
  EXPECT_EQ(frames_of(larger.path).at(3).rgba, frame_of(larger, 3).rgba);
}

TEST(Mp4, IsPaddedToEvenOpaqueAndTagged) {
  const Scratch folder;
  std::vector<std::string> notes;
  const Recording recording = fit_to_format({folder / "a.mp4", Motion::mp4, 321, 201, 30, true}, notes);
  EXPECT_THAT(notes, ElementsAre(HasSubstr("opaque"), HasSubstr("322x202")));
  record(recording, 3);
  EXPECT_LE(difference(pixel(frames_of(recording.path).at(0), 321, 201), ground), 3);
  os::Process probe({"ffmpeg", "-i", os::to_text(recording.path)});
  probe.wait();
  EXPECT_THAT(probe.errors(), AllOf(HasSubstr("h264"), HasSubstr("322x202"),
                                    HasSubstr("yuv420p(tv, bt709/bt709/iec61966-2-1")));
}

TEST(Transparency, GifAndWebmLeaveNoTrail) {
  const Scratch folder;
  for (const Motion format : {Motion::gif, Motion::webm}) {
    const Recording recording{folder / "clear", format, 65, 49, 30, true};
    record(recording, 30);
    const base::Image last = frames_of(recording.path).at(29);
    EXPECT_LE(pixel(last, 10, 10)[3], 2);
    EXPECT_LE(difference(pixel(last, 39, 10), yellow), 12);
    for (const auto& [x, y] : {std::pair{31, 10}, {47, 10}, {39, 2}, {39, 18}}) {
      EXPECT_GT(pixel(last, x, y)[3], 100) << "the rim at " << x << ", " << y;
    }
  }
}

TEST(PngFrames, NeedNoFfmpegAndCarryTheirScenes) {
  const Scratch folder;
  const FakeFfmpeg none("");
  const Recording recording{folder / "walk.png", Motion::png_frames, 32, 24};
  record(recording, 2);
  EXPECT_THAT(folder.names(), ElementsAre("walk-0000.png", "walk-0001.png"));
  const std::string second = os::read_file(folder / "walk-0001.png", 1);
  EXPECT_EQ(scene_in_png(second), "scene 1");
  EXPECT_EQ(decode_png(second).rgba, frame_of(recording, 1).rgba);
}

}  // namespace
}  // namespace capture
