#pragma once

// One table of actions drives the menus, the keys and the help overlay.

#include <span>

#include "edit/session.hpp"

namespace edit {

struct Action {
  std::string_view menu;  ///< Empty for one that has only a key.
  std::string_view label;
  std::string_view key;  ///< Such as "Ctrl+Shift+S", with SDL's key names.
  void (*run)(Session&) = nullptr;
  bool (*enabled)(const Session&) = nullptr;
  bool (*checked)(const Session&) = nullptr;
};

/// A line between two groups of a menu is an action with nothing to run.
std::span<const Action> actions();

/// Runs the action of that key, if it has one and no dialog is in the way.
void press(Session& session, std::string_view key);

/// `press`, for a key from the keyboard. Escape closes an open menu. While `typing`, only the File menu's
/// keys act, and they end it first.
void take_key(Session& session, std::string_view key, bool typing);

}  // namespace edit
