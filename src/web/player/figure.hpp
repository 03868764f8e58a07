#pragma once

// One <iklab-figure>: what it remembers, what the reader's acts do to it, and what it shows.

#include "edit/session.hpp"
#include "web/player/form.hpp"
#include "web/player/handles.hpp"
#include "web/player/source.hpp"
#include "web/player/turns.hpp"

namespace web {

/// Where the figure stands on its page.
struct Surroundings {
  double width = 640;        ///< Of the picture, in CSS pixels.
  double most_height = 640;  ///< It is taller only if its content needs that.
  bool dark = false;
};

struct Shown {
  picture::Picture picture;
  double scale = 1;  ///< CSS pixels a point.
  // HTML.
  std::string handles;
  std::string transport;
  std::string navigation;
  std::string panel;
  std::string notice;
  std::string invitation;   ///< What can be dragged.
  std::string description;  ///< The picture in words.
  std::string narration;    ///< The stepper's move in words.
  std::string colors;       ///< CSS.
  bool orbits = false;      ///< The view can be turned.
  bool active = false;      ///< It will change with no input.
};

class Figure {
 public:
  struct Opening {
    Source source;
    std::string next;  ///< The address of the next lesson.
    bool reduced_motion = false;
  };

  /// Throws base::Error.
  explicit Figure(Opening opening);

  /// Takes the events in order, moves on by `seconds`, and draws.
  const Shown& step(const std::vector<Event>& events, double seconds, const Surroundings& surroundings);

  const edit::Session& session() const { return session_; }
  /// As its author wrote it.
  const scene::Scene& written() const { return written_; }

  /// What the reader has done elsewhere: see `edit::merge_records`.
  void take_records(std::span<const edit::Record> before, std::span<const edit::Record> changed);

 private:
  /// Takes back all that the reader has done, but for their records.
  void start_again();
  void follow(std::string_view link);
  void take(const Event& event);
  void point(const Event& event);
  void drag_to(picture::Vec2 pointer);
  /// The keyboard's drag, in points. With no move, it is a click.
  void nudge(const picture::Handle& handle, const picture::Vec2& move);
  /// Writes the HTML, and acts on the event if it is for one of the controls.
  void fill_in(const Event* event);
  void draw();
  picture::Theme theme() const;
  /// The scene as this width shows it.
  scene::Scene framed() const;
  picture::Projection projection_at(const picture::Vec2& pointer) const;

  Opening opening_;
  scene::Scene written_;
  Turns turns_;
  edit::Session session_;
  Surroundings surroundings_;
  std::optional<picture::Vec2> orbiting_;  ///< Where the pointer last was.
  Shown shown_;
  std::set<HandleKind> handle_kinds_;  ///< All that this page has had, so that the invitation holds still.
  std::string touched_;                ///< The control that is under the pointer or has the focus.
};

}  // namespace web
