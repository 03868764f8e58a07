#pragma once

// A variation of a scene is the scene with some paths set to other values: a page, a link, --set.

#include "scene/field.hpp"

namespace scene {

/// Whether `path` is `outer`, or leads into it.
bool is_within(std::string_view path, std::string_view outer);

/// The chain that a path such as "chains.arm.weight" goes into, and the rest of the path.
std::optional<std::pair<std::size_t, std::string_view>> into_chain(const World& world, std::string_view path);

/// The path of a field, if it is one of this scene's.
std::optional<std::string> path_to(Scene& scene, const Field& field);

/// `base` with each path set, in the patch's order. Throws base::Error naming the path.
Scene varied(Scene base, const Patch& patch);

/// What makes `from` into `to`, in the order that a file gives it back. It sets as little as it can, and
/// calls chains, bodies and props by their names. The lesson is no part of it.
Patch difference(Scene from, Scene to);

}  // namespace scene
