#pragma once

#include <map>
#include <string_view>

namespace assets {

/// The embedded files' bytes by file name, without folders.
const std::map<std::string_view, std::string_view>& files();

}  // namespace assets
