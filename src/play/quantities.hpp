#pragma once

// Live values by name, such as "arm.error", for text and for exercises.

#include "play/frame.hpp"
#include "scene/scene.hpp"

namespace play {

struct Quantity {
  double value = 0;  ///< Metres, degrees or seconds. NaN for one that is only text.
  std::string text;
};

/// `name` is "chain.quantity".
std::optional<Quantity> quantity(const Frame& frame, std::string_view name);

/// Throws base::Error, with the nearest name, if `name` is no quantity of a chain in this world.
void check_quantity(const World& world, std::string_view name);

/// The names in braces that are meant as live values: those that begin with a chain or end with a quantity.
std::vector<std::string> placeholders(const World& world, std::string_view text);

/// An author's text as it is shown: with its marks, and with {chain.quantity} replaced. Anything else in
/// braces stays as it is.
std::string live_text(std::string_view authored, const scene::Scene& scene, const Frame& frame);

}  // namespace play
