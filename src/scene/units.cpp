#include "scene/units.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "base/error.hpp"
#include "base/text.hpp"

namespace scene {
namespace {

struct Unit {
  std::string_view name;
  std::string_view of;  ///< The unit that `size` is in.
  double size;
};

// clang-format off
constexpr Unit units[]{
    {"m", "m", 1}, {"cm", "m", 0.01}, {"mm", "m", 1e-3}, {"µm", "m", 1e-6}, {"μm", "m", 1e-6}, {"um", "m", 1e-6},
    {"km", "m", 1000}, {"in", "m", 0.0254}, {"ft", "m", 0.3048},
    {"°", "°", 1}, {"deg", "°", 1}, {"degrees", "°", 1}, {"rad", "°", 180 / ik::pi},
    {"°/s", "°/s", 1}, {"deg/s", "°/s", 1}, {"rad/s", "°/s", 180 / ik::pi},
    {"s", "s", 1}, {"ms", "s", 1e-3},
    {"", "", 1}, {"%", "", 0.01}};
// clang-format on

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

/// Such as 1,000, which is one in some countries and a thousand in others.
bool is_ambiguous(std::string_view number) {
  const std::size_t comma = number.find(',');
  return comma != std::string_view::npos && number.size() == comma + 4 &&
         number.substr(0, comma).find_first_of("123456789") != std::string_view::npos;
}

}  // namespace

std::string with_unit(const Info& info, std::string_view digits) {
  const std::string_view unit = shown_unit(info);
  return fmt::format("{}{}{}", digits, unit.empty() || unit.starts_with("°") ? "" : " ", unit);
}

std::string slider_digits(const Info& info, double value, bool whole) {
  const double shown = value * shown_per_unit(info);
  const bool coarse =
      whole || (info.slider && info.slider->max > 50 && std::abs(std::remainder(shown, 1)) < 1e-9);
  if (info.logarithmic && !whole) return fmt::format("{:.4g}", shown);
  // A length that was typed, as from a robot's data sheet, is shown whole.
  for (int decimals = 2; decimals <= 6 && !info.slider && info.unit == "m" && std::abs(shown) < 10;
       ++decimals) {
    if (std::abs(std::remainder(shown, std::pow(10, -decimals))) < 1e-12)
      return base::number_text(shown, decimals);
  }
  return base::number_text(shown, coarse ? 0 : info.unit == "°" ? 1 : 2);
}

std::string slider_text(const Info& info, double value, bool whole) {
  return with_unit(info, slider_digits(info, value, whole));
}

std::string value_text(const Info& info, double value) {
  return with_unit(info, fmt::format("{:.6g}", value * shown_per_unit(info) + 0.0));
}

double parse_value(const Info& info, std::string_view text) {
  std::string typed(trimmed(text));
  if (typed.starts_with("−")) typed.replace(0, std::string_view("−").size(), "-");
  std::string digits = typed.substr(0, typed.find_first_not_of("0123456789+-.,eE"));
  std::ranges::replace(digits, ',', '.');
  char* end = nullptr;
  const double number = std::strtod(digits.c_str(), &end);
  const auto length = static_cast<std::size_t>(end - digits.c_str());
  if (length == 0 || !std::isfinite(number)) base::fail("{}: \"{:.40}\" is not a number.", info.label, typed);
  if (is_ambiguous(std::string_view(typed).substr(0, length)))
    base::fail("{}: \"{:.40}\" can be read in two ways. Use a point, or no comma.", info.label, typed);

  const std::string name = base::lower(trimmed(std::string_view(typed).substr(length)));
  if (name.empty() || name == base::lower(shown_unit(info))) return number / shown_per_unit(info);
  const Unit* own = std::ranges::find(units, info.unit, &Unit::name);
  std::string known;
  for (const Unit& unit : units) {
    if (own == std::end(units) || own->of != unit.of || info.unit == "%" || unit.name.empty()) continue;
    // Rounded, so that 10 cm is the 0.1 that a file would have.
    if (unit.name == name) return std::stod(fmt::format("{:.15g}", number * unit.size / own->size));
    if (unit.name != "μm") known.append(known.empty() ? "" : ", ").append(unit.name);
  }
  base::fail("{}: the unit \"{:.20}\" is not understood. {}", info.label, name,
             known.empty() ? "Type a bare number." : "Use one of: " + known + ".");
}

double slider_value(const Info& info, double fraction) {
  const auto [low, high] = *info.slider;
  const double value =
      info.logarithmic ? low * std::pow(high / low, fraction) : low + (high - low) * fraction;
  const double digits = info.logarithmic  ? 1 - std::floor(std::log10(value))
                        : high - low > 50 ? 0
                                          : std::max(2.0, 1 - std::floor(std::log10(high - low)));
  return digits >= 0 ? std::round(value * std::pow(10, digits)) / std::pow(10, digits) : std::round(value);
}

double slider_fraction(const Info& info, double value) {
  const auto [low, high] = *info.slider;
  if (value <= low) return 0;
  return std::min(
      1.0, info.logarithmic ? std::log(value / low) / std::log(high / low) : (value - low) / (high - low));
}

}  // namespace scene
