#pragma once

#include "scene/scene.hpp"

namespace app {

/// One file that holds the scene and the player. Unless `theme` is "light" or "dark", it follows its
/// reader's. `notes` gets a sentence for what it leaves out. Throws base::Error in a build with no player.
std::string web_page(const scene::Scene& written, std::string_view theme, std::vector<std::string>& notes);

}  // namespace app
