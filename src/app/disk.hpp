#pragma once

#include "edit/storage.hpp"

namespace app {

/// The computer's files, and the built-in scenes.
edit::Storage disk();

}  // namespace app
