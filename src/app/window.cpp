// The window's main loop.

#include <SDL.h>

#include <algorithm>
#include <cmath>

#include "app/autosave.hpp"
#include "app/captures.hpp"
#include "app/commands.hpp"
#include "app/disk.hpp"
#include "app/preferences.hpp"
#include "app/progress.hpp"
#include "app/screen.hpp"
#include "edit/actions.hpp"
#include "edit/documents.hpp"
#include "os/platform.hpp"
#include "os/pool.hpp"
#include "ui/report.hpp"
#include "ui/window.hpp"

namespace app {
namespace {

using ui::Vec2;

constexpr double restless_for = 0.7;  // Seconds of drawing after an event, for tooltips and layout.
constexpr double tend_every = 0.5;    // Seconds.
constexpr double longest_step = 0.1;  // Seconds. A slower frame slows the playback.
constexpr double patience = 0.012;    // Seconds that a frame waits for its solve.

double clock_seconds() {
  return static_cast<double>(SDL_GetPerformanceCounter()) /
         static_cast<double>(SDL_GetPerformanceFrequency());
}

/// A letter of another script, as on a Russian keyboard, goes by the Latin letter on the same key.
std::string key_name(const SDL_Keysym& key) {
  constexpr SDL_Keycode first_not_latin = 0x250;
  const bool other_script = key.sym >= first_not_latin && (key.sym & SDLK_SCANCODE_MASK) == 0;
  return fmt::format("{}{}{}", (key.mod & (KMOD_CTRL | KMOD_GUI)) != 0 ? "Ctrl+" : "",
                     (key.mod & KMOD_SHIFT) != 0 ? "Shift+" : "",
                     other_script ? SDL_GetScancodeName(key.scancode) : SDL_GetKeyName(key.sym));
}

class Window {
 public:
  Window(const Options& options, edit::Session& session, int width, int height)
      : options_(options),
        session_(session),
        screen_(width, height, options.size.empty()),
        panels_(screen_.window()),
        captures_(screen_.painter()),
        autosave_(session) {}

  /// One turn of the main loop: takes input, and draws if anything has changed. False when the program is to
  /// end.
  bool frame() {
    const bool awake = !hidden() && (edit::is_active(session_) || last_frame_ - touched_ < restless_for);
    const bool had_input = take_events(awake ? 0 : tend_every);
    const double now = clock_seconds();
    const double passed = now - std::exchange(last_frame_, now);
    const bool notice_ends =
        session_.notice.seconds_left > 0 && (session_.notice.seconds_left -= passed) <= 0;
    bool changed = had_input || notice_ends;
    if (now - tended_ >= tend_every || os::interruption().requested()) {
      tended_ = now;
      changed |= autosave_.tend(session_);
      changed |= edit::watch_file(session_);
      changed |= progress_.tend(session_);
    }
    if (os::interruption().requested()) return false;  // The backup stays, for the next start to offer.
    if (changed || edit::is_active(session_)) touched_ = now;
    if (!hidden() && (awake || changed)) {
      draw(awake ? std::min(passed, longest_step) : 0);
      rest_until(now);
    }
    if (session_.quit) autosave_.forget();
    if (session_.quit) progress_.tend(session_);
    return !session_.quit;
  }

 private:
  Vec2 pixels() const {
    int width = 0;
    int height = 0;
    SDL_GL_GetDrawableSize(screen_.window(), &width, &height);
    return {width, height};
  }

  bool hidden() const {
    return (SDL_GetWindowFlags(screen_.window()) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)) != 0 ||
           pixels().x < 1 || pixels().y < 1;
  }

  /// Pixels per point, but never so many that the layout has less room than it needs.
  double scale() const {
    const Vec2 size = pixels();
    if (session_.presenting) return std::min(size.x / 1000, size.y / 600);
    int width = 1;
    SDL_GetWindowSize(screen_.window(), &width, nullptr);
    const double density =
        options_.scale > 0 ? options_.scale : screen_.density() * size.x / std::max(width, 1);
    return std::min({density * session_.preferences.zoom, size.x / 800, size.y / 600});
  }

