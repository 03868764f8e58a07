#include "script/sandbox.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <cstring>
#include <lua.hpp>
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

// A few steps can be made slow, as by a table whose keys all collide, so there is a clock too. A long gap
// counts for little, since the thread may have been put aside.
constexpr double most_seconds = 3;
constexpr double longest_gap = 0.05;

constexpr const char* too_long = "the script ran for too long; is there a loop that never ends?";
constexpr const char* too_much_memory = "the script took more than its 16 MB of memory";
constexpr const char* chunk_name = "=script";

}  // namespace

Sandbox::Sandbox(std::int64_t steps, base::Stop stop) : steps_left_(steps), stop_(stop) {
  lua_ = lua_newstate(allocate, this);
  if (!lua_) throw std::bad_alloc();
  run(open, nullptr);
  steps_left_ = steps;
  watch(steps_a_check);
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
  box.steps_left_ -= static_cast<std::int64_t>(size / bytes_a_step);
  if (is_string && size > longest_string) box.halt_ = "a string is longer than the limit of 4 kB";
  if (box.lua_ && size > old_size && (box.halt_ || box.bytes_ > usual_bytes)) box.watch(1);
  if (size > 0) return std::realloc(block, size);
  std::free(block);
  return nullptr;
}

void Sandbox::watch(int every) {
  lua_sethook(
      lua_, [](lua_State* lua, lua_Debug*) { of(lua).check(); }, LUA_MASKCOUNT, every);
}

void Sandbox::check() {
  const auto now = std::chrono::steady_clock::now();
  seconds_ +=
      std::min(longest_gap, std::chrono::duration<double>(now - std::exchange(checked_, now)).count());
  steps_left_ -= steps_a_check;
  if (!halt_ && bytes_ > usual_bytes) {
    steps_left_ -= static_cast<std::int64_t>(bytes_ / bytes_a_step);
    lua_gc(lua_, LUA_GCCOLLECT);
    if (bytes_ > usual_bytes) halt_ = too_much_memory;
  }
  if (!halt_ && (steps_left_ < 0 || seconds_ > most_seconds || stop_.requested())) halt_ = too_long;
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
  for (const luaL_Reg library : {luaL_Reg{LUA_GNAME, luaopen_base},
                                 {LUA_MATHLIBNAME, luaopen_math},
                                 {LUA_STRLIBNAME, luaopen_string},
                                 {LUA_TABLIBNAME, luaopen_table}}) {
    luaL_requiref(lua, library.name, library.func, 1);
  }
  open_vectors(lua);
  // Compiling it would take longer than most solves do, so each thread does that once.
  thread_local std::string compiled;
  const std::string_view prelude = compiled.empty() ? assets::files().at("prelude.lua") : compiled;
  if (luaL_loadbuffer(lua, prelude.data(), prelude.size(), "=prelude") != LUA_OK) lua_error(lua);
  const auto keep = [](lua_State*, const void* bytes, std::size_t size, void*) {
    compiled.append(static_cast<const char*>(bytes), size);
    return 0;
  };
  if (compiled.empty()) lua_dump(lua, keep, nullptr, 0);
  lua_call(lua, 0, 0);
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
  if (halt_) return {halt_, error_line_, true};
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
