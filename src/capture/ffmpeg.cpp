#include "capture/ffmpeg.hpp"
#include "image/recordings.hpp"

#include <algorithm>
#include <future>

namespace capture {
namespace {

void extend(Arguments& arguments, const Arguments& more) {
  arguments.insert(arguments.end(), more.begin(), more.end());
}

}  // namespace

std::unique_ptr<os::Process> start_ffmpeg(const Arguments& arguments) {
  Arguments command{"ffmpeg", "-nostdin", "-loglevel", "error", "-xerror"};
  extend(command, arguments);
  try {
    return std::make_unique<os::Process>(command);
  } catch (const os::MissingProgram& missing) {
    base::fail(
        "{}; MP4 and WebM need it. Install it with `apt install ffmpeg`, `brew install ffmpeg` or "
        "`winget install ffmpeg`, or record a GIF or PNG frames, which need no ffmpeg",
        missing.what());
  }
}

std::string file_argument(const os::Path& path) { return "file:" + os::to_text(path); }

Encoder::Encoder(const Recording& recording, const std::string& pixel_format, const Arguments& options)
    : scene_block_((recording.format == Motion::mp4 ? image::mp4_block : image::webm_block)(recording.scene)),
      destination_(recording.path),
      file_(recording.path) {
  if (const auto flag = std::ranges::find(options, "-c:v"); flag != options.end()) codec_ = *(flag + 1);
  Arguments arguments{"-f", "rawvideo", "-pixel_format", pixel_format};
  extend(arguments, {"-video_size", fmt::format("{}x{}", recording.width, recording.height)});
  extend(arguments, {"-framerate", fmt::format("{}", recording.fps), "-i", "pipe:0"});
  extend(arguments, options);
  // The bytes would otherwise depend on the number of cores, and hold version strings and random ids.
  extend(arguments, {"-threads", "4", "-flags", "+bitexact", "-fflags", "+bitexact"});
  extend(arguments, {"-y", file_argument(file_.path())});
  process_ = start_ffmpeg(arguments);
}

void Encoder::write(std::span<const std::uint8_t> bytes) {
  if (!process_->write({reinterpret_cast<const char*>(bytes.data()), bytes.size()})) fail(process_->wait());
}

bool Encoder::finish(base::Stop stop) {
  auto ended = std::async(std::launch::async, [this] { return process_->wait(); });
  while (ended.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
    if (stop.requested()) process_->kill();
  }
  const int status = ended.get();
  if (stop.requested()) return false;
  if (status != 0) fail(status);
  file_.append(scene_block_);
  file_.commit();
  return true;
}

void Encoder::fail(int status) const {
  const std::string name = os::to_text(destination_), hidden = file_argument(file_.path());
  std::string said = process_->errors();
  // An ffmpeg without an encoder knows none of that encoder's options either.
  const auto says = [&](std::string_view words) { return said.find(words) != std::string::npos; };
  if (!codec_.empty() && (says("Unknown encoder") || says("Unrecognized option 'preset'") ||
                          says("Unrecognized option 'crf'") || says("Unrecognized option 'cpu-used'"))) {
    base::fail(
        "{}: cannot write: this ffmpeg was built without {}; record a GIF or {} instead, or install a full "
        "build of ffmpeg",
        name, codec_, codec_ == "libx264" ? "a WebM" : "an MP4");
  }
  for (std::size_t at = 0; (at = said.find(hidden, at)) != std::string::npos; at += name.size()) {
    said.replace(at, hidden.size(), name);
  }
  said.resize(std::min<std::size_t>(said.find_last_not_of("\r\n ") + 1, 500));
  const std::string end =
      status > 128 && status < 160
          ? fmt::format("was ended by signal {}, as by a crash or a file-size cap", status - 128)
          : fmt::format("stopped with status {}", status);
  base::fail("{}: cannot write: ffmpeg {}{}{}", name, end, said.empty() ? "" : ": ", said);
}

}  // namespace capture