  /// Stops after a click or a key, so that each gets a frame of its own however fast they come.
  bool take_events(double wait) {
    bool any = false;
    for (SDL_Event event; SDL_WaitEventTimeout(&event, any ? 0 : static_cast<int>(wait * 1000)) != 0;) {
      any = true;
      panels_.feed(event);
      if (event.type == SDL_QUIT) edit::quit(session_);
      if (event.type == SDL_DROPFILE) {
        edit::dismiss(session_);  // Its answers were about the scene that is being left.
        edit::open_source(session_, event.drop.file);
        SDL_free(event.drop.file);
      }
      if (event.type == SDL_KEYDOWN) edit::take_key(session_, key_name(event.key.keysym), panels_.typing());
      if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP || event.type == SDL_MOUSEBUTTONDOWN ||
          event.type == SDL_MOUSEBUTTONUP)
        break;
    }
    return any;
  }

  void remember_file() {
    constexpr std::size_t most_recent = 6;
    if (session_.storage.stamp(source_) == 0) return;
    const std::string file = os::to_text(os::real_path(os::to_path(source_)));
    std::vector<std::string>& recent = session_.preferences.recent;
    std::erase(recent, file);
    recent.insert(recent.begin(), file);
    recent.resize(std::min(recent.size(), most_recent));
  }

  /// The title, full screen, and the size and the file to remember.
  void mirror_session() {
    SDL_Window* window = screen_.window();
    const std::string name = os::to_text(os::to_path(session_.open.document.source()).filename());
    const std::string title = fmt::format("{}{} - iklab", name.empty() ? "Untitled" : name,
                                          session_.open.document.unsaved() ? " *" : "");
    if (title != SDL_GetWindowTitle(window)) SDL_SetWindowTitle(window, title.c_str());
    if (std::exchange(full_screen_, session_.presenting) != session_.presenting) {
      SDL_SetWindowFullscreen(window, full_screen_ ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    } else if (!full_screen_ && options_.size.empty()) {
      edit::Preferences& kept = session_.preferences;
      SDL_GetWindowSize(window, &kept.width, &kept.height);
      for (int* side : {&kept.width, &kept.height})
        *side = std::max(1, static_cast<int>(std::lround(*side / screen_.density())));
    }
    if (const std::string& source = session_.open.document.source(); std::exchange(source_, source) != source)
      remember_file();
  }

  void draw(double seconds) {
    const Vec2 size = pixels();
    const double pixels_per_point = scale();
    edit::tick(session_, seconds);
    edit::refresh(session_, pool_, patience / 4);  // So that the panels show this frame.
    panels_.begin(size, pixels_per_point, seconds);
    ui::lay_out(session_, size / pixels_per_point);
    panels_.end();
    edit::refresh(session_, pool_, session_.open.take ? longest_step : patience);
    edit::refresh_author_jobs(session_, pool_);

    const ui::Backdrop backdrop = ui::backdrop(session_, size / pixels_per_point);
    session_.open.hotspots = backdrop.picture.hotspots;
    screen_.painter().paint(backdrop.picture, pixels_per_point * backdrop.points_per_unit,
                            static_cast<int>(size.x), static_cast<int>(size.y));
    panels_.draw({0, 0}, size);
    SDL_GL_SwapWindow(screen_.window());
    if (!options_.report.empty())
      os::write_file(os::to_path(options_.report), ui::report(session_, backdrop, pixels_per_point));
    captures_.serve(session_);
    mirror_session();
  }

  /// Where the driver does not wait for the display, this keeps to its rate.
  void rest_until(double frame_began) const {
    SDL_DisplayMode mode{};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(screen_.window()), &mode);
    const double spare = 1.0 / std::max(60, mode.refresh_rate) - (clock_seconds() - frame_began);
    if (spare > 0.002) SDL_Delay(static_cast<Uint32>(spare * 1000 - 0.5));
  }

  const Options& options_;
  edit::Session& session_;
  Screen screen_;
  ui::Backend panels_;
  os::Pool pool_;
  Captures captures_;
  Autosave autosave_;
  ProgressFile progress_;
  bool full_screen_ = false;
  std::string source_;
  double last_frame_ = clock_seconds();
  double touched_ = last_frame_;
  double tended_ = 0;
};

}  // namespace

void open_window(const Options& options, const scene::Scene& written) {
  std::string problem;
  const edit::Preferences preferences = load_preferences(problem);
  const auto [width, height] =
      options.size.empty() ? std::pair(preferences.width, preferences.height) : parse_size(options.size);
  edit::Session session(disk(), written, options.scene);
  session.preferences = preferences;
  edit::greet(session);
  if (!problem.empty()) edit::notify(session, problem, true);
  os::catch_signals();
  for (Window window(options, session, width, height); window.frame();) {
  }
  if (session.preferences != preferences && problem.empty()) save_preferences(session.preferences);
}

}  // namespace app
