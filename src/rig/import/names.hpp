#pragma once

#include <span>
#include <string>

namespace rig {

/// The first to have a name keeps it; later ones become "name_2", "name_3" and so on.
void number_repeats(std::span<std::string* const> names);

}  // namespace rig
