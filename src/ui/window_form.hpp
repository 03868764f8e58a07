#pragma once

// The shared panels' form, drawn with ImGui. Private to this folder.

#include "edit/panels/panels.hpp"
#include "ui/widgets.hpp"

namespace ui {

class WindowForm final : public edit::Form {
 public:
  /// Controls stand side by side, and a scrubber leaves this many points free after it.
  std::optional<double> bar_end;
  /// A choice has no label, and is this wide.
  std::optional<double> bare_width;

  bool is_for_authors() const override { return true; }
  void words(std::string_view text, edit::Tone tone, edit::Voice voice) override;
  void box(std::string_view title, edit::Tone tone, std::string_view text) override;
  void chain_heading(std::string_view title, const scene::Chain& chain, std::string_view verdict,
                     ik::Status status, std::string_view detail) override;
  void hold_still(std::string_view key) override;
  bool section(std::string_view title, std::string_view help) override;
  bool button(const edit::Button& button) override;
  bool checkbox(const scene::Info& info, bool& value) override;
  bool number(const scene::Info& info, double& value, bool whole) override;
  bool numbers(const scene::Info& info, const scene::Numbers& numbers) override;
  edit::RowEdit row(const scene::Info& info, const scene::Numbers& numbers, bool first) override;
  std::optional<std::size_t> choice(const scene::Info& info, std::span<const std::string> names,
                                    std::string_view shown) override;
  bool toggle(const scene::Info& info, std::span<const std::string> names, bool second) override;
  bool text(const scene::Info& info, std::string& value) override;
  bool option(int index, std::string_view text, bool chosen, bool right) override;
  bool answer(std::string& typed) override;
  bool scrubber(const edit::Scrubber& scrubber, double& value) override;
  std::optional<std::size_t> menu(const scene::Info& info, std::span<const std::string> items) override;
  bool is_pointed_at() const override;
  void identify(std::string_view path, std::optional<bool> keyed) override;
  void begin_control(std::string_view id) override;
  edit::Use end_control() override;
  bool own_editor(edit::Session& session, std::size_t chain, std::string_view key) override;
  bool own_editor(edit::Session& session, std::string_view path) override;

 private:
  void push(std::string_view name) override;
  void pop() override;

  /// Draws a label if there is one, and then the control, and notes where they are.
  template <class Draw>
  auto in_row(const scene::Info* labelled, const Draw& draw);

  /// Of the last control.
  Rect line_;
  Rect bar_;
  double grip_ = 0.5;  ///< The fraction of the bar at which a pointer holds it.

  struct Control {
    Vec2 corner;
    bool was_active = false;  ///< Some earlier control was.
  };
  std::vector<Control> controls_;
  std::vector<std::unique_ptr<ui::Scope>> scopes_;
};

}  // namespace ui
