#pragma once

// The homework scripts, each with the part to write left out.

#include <array>
#include <string>
#include <string_view>

namespace script {

inline constexpr std::array<std::string_view, 5> starters{"two-bone", "fabrik", "ccd", "transpose", "dls"};

/// A scene names a starter by this and its name, in place of a file.
inline constexpr std::string_view starter_prefix = "starter:";

/// The code of a file such as "starter:ccd". Throws base::Error if there is none.
std::string starter_code(std::string_view file);

}  // namespace script
