#pragma once

#include "edit/session.hpp"

namespace edit {

/// Drags the handle of a joint's limit: an end of its range, its swing, or its axis.
void drag_limit(scene::Chain& chain, const play::ChainFrame& state, Drag& drag,
                const picture::Projection& projection, const Vec2& pointer);

}  // namespace edit
