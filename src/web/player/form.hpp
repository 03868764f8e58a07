#pragma once

// The shared panels' form, written as HTML.

#include "edit/panels/panels.hpp"

namespace web {

/// Something that the reader did to the control with that id.
struct Event {
  std::string id;
  std::string value;
};

/// Each call writes its HTML, and returns true if the event was its own.
class HtmlForm final : public edit::Form {
 public:
  /// `touched` is the id of the control that is under the pointer or has the focus.
  HtmlForm(const Event* event, std::string_view touched, const picture::Theme& theme)
      : event_(event), touched_(touched), theme_(theme) {}

  /// With each chain's controls in a column of their own, where there is room.
  std::string finish();
  void add(std::string_view markup) { html_ += markup; }

  bool is_for_authors() const override { return false; }
  void words(std::string_view text, edit::Tone tone, edit::Voice voice) override;
  void box(std::string_view title, edit::Tone tone, std::string_view text) override;
  void chain_heading(std::string_view title, const scene::Chain& chain, std::string_view verdict,
                     ik::Status status, std::string_view detail) override;
  void hold_still(std::string_view /*key*/) override {}
  bool section(std::string_view title, std::string_view help) override;
  bool button(const edit::Button& button) override;
  bool checkbox(const scene::Info& info, bool& value) override;
  bool number(const scene::Info& info, double& value, bool whole) override;
  bool numbers(const scene::Info& info, const scene::Numbers& numbers) override;
  edit::RowEdit row(const scene::Info& info, const scene::Numbers& numbers, bool first) override;
  std::optional<std::size_t> choice(const scene::Info& info, std::span<const std::string> names,
                                    std::string_view shown) override;
  bool toggle(const scene::Info& info, std::span<const std::string> names, bool second) override;
  bool text(const scene::Info& /*info*/, std::string& /*value*/) override { return false; }
  bool option(int index, std::string_view text, bool chosen, bool right) override;
  bool answer(std::string& typed) override;
  bool scrubber(const edit::Scrubber& scrubber, double& value) override;
  std::optional<std::size_t> menu(const scene::Info& /*info*/,
                                  std::span<const std::string> /*items*/) override {
    return std::nullopt;
  }
  bool is_pointed_at() const override { return false; }
  void identify(std::string_view /*path*/, std::optional<bool> /*keyed*/) override {}
  void begin_control(std::string_view id) override;
  edit::Use end_control() override;
  bool own_editor(edit::Session& session, std::size_t chain, std::string_view key) override;
  bool own_editor(edit::Session& /*session*/, std::string_view /*path*/) override { return false; }

  /// `marked` is a line from 1, or 0.
  bool code(std::string& text, int marked);

 private:
  void push(std::string_view name) override { scopes_.push_back(scope() + std::string(name) + '/'); }
  void pop() override { scopes_.pop_back(); }
  std::string scope() const { return scopes_.empty() ? "" : scopes_.back(); }

  /// The value of the event for that label, if it is this one.
  const std::string* sent(std::string_view label);
  std::string attributes(std::string_view label) const;

  const Event* event_;
  std::string_view touched_;
  const picture::Theme& theme_;
  std::string html_;
  std::vector<std::string> scopes_;
  bool in_columns_ = false;
  edit::Use use_ = edit::Use::none;
};

/// The code, its errors and its grade.
void offer_script(HtmlForm& form, edit::Session& session, std::size_t chain);

}  // namespace web
