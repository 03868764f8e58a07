#pragma once

// The document: a world, and how it is shown. tables.cpp describes each field.

#include <map>
#include <utility>

#include "scene/style.hpp"
#include "scene/world.hpp"

namespace scene {

inline constexpr int format_version = 1;
inline constexpr int max_pages = 200;
inline constexpr int max_image_side = 16'384;

enum class Up { y, z };

/// Orthographic. A box of `span` metres about `center` always fits the picture, whatever its shape.
struct Camera {
  Vec3 center{0};
  Pair span{0, 0};  ///< Zero until it is given, or fitted to the scene.
  double yaw = 0;
  double pitch = 0;
  std::optional<JointOf> follow;  ///< `center` is kept on this joint.
  bool operator==(const Camera&) const = default;
};

/// Stands inside one chain's solve, after `index` moves.
struct Stepping {
  std::string chain;
  int index = 0;
  bool operator==(const Stepping&) const = default;
};

/// Where the user stands. It is saved, but changing it is no edit.
struct View {
  std::optional<Camera> camera;
  double time = 0;
  bool paused = false;
  std::optional<Stepping> step;
  bool operator==(const View&) const = default;
};

struct Show {
  bool grid = true;
  bool titles = true;
  bool reach = true;
  bool targets = true;
  bool orbits = true;
  bool poles = true;
  bool geometry = true;
  bool other_solution = false;
  bool before = false;
  bool input = true;
  bool limits = true;
  bool angles = false;
  bool notes = true;
  bool mesh = true;
  bool xray = false;
  bool skeleton = true;
  bool plots = true;
  bool about = true;
  bool jacobian = false;
  bool ellipse = false;
  bool matrix = true;
  bool gain = false;
  bool null_space = false;
  bool frames = false;
  bool landscape = false;
  bool multiples = false;
  bool explanation = true;
  bool joint_numbers = true;
  bool from_one = false;
  bool probes = false;
  bool loupe = false;
  bool iterations = false;
  bool blend = false;
  bool solutions = false;
  bool pointer = true;
  bool readouts = true;
  bool operator==(const Show&) const = default;
};

enum class NoteType { caption, label, angle, length, arrow, callout, marker, guide };
enum class NotePlace { joint, bone, target, pole };
enum class AngleKind { exterior, interior, from_axis };
enum class NoteShows { both, symbol, value };

struct Note {
  NoteType type = NoteType::label;
  std::string text;
  std::string chain;
  int joint = 0;
  int to = 1;
  Vec3 at{0};
  NotePlace on = NotePlace::joint;
  std::optional<Pair> offset;
  std::optional<Vec3> vector;
  AngleKind angle = AngleKind::exterior;
  Vec3 axis{1, 0, 0};
  NoteShows shows = NoteShows::both;
  std::string color;
  std::optional<double> from;  ///< Seconds.
  std::optional<double> until;
  bool operator==(const Note&) const = default;
};

inline bool is_timed_note(const Note& note) { return note.from || note.until; }
inline bool measures(const Note& note) {
  return note.type == NoteType::angle || note.type == NoteType::length;
}
inline bool is_line(const Note& note) { return note.type == NoteType::arrow || note.type == NoteType::guide; }
/// Whether it runs from `joint` to the joint `to`.
inline bool spans_joints(const Note& note) {
  return note.type == NoteType::length || (is_line(note) && !note.chain.empty() && !note.vector);
}
/// Whether it needs the bone that begins at `joint`.
inline bool needs_bone(const Note& note) {
  return note.type == NoteType::angle || (note.type != NoteType::length && note.on == NotePlace::bone);
}

enum class MapValue { iterations, error, dexterity };

struct MapOverlay {
  std::string chain;
  MapValue value = MapValue::iterations;
  double offset = 0;  ///< Of the slice, toward the viewer.
  bool operator==(const MapOverlay&) const = default;
};

enum class ThemeName { dark, light, automatic };
enum class Content { scene, scene_and_plots, plots, strip, steps };
enum class Stride { move, pass, iteration };
enum class Panel { solve, build, rig, tune };
enum class Plot { convergence, iterations, error, speed, values };
enum class Numbering { none, numbers, letters };

inline constexpr int max_panels = 48;

/// A solve's moves, side by side.
struct Strip {
  std::vector<int> moves;
  Numbering numbering = Numbering::none;
  std::vector<std::string> captions;
  int columns = 0;
  bool operator==(const Strip&) const = default;
};

/// How the scene is captured, unless the command line says otherwise.
struct Figure {
  int width = 1280;
  int height = 720;
  ThemeName theme = ThemeName::dark;
  bool transparent = false;
  bool ui = false;
  Panel panel = Panel::solve;
  double fps = 30;
  Content content = Content::scene;
  Stride stride = Stride::pass;
  std::string chain;
  std::vector<Plot> plots;
  std::optional<double> print_width;  ///< Millimetres.
  double start = 0;                   ///< Of a recording, in seconds.
  std::optional<double> duration;
  bool operator==(const Figure&) const = default;
};

/// Field paths with JSON values.
using Patch = std::vector<std::pair<std::string, std::string>>;

/// A field's path, and the values that it takes by turns.
struct Variable {
  std::string field;
  std::vector<Value> values;
  bool operator==(const Variable&) const = default;
};

enum class SweepAs { panels, overlay, chart };
enum class Measure { reached, error, iterations };

struct Sweep {
  Variable variable;
  SweepAs as = SweepAs::panels;
  Measure measure = Measure::reached;
  std::optional<Variable> curves;  ///< Of a chart: it has one for each of these values.
  bool operator==(const Sweep&) const = default;
};

/// The pointer of a take. It is on the control or the handle of the field `on`, or else at a point of the
/// world.
struct Pointer {
  Vec3 at{0};
  std::string on;
  bool down = false;
  bool operator==(const Pointer&) const = default;
};

/// A live value that must lie in a range.
struct Condition {
  std::string value;
  std::optional<double> min;
  std::optional<double> max;
  bool operator==(const Condition&) const = default;
};

enum class Asks { state, number, choice, script };

/// It has one of `until`, `number`, `measure`, `choices` and `grade`, unless its answer is withheld.
struct Exercise {
  std::string ask;
  std::vector<Condition> until;
  std::vector<std::string> keep;
  std::optional<double> number;
  std::string measure;
  double within = 0.01;
  std::vector<std::string> choices;
  int answer = 0;
  std::string grade;
  std::string hint;
  std::string explanation;
  std::optional<Asks> withheld;
  std::string id;
  bool operator==(const Exercise&) const = default;
};

struct Page {
  std::string title;
  std::string text;
  std::string task;
  Patch set;
  std::vector<std::string> controls;
  int moves = 0;
  std::optional<Exercise> exercise;
  std::string speaker_notes;
  bool operator==(const Page&) const = default;
};

struct Lesson {
  std::vector<Page> pages;
  std::string next;
  std::string part;
  std::string id;
  int page = 0;    ///< From 1, once lesson::prepare has seen it.
  Patch replaced;  ///< Only until then: see `restore_base` in lesson/pages.cpp.
  bool operator==(const Lesson&) const = default;
};

struct ScriptFile {
  std::string path;  ///< Absolute; empty for a starter.
  std::string text;
  bool operator==(const ScriptFile&) const = default;
};

struct Scene {
  int version = format_version;
  std::string title;
  std::string about;
  World world;
  View view;
  Up up = Up::y;
  Show show;
  std::vector<Note> notes;
  std::optional<MapOverlay> map;
  std::optional<Sweep> sweep;
  base::Track<Pointer> pointer;
  Figure figure;
  Strip strip;
  Style style;
  std::optional<std::vector<std::string>> controls;
  std::optional<Lesson> lesson;
  bool maths = false;
  std::string checksum;  ///< Of a file that a command wrote: see base/checksum.hpp. Reading drops it.
  /// By the names that the scene and its pages give them. They are read when the scene is.
  std::map<std::string, ScriptFile> script_files;
  bool operator==(const Scene&) const = default;
};

}  // namespace scene
