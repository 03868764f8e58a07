#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "base/image.hpp"

namespace rig {

/// Those of one rig, by name, so that each is decoded once.
using Textures = std::map<std::string, std::shared_ptr<const base::Image>>;

/// A PNG or JPEG, scaled down to at most 2048 px a side. If it cannot be decoded, or `read_bytes` throws
/// base::Error, it is null and a warning gives the cause.
std::shared_ptr<const base::Image> load_texture(Textures& textures, const std::string& name,
                                                const std::function<std::string()>& read_bytes,
                                                std::vector<std::string>& warnings);

}  // namespace rig
