#pragma once

// Touching a control shows its effect in the picture, which fades once the control is left.

#include "edit/session.hpp"

namespace edit {

/// Call on every frame on which the control of one of a chain's keys is hovered, focused or dragged.
void touch(Session& session, std::size_t chain, std::string_view key);

/// Fades each preview in or out. Returns whether any is still fading.
bool fade_touches(std::vector<picture::Touch>& touches, double seconds);

/// The switch that keeps the effect of that key's control in the picture, or null.
bool* pin_of(scene::Show& show, std::string_view key);

}  // namespace edit
