// Words in the scene: chains' titles, and captions.

#include <algorithm>
#include <cmath>

#include "base/markup.hpp"
#include "picture/canvas.hpp"
#include "picture/marks.hpp"
#include "play/quantities.hpp"
#include "play/readout.hpp"
#include "scene/tracks.hpp"

namespace picture {
namespace {

constexpr Font title_font{18, true};
constexpr Font result_font{13};
constexpr Font caption_font{15};
constexpr double caption_margin = 24;

struct Title {
  std::string name;
  std::string result;
  Color color;
  std::size_t chain = 0;
  Rect box;
};

/// Above the reach circle, with room for any result so that the layout holds still as the numbers change.
Title title_above(const Canvas& canvas, std::size_t index) {
  const scene::Chain& chain = canvas.world().chains[index];
  const play::ChainFrame& state = canvas.frame.chains[index];
  Title title{
      shorten(base::marked(scene::title_of(chain), canvas.scene.maths), canvas.theme.font(title_font), 260),
      play::result_text(state), chain_color(canvas.theme, chain), index};
  const Vec2 top = canvas.projection(state.limb.rest[0]) -
                   Vec2{0, play::reach_of(state).outer * canvas.projection.scale + 14};
  const double half = std::max(text_width(title.name, canvas.theme.font(title_font)), 170.0) / 2;
  title.box = {top - Vec2{half, 46}, top + Vec2{half, 0}};
  return title;
}

void draw_legend(Canvas& canvas, const std::vector<Title>& titles) {
  constexpr Font name_font{14, true};
  double names = 0;
  for (const Title& title : titles)
    names = std::max(names, text_width(title.name, canvas.theme.font(name_font)));
  const double indent = canvas.theme.patterns ? 32 : 0;
  names += indent;
  Vec2 at = canvas.area.low + Vec2{20, 26};
  for (const Title& title : titles) {
    if (canvas.picture.background.a > 0) {
      const Vec2 end = at + Vec2{names + 12 + text_width(title.result, canvas.theme.font(result_font)), 0};
      canvas.add(Capsule{at, end, 11, faded(canvas.theme.background, 0.85)});
    }
    if (canvas.theme.patterns) {
      const Capsule sample{at, at + Vec2{22, 0}, 3.5, title.color};
      canvas.add(sample);
      draw_pattern(canvas.picture, canvas.theme, title.chain, sample);
    }
    canvas.write(at + Vec2{indent, 0}, title.name, name_font, title.color);
    const Rect result = canvas.write(at + Vec2{names + 12, 0}, title.result, result_font, canvas.theme.muted);
    canvas.labels.keep_clear({{at.x, at.y - 11}, {result.high.x, at.y + 11}});
    at.y += 22;
  }
}

Rect caption_extent(const std::string& line, const Font& font) {
  return extent_of(typeset(line, font), font).inset(-1.5);
}

bool is_caption(const scene::Scene& scene, const scene::Note& note) {
  return (scene.show.notes || is_keyed(scene.world, "show.notes")) && note.type == scene::NoteType::caption &&
         !note.text.empty();
}

}  // namespace

bool has_title(const scene::Chain& chain) {
  return !scene::on_character(chain) && !scene::is_leg(chain) && !chain.attach;
}

void draw_titles(Canvas& canvas) {
  std::vector<Title> titles;
  bool fit = canvas.scene.show.reach;
  for (std::size_t i = 0; i < canvas.world().chains.size(); ++i) {
    if (!has_title(canvas.world().chains[i]) || !canvas.shows(i)) continue;
    if (titles.size() == most_titles) {
      canvas.picture.omissions.push_back(
          fmt::format("With more than {} chains, their titles are left out.", most_titles));
      return;
    }
    const Title title = title_above(canvas, i);
    fit = fit && play::has_round_reach(canvas.frame.chains[i].limb) &&
          !scene::is_robot(canvas.world().chains[i]) && canvas.area.contains(title.box.low) &&
          canvas.area.contains(title.box.high) &&
          std::ranges::none_of(titles, [&](const Title& other) { return other.box.overlaps(title.box); });
    titles.push_back(title);
  }
  if (!fit) return draw_legend(canvas, titles);
  for (const Title& title : titles) {
    const double x = title.box.center().x;
    canvas.write({x, title.box.low.y + 11}, title.name, title_font, title.color, Align::center);
    // A long result goes on inside the circle, so that it does not run into its neighbour's.
    const double room =
        std::max(title.box.size().x,
                 2 * play::reach_of(canvas.frame.chains[title.chain]).outer * canvas.projection.scale);
    double y = title.box.low.y + 35;
    for (const std::string& line : wrap(title.result, canvas.theme.font(result_font), room)) {
      canvas.write({x, y}, line, result_font, canvas.theme.muted, Align::center);
      y += y < title.box.high.y ? 40 : 17;
    }
    canvas.labels.keep_clear(title.box);
  }
}

// As much as they ever need, so that the scene holds still as they come and go.
double captions_height(const scene::Scene& scene, double width) {
  if (scene.notes.empty()) return 0;
  const Font font = figure_theme(scene).font(caption_font);
  std::vector<std::pair<double, double>> changes;  // A time, and the height that comes or goes then.
  for (const scene::Note& note : scene.notes) {
    if (!is_caption(scene, note)) continue;
    double height = 0;
    for (const std::string& line :
         wrap(base::marked(note.text, scene.maths), font, width - 2 * caption_margin))
      height += caption_extent(line, font).size().y;
    changes.insert(changes.end(),
                   {{note.from.value_or(0), height}, {note.until.value_or(HUGE_VAL), -height}});
  }
  std::ranges::sort(changes);
  double most = 0;
  for (double height = 0; const auto& [time, change] : changes) most = std::max(most, height += change);
  return changes.empty() ? 0 : 14 + most;
}

void draw_captions(Canvas& canvas, double bottom) {
  const double width = canvas.area.size().x - 2 * caption_margin;
  const Font font = canvas.theme.font(caption_font);
  std::vector<std::pair<std::string, Color>> lines;
  for (const scene::Note& note : canvas.scene.notes) {
    const double opacity = opacity_of(note, canvas.scene);
    if (!canvas.scene.show.notes || !is_caption(canvas.scene, note) || opacity <= 0) continue;
    for (std::string& line : wrap(play::live_text(note.text, canvas.scene, canvas.frame), font, width))
      lines.emplace_back(std::move(line),
                         faded(note.color.empty() ? canvas.theme.text : color_of(note.color), opacity));
  }
  canvas.group("caption");
  double y = bottom - 12.5;
  for (const auto& [line, color] : lines) y -= caption_extent(line, font).size().y;
  for (const auto& [line, color] : lines) {
    const Rect extent = caption_extent(line, font);
    canvas.labels.keep_clear(canvas.write({canvas.area.center().x, y - extent.low.y},
                                          shorten(line, font, width), font, color, Align::center));
    y += extent.size().y;
  }
}

}  // namespace picture
