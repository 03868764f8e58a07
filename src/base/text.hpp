#pragma once

#include <span>
#include <string>
#include <string_view>

namespace base {

/// ASCII letters only, whatever the locale.
std::string lower(std::string_view text);

/// The candidate with the fewest edits from `word`, letter case aside; empty if there are none.
std::string nearest(std::string_view word, std::span<const std::string> candidates);

}  // namespace base
