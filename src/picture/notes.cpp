// The author's notes in the scene: labels, measurements, arrows, guides and markers.

#include <algorithm>
#include <cmath>

#include "picture/canvas.hpp"
#include "play/quantities.hpp"
#include "play/readout.hpp"
#include "scene/tracks.hpp"

namespace picture {
namespace {

using scene::NotePlace, scene::NoteType;

constexpr Font note_font{14};

struct NoteDrawing {
  Canvas& canvas;
  const scene::Note& note;
  std::size_t index;
  const play::ChainFrame* state;  ///< Null with no chain.
  std::vector<Vec3> joints;

  Color color(Color usual) const {
    return faded(note.color.empty() ? usual : color_of(note.color), opacity_of(note, canvas.scene));
  }
  std::string text() const { return play::live_text(note.text, canvas.scene, canvas.frame); }
  Handle handle(NotePart part) const { return {Handle::Kind::note, index, part}; }

  void add(Label label) const {
    if (note.offset) label.offset = Vec2{(*note.offset)[0], (*note.offset)[1]};
    if (canvas.editing && canvas.editing->places_notes)
      label.spot = Hotspot{handle(note_text), canvas.projection.under(label.anchor)};
    label.authored = true;
    canvas.labels.add(std::move(label));
  }

  std::string measurement(const std::string& value) const {
    if (note.shows == scene::NoteShows::symbol) return text();
    return note.shows == scene::NoteShows::value || note.text.empty() ? value : text() + ' ' + value;
  }

  /// Where the note is pinned, and the side on which there is room.
  std::optional<std::pair<Vec3, Vec2>> place() const {
    if (!state) return std::pair(note.at, Vec2{1, -1});
    if (note.on == NotePlace::target) return std::pair(state->goal.target, Vec2{1, -1});
    if (note.on == NotePlace::pole) {
      const std::optional<Vec3> pole = play::effective_pole(*state);
      return pole ? std::optional(std::pair(*pole, Vec2{1, 0})) : std::nullopt;
    }
    const auto joint = static_cast<std::size_t>(note.joint);
    const bool on_bone = note.on == NotePlace::bone;
    const Vec3& next = joints[std::min(joint + 1, joints.size() - 1)];
    const Vec2 along = canvas.projection.direction(next - joints[joint > 0 && !on_bone ? joint - 1 : joint]);
    return std::pair(on_bone ? (joints[joint] + next) / 2.0 : joints[joint], Vec2{along.y, -along.x});
  }

  void length() const {
    const Vec3& from = joints[note.joint];
    const Vec3& to = joints[note.to];
    const Vec2 a = canvas.projection(from);
    const Vec2 b = canvas.projection(to);
    if (!(glm::distance(a, b) > 1)) return;
    const Vec2 out = glm::normalize(Vec2{b.y - a.y, a.x - b.x});
    const Color ink = color(canvas.theme.accent);
    for (const Vec2& end : {a, b}) canvas.add(Line{{end + out * 12.0, end + out * 30.0}, 1, faded(ink, 0.7)});
    const Vec2 middle = (a + b) / 2.0 + out * 24.0;
    for (const Vec2& end : {a, b}) canvas.arrow(middle, end + out * 24.0, 1.2, ink);
    canvas.labels.avoid(a + out * 24.0, b + out * 24.0, 0);
    add({middle, out, measurement(play::length_text(glm::distance(from, to))), ink, 5});
  }

