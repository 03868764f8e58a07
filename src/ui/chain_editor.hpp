#pragma once

// What the editors of a chain share. Private to this folder.

#include "ui/panels.hpp"

namespace ui {

inline constexpr std::size_t most_rows = 40;

/// One chain being edited. `state` is null while the frame shown is from before a change to its bones.
struct Editor {
  Session& session;
  std::size_t index;
  scene::Chain& chain;
  const play::ChainFrame* state;

  std::size_t bones() const {
    return !scene::on_rig(chain) ? chain.joints.size() - 1 : state ? state->shown.rotations.size() : 0;
  }
  double length() const { return state ? play::reach_of(*state).outer : 1; }
};

// dh_editor.cpp
void edit_dh(const Editor& editor, const scene::Field& field);

// limit_editors.cpp
void edit_limits(const Editor& editor, const scene::Field& field);

// target_editors.cpp
void edit_own_target(const Editor& editor, const scene::Field& field);
void edit_rotation(const Editor& editor, const scene::Field& field);

}  // namespace ui
