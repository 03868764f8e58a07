#include "picture/frame_sequence.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <tuple>

#include "base/error.hpp"
#include "base/text.hpp"
#include "lesson/stepping.hpp"
#include "picture/canvas.hpp"
#include "picture/font.hpp"
#include "picture/pointer.hpp"
#include "play/limbs.hpp"
#include "scene/patch.hpp"
#include "scene/tracks.hpp"
#include "tune/advice.hpp"

namespace picture {
namespace {

using scene::Content;

bool shows_plots(const scene::Scene& scene) {
  const scene::Figure& figure = scene.figure;
  return figure.ui ? scene.show.plots || figure.panel == scene::Panel::tune
                   : figure.content == Content::plots || figure.content == Content::scene_and_plots;
}

/// Of the plots under a scene. In a narrow figure they stand one above another.
double plots_height(const scene::Figure& figure, double width) {
  return width < 440 ? 50 + 140 * std::max<double>(1, std::ssize(figure.plots)) : 160;
}

/// A still does not carry the words of other moments. A caption keeps its line.
scene::Scene without_other_words(scene::Scene scene) {
  scene = animated(std::move(scene));
  std::erase_if(scene.world.tracks, [](const scene::FieldTrack& track) {
    return scene::is_within(track.field, "notes") || track.field == "title" || track.field == "about" ||
           track.field.ends_with(".title");
  });
  for (scene::Note& note : scene.notes) {
    if (opacity_of(note, scene) <= 0) note.text = note.type == scene::NoteType::caption ? "…" : "";
  }
  return scene;
}

}  // namespace

double text_size_of(const scene::Scene& scene) {
  constexpr double print_size = 8;
  return scene.style.text_size.value_or(scene.figure.print_width ? print_size : Font().size);
}

double figure_scale(const scene::Scene& scene) {
  const scene::Figure& figure = scene.figure;
  // The panels need at least a small window's room.
  if (figure.ui) return std::min(figure.width / 1280.0, figure.height / 720.0);
  const double text = text_size_of(scene) / Font().size;
  if (figure.print_width) return text * figure.width / (*figure.print_width * points_a_millimetre);
  return text * std::sqrt(static_cast<double>(figure.width) * figure.height / (960 * 540));
}

double needed_height(const scene::Scene& scene, double width) {
  const scene::Figure& figure = scene.figure;
  const auto rows_of = [&](std::size_t count, double each) {
    return std::ceil(static_cast<double>(count) / std::max(1.0, std::floor(width / each)));
  };
  const std::size_t multiples = panel_count(scene);
  double height = captions_height(scene, width);
  if (figure.content == Content::plots) {
    height = 60 + 140 * rows_of(figure.plots.empty() ? 4 : figure.plots.size(), 220);
  } else if (figure.content == Content::strip) {
    height += 170 * rows_of(scene.strip.moves.empty() ? 12 : scene.strip.moves.size(),
                            scene.strip.columns > 0 ? width / (scene.strip.columns + 0.5) : 125);
  } else {
    height += (multiples > 0           ? 140 * rows_of(multiples, 125)
               : !scene.show.landscape ? 215
               : width < 370           ? 600
                                       : 300) +
              matrix_card_height(scene, width) +
              std::max(narration_height(scene, width), readouts_height(scene)) +
              (scene.map ? map_legend_height : 0) +
              (figure.content == Content::scene_and_plots ? plots_height(figure, width) : 0);
  }
  return height;
}

void make_room(scene::Scene& scene) {
  const double scale = figure_scale(scene);
  const double height = std::ceil(needed_height(scene, scene.figure.width / scale) * scale);
  scene.figure.height =
      static_cast<int>(std::clamp<double>(height, scene.figure.height, scene::max_image_side));
}

std::vector<std::string> shortcomings(const FrameSequence& sequence) {
  if (sequence.scene().figure.ui) return {};
  const Picture picture = sequence.picture();
  std::vector<std::string> sentences = picture.omissions;
  if (!sequence.omission().empty()) sentences.push_back(sequence.omission());
  Rect pane{{}, picture.size};
  for (const Shape& shape : picture.shapes) {
    if (const auto* next = std::get_if<Pane>(&shape)) pane = next->area;
    const auto* text = std::get_if<Text>(&shape);
    if (!text) continue;
    for (const char32_t letter : letters_of(text->text)) {
      if (!has_glyph(letter, text->font))
        sentences.push_back(
            fmt::format("No font has the character {} (U+{:04X}). Name one that does in style.font.",
                        base::to_utf8(std::u32string(1, letter)), static_cast<std::uint32_t>(letter)));
    }
    if (!pane.inset(-1).contains(text->origin - Vec2{0, 0.7 * text->font.size}) ||
        !pane.inset(-1).contains(text->origin + Vec2{text_width(text->text, text->font), 0}))
      sentences.push_back(fmt::format("The text \"{:.40}\" is cut off.", text->text));
  }
  std::vector<std::string> distinct;
  for (std::string& sentence : sentences) {
    if (distinct.size() < 8 && std::ranges::count(distinct, sentence) == 0)
      distinct.push_back(std::move(sentence));
  }
  return distinct;
}

play::Tracing tracing_for(const scene::Scene& scene, std::span<const Touch> touches) {
  constexpr std::size_t most_moves = 2000;  // Of a path across the landscape, or of the iterations shown.
  const scene::Show& show = scene.show;
  const bool in_panels = scene.sweep && scene.sweep->as == scene::SweepAs::panels;
  const bool in_take = pointer_presence(scene, [](const std::string& on) { return !on.empty(); }) > 0;
  const bool of_all = in_take || show.landscape || show.loupe || show.iterations || in_panels;
  const auto traced = std::ranges::find(touches, Preview::loupe, &Touch::preview);
  return {.errors = true,
          .steps = of_all && scene.world.chains.size() <= most_previewed ? most_moves : 0,
          .steps_of = scene.view.step           ? scene.view.step->chain
                      : traced != touches.end() ? traced->chain
                                                : "",
          .studies = true,
          .solutions = show.solutions && scene.world.chains.size() <= most_previewed,
          .playing = !scene.view.paused && !scene.view.step};
}

Subject subject_of(const scene::Scene& scene, const play::Shot& shot, const Theme& theme,
                   const Findings& findings, const Editing* editing) {
  return {scene, shot.frame, theme, shot.variations, findings.map.get(), findings.chart.get(), editing};
}

Rect scene_area(const scene::Figure& figure, Rect area) {
  if (figure.content == Content::scene_and_plots)
    area.high.y -= std::min(plots_height(figure, area.size().x), 0.6 * area.size().y);
  return area;
}

void draw_figure(Picture& picture, const Rect& area, const Subject& subject, std::optional<Plots> plots) {
  const scene::Figure& figure = subject.scene.figure;
  const auto& step = subject.scene.view.step;
  if (plots) std::tie(plots->all, plots->chosen) = std::pair(figure.content == Content::plots, figure.plots);
  if (figure.content == Content::strip && step && scene::find_named(subject.frame.world->chains, step->chain))
    return draw_strip(
        picture, area,
        subject.with(subject.scene, play::with_studied(subject.frame, step->chain).value_or(subject.frame)));
  if (figure.content == Content::plots && plots) return draw_plots(picture, area.inset(8), subject, *plots);
  const Rect upper = scene_area(figure, area);
  draw_scene(picture, upper, subject);
  if (figure.content != Content::scene_and_plots || !plots) return;
  const Rect lower{{area.low.x, upper.high.y}, area.high};
  add(picture, Pane{lower, figure.transparent ? Color{} : subject.theme.panel});
  draw_plots(picture, lower, subject, *plots);
}

Picture compose(const scene::Scene& scene, const play::Shot& shot, const Findings& findings) {
  const scene::Figure& figure = scene.figure;
  const Theme theme = figure_theme(scene);
  Picture picture{Vec2(figure.width, figure.height) / figure_scale(scene),
                  figure.transparent ? Color{} : theme.background};
  const auto chain = chain_of_interest(scene);
  const bool plotted = chain && *chain < shot.frame.chains.size();
  draw_figure(picture, {{}, picture.size}, subject_of(scene, shot, theme, findings),
              plotted ? std::optional(Plots{*chain, findings.surveys.get()}) : std::nullopt);
  return picture;
}

FrameSequence::FrameSequence(scene::Scene scene)
    : FrameSequence(without_other_words(std::move(scene)), Unframed()) {
  widen_camera();
}

FrameSequence::FrameSequence(scene::Scene scene, Unframed)
    : scene_(std::move(scene)),
      begin_(scene_.view.time),
      has_camera_(
          has_own_frame(scene_) || is_keyed(scene_.world, "camera") ||
          (scene_.view.camera && (scene_.view.camera->follow || scene_.view.camera->center != Vec3(0)))) {
  ensure_camera(scene_);
  animator_ = scene::Animator(scene_);
  scene_.view.paused = true;
  const auto chain = chain_of_interest(scene_);
  if (scene_.figure.content != Content::scene && !chain)
    base::fail("the scene has no chain to plot or step through");
  if ((scene_.figure.content == Content::strip || scene_.figure.content == Content::steps) &&
      !scene_.view.step) {
    scene_.view.step = scene::Stepping{scene_.world.chains[*chain].name};
  }
  shot_.frame = play::before_start(std::make_shared<scene::World>(scene_.world));
  shot_.variations = play::variations_of(scene_);
  if (!chain) return;
  const std::string& name = scene_.world.chains[*chain].name;
  if (scene_.sweep && scene_.sweep->as == scene::SweepAs::chart)
    findings_.chart = std::make_shared<tune::Chart>(base::finish(tune::chart(scene_, name)));
  if (scene_.figure.ui && scene_.figure.panel == scene::Panel::tune)
    findings_.slider_curves = std::make_shared<tune::SliderCurves>(
        base::finish(tune::slider_curves(scene_.world, name, tune::Request().max_error)));
  if (!shows_plots(scene_)) return;
  tune::Surveys surveys = base::finish(tune::surveys(scene_.world, name, shot_.variations));
  surveys.current.seconds_per_solve = 0;  // A picture must be the same on every run.
  findings_.surveys = std::make_shared<tune::Surveys>(std::move(surveys));
}

FrameSequence::FrameSequence(scene::Scene scene, std::optional<double> seconds)
    : FrameSequence(std::move(scene), Unframed()) {
  const double fps = scene_.figure.fps;
  if (scene_.figure.content == Content::steps) {
    constexpr double seconds_a_step = 0.7;
    constexpr std::size_t most_steps = 800;
    wind(0);
    steps_ = lesson::stops(play::studied(shot_.frame.chains[*chain_of_interest(scene_)]).trace,
                           scene_.figure.stride);
    if (steps_.size() > most_steps) {
      omission_ =
          fmt::format("The recording stops after {} of the solve's {} steps.", most_steps, steps_.size());
      steps_.resize(most_steps);
    }
    steps_.push_back(steps_.back());  // Rests on the result.
    seconds = seconds.value_or(seconds_a_step * static_cast<double>(steps_.size()));
  } else {
    if (!is_keyed(scene_.world, "step")) scene_.view.step.reset();
    scene_.view.paused = false;
    if (!seconds || (begin_ == 0 && seconds == scene_.world.duration)) {
      begin_ = 0;
      lap_.emplace(scene_.world);
      for (const play::Variation& variation : shot_.variations)
        variation_laps_.emplace_back(*variation.frame.world.source());
    }
  }
  seconds_ = seconds.value_or(scene_.world.duration);
  length_ = std::max(
      1, static_cast<int>(std::lround(seconds_ * fps - 1e-9)));  // Half a frame is too short to show.
  widen_camera();
  whole_ = scene_;
  whole_.view.time = begin_;
  whole_.figure.start = steps_.empty() ? begin_ : 0;
  whole_.figure.duration = lap_ ? std::nullopt : std::optional(seconds_);
}

void FrameSequence::widen_camera() {
  if (has_camera_) return;
  FrameSequence trial = *this;
  trial.scene_.map.reset();
  const Projection view = projection_for(scene_);
  const Vec3 half = (view.right * scene_.view.camera->span[0] + view.up * scene_.view.camera->span[1]) / 2.0;
  const Rect usual{view(view.center) - glm::abs(view.direction(half)),
                   view(view.center) + glm::abs(view.direction(half))};
  Rect seen = usual;
  for (int index = 0; index < length_; ++index) {
    trial.wind(index);
    for (const Vec2& point : view(points_of(scene_, trial.shot_.frame))) {
      if (glm::distance(point, usual.center()) < 1e6 * glm::length(usual.size()) &&
          !usual.inset(-1e-9).contains(point))
        seen = {glm::min(seen.low, point), glm::max(seen.high, point)};
    }
  }
  if (seen.size() != usual.size())
    scene_.view.camera =
        fit_points(*scene_.view.camera, scene_.up, {view.under(seen.low), view.under(seen.high)});
  if (length_ == 1 && !lap_) shot_ = trial.shot_;  // A still need not be played twice.
}

void FrameSequence::wind(int index) {
  if (!steps_.empty()) {
    scene_.view.step->index = steps_[index * steps_.size() / length_];
    return;
  }
  scene_.view.time = begin_ + index / scene_.figure.fps;
  animator_.forget();
  animator_.go_to(scene_, scene_.view.time);
  ensure_camera(scene_);
  const int frame = play::frame_at(scene_.world, scene_.view.time);
  const auto go = [&](play::Lap* lap, play::Frame& state, int to) {
    if (lap) {
      state = lap->at(to, tracing_for(scene_));
    } else {
      play::seek(state, to, tracing_for(scene_));
    }
  };
  go(lap_ ? &*lap_ : nullptr, shot_.frame, frame);
  for (std::size_t v = 0; v < shot_.variations.size(); ++v)
    go(lap_ ? &variation_laps_[v] : nullptr, shot_.variations[v].frame,
       play::index_in(shot_.variations[v], scene_.world, frame));
  follow_joint(*scene_.view.camera, shot_.frame);
  update_map();
}

void FrameSequence::update_map() {
  if (!scene_.map) return findings_.map.reset();
  const Projection projection = projection_for(scene_);
  const auto request = tune::map_request(shot_.frame, *scene_.map, projection.right, projection.up);
  if (findings_.map && tune::same_map(findings_.map->request, request)) return;
  findings_.map = std::make_shared<MapImage>(
      color_map(base::finish(tune::compute_map(request, side_of(request))), scene_.map->value));
}

scene::Scene FrameSequence::source() const {
  scene::Scene source = scene_;
  source.view.paused = true;
  source.view.time = std::min(source.view.time, 600.0);
  if (!lap_) return source;
  // A lap's history is not the timeline's, so the picture carries the poses that its solves began from.
  for (std::size_t i = 0; i < source.world.chains.size(); ++i) {
    const play::ChainFrame& state = shot_.frame.chains[i];
    source.world.chains[i].start =
        play::start_from(source.world.chains[i], state.limb, state.start, source.view.time);
  }
  for (std::size_t i = 0; i < source.world.bodies.size(); ++i)
    source.world.bodies[i].start = shot_.frame.bodies[i].before;
  return source;
}

}  // namespace picture
