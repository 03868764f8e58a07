#include "web/player/form.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "scene/xml.hpp"

namespace web {
namespace {

using scene::escape_xml;

/// A browser writes a number in one way, whatever its language.
std::optional<double> number_in(const std::string* text) {
  if (!text) return std::nullopt;
  char* end = nullptr;
  const double value = std::strtod(text->c_str(), &end);
  return end != text->c_str() && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

double to_three_digits(double value) { return std::strtod(fmt::format("{:.3g}", value).c_str(), nullptr); }

}  // namespace

const std::string* Form::sent(std::string_view label) const {
  return event_ && event_->id == scope + std::string(label) ? &event_->value : nullptr;
}

std::string Form::attributes(std::string_view label) const {
  return fmt::format(R"(data-id="{}{}")", escape_xml(scope), escape_xml(label));
}

bool Form::button(std::string_view id, const Button& button) {
  html += fmt::format(R"(<button type="button" class="{}" {} aria-disabled="{}">{}</button>)", button.kind,
                      attributes(id), !button.enabled,
                      button.inside.empty() ? escape_xml(button.label) : std::string(button.inside));
  return button.enabled && sent(id);
}

bool Form::checkbox(const scene::Info& info, bool& value) {
  const std::string* state = sent(info.label);
  if (state) value = *state == "true";
  html +=
      fmt::format(R"(<label class="check" title="{}"><input type="checkbox" {} data-value="{}">{}</label>)",
                  escape_xml(info.help), attributes(info.label), value, escape_xml(info.label));
  return state != nullptr;
}

bool Form::number(const scene::Info& info, double& value, bool whole) {
  constexpr double notches = 360;
  const std::string slider = std::string(info.label) + "/slider";
  const auto level = [&](double number) {
    return info.logarithmic ? std::log(std::max(number, 1e-300)) : number;
  };
  const auto [low, high] =
      info.slider ? std::pair(level(info.slider->min), level(info.slider->max)) : std::pair(0.0, 1.0);
  // A slider of whole numbers has a notch for each, so that every key press moves it.
  const bool counts = whole && !info.logarithmic;
  const double last = counts ? high - low : notches;
  std::optional<double> wanted = number_in(sent(info.label));
  if (const auto notch = number_in(sent(slider))) {
    const double place = low + (high - low) * *notch / last;
    wanted = to_three_digits(info.logarithmic ? std::exp(place) : std::round(place * 1e9) / 1e9);
  }
  if (wanted) value = std::clamp(whole ? std::round(*wanted) : *wanted, info.range.min, info.range.max);
  const std::string label = escape_xml(info.label);
  const std::string shown = fmt::format("{:.6g}", std::abs(value) < 1e-12 ? 0 : value);
  html += fmt::format(R"(<div class="number" title="{}"><span aria-hidden="true">{}</span>)",
                      escape_xml(info.help), label);
  if (info.slider) {
    html += fmt::format(
        R"(<input type="range" aria-label="{}" aria-valuetext="{} {}" max="{}" {} data-value="{}">)", label,
        shown, info.unit, last, attributes(slider),
        std::clamp(std::round(last * (level(value) - low) / (high - low)), 0.0, last));
  }
  html += fmt::format(
      R"(<input type="number" step="{}" aria-label="{}" {} data-value="{}"><span>{}</span></div>)",
      whole ? "1" : "any", label, attributes(info.label), shown, info.unit);
  return wanted.has_value();
}

bool Form::scrubber(std::string_view label, double& value, double most, double step, std::string_view shown,
                    std::span<const double> pops) {
  const std::optional<double> wanted = number_in(sent(label));
  if (wanted) value = std::clamp(*wanted * step, 0.0, most);
  std::string ticks;
  for (const double pop : pops)
    ticks += fmt::format(R"(<rect x="{:.2f}%" width="2" height="7"/>)", 100 * pop);
  html += fmt::format(
      R"(<span class="scrubber"><span class="track"><input type="range" aria-label="{}" aria-valuetext="{}" max="{}" {} data-value="{}"><svg aria-hidden="true">{}</svg></span><span aria-hidden="true">{}</span></span>)",
      label, shown, std::round(most / step), attributes(label), std::floor(value / step + 1e-6), ticks,
      shown);
  return wanted.has_value();
}

std::optional<std::size_t> Form::choice(const scene::Info& info, std::span<const std::string_view> names,
                                        std::size_t chosen) {
  std::string options;
  for (const std::string_view name : names) options += fmt::format("<option>{}</option>", escape_xml(name));
  html += fmt::format(
      R"(<label class="choice" title="{}"><span>{}</span><select {} data-value="{}">{}</select></label>)",
      escape_xml(info.help), escape_xml(info.label), attributes(info.label), escape_xml(names[chosen]),
      options);
  const std::string* name = sent(info.label);
  const auto found = name ? std::ranges::find(names, *name) : names.end();
  return found == names.end() ? std::nullopt : std::optional<std::size_t>(found - names.begin());
}

bool Form::answer(std::string& typed) {
  const std::string* text = sent("Answer");
  if (text) typed = *text;
  html += fmt::format(
      R"(<form class="answer" {}><input name="answer" aria-label="Your answer" placeholder="a number" autocomplete="off"><button>Check</button></form>)",
      attributes("Answer"));
  return text != nullptr;
}

bool Form::code(std::string& text, int marked) {
  const std::string* typed = sent("Code");
  if (typed) text = *typed;
  const auto lines = std::ranges::count(text, '\n') + 1;
  std::string numbers;
  for (int line = 1; line <= lines; ++line)
    numbers += line == marked ? fmt::format("<mark>{}</mark>\n", line) : fmt::format("{}\n", line);
  html += fmt::format(
      R"(<div class="code"><pre aria-hidden="true">{}</pre><textarea aria-label="Lua code" rows="{}" wrap="off" spellcheck="false" autocapitalize="off" autocorrect="off" {} data-value="{}"></textarea></div>)",
      numbers, lines + 1, attributes("Code"), escape_xml(text));
  return typed != nullptr;
}

}  // namespace web
