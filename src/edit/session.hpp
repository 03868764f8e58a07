#pragma once

// All that the window remembers. Panels and actions change it; nothing here draws.

#include <functional>

#include "edit/document.hpp"
#include "edit/scene_evaluator.hpp"
#include "edit/storage.hpp"
#include "edit/take.hpp"
#include "picture/frame_sequence.hpp"

namespace edit {

using picture::Vec2;

enum class Tab { controls, build, rig, tune, figure };
enum class Dialog { none, help, open, save, bake, question };

Tab tab_of(scene::Panel panel);

/// None for the Figure tab, which no figure shows.
std::optional<scene::Panel> panel_of(Tab tab);

/// Kept in the user's config folder.
struct Preferences {
  bool light = false;
  double zoom = 1;
  int width = 1440;  ///< In points.
  int height = 860;
  std::string capture_folder;
  std::string still_format = "png";
  std::string motion_format = "gif";
  bool draw_pointer = true;
  std::vector<std::string> recent;  ///< Files, the latest first.
  bool operator==(const Preferences&) const = default;
};

/// The try at the open page's exercise.
struct Attempt {
  std::string typed;
  int choice = 0;       ///< From 1.
  std::string verdict;  ///< Why it is not done yet, if there is something to say.
  bool hint_shown = false;
  bool solved = false;         ///< On this visit.
  bool seen_unsolved = false;  ///< A page that arrives solved is somebody else's doing.
  int steps_before = 0;        ///< The document's, when the visit began.
  std::map<std::string, std::string>
      linked_code;  ///< By chain: what a link brought, beside the student's own.
  std::map<std::string, std::string> deleted_code;  ///< By chain, so that it can be brought back.
};

struct Session;

struct Answer {
  std::string label;
  std::function<void(Session&)> choose;
};

struct Question {
  std::string title;
  std::string text;
  std::vector<Answer> answers;  ///< Enter picks the first.
};

struct Notice {
  std::string text;
  bool error = false;
  double seconds_left = 0;
};

enum class Capture { still, lap };

struct CaptureRequest {
  Capture kind = Capture::still;
  scene::Figure figure;
  std::vector<std::string> notes;  ///< To be told with the result.
};

struct BakeRequest {
  std::string file;
  std::string clip;
  bool in_place = false;
};

struct Progress {
  std::string text;
  std::optional<double> share;
  bool cancel_asked = false;
};

struct Drag {
  picture::Hotspot spot;
  Vec2 pressed_at{0};
  Vec2 last{0};
  bool moved = false;
  std::optional<picture::LimitArc> arc;  ///< Where a limit was at first: changing it moves its joint.
};

enum class KeyRow { track, pointer, notes };

/// In the strip: a key, or a note that comes and goes.
struct SelectedKey {
  KeyRow row = KeyRow::track;
  std::size_t track = 0;
  std::size_t index = 0;
  bool operator==(const SelectedKey&) const = default;
};

/// A field of the open scene that has keys, or that a take's pointer visits.
struct BoundControl {
  const void* address = nullptr;
  std::string_view key;
  std::string path;
  std::optional<std::size_t> track;
};

/// Which versions of a document's file the user has been told of.
struct FileWatcher {
  Stamp known = 0;    ///< As it was read or written here. Saving over any other asks first.
  Stamp noticed = 0;  ///< The last for which a reload was made or offered.
};

/// All that belongs to one scene. Opening another replaces it whole, so nothing can outlive its scene.
struct OpenDocument {
  Document document;
  FileWatcher file;
  SceneEvaluator evaluator;

  // What has been computed from the scene. For a heavy scene it may lag behind.
  std::shared_ptr<const play::Shot> shot;
  picture::Findings findings;
  std::shared_ptr<const AdviceAnswer> advice;
  bool advice_asked = false;                      ///< Until the answer is in.
  std::optional<exporter::Engine> export_wanted;  ///< While a panel shows the export.
  std::optional<exporter::Export> exported;       ///< Of the present scene and chain, or none.
  std::optional<lesson::Grade> grade;             ///< Of the present script of `graded_chain`, or none.
  BakeRequest baking;
  bool bake_asked = false;
  bool solving = false;