  void angle() const {
    const Vec3& vertex = joints[note.joint];
    const Vec3 to = joints[note.joint + 1] - vertex;
    const bool interior = note.angle == scene::AngleKind::interior;
    // At the root, the triangle's other side is the line to the tip.
    const Vec3 from = note.angle == scene::AngleKind::from_axis ? note.axis
                      : interior        ? (note.joint == 0 ? joints.back() : joints[note.joint - 1]) - vertex
                      : note.joint == 0 ? state->limb.turn * play::rest_bone(state->limb, 0)
                                        : vertex - joints[note.joint - 1];
    const Color ink = color(canvas.theme.accent);
    const Vec3 side = ik::direction_or(from, {1, 0, 0});
    // A narrow angle is drawn further out, where its text fits between its sides.
    const double radius = std::max(30.0, std::min(34 / std::max(ik::angle_between(side, to), 0.3),
                                                  0.45 * glm::length(to) * canvas.projection.scale));
    if (!interior || note.joint == 0)
      canvas.add(Line{canvas.projection({vertex, vertex + side * (radius + 14) / canvas.projection.scale}), 1,
                      ink, 3});
    Label label = canvas.wedge(vertex, side, to, radius, ink);
    const double degrees = play::turn_angle(side, to);
    label.text = measurement(play::angle_text(interior ? std::abs(degrees) : degrees));
    add(std::move(label));
  }

  void line(const Vec3& from) const {
    const Vec3 to = spans_joints(note)
                        ? joints[note.to]
                        : from + note.vector.value_or(canvas.projection.in_world(default_note_line));
    const Vec2 a = canvas.projection(from);
    const Vec2 b = canvas.projection(to);
    const Color ink = color(note.type == NoteType::arrow ? canvas.theme.text : canvas.theme.muted);
    if (!spans_joints(note)) canvas.handle(handle(note_end), to, 4);
    if (!(glm::distance(a, b) > 1)) return;
    const Vec2 way = glm::normalize(b - a);
    if (note.type == NoteType::arrow) {
      canvas.arrow(a, b, 1.8, ink);
    } else {
      canvas.add(Line{{a - way * 36.0, b + way * 36.0}, 1.3, ink, 5});
    }
    canvas.labels.avoid(a, b, 1);
    add({note.type == NoteType::arrow ? b : (a + b) / 2.0,
         note.type == NoteType::arrow ? way : Vec2{way.y, -way.x}, text(), ink, 6, note_font});
  }

  void draw(int& markers) const {
    if (note.type == NoteType::length) return length();
    if (note.type == NoteType::angle) return angle();
    const auto pinned = place();
    if (!pinned) return;
    const auto& [point, side] = *pinned;
    if (!state) canvas.handle(handle(note_point), point, 4);
    if (is_line(note)) return line(point);
    Label label{canvas.projection(point),
                side,
                text(),
                color(canvas.theme.text),
                !state                       ? 6.0
                : note.on == NotePlace::bone ? 9.0
                                             : 17.0,
                note_font};
    if (note.type != NoteType::callout && !state) canvas.disc(label.anchor, 2.5, label.color);
    label.leader = note.type == NoteType::callout;
    label.gap += label.leader ? 34 : 0;
    label.ringed = note.type == NoteType::marker;
    if (label.ringed && note.text.empty()) label.text = std::to_string(++markers);
    if (label.ringed) label.font = {12, true};
    add(std::move(label));
  }
};

}  // namespace

void draw_notes(Canvas& canvas) {
  int markers = 0;
  for (std::size_t i = 0; i < canvas.scene.notes.size(); ++i) {
    const scene::Note& note = canvas.scene.notes[i];
    const auto chain = scene::find_named(canvas.world().chains, note.chain);
    const NoteDrawing drawing{canvas, note, i, chain ? &canvas.frame.chains[*chain] : nullptr,
                              chain ? canvas.joints_of(*chain) : std::vector<Vec3>()};
    // The frame may be from before an edit.
    const bool fits = std::max(note.joint + needs_bone(note), spans_joints(note) ? note.to : 0) <
                      std::ssize(drawing.joints);
    if ((chain && !canvas.shows(*chain)) || opacity_of(note, canvas.scene) <= 0) continue;
    if (note.type != NoteType::caption && (fits || (note.chain.empty() && !measures(note))))
      drawing.draw(markers);
  }
}

}  // namespace picture
