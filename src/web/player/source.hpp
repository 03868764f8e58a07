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

/// As it is written, and checked as on the desktop. Throws base::Error.
scene::Scene read_source(const Source& source);

/// The page that `shown` is on, and how it differs from what its author set: a JSON object of paths and
/// values.
std::string link_to(const scene::Scene& written, const scene::Scene& shown);

/// What the link shows, completed. Throws base::Error if it is damaged.
scene::Scene follow_link(const scene::Scene& written, std::string_view link);

}  // namespace web
