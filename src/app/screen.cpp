#include "app/screen.hpp"

#include <SDL.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "base/error.hpp"
#include "os/platform.hpp"

namespace app {
namespace {

/// An X11 desktop keeps its user's choice of scale in Xft.dpi, or as the server's own density. SDL 2 passes
/// on neither.
std::optional<double> x11_dpi() {
  const std::unique_ptr<void, void (*)(void*)> library(SDL_LoadObject("libX11.so.6"), SDL_UnloadObject);
  if (!library) return std::nullopt;
  const auto function = [&]<class Type>(const char* name) {
    return reinterpret_cast<Type*>(SDL_LoadFunction(library.get(), name));
  };
  void* display = function.operator()<void*(const char*)>("XOpenDisplay")(nullptr);
  if (!display) return std::nullopt;
  const char* text =
      function.operator()<char*(void*, const char*, const char*)>("XGetDefault")(display, "Xft", "dpi");
  const auto measure = [&](const char* name) {
    return function.operator()<int(void*, int)>(name)(display, 0);
  };
  const double server = 25.4 * measure("XDisplayWidth") / std::max(1, measure("XDisplayWidthMM"));
  const double dpi = text ? std::strtod(text, nullptr) : server > 110 && server < 600 ? server : 0;
  function.operator()<int(void*)>("XCloseDisplay")(display);
  return dpi > 0 ? std::optional(dpi) : std::nullopt;
}

}  // namespace

double Screen::density() const {
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  float dpi = 96;
  if (driver == "x11" || driver == "windows")
    SDL_GetDisplayDPI(window_ ? SDL_GetWindowDisplayIndex(window_) : 0, nullptr, &dpi, nullptr);
  return std::clamp(std::floor(desktop_dpi_.value_or(dpi) / 24 + 0.25) / 4, 1.0, 4.0);  // In quarters.
}

Screen::Screen() {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  // Offscreen even where there is a display, so that both give the same bytes. Not every system has it.
  if (SDL_VideoInit("offscreen") != 0 || SDL_GL_LoadLibrary(nullptr) != 0) {
    if (SDL_VideoInit(nullptr) != 0) base::fail("cannot start SDL's video: {}", SDL_GetError());
  }
  create(16, 16, SDL_WINDOW_HIDDEN);
}

Screen::Screen(int width, int height, bool in_points) {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  const std::string_view driver = SDL_VideoInit(nullptr) == 0 ? SDL_GetCurrentVideoDriver() : "";
  if (driver.empty() || driver == "offscreen" || driver == "dummy" || driver == "evdev") {
    SDL_VideoQuit();
    base::fail("there is no display to open the window on; \"iklab solve\" and \"iklab render\" need none");
  }
  if (driver == "x11") desktop_dpi_ = x11_dpi();
  if (in_points) {
    width = static_cast<int>(width * density());
    height = static_cast<int>(height * density());
  }
  unsigned flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
  if (SDL_Rect room; SDL_GetDisplayUsableBounds(0, &room) == 0) {
    if (height > room.h)
      flags |= SDL_WINDOW_MAXIMIZED;  // Only the desktop knows the room that a title takes.
    width = std::min(width, room.w);
    height = std::min(height, room.h);
  }
  create(width, height, flags);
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
