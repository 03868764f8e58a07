#pragma once

// What can be taken hold of in a figure, for a finger and for the keyboard.

#include <set>

#include "edit/session.hpp"

namespace web {

using HandleKind = picture::Handle::Kind;

inline constexpr double finger_radius = 22;  ///< CSS pixels.

/// A finger that comes down near one of these drags it at once. On any other handle it may be about to
/// scroll.
bool is_main(HandleKind kind);

/// One of the handle's hotspots, which stands for them all; none if it has none.
std::optional<picture::Hotspot> spot_of(const edit::Session& session, const picture::Handle& handle);

/// Clear buttons over the handles. They take the keyboard's focus. `scale` is CSS pixels a point.
std::string handles_html(const edit::Session& session, double scale);

/// A sentence or two that say what to drag.
std::string invitation(const std::set<HandleKind>& kinds, bool can_orbit);

}  // namespace web
