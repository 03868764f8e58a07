#pragma once

// Controls in immediate mode. The panels in this folder are written against this, and the window and a web
// page each supply one. A call draws its control, and returns whether the user has just used it.

#include <optional>
#include <span>

#include "scene/field.hpp"

namespace edit {

struct Session;

enum class Tone { plain, muted, accent, good, warning };
enum class Voice { body, small, prose, title };

struct Button {
  std::string_view label;
  std::string_view help;
  std::string_view id;  ///< Where the label changes.
  bool enabled = true;
  bool chosen = false;
  bool wide = false;  ///< It fills its line.
  double width = 0;   ///< In points, where it must hold still; 0 fits the label.
  Tone tone = Tone::plain;
};

struct Scrubber {
  std::string_view id;
  double most = 0;
  double step = 1;
  std::string shown;
  std::vector<double> pops;  ///< As fractions of its length.
};

/// What the user is doing with a control.
enum class Use { none, touching, working };

enum class RowEdit { none, changed, removed };

class Form {
 public:
  Form() = default;
  Form(const Form&) = delete;
  Form& operator=(const Form&) = delete;
  virtual ~Form() = default;

  /// Keeps controls with the same label apart.
  class Scope {
   public:
    Scope(Form& form, std::string_view name) : form_(form) { form.push(name); }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() { form_.pop(); }

   private:
    Form& form_;
  };

  /// An author adds and removes things, and names them. A reader only changes values.
  virtual bool is_for_authors() const = 0;

  // Text may have the marks of base/markup.hpp.
  virtual void words(std::string_view text, Tone tone, Voice voice) = 0;
  virtual void box(std::string_view title, Tone tone, std::string_view text) = 0;
  /// Begins a chain's controls with its name, a verdict and a sentence.
  virtual void chain_heading(std::string_view title, const scene::Chain& chain, std::string_view verdict,
                             ik::Status status, std::string_view detail) = 0;
  /// What follows keeps the lowest place that it has had, while live numbers rewrap the text above.
  virtual void hold_still(std::string_view key) = 0;
  /// Whether its contents are shown.
  virtual bool section(std::string_view title, std::string_view help) = 0;

  virtual bool button(const Button& button) = 0;
  virtual bool checkbox(const scene::Info& info, bool& value) = 0;
  /// May throw base::Error for typed text that is no value.
  virtual bool number(const scene::Info& info, double& value, bool whole) = 0;
  virtual bool numbers(const scene::Info& info, const scene::Numbers& numbers) = 0;
  /// One line of a table. The first has the headings.
  virtual RowEdit row(const scene::Info& info, const scene::Numbers& numbers, bool first) = 0;
  virtual std::optional<std::size_t> choice(const scene::Info& info, std::span<const std::string> names,
                                            std::string_view shown) = 0;
  /// Two names, side by side where there is room.
  virtual bool toggle(const scene::Info& info, std::span<const std::string> names, bool second) = 0;
  virtual bool text(const scene::Info& info, std::string& value) = 0;
  /// One of an exercise's answers, from 0.
  virtual bool option(int index, std::string_view text, bool chosen, bool right) = 0;
  virtual bool answer(std::string& typed) = 0;
  virtual bool scrubber(const Scrubber& scrubber, double& value) = 0;

  // These are about the last control that stands for one value.
  /// More things to do with it.
  virtual std::optional<std::size_t> menu(const scene::Info& info, std::span<const std::string> items) = 0;
  virtual bool is_pointed_at() const = 0;
  /// It is the control of the field at `path`. With `keyed`, that has keys: true if one is at the present
  /// time.
  virtual void identify(std::string_view path, std::optional<bool> keyed) = 0;

  /// The controls between these two count as one.
  virtual void begin_control(std::string_view id) = 0;
  virtual Use end_control() = 0;

  /// An editor that only this back end has, for a chain's key or a path of the scene. False if there is none.
  virtual bool own_editor(Session& session, std::size_t chain, std::string_view key) = 0;
  virtual bool own_editor(Session& session, std::string_view path) = 0;

 private:
  virtual void push(std::string_view name) = 0;
  virtual void pop() = 0;
};

}  // namespace edit
