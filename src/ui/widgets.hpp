#pragma once

// iklab's controls. Text is always drawn as it stands: never a format string, and "##" hides nothing.

#include <functional>
#include <span>

#include "picture/theme.hpp"
#include "scene/field.hpp"
#include "ui/backend.hpp"

namespace ui {

using picture::Color;
using picture::Rect;

/// Begins a frame of widgets.
void use_theme(const picture::Theme& theme);
const picture::Theme& theme();

/// Where each control was drawn on this frame, by scope and label, such as "arm/Blend weight".
const std::vector<std::pair<std::string, Rect>>& marks();
void mark(std::string_view label);
void mark_area(std::string_view label, const Rect& area);

/// Where a take's pointer would be on the control of the field at `path`, on this frame.
void place_control(std::string_view path, const Vec2& place);
std::optional<Vec2> control_place(const std::string& path);

/// A diamond; a disc if it is smooth, and a square if it holds.
void draw_key(const Vec2& center, double radius, Color color, base::Ease ease = base::Ease::linear,
              bool filled = true);

/// Keeps controls with the same label apart.
class Scope {
 public:
  explicit Scope(std::string_view name);
  Scope(const Scope&) = delete;
  ~Scope();

 private:
  std::size_t outer_length_;
};

/// A fixed window. Always end it with end_panel.
void begin_panel(const char* id, const Rect& area, const Vec2& padding, bool filled = true);
void end_panel();

double room();
void same_line();
void gap(double height);
void rule();

/// The width of each of `count` controls that share the rest of the line.
double share_of_line(int count);

void text(std::string_view words, Color color, Type type = Type::body);
void paragraph(std::string_view words, Color color, Type type = Type::body, double right_margin = 0);
/// The same for text with the marks of base/markup.hpp.
void prose(std::string_view marked, Color color, Type type = Type::body, double right_margin = 0);
void hint(std::string_view words);

/// Over a group of controls.
void subheading(std::string_view title);

/// Small text of a fixed width, between other controls on a line.
void readout(const std::string& words, double width, Color color);

/// Wrapped lines on a darker ground.
struct BoxLine {
  std::string words;
  Color color;
  Type type = Type::body;
};
void box(const std::vector<BoxLine>& lines);

/// A line that begins with a dot, and ends with a coloured word.
void heading(std::string_view title, Color dot, std::string_view status, Color status_color);

/// For the last control.
void tooltip(std::string_view help);

/// The left column of a row; the control follows on the same line.
void label(std::string_view words, std::string_view help);

struct ButtonStyle {
  double width = 0;  ///< 0 fits the words.
  bool chosen = false;
  bool enabled = true;
  bool flat = false;
  std::optional<Color> color;
  Type type = Type::body;
  std::string_view id;  ///< Where the words change.
};
bool button(std::string_view words, std::string_view help, const ButtonStyle& style = {});

/// A whole line that can be chosen, in a list or a menu.
bool list_row(std::string_view words, bool chosen, std::string_view aside = {}, bool enabled = true,
              double indent = 0);

bool checkbox(std::string_view words, std::string_view help, bool& value);

/// Whether the section is open.
bool disclosure(std::string_view words, std::string_view help, bool open_at_first = false);

/// These return the index that was picked on this frame.
std::optional<std::size_t> segments(std::span<const std::string> names, std::size_t chosen,
                                    std::string_view help);
std::optional<std::size_t> dropdown(std::string_view id, std::span<const std::string> names,
                                    std::string_view shown, double width = 0, std::string_view help = {});

/// A bar where `info` has a slider range, or else a number to drag. A double click types a value.
bool number(const scene::Info& info, double& value, bool whole = false, double width = 0);

/// The same in a table, with no unit shown.
bool number_cell(std::string_view id, const scene::Info& info, double& value, double width);

/// Where the last number was drawn.
Rect last_slider();

/// Opened by the right button on `line`, or by the dots before `bar`, where there is a label to make room for
/// them.
std::optional<std::size_t> row_menu(std::string_view id, std::span<const std::string> items, const Rect& line,
                                    const Rect& bar);

/// Why typed text was refused, once.
std::string take_complaint();

/// Whether the control that is held or typed in is among those drawn so far on this frame.
bool has_drawn_active_control();

/// A thin track from 0 to 1, with a tick at each of `pops`.
bool scrubber(std::string_view id, double& share, double width, std::span<const double> pops = {});
void progress_bar(double share, double width);

/// Whether a double click on a number began typing on this frame.
bool began_typing();

/// True when typing has ended with a new value, or with `live` on every change.
bool text_input(std::string_view id, std::string& value, bool live = false, const char* placeholder = "");

/// Text that takes effect as it is typed, whenever `check` does not throw. Meanwhile what was typed stays,
/// with the reason under it. With more than one of `lines`, Enter begins a new line.
bool checked_input(std::string_view id, std::string& value, int lines,
                   const std::function<void(const std::string&)>& check);

}  // namespace ui
