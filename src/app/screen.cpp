#include "app/screen.hpp"

#include <SDL.h>

#include <algorithm>

#include "base/error.hpp"
#include "os/platform.hpp"

namespace app {

Screen::Screen() {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  // Offscreen even where there is a display, so that both give the same bytes. Not every system has it.
  if (SDL_VideoInit("offscreen") != 0 || SDL_GL_LoadLibrary(nullptr) != 0) {
    if (SDL_VideoInit(nullptr) != 0) base::fail("cannot start SDL's video: {}", SDL_GetError());
  }
  create(16, 16, SDL_WINDOW_HIDDEN);
}

Screen::Screen(int width, int height) {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  const std::string_view driver = SDL_VideoInit(nullptr) == 0 ? SDL_GetCurrentVideoDriver() : "";
  if (driver.empty() || driver == "offscreen" || driver == "dummy" || driver == "evdev") {
    SDL_VideoQuit();
    base::fail("there is no display to open the window on; \"iklab solve\" and \"iklab render\" need none");
  }
  if (SDL_Rect room; SDL_GetDisplayUsableBounds(0, &room) == 0) {
    width = std::min(width, room.w);
    height = std::min(height, room.h);
  }
  create(width, height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
  SDL_SetWindowMinimumSize(window_, 800, 600);
  SDL_GL_SetSwapInterval(1);
  os::keep_freed_memory();
}

void Screen::create(int width, int height, unsigned flags) {
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE})
    SDL_GL_SetAttribute(channel, 8);
  window_ = SDL_CreateWindow("iklab", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                             SDL_WINDOW_OPENGL | flags);
  if (window_) context_ = SDL_GL_CreateContext(window_);
  if (!context_)
    base::fail("cannot get an OpenGL 3.3 context: {}. With no graphics card, Mesa's software driver will do",
               SDL_GetError());
  painter_ = std::make_unique<gl::Painter>(SDL_GL_GetProcAddress);
}

Screen::~Screen() {
  painter_.reset();
  SDL_GL_DeleteContext(context_);
  SDL_DestroyWindow(window_);
  SDL_VideoQuit();
  SDL_Quit();
}

}  // namespace app
