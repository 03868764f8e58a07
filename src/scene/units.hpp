#pragma once

// A field's numbers as people read and type them.

#include "scene/field.hpp"

namespace scene {

/// A length with a logarithmic slider is shown in millimetres.
inline double shown_per_unit(const Info& info) { return info.unit == "m" && info.logarithmic ? 1000 : 1; }
inline std::string_view shown_unit(const Info& info) { return shown_per_unit(info) == 1 ? info.unit : "mm"; }

/// The digits, and the unit that is shown.
std::string with_unit(const Info& info, std::string_view digits);

/// As a slider shows its value: without the unit, and with it.
std::string slider_digits(const Info& info, double value, bool whole);
std::string slider_text(const Info& info, double value, bool whole);

/// Such as "2.5 mm", to six digits at most.
std::string value_text(const Info& info, double value);

/// The value in the field's own unit. A bare number is in the unit that is shown. Throws base::Error for
/// anything that is no number, or has a unit that does not fit.
double parse_value(const Info& info, std::string_view text);

/// The value at `fraction` of a slider's length, rounded to what the slider shows.
double slider_value(const Info& info, double fraction);
double slider_fraction(const Info& info, double value);

}  // namespace scene