  std::optional<double> step_clock;  ///< Seconds since the last move, while the solve plays slowly.
  int page_moves = 0;                ///< Solver moves that Next has made on this page.
  Attempt attempt;
  std::optional<std::size_t> open_note;  ///< Whose fields the Figure tab shows.

  Tab tab = Tab::controls;
  picture::Editing editing;
  std::vector<picture::Hotspot> hotspots;  ///< Of the picture on screen.
  std::optional<Drag> drag;
  std::optional<std::vector<scene::Key>> path;  ///< Being recorded, or empty while it waits for the drag.
  std::optional<Vec2> plot_pointer;
  std::optional<Take> take;                  ///< Being recorded.
  std::optional<scene::Pointer> pointed_at;  ///< In a take, on this frame of the window.
  std::optional<SelectedKey> selected_key;
  bool types_caption = false;  ///< The selected caption is new, and its text is to take the keyboard.
  std::vector<BoundControl> bound_controls;  ///< On this frame of the window.
  int steps_at_click = 0;  ///< The document's, before the first click of what may become a double click.
};

struct Session {
  /// `first` is a scene as it is written.
  Session(Storage files, scene::Scene first, std::string source);

  Storage storage;
  std::shared_ptr<Records> records = std::make_shared<Records>();
  OpenDocument open;
  /// The one before, until this one has shown a frame.
  std::optional<OpenDocument> previous;
  /// Built-in lessons that were left with changes, the latest last. Opening one again brings them back.
  std::vector<OpenDocument> set_aside;
  Preferences preferences;

  double speed = 1;
  scene::Stride stride = scene::Stride::move;
  tune::Request advice_request;
  exporter::Engine export_engine = exporter::Engine::godot;  ///< For a chain that is in no engine.
  bool exports_all = false;
  bool presenting = false;
  bool is_pictured = false;  ///< The window is drawn for a figure, and nobody uses it.

  Dialog dialog = Dialog::none;
  Dialog dialog_shown = Dialog::none;  ///< On the last frame.
  bool enter_pressed = false;          ///< In the dialog.
  Question question;
  std::function<void(Session&)> after_save;
  Notice notice;
  std::function<void(Session&)> after_panel;
  bool menu_open = false;
  std::optional<std::string> waiting_key;  ///< To be pressed once typing has ended and menus have closed.

  std::optional<CaptureRequest> capture_request;
  std::optional<Progress> progress;
  bool quit = false;

  scene::Scene& scene() { return open.document.scene; }
  const scene::Scene& scene() const { return open.document.scene; }
};

OpenDocument open_document(const Session& session, scene::Scene written, std::string source);

void notify(Session& session, std::string text, bool error = false);

void ask(Session& session, Question question);

/// For what makes the scene anew: it waits until the panel is done, since that holds references into the
/// scene.
void after_panel(Session& session, std::function<void(Session&)> work);

/// Closes the dialog, and drops whatever was waiting on it.
void dismiss(Session& session);

void set_theme(Session& session, bool light);

/// Runs `work`, and shows any error as a notice. False if there was one.
bool attempt(Session& session, const std::function<void()>& work);

/// The selected chain, or else the one that is of most interest.
std::optional<std::size_t> current_chain(const Session& session);

/// The chain's state on the frame shown, or null if that frame is from before a change to its bones.
const play::ChainFrame* state_of(const Session& session, std::size_t chain);

/// The same for the chain in the stepper; null too outside the stepper.
const play::ChainFrame* stepped_state(const Session& session);

/// Whether the frame shown has the scene's chains, bones and bodies, so that indices mean the same in both.
bool in_step(const Session& session);

}  // namespace edit
