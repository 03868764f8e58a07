#pragma once

// Points in Lua. Private to this folder.

#include "ik/math.hpp"

struct lua_State;

namespace script {

/// Defines vec, length, normalize, dot, cross and rotate.
void open_vectors(lua_State* lua);

/// A script cannot change the coordinates of a `frozen` point.
void push_point(lua_State* lua, const ik::Vec3& point, bool frozen = false);

/// Null if the value is no point.
const ik::Vec3* to_point(lua_State* lua, int index);

}  // namespace script
