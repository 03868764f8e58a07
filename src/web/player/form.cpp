#include "web/player/form.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/markup.hpp"
#include "base/text.hpp"
#include "scene/units.hpp"
#include "scene/xml.hpp"
#include "web/html.hpp"

namespace web {
namespace {

using scene::escape_xml;

std::string_view class_of(edit::Tone tone) {
  constexpr std::string_view classes[]{"", "muted", "accent", "good", "warning"};
  return classes[static_cast<std::size_t>(tone)];
}

std::optional<double> number_in(const std::string* text) {
  return text ? base::to_number(*text) : std::nullopt;
}

/// A browser's slider, whose places are whole numbers from 0 to `last`.
struct Notches {
  const scene::Info& info;
  bool whole;
  double last = whole && !info.logarithmic ? info.slider->max - info.slider->min : 360;

  double of(double value) const { return std::round(last * scene::slider_fraction(info, value)); }
  double value_at(double notch) const {
    const double value = scene::slider_value(info, std::clamp(notch / last, 0.0, 1.0));
    return whole ? std::round(value) : value;
  }
  /// Values are rounded, so one notch on may be the same value. An arrow key must still move it.
  double moved(double value, double notch) const {
    const double way = notch > of(value) ? 1 : -1;
    if (notch == of(value)) return value;
    while (notch > 0 && notch < last && (of(value_at(notch)) - of(value)) * way <= 0) notch += way;
    return value_at(notch);
  }
};

}  // namespace

const std::string* HtmlForm::sent(std::string_view label) {
  if (!event_ || event_->id != scope() + std::string(label)) return nullptr;
  use_ = edit::Use::working;
  return &event_->value;
}

std::string HtmlForm::attributes(std::string_view label) const {
  return fmt::format(R"(data-id="{}{}")", escape_xml(scope()), escape_xml(label));
}

std::string HtmlForm::finish() {
  return std::exchange(html_, "") + (std::exchange(in_columns_, false) ? "</section></div>" : "");
}

void HtmlForm::words(std::string_view text, edit::Tone tone, edit::Voice voice) {
  if (voice == edit::Voice::title) return add(element("h2", "", to_html(text)));
  const bool is_news = voice == edit::Voice::body && tone != edit::Tone::plain;
  html_ += fmt::format(R"(<p class="{} {}"{}>{}</p>)", voice == edit::Voice::small ? "muted" : "prose",
                       class_of(tone), is_news ? R"( role="status")" : "", to_html(text));
}

void HtmlForm::box(std::string_view title, edit::Tone tone, std::string_view text) {
  html_ += fmt::format(R"(<div class="box"><h3 class="{}">{}</h3><p>{}</p></div>)", class_of(tone),
                       escape_xml(title), to_html(text));
}

void HtmlForm::chain_heading(std::string_view title, const scene::Chain& chain, std::string_view verdict,
                             ik::Status status, std::string_view detail) {
  html_ += std::exchange(in_columns_, true) ? "</section><section>" : R"(<div class="controls"><section>)";
  html_ += fmt::format(
      R"(<h3><span class="dot" data-style="background:{}"></span>{}<span class="status" data-style="color:{}">{}</span></h3><p class="muted result">{}</p>)",
      picture::hex_of(chain_color(theme_, chain)), to_html(title),
      picture::hex_of(status_color(theme_, status)), verdict, escape_xml(detail));
}

bool HtmlForm::section(std::string_view title, std::string_view /*help*/) {
  add(element("p", "muted", escape_xml(title)));
  return true;
}

bool HtmlForm::button(const edit::Button& button) {
  const std::string_view id = button.id.empty() ? button.label : button.id;
  html_ += fmt::format(
      R"(<button type="button" class="{} {}" {} aria-disabled="{}"{}{}>{}</button>)",
      button.chosen ? "chosen" : "", class_of(button.tone), attributes(id), !button.enabled,
      button.width > 0 ? fmt::format(R"( data-style="min-width:{}px")", button.width) : "",
      button.label == "←" || button.label == "→" ? fmt::format(R"( aria-label="{} move")", id) : "",
      escape_xml(button.label));
  return button.enabled && sent(id);
}

bool HtmlForm::checkbox(const scene::Info& info, bool& value) {
  const std::string* state = sent(info.label);
  if (state) value = *state == "true";
  html_ +=
      fmt::format(R"(<label class="check" title="{}"><input type="checkbox" {} data-value="{}">{}</label>)",
                  escape_xml(info.help), attributes(info.label), value, escape_xml(info.label));
  return state != nullptr;
}

bool HtmlForm::number(const scene::Info& info, double& value, bool whole) {
  const std::string slider = std::string(info.label) + "/slider";
  std::optional<double> wanted;
  if (const std::string* typed = sent(info.label)) wanted = scene::parse_value(info, *typed);
  if (const auto notch = info.slider ? number_in(sent(slider)) : std::nullopt)
    wanted = Notches{info, whole}.moved(value, *notch);
  if (wanted) value = std::clamp(whole ? std::round(*wanted) : *wanted, info.range.min, info.range.max);
  const std::string label = escape_xml(info.label);
  const std::string shown = fmt::format(
      "{:.{}g}", std::abs(value) < 1e-9 ? 0 : value * scene::shown_per_unit(info), info.unit == "°" ? 4 : 6);
  html_ += fmt::format(R"(<div class="number" title="{}"><span aria-hidden="true">{}</span>)",
                       escape_xml(info.help), label);
  if (info.slider) {
    const Notches notches{info, whole};
    html_ += fmt::format(
        R"(<input type="range" aria-label="{}" aria-valuetext="{}" max="{}" {} data-value="{}">)", label,
        scene::with_unit(info, shown), notches.last, attributes(slider), notches.of(value));
  }
  html_ += fmt::format(
      R"(<input type="text" inputmode="{}" autocomplete="off" aria-label="{}" {} data-value="{}"><span>{}</span></div>)",
      info.range.min < 0 ? "text" : "decimal", label, attributes(info.label), shown, scene::shown_unit(info));
  return wanted.has_value();
}

bool HtmlForm::numbers(const scene::Info& info, const scene::Numbers& numbers) {
  bool changed = false;
  for (std::size_t i = 0; i < numbers.size; ++i) {
    const std::string label = fmt::format("{} {}", info.label, "xyzw"[i]);
    scene::Info part = info;
    part.label = label;
    changed |= number(part, *numbers.values[i], false);
  }
  return changed;
}

edit::RowEdit HtmlForm::row(const scene::Info& info, const scene::Numbers& numbers, bool /*first*/) {
  return this->numbers(info, numbers) ? edit::RowEdit::changed : edit::RowEdit::none;
}

bool HtmlForm::scrubber(const edit::Scrubber& scrubber, double& value) {
  const auto& [id, most, step, shown, pops] = scrubber;
  const std::optional<double> wanted = number_in(sent(id));
  if (wanted) value = std::clamp(*wanted * step, 0.0, most);
  std::string ticks;
  for (const double pop : pops)
    ticks += fmt::format(R"(<rect x="{:.2f}%" width="2" height="7"/>)", 100 * pop);
  html_ += fmt::format(
      R"(<span class="scrubber"><span class="track"><input type="range" aria-label="{}" aria-valuetext="{}" max="{}" {} data-value="{}"><svg aria-hidden="true">{}</svg></span><span aria-hidden="true">{}</span></span>)",
      id, shown, std::round(most / step), attributes(id), std::floor(value / step + 1e-6), ticks, shown);
  return wanted.has_value();
}

std::optional<std::size_t> HtmlForm::choice(const scene::Info& info, std::span<const std::string> names,
                                            std::string_view shown) {
  std::string options;
  for (const std::string& name : names) options += fmt::format("<option>{}</option>", escape_xml(name));
  html_ += fmt::format(
      R"(<label class="choice" title="{}"><span>{}</span><select {} data-value="{}">{}</select></label>)",
      escape_xml(info.help), escape_xml(info.label), attributes(info.label), escape_xml(shown), options);
  const std::string* name = sent(info.label);
  const auto found = name ? std::ranges::find(names, *name) : names.end();
  return found == names.end() ? std::nullopt : std::optional<std::size_t>(found - names.begin());
}

bool HtmlForm::toggle(const scene::Info& info, std::span<const std::string> names, bool second) {
  return choice(info, names, names[second]) == static_cast<std::size_t>(!second);
}

bool HtmlForm::option(int index, std::string_view text, bool chosen, bool right) {
  const std::string id = fmt::format("Choice {}", index + 1);
  html_ += fmt::format(R"(<button type="button" class="option {}" {}>{}</button>)",
                       !chosen ? ""
                       : right ? "good"
                               : "warning",
                       attributes(id), to_html(text));
  return sent(id) != nullptr;
}

bool HtmlForm::answer(std::string& typed) {
  const std::string* text = sent("Answer");
  if (text) typed = *text;
  html_ += fmt::format(
      R"(<form class="answer" {}><input name="answer" aria-label="Your answer" placeholder="a number" autocomplete="off"><button>Check</button></form>)",
      attributes("Answer"));
  return text != nullptr;
}

void HtmlForm::begin_control(std::string_view id) {
  const std::string whole = scope() + std::string(id);
  use_ = whole == touched_ ? edit::Use::touching : edit::Use::none;
  html_ += fmt::format(R"(<div data-touch="{}">)", escape_xml(whole));
}

edit::Use HtmlForm::end_control() {
  html_ += "</div>";
  return use_;
}

bool HtmlForm::own_editor(edit::Session& session, std::size_t chain, std::string_view key) {
  if (key == "script") offer_script(*this, session, chain);
  return key == "script";
}

bool HtmlForm::code(std::string& text, int marked) {
  const std::string* typed = sent("Code");
  if (typed) text = *typed;
  const auto lines = std::ranges::count(text, '\n') + 1;
  std::string numbers;
  for (int line = 1; line <= lines; ++line)
    numbers += line == marked ? fmt::format("<mark>{}</mark>\n", line) : fmt::format("{}\n", line);
  html_ += fmt::format(
      R"(<div class="code"><pre aria-hidden="true">{}</pre><textarea aria-label="Lua code" rows="{}" wrap="off" spellcheck="false" autocapitalize="off" autocorrect="off" {} data-value="{}"></textarea></div>)",
      numbers, lines + 1, attributes("Code"), escape_xml(text));
  return typed != nullptr;
}

}  // namespace web
