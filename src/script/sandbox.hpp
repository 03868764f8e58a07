#pragma once

// A Lua state that is safe for a stranger's code. Private to this folder.

#include <chrono>
#include <cstdint>
#include <string>

#include "base/stop.hpp"

struct lua_State;

namespace script {

struct Failure {
  std::string message;  ///< Empty if there was none.
  int line = 0;
};

/// It has no files, processes, modules or bytecode, and every run of the same code goes the same way.
class Sandbox {
 public:
  explicit Sandbox(base::Stop stop);
  Sandbox(const Sandbox&) = delete;
  ~Sandbox();

  /// Calls `work` with `data` as its argument. A Lua error jumps out of it, past any destructors.
  Failure run(int (*work)(lua_State*), void* data);

  /// Steps are Lua's instructions. Memory that is taken counts as steps too.
  std::int64_t steps() const { return steps_; }
  /// The script is stopped once it has taken this many more.
  void allow(std::int64_t steps) { most_steps_ = steps_ + steps; }
  double seconds() const { return seconds_; }
  const std::string& printed() const { return printed_; }

  /// Inside `work`: compiles and runs the user's code.
  static void load(lua_State* lua, std::string_view code);

  /// The line of the user's code that is running; 0 if none is.
  static int line_of(lua_State* lua);

 private:
  static Sandbox& of(lua_State* lua);
  static void* allocate(void* self, void* block, std::size_t old_size, std::size_t size);
  static int open(lua_State* lua);
  static int print(lua_State* lua);
  static int note_line(lua_State* lua);
  void watch(int every);
  void check();

  std::int64_t steps_ = 0;
  std::int64_t most_steps_ = 0;
  base::Stop stop_;
  std::size_t bytes_ = 0;
  const char* halt_ = nullptr;  ///< Why the script must end. Once set, every step fails.
  int error_line_ = 0;
  double seconds_ = 0;
  std::chrono::steady_clock::time_point checked_ = std::chrono::steady_clock::now();
  std::string printed_;
  lua_State* lua_ = nullptr;
};

}  // namespace script
