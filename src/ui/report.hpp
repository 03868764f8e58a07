#pragma once

#include "ui/window.hpp"

namespace ui {

/// Where each control and handle is, and each chain's result, as JSON: for scripts that drive the window.
std::string report(const edit::Session& session, const Backdrop& backdrop, double pixels_per_point);

}  // namespace ui
