#include "script/sandbox.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <cstring>
#include <lua.hpp>
#include <memory>
#include <span>
#include <tuple>
#include <utility>

#include "assets.hpp"
#include "base/text.hpp"
#include "script/vectors.hpp"

namespace script {
namespace {

constexpr int steps_a_check = 200;
constexpr std::size_t bytes_a_step = 16;
constexpr std::size_t usual_bytes = 16U << 20U;  // Past this the script is stopped at its next step,
constexpr std::size_t most_bytes = 64U << 20U;   // and past this it gets no more.
constexpr std::size_t longest_string = 4096;     // So that no single step on a string takes long.
constexpr std::size_t most_printed = 2000;
constexpr int deepest_call = 1000;

// A few steps can be made slow, as by a table whose keys all collide, so there is a clock too. One long gap
// counts for little, since the thread may have been put aside: it can at most double the time so far.
constexpr double most_seconds = 5;
constexpr double first_gap = 0.05;

constexpr const char* too_long = "the script ran for too long; is there a loop that never ends?";
constexpr const char* too_much_memory = "the script took more than its 16 MB of memory";
constexpr const char* chunk_name = "=script";

/// Compiling it would take longer than most solves do. A state of its own leaves the first run like the rest.
std::string compiled_prelude() {
  const std::unique_ptr<lua_State, decltype(&lua_close)> lua(luaL_newstate(), lua_close);
  const std::string_view text = assets::files().at("prelude.lua");
  if (!lua || luaL_loadbuffer(lua.get(), text.data(), text.size(), "=prelude") != LUA_OK)
    throw std::bad_alloc();
  const auto keep = [](lua_State*, const void* bytes, std::size_t size, void* into) {
    static_cast<std::string*>(into)->append(static_cast<const char*>(bytes), size);
    return 0;
  };
  std::string compiled;
  lua_dump(lua.get(), keep, &compiled, 0);
  return compiled;
}

/// A table's keys as a list: numbers, then text. What it costs does not depend on Lua's own order either.
int sorted_keys(lua_State* lua) {
  using Key = std::tuple<bool, double, lua_Integer, std::string_view>;
  if (!lua_istable(lua, 1)) return luaL_error(lua, "pairs needs a table, not %s", luaL_typename(lua, 1));
  std::size_t count = 0;
  for (lua_pushnil(lua); lua_next(lua, 1) != 0; lua_pop(lua, 1)) ++count;
  const std::span keys(static_cast<Key*>(lua_newuserdatauv(lua, count * sizeof(Key), 0)), count);
  count = 0;
  for (lua_pushnil(lua); lua_next(lua, 1) != 0; lua_pop(lua, 1)) {
    const bool is_text = lua_type(lua, -2) == LUA_TSTRING;
    if (!is_text && lua_type(lua, -2) != LUA_TNUMBER)
      return luaL_error(lua, "pairs takes only numbers and text as keys");
    std::size_t size = 0;
    const char* text = is_text ? lua_tolstring(lua, -2, &size) : "";
    std::construct_at(&keys[count++], is_text, is_text ? 0 : lua_tonumber(lua, -2),
                      is_text ? 0 : lua_tointeger(lua, -2), std::string_view(text, size));
  }
  std::ranges::sort(keys);
  lua_createtable(lua, static_cast<int>(count), 0);
  lua_Integer place = 0;
  for (const auto& [is_text, number, whole, text] : keys) {
    if (is_text) {
      lua_pushlstring(lua, text.data(), text.size());
    } else if (static_cast<double>(whole) == number) {
      lua_pushinteger(lua, whole);
    } else {
      lua_pushnumber(lua, number);
    }
    lua_rawseti(lua, -2, ++place);
  }
  return 1;
}

}  // namespace

Sandbox::Sandbox(base::Stop stop) : stop_(stop) {
  static std::string prelude = compiled_prelude();
  lua_ = lua_newstate(allocate, this);
  if (!lua_) throw std::bad_alloc();
  if (!run(open, &prelude).message.empty()) halt_ = "the sandbox could not be set up";
  steps_ = 0;
  watch(halt_ ? 1 : steps_a_check);
}

Sandbox::~Sandbox() { lua_close(std::exchange(lua_, nullptr)); }

Sandbox& Sandbox::of(lua_State* lua) {
  void* self = nullptr;
  lua_getallocf(lua, &self);
  return *static_cast<Sandbox*>(self);
}

void* Sandbox::allocate(void* self, void* block, std::size_t old_size, std::size_t size) {
  Sandbox& box = *static_cast<Sandbox*>(self);
  const bool is_string = !block && old_size == LUA_TSTRING;  // Of a new block, Lua gives the type there.
  if (!block) old_size = 0;
  if (size > old_size && (size > most_bytes || box.bytes_ + size - old_size > most_bytes)) {
    box.halt_ = too_much_memory;
    box.watch(1);
    return nullptr;
  }
  box.bytes_ += size - old_size;
  if (size > old_size) box.steps_ += static_cast<std::int64_t>(size / bytes_a_step);
  if (is_string && size > longest_string) box.halt_ = "a string is longer than the limit of 4 kB";
  if (box.lua_ && size > old_size && (box.halt_ || box.bytes_ > usual_bytes)) box.watch(1);
  if (size > 0) return std::realloc(block, size);
  std::free(block);
  return nullptr;
}

void Sandbox::watch(int every) {
  if (lua_gethookcount(lua_) == every && lua_gethook(lua_)) return;
  lua_sethook(
      lua_, [](lua_State* lua, lua_Debug*) { of(lua).check(); }, LUA_MASKCOUNT, every);
}

void Sandbox::check() {
  const auto now = std::chrono::steady_clock::now();
  const std::chrono::duration<double> gap = now - std::exchange(checked_, now);
  seconds_ += std::min(first_gap + seconds_, gap.count());
  steps_ += steps_a_check;
  if (!halt_ && bytes_ > usual_bytes) {
    steps_ += static_cast<std::int64_t>(bytes_ / bytes_a_step);
    lua_gc(lua_, LUA_GCCOLLECT);
    if (bytes_ > usual_bytes) halt_ = too_much_memory;
  }
  if (lua_Debug frame; !halt_ && lua_getstack(lua_, deepest_call, &frame) != 0)
    halt_ = "calls are more than 1000 deep; does a function call itself without end?";
  if (!halt_ && (steps_ > most_steps_ || seconds_ > most_seconds || stop_.requested())) halt_ = too_long;
  watch(halt_ ? 1 : steps_a_check);
  if (!halt_) return;
  if (error_line_ == 0) error_line_ = line_of(lua_);
  lua_pushnil(lua_);
  lua_error(lua_);
}

int Sandbox::print(lua_State* lua) {
  std::string& printed = of(lua).printed_;
  const int count = lua_gettop(lua);
  for (int i = 1; i <= count && printed.size() < most_printed; ++i) {
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_pushvalue(lua, i);
    lua_call(lua, 1, 1);
    printed.append(lua_tostring(lua, -1)).push_back(i < count ? ' ' : '\n');
    lua_pop(lua, 1);
  }
  return 0;
}

int Sandbox::open(lua_State* lua) {
  const std::string& prelude = *static_cast<const std::string*>(lua_touserdata(lua, 1));
  for (const luaL_Reg library : {luaL_Reg{LUA_GNAME, luaopen_base},
                                 {LUA_MATHLIBNAME, luaopen_math},
                                 {LUA_STRLIBNAME, luaopen_string},
                                 {LUA_TABLIBNAME, luaopen_table}}) {
    luaL_requiref(lua, library.name, library.func, 1);
  }
  open_vectors(lua);
  if (luaL_loadbuffer(lua, prelude.data(), prelude.size(), "=prelude") != LUA_OK) lua_error(lua);
  lua_pushcfunction(lua, sorted_keys);
  lua_call(lua, 1, 0);
  lua_getglobal(lua, "tostring");
  lua_pushcclosure(lua, print, 1);
  lua_setglobal(lua, "print");
  return 0;
}

int Sandbox::line_of(lua_State* lua) {
  constexpr int deepest = 64;
  lua_Debug frame;
  for (int level = 0; level < deepest && lua_getstack(lua, level, &frame) != 0; ++level) {
    lua_getinfo(lua, "Sl", &frame);
    if (std::strcmp(frame.source, chunk_name) == 0) return frame.currentline;
  }
  return 0;
}

int Sandbox::note_line(lua_State* lua) {
  if (int& line = of(lua).error_line_; line == 0) line = line_of(lua);
  return 1;
}

void Sandbox::load(lua_State* lua, std::string_view code) {
  if (luaL_loadbufferx(lua, code.data(), code.size(), chunk_name, "t") != LUA_OK) lua_error(lua);
  lua_call(lua, 0, 0);
}

Failure Sandbox::run(int (*work)(lua_State*), void* data) {
  lua_settop(lua_, 0);
  lua_pushcfunction(lua_, note_line);
  lua_pushcfunction(lua_, work);
  lua_pushlightuserdata(lua_, data);
  if (lua_pcall(lua_, 1, 0, 1) == LUA_OK && !halt_) return {};
  if (halt_) return {halt_, error_line_};
  std::string_view message = lua_type(lua_, -1) == LUA_TSTRING ? lua_tostring(lua_, -1) : "";
  Failure failure{.line = error_line_};
  for (const std::string_view source : {"script:", "prelude:"}) {
    const std::size_t end = message.find(": ");
    if (!message.starts_with(source) || end == std::string_view::npos) continue;
    if (failure.line == 0)
      std::from_chars(message.data() + source.size(), message.data() + end, failure.line);
    message.remove_prefix(end + 2);
  }
  failure.message = message.empty() ? "the script raised an error" : base::valid_utf8(message.substr(0, 300));
  return failure;
}

}  // namespace script
