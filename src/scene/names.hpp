#pragma once

#include <span>
#include <string>
#include <string_view>

#include "scene/world.hpp"

namespace scene {

/// `unknown key "x"; did you mean "y"? Allowed: ...`
std::string unknown(std::string_view kind, std::string_view given, std::span<const std::string> allowed);

/// The index of the chain of that name. Throws base::Error, suggesting the nearest.
std::size_t chain_named(const World& world, std::string_view name);

/// `wanted`, with a number added if a chain has that name already.
std::string unused_name(const World& world, const std::string& wanted);

}  // namespace scene
