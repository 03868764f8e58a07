#pragma once

#include <optional>
#include <span>

#include "scene/field.hpp"

namespace web {

/// Something that the reader did to the control with that id.
struct Event {
  std::string id;
  std::string value;
};

/// Controls in immediate mode: each call writes its HTML, and returns true if the event was its own.
class Form {
 public:
  explicit Form(const Event* event = nullptr) : event_(event) {}

  std::string html;
  /// Keeps controls with the same label apart.
  std::string scope;

  struct Button {
    std::string_view label;
    std::string_view kind;  ///< A CSS class.
    bool enabled = true;
    std::string_view inside;  ///< HTML, in place of the label.
  };
  bool button(std::string_view id, const Button& button);
  bool checkbox(const scene::Info& info, bool& value);
  /// A slider where `info` has a range for one, and a box to type in.
  bool number(const scene::Info& info, double& value, bool whole = false);
  bool scrubber(std::string_view label, double& value, double most, double step, std::string_view shown,
                std::span<const double> pops = {});
  std::optional<std::size_t> choice(const scene::Info& info, std::span<const std::string_view> names,
                                    std::size_t chosen);
  /// Handed in with Enter or a button.
  bool answer(std::string& typed);
  /// `marked` is a line from 1, or 0.
  bool code(std::string& text, int marked);

 private:
  /// The value of the event for that label, if it is this one.
  const std::string* sent(std::string_view label) const;
  std::string attributes(std::string_view label) const;

  const Event* event_;
};

}  // namespace web
