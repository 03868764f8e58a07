#pragma once

#include <span>
#include <string>
#include <string_view>

namespace rig {

/// Bytes that are not part of a UTF-8 sequence are read as Latin-1, which older exporters wrote.
std::string valid_utf8(std::string_view text);

/// The first to have a name keeps it; later ones become "name_2", "name_3" and so on.
void number_repeats(std::span<std::string* const> names);

/// "a%20b" gives "a b".
std::string decode_uri(std::string_view uri);

}  // namespace rig
