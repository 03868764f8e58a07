#include "script/run.hpp"

#include <algorithm>
#include <cmath>
#include <lua.hpp>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "script/sandbox.hpp"
#include "script/vectors.hpp"

namespace script {
namespace {

/// A solve under way. The functions that Lua calls hold nothing else, since an error jumps out of them.
struct Solve {
  const Request& request;
  ik::Trace* trace;
  Sandbox& sandbox;
  std::vector<double> lengths;
  Run run;

  double miss() const { return glm::distance(run.points.back(), request.target); }
};

Solve& solve_of(lua_State* lua) { return *static_cast<Solve*>(lua_touserdata(lua, lua_upvalueindex(1))); }

/// The joint, from 0, that the key names; -1 if it names none.
int joint_named(lua_State* lua) {
  const lua_Integer key = lua_type(lua, 2) == LUA_TNUMBER ? lua_tointeger(lua, 2) : 0;
  return key >= 1 && key <= std::ssize(solve_of(lua).run.points) ? static_cast<int>(key) - 1 : -1;
}

int read_point(lua_State* lua) {
  if (joint_named(lua) < 0) return 0;
  push_point(lua, solve_of(lua).run.points[joint_named(lua)], true);
  return 1;
}

int write_point(lua_State* lua) {
  constexpr double farthest = 1e12;
  Solve& solve = solve_of(lua);
  const int joint = joint_named(lua);
  const Vec3* point = to_point(lua, 3);
  if (joint < 0)
    return luaL_error(lua, "p has only the points 1 to %d", static_cast<int>(solve.run.points.size()));
  if (!point) return luaL_error(lua, "p[%d] must be a point, not %s", joint + 1, luaL_typename(lua, 3));
  if (!(glm::length(*point) < farthest))
    return luaL_error(lua,
                      "p[%d] became NaN or infinite: is acos given more than 1, or something divided by 0?",
                      joint + 1);
  solve.run.points[joint] = *point;
  if (solve.trace && solve.trace->steps.size() < solve.trace->max_steps) {
    const int line = std::max(1, Sandbox::line_of(lua));
    solve.trace->steps.push_back({.iteration = solve.run.iterations,
                                  .pass = ik::Pass::assign,
                                  .joint = joint,
                                  .joints = solve.run.points,
                                  .line = line});
  }
  return 0;
}

int count_points(lua_State* lua) {
  lua_pushinteger(lua, std::ssize(solve_of(lua).run.points));
  return 1;
}

/// Many times what a solver with tables of matrices needs for one iteration.
std::int64_t steps_an_iteration(const Request& request) {
  const std::int64_t joints = std::ssize(request.points);
  return std::min<std::int64_t>(2'000'000 + 2000 * joints * joints, 50'000'000);
}

int iterate_until_done(lua_State* lua) {
  Solve& solve = *static_cast<Solve*>(lua_touserdata(lua, 1));
  constexpr luaL_Reg access[]{
      {"__index", read_point}, {"__newindex", write_point}, {"__len", count_points}, {nullptr, nullptr}};
  lua_newtable(lua);
  const int points = lua_gettop(lua);
  lua_newtable(lua);
  lua_pushvalue(lua, 1);
  luaL_setfuncs(lua, access, 1);
  lua_pushliteral(lua, "points");
  lua_setfield(lua, -2, "__metatable");
  lua_setmetatable(lua, points);

  solve.sandbox.allow(steps_an_iteration(solve.request));
  Sandbox::load(lua, solve.request.code);
  if (lua_getglobal(lua, "iterate") != LUA_TFUNCTION)
    return luaL_error(lua, "the script must define function iterate(p, lengths, target), and not as a local");
  const int iterate = lua_gettop(lua);
  while (solve.miss() > solve.request.tolerance && solve.run.iterations < solve.request.iterations) {
    solve.run.too_slow = solve.sandbox.steps() > solve.request.steps;
    if (solve.run.too_slow)
      return luaL_error(lua, "the script's time ran out after %d iterations", solve.run.iterations);
    solve.sandbox.allow(steps_an_iteration(solve.request));
    if (solve.trace) solve.trace->errors.push_back(solve.miss());
    ++solve.run.iterations;
    lua_pushvalue(lua, iterate);
    lua_pushvalue(lua, points);
    lua_createtable(lua, static_cast<int>(solve.lengths.size()), 0);
    for (int i = 0; i < std::ssize(solve.lengths); ++i) {
      lua_pushnumber(lua, solve.lengths[i]);
      lua_rawseti(lua, -2, i + 1);
    }
    push_point(lua, solve.request.target, true);
    lua_call(lua, 3, 0);
  }
  return 0;
}

std::string flaw_in(const Solve& solve) {
  const std::vector<Vec3>& points = solve.run.points;
  double rounding = 1e-12 * glm::length(points[0]);
  for (const double length : solve.lengths) rounding += 1e-6 * length;
  const auto size = [](double metres) {
    return metres < 0.1 ? fmt::format("{:.2g} mm", metres * 1000) : fmt::format("{:.3g} m", metres);
  };
  if (const double moved = glm::distance(points[0], solve.request.points[0]); moved > rounding)
    return fmt::format("the root, p[1], has moved by {}", size(moved));
  for (std::size_t i = 0; i < solve.lengths.size(); ++i) {
    const double gain = glm::distance(points[i], points[i + 1]) - solve.lengths[i];
    if (std::abs(gain) > rounding)
      return fmt::format("the bone from p[{}] to p[{}] is {} by {}", i + 1, i + 2,
                         gain > 0 ? "stretched" : "shortened", size(std::abs(gain)));
  }
  return "";
}

}  // namespace

Run run(const Request& request, ik::Trace* trace) {
  Sandbox sandbox(request.stop);
  Solve solve{request, trace, sandbox, {}, {request.points}};
  for (std::size_t i = 1; i < request.points.size(); ++i)
    solve.lengths.push_back(glm::distance(request.points[i - 1], request.points[i]));
  const Failure failure = sandbox.run(iterate_until_done, &solve);
  if (trace) trace->errors.push_back(solve.miss());
  Run& done = solve.run;
  done.error = failure.line > 0 ? fmt::format("line {}: {}", failure.line, failure.message) : failure.message;
  done.error_line = failure.line;
  done.flaw = flaw_in(solve);
  done.printed = base::valid_utf8(sandbox.printed());
  done.steps = sandbox.steps();
  done.seconds = sandbox.seconds();
  return std::move(done);
}

std::string clean_code(std::string_view bytes) {
  if (bytes.size() > max_kilobytes << 10U) base::fail("a script may have at most {} kB", max_kilobytes);
  if (bytes.find('\0') != std::string_view::npos)
    base::fail("it holds a zero byte, as UTF-16 and compiled Lua do; save it as text in UTF-8");
  std::string code = base::valid_utf8(base::without_bom(bytes));
  for (std::size_t at = code.find('\r'); at != std::string::npos; at = code.find('\r', at))
    code.replace(at, code.compare(at, 2, "\r\n") == 0 ? 2 : 1, "\n");
  return code;
}

std::string_view code_line(std::string_view code, int number) {
  for (; number > 1 && !code.empty(); --number)
    code.remove_prefix(std::min(code.find('\n'), code.size() - 1) + 1);
  code = code.substr(0, code.find('\n'));
  return code.substr(std::min(code.find_first_not_of(" \t"), code.size()));
}

}  // namespace script
