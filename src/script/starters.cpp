#include "script/starters.hpp"

#include "assets.hpp"
#include "base/error.hpp"

namespace script {

std::string starter_code(std::string_view file) {
  const auto found = assets::files().find(fmt::format("starter-{}.lua", file.substr(file.find(':') + 1)));
  if (!file.starts_with(starter_prefix) || found == assets::files().end())
    base::fail("{}: the starters are two-bone, fabrik, ccd, transpose and dls", file);
  return std::string(found->second);
}

}  // namespace script
