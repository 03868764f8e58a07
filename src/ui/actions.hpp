#pragma once

// One table of actions drives the menus, the keys and the help overlay.

#include <span>

#include "ui/session.hpp"

namespace ui {

struct Action {
  std::string_view menu;  ///< Empty for one that has only a key.
  std::string_view label;
  std::string_view key;  ///< Such as "Ctrl+Shift+S", with SDL's key names.
  void (*run)(Session&);
  bool (*enabled)(const Session&) = nullptr;
  bool (*checked)(const Session&) = nullptr;
};

std::span<const Action> actions();

/// Runs the action of that key, if it has one and no dialog is in the way.
void press(Session& session, std::string_view key);

}  // namespace ui
