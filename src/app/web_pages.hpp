#pragma once

#include "scene/scene.hpp"

namespace app {

/// Throws base::Error in a build with no player.
std::string_view player_script();

/// `body` and `script` are HTML.
std::string html_document(std::string_view title, std::string_view body, std::string_view script);

/// An <iklab-figure> with all that it needs inside it, but for the player.
std::string figure_element(scene::Scene scene, std::string_view attributes, std::vector<std::string>& notes);

/// One file that holds the scene and the player. Unless `theme` is "light" or "dark", it follows its
/// reader's. `notes` gets a sentence for what it leaves out. Throws base::Error in a build with no player.
std::string web_page(const scene::Scene& written, std::string_view theme, std::vector<std::string>& notes);

}  // namespace app
