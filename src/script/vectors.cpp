// A Lua error jumps out of these functions, so none of them holds a value that has a destructor.

#include "script/vectors.hpp"

#include <cmath>
#include <lua.hpp>
#include <new>

namespace script {
namespace {

using ik::Vec3;

struct Point {
  Vec3 value;
  bool frozen;
};

/// Its address is the registry's key for the points' metatable.
constexpr char point_key = 0;

/// Scripts have no other userdata.
Point& point_argument(lua_State* lua, int index) {
  if (lua_type(lua, index) != LUA_TUSERDATA) luaL_typeerror(lua, index, "point");
  return *static_cast<Point*>(lua_touserdata(lua, index));
}

Vec3 argument(lua_State* lua, int index) { return point_argument(lua, index).value; }

int give(lua_State* lua, const Vec3& point) {
  push_point(lua, point);
  return 1;
}

int give(lua_State* lua, double number) {
  lua_pushnumber(lua, number);
  return 1;
}

/// 0 to 2 for "x", "y" and "z"; otherwise -1.
int coordinate(lua_State* lua) {
  const char* key = lua_type(lua, 2) == LUA_TSTRING ? lua_tostring(lua, 2) : "";
  return key[0] >= 'x' && key[0] <= 'z' && key[1] == 0 ? key[0] - 'x' : -1;
}

int read_member(lua_State* lua) {
  if (const int axis = coordinate(lua); axis >= 0) return give(lua, argument(lua, 1)[axis]);
  if (lua_rawget(lua, lua_upvalueindex(1)) == LUA_TNIL) luaL_error(lua, "a point has only .x, .y and .z");
  return 1;
}

int write_member(lua_State* lua) {
  Point& point = point_argument(lua, 1);
  if (point.frozen)
    luaL_error(lua, "this point is a copy, so changing it would move nothing; make a new one with vec");
  if (coordinate(lua) < 0) luaL_error(lua, "a point has only .x, .y and .z");
  point.value[coordinate(lua)] = luaL_checknumber(lua, 3);
  return 0;
}

int add_or_subtract(lua_State* lua, double sign) {
  if (lua_isnil(lua, 1) || lua_isnil(lua, 2))
    luaL_error(lua, "a point is missing (nil); is a name misspelt, or an index outside 1 to #p?");
  if (!to_point(lua, 1) || !to_point(lua, 2))
    luaL_error(lua, "a point can be added to or taken from only another point, not a %s",
               luaL_typename(lua, to_point(lua, 1) ? 2 : 1));
  return give(lua, argument(lua, 1) + sign * argument(lua, 2));
}

int multiply(lua_State* lua) {
  const int point = to_point(lua, 1) ? 1 : 2;
  if (lua_isnil(lua, 3 - point))
    luaL_error(lua, "a number is missing (nil); is a name misspelt, or an index outside 1 to #lengths?");
  if (lua_type(lua, 3 - point) != LUA_TNUMBER)
    luaL_error(lua, "a point can be multiplied only by a number; for two points there are dot and cross");
  return give(lua, argument(lua, point) * lua_tonumber(lua, 3 - point));
}

int divide(lua_State* lua) {
  if (lua_type(lua, 2) != LUA_TNUMBER) luaL_error(lua, "a point can be divided only by a number");
  return give(lua, argument(lua, 1) / lua_tonumber(lua, 2));
}

/// Zero stays zero, as it does in game engines.
Vec3 unit(const Vec3& v) { return v == Vec3(0) ? v : v / glm::length(v); }

int rotate(lua_State* lua) {
  const Vec3 v = argument(lua, 1);
  const Vec3 axis = unit(argument(lua, 2));
  const double angle = luaL_checknumber(lua, 3);
  return give(lua, axis == Vec3(0) && !std::isnan(angle) ? v : ik::turn_about(axis, angle) * v);
}

int describe(lua_State* lua) {
  const Vec3 v = argument(lua, 1);
  lua_pushfstring(lua, "vec(%f, %f, %f)", v.x, v.y, v.z);
  return 1;
}

constexpr luaL_Reg functions[]{
    {"vec",
     [](lua_State* lua) {
       return give(lua, {luaL_checknumber(lua, 1), luaL_checknumber(lua, 2), luaL_optnumber(lua, 3, 0)});
     }},
    {"length", [](lua_State* lua) { return give(lua, glm::length(argument(lua, 1))); }},
    {"normalize", [](lua_State* lua) { return give(lua, unit(argument(lua, 1))); }},
    {"dot", [](lua_State* lua) { return give(lua, glm::dot(argument(lua, 1), argument(lua, 2))); }},
    {"cross", [](lua_State* lua) { return give(lua, glm::cross(argument(lua, 1), argument(lua, 2))); }},
    {"rotate", rotate},
    {nullptr, nullptr}};

constexpr luaL_Reg operators[]{{"__add", [](lua_State* lua) { return add_or_subtract(lua, 1); }},
                               {"__sub", [](lua_State* lua) { return add_or_subtract(lua, -1); }},
                               {"__unm", [](lua_State* lua) { return give(lua, -argument(lua, 1)); }},
                               {"__mul", multiply},
                               {"__div", divide},
                               {"__eq",
                                [](lua_State* lua) {
                                  lua_pushboolean(lua, argument(lua, 1) == argument(lua, 2));
                                  return 1;
                                }},
                               {"__newindex", write_member},
                               {"__tostring", describe},
                               {nullptr, nullptr}};

}  // namespace

void open_vectors(lua_State* lua) {
  lua_pushglobaltable(lua);
  luaL_setfuncs(lua, functions, 0);
  lua_newtable(lua);
  luaL_setfuncs(lua, operators, 0);
  lua_newtable(lua);  // So that v:length() works too.
  luaL_setfuncs(lua, functions, 0);
  lua_pushcclosure(lua, read_member, 1);
  lua_setfield(lua, -2, "__index");
  for (const char* key : {"__name", "__metatable"}) {
    lua_pushliteral(lua, "point");
    lua_setfield(lua, -2, key);
  }
  lua_rawsetp(lua, LUA_REGISTRYINDEX, &point_key);
  lua_pop(lua, 1);
}

void push_point(lua_State* lua, const Vec3& point, bool frozen) {
  new (lua_newuserdatauv(lua, sizeof(Point), 0)) Point{point, frozen};
  lua_rawgetp(lua, LUA_REGISTRYINDEX, &point_key);
  lua_setmetatable(lua, -2);
}

const Vec3* to_point(lua_State* lua, int index) {
  return lua_type(lua, index) == LUA_TUSERDATA ? &point_argument(lua, index).value : nullptr;
}

}  // namespace script
