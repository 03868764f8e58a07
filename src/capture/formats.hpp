#pragma once

// The recorders behind `start_recording`, which checks the size and number of their frames.

#include "capture/recorder.hpp"

namespace capture {

std::unique_ptr<Recorder> start_gif(const Recording& recording);
std::unique_ptr<Recorder> start_video(const Recording& recording);
std::unique_ptr<Recorder> start_png_frames(const Recording& recording);

}  // namespace capture
