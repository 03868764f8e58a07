#pragma once

#include "rig/rig.hpp"

namespace rig {

/// The built-in figure: skinned, 1.7 m tall, facing +Z, with the looping clips "walk", "wave" and "idle".
Rig make_character();

}  // namespace rig
