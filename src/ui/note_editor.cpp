// Adding and editing a figure's notes. They are placed by dragging them in the picture.

#include <fmt/format.h>
#include <algorithm>
#include <cmath>

#include "scene/tracks.hpp"
#include "ui/panels.hpp"

namespace ui {
namespace {

using scene::NoteType;

void note_buttons(Session& session) {
  struct Kind {
    std::string_view name;
    std::string_view help;
    scene::Note note;
  };
  scene::Scene& scene = session.scene();
  const auto chain = current_chain(session);
  const play::ChainFrame* state = chain ? state_of(session, *chain) : nullptr;
  const std::string name = state ? scene.world.chains[*chain].name : "";
  const int middle = state ? static_cast<int>(state->shown.rotations.size()) / 2 : 0;
  const ik::Vec3 center = scene.view.camera->center;
  const Kind kinds[]{
      {"Caption", "Adds a line under the picture.", {NoteType::caption, "Caption"}},
      {"Label",
       "Names a joint, a bone, a target, a pole or a point.",
       {NoteType::label, "label", name, middle, 1, center}},
      {"Angle", "Measures or names the angle at a joint.", {NoteType::angle, "", name, middle}},
      {"Length", "Measures or names the distance between two joints.", {NoteType::length, "", name, 0, 1}},
      {"Arrow", "Adds an arrow. Drag either end.", {NoteType::arrow, "", "", 0, 1, center}},
      {"Callout",
       "Adds words with a line to their place.",
       {NoteType::callout, "callout", name, middle, 1, center}},
      {"Marker", "Adds the next number in a ring.", {NoteType::marker, "", name, middle, 1, center}},
      {"Guide", "Adds a dashed line.", {NoteType::guide, "", "", 0, 1, center}}};
  const double width = share_of_line(4);
  for (const Kind& kind : kinds) {
    if ((&kind - kinds) % 4 != 0) same_line();
    if (!button(kind.name, kind.help, {.width = width, .enabled = state || !measures(kind.note)})) continue;
    scene.notes.push_back(kind.note);
    session.open.open_note = scene.notes.size() - 1;
  }
}

}  // namespace

void edit_notes(Session& session) {
  note_buttons(session);
  auto& notes = session.scene().notes;
  if (const auto& drag = session.open.drag; drag && drag->spot.handle.kind == picture::Handle::Kind::note)
    session.open.open_note = drag->spot.handle.owner;
  for (std::size_t i = 0; i < notes.size(); ++i) {
    const std::string path = fmt::format("notes.{}", i);
    const Scope scope(path);
    const scene::Fields fields = members_of(field_at(session, path));
    const auto& type = std::get<scene::Choice>(scene::member(fields, "type").slot);
    const bool open = session.open.open_note == i;
    if (list_row(type.names[type.index], open, notes[i].text))
      session.open.open_note = open ? std::nullopt : std::optional(i);
    if (!open) continue;
    gap(4);
    for (const scene::Field& field : fields) {
      if (field.info.key == "text") {
        label(field.info.label, field.info.help);
        edit_authored(session, "Text", notes[i].text);
      } else if (field.info.key != "type") {
        const scene::Note before = notes[i];
        edit_field(session, field);
        const double now = std::round(10 * session.scene().view.time) / 10;
        if (notes[i].from && !before.from) notes[i].from = std::min(now, notes[i].until.value_or(now));
        if (notes[i].until && !before.until)
          notes[i].until = std::min(600.0, std::max(now, notes[i].from.value_or(0)) + 2);
      }
    }
    if (button("Remove", "Removes this note.")) {
      erase_note(session.scene(), i);
      return session.open.open_note.reset();
    }
  }
}

}  // namespace ui
