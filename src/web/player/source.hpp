#pragma once

// A page's scene, and links to a changed state of it.

#include "scene/scene.hpp"

namespace web {

/// What a page carries.
struct Source {
  std::string scene;  ///< JSON.
  std::string rig;    ///< From `write_rig`; empty for the built-in one or none.
  std::string font;   ///< The CSS family that stands for the style's font; empty if the page has none.
};

/// Completed and checked, as on the desktop. Throws base::Error.
scene::Scene read_source(const Source& source);

/// The way from the source's scene to `scene`, as a JSON patch.
std::string link_to(const Source& source, scene::Scene scene);

/// Throws base::Error if the link is damaged.
scene::Scene follow_link(Source source, std::string_view link);

}  // namespace web
