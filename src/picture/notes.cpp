// Words in the scene: chains' titles, and the user's captions, labels and measurements.

#include <algorithm>

#include "picture/canvas.hpp"
#include "picture/font.hpp"
#include "play/readout.hpp"

namespace picture {
namespace {

constexpr Font title_font{18, true};
constexpr Font result_font{13};
constexpr Font caption_font{15};
constexpr double caption_line = 21;
constexpr double caption_margin = 24;

struct Title {
  std::string name;
  std::string result;
  Color color;
  Rect box;
};

/// Above the reach circle, with room for any result so that the layout holds still as the numbers change.
Title title_above(const Canvas& canvas, std::size_t index) {
  const scene::Chain& chain = canvas.world().chains[index];
  const play::ChainFrame& state = canvas.frame.chains[index];
  Title title{shorten(scene::title_of(chain), title_font, 260), play::result_text(state),
              chain_color(canvas.theme, chain)};
  const Vec2 top = canvas.projection(chain.joints[0]) -
                   Vec2{0, play::reach_of(state).outer * canvas.projection.scale + 14};
  const double half = std::max(text_width(title.name, title_font), 170.0) / 2;
  title.box = {top - Vec2{half, 46}, top + Vec2{half, 0}};
  return title;
}

void draw_legend(Canvas& canvas, const std::vector<Title>& titles) {
  constexpr Font name_font{14, true};
  double names = 0;
  for (const Title& title : titles) names = std::max(names, text_width(title.name, name_font));
  Vec2 at = canvas.area.low + Vec2{20, 26};
  for (const Title& title : titles) {
    if (canvas.picture.background.a > 0) {
      const Vec2 end = at + Vec2{names + 12 + text_width(title.result, result_font), 0};
      canvas.add(Capsule{at, end, 11, faded(canvas.theme.background, 0.85)});
    }
    write(canvas.picture, at, title.name, name_font, title.color);
    const Rect result =
        write(canvas.picture, at + Vec2{names + 12, 0}, title.result, result_font, canvas.theme.muted);
    canvas.labels.keep_clear({{at.x, at.y - 11}, {result.high.x, at.y + 11}});
    at.y += 22;
  }
}

void draw_length(Canvas& canvas, const Vec3& from, const Vec3& to, const std::string& text) {
  const Vec2 a = canvas.projection(from);
  const Vec2 b = canvas.projection(to);
  if (!(glm::distance(a, b) > 1)) return;
  const Vec2 out = glm::normalize(Vec2{b.y - a.y, a.x - b.x});
  const Color color = canvas.theme.accent;
  for (const Vec2& end : {a, b}) canvas.add(Line{{end + out * 12.0, end + out * 30.0}, 1, faded(color, 0.7)});
  const Vec2 middle = (a + b) / 2.0 + out * 24.0;
  for (const Vec2& end : {a, b}) canvas.arrow(middle, end + out * 24.0, 1.2, color);
  canvas.labels.avoid(a + out * 24.0, b + out * 24.0, 0);
  canvas.labels.add({middle, out, text + play::length_text(glm::distance(from, to)), color, 5});
}

void draw_note(Canvas& canvas, const scene::Note& note, std::size_t index) {
  const std::string text = play::fill_in(note.text, canvas.frame);
  if (note.chain.empty()) {
    canvas.handle({Handle::Kind::note, index}, note.at, 4);
    canvas.disc(canvas.projection(note.at), 2.5, canvas.theme.text);
    return canvas.labels.add({canvas.projection(note.at), {1, -1}, text, canvas.theme.text, 6, {14}});
  }
  const auto chain = scene::find_named(canvas.world().chains, note.chain);
  const auto joints = chain ? canvas.joints_of(*chain) : std::vector<Vec3>{};
  const auto joint = static_cast<std::size_t>(note.joint);
  if (joint >= joints.size()) return;
  const std::string lead = text.empty() ? "" : text + " ";
  if (note.type == scene::NoteType::label) {
    const Vec2 along = canvas.projection.direction(joints[std::min(joint + 1, joints.size() - 1)] -
                                                   joints[joint > 0 ? joint - 1 : 0]);
    canvas.labels.add(
        {canvas.projection(joints[joint]), {along.y, -along.x}, text, canvas.theme.text, 17, {14}});
  } else if (note.type == scene::NoteType::length) {
    if (static_cast<std::size_t>(note.to) < joints.size())
      draw_length(canvas, joints[joint], joints[note.to], lead);
  } else if (joint + 1 < joints.size()) {
    const play::ChainFrame& state = canvas.frame.chains[*chain];
    const Vec3 from = ik::direction_or(
        joint == 0 ? state.limb.turn * play::rest_bone(state.limb, 0) : joints[joint] - joints[joint - 1],
        {1, 0, 0});
    const Vec3 to = joints[joint + 1] - joints[joint];
    canvas.add(Line{canvas.projection({joints[joint], joints[joint] + from * 50.0 / canvas.projection.scale}),
                    1, canvas.theme.accent, 3});
    canvas.angle(joints[joint], from, to, 38, lead + play::angle_text(play::turn_angle(from, to)));
  }
}

std::string caption_of(const scene::Scene& scene) {
  std::string text;
  for (const scene::Note& note : scene.notes) {
    if (scene.show.notes && note.type == scene::NoteType::caption)
      text += (text.empty() ? "" : "\n") + note.text;
  }
  return text;
}

}  // namespace

bool has_title(const scene::Chain& chain) {
  return !scene::on_rig(chain) && !scene::is_leg(chain) && !chain.attach;
}

void draw_titles(Canvas& canvas) {
  std::vector<Title> titles;
  bool fit = canvas.scene.show.reach;
  for (std::size_t i = 0; i < canvas.world().chains.size(); ++i) {
    if (!has_title(canvas.world().chains[i])) continue;
    if (titles.size() == most_titles) return;
    const Title title = title_above(canvas, i);
    fit = fit && canvas.area.contains(title.box.low) && canvas.area.contains(title.box.high) &&
          std::ranges::none_of(titles, [&](const Title& other) { return other.box.overlaps(title.box); });
    titles.push_back(title);
  }
  if (!fit) return draw_legend(canvas, titles);
  for (const Title& title : titles) {
    const double x = title.box.center().x;
    write(canvas.picture, {x, title.box.low.y + 11}, title.name, title_font, title.color, Align::center);
    write(canvas.picture, {x, title.box.low.y + 35}, title.result, result_font, canvas.theme.muted,
          Align::center);
    canvas.labels.keep_clear(title.box);
  }
}

void draw_notes(Canvas& canvas) {
  const auto& notes = canvas.scene.notes;
  for (std::size_t i = 0; i < notes.size(); ++i) {
    if (notes[i].type != scene::NoteType::caption) draw_note(canvas, notes[i], i);
  }
}

double captions_height(const scene::Scene& scene, double width) {
  const std::string text = caption_of(scene);
  return text.empty()
             ? 0
             : 14 + caption_line *
                        static_cast<double>(wrap(text, caption_font, width - 2 * caption_margin).size());
}

void draw_captions(Canvas& canvas, double bottom) {
  const std::string text = play::fill_in(caption_of(canvas.scene), canvas.frame);
  const double width = canvas.area.size().x - 2 * caption_margin;
  const auto lines = wrap(text, caption_font, width);
  double y = bottom - 2 - caption_line * static_cast<double>(lines.size());
  for (const std::string& line : lines) {
    canvas.labels.keep_clear(write(canvas.picture, {canvas.area.center().x, y},
                                   shorten(line, caption_font, width), caption_font, canvas.theme.text,
                                   Align::center));
    y += caption_line;
  }
}

}  // namespace picture
