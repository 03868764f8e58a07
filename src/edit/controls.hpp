#pragma once

// The controls that a lesson's page or a web page offers, as the window and the web player share them.

#include "scene/field.hpp"

namespace edit {

/// The scene's `controls` or, without those, the few that matter most.
std::vector<std::string> offered_controls(const scene::Scene& scene);

/// Whether the path leads to a field that is there. Looking must not create it.
bool has_field(const scene::Scene& scene, std::string_view path);

/// A number that is no field of its own. `info.label` is left for `name`.
struct Slider {
  std::string name;
  scene::Info info;
  double value = 0;
  std::function<void(double)> set;
};

/// A field with two states, shown by their names.
struct Switch {
  std::array<std::string_view, 2> names;
  bool second = false;
  std::function<void()> flip;
};

/// Nothing if the chain's field with that key is no such field.
std::optional<Switch> switch_of(scene::Chain& chain, std::string_view key);

std::vector<Slider> length_sliders(scene::Scene& scene, std::size_t chain);

/// The input pose at the scene's time. A hinge is posed about its own axis, and any other joint about Z.
std::vector<Slider> angle_sliders(scene::Scene& scene, std::size_t chain);

}  // namespace edit
