#pragma once

// Every call that differs between operating systems.

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"

namespace base {

/// The folder for iklab's settings, which may not exist yet.
Path config_folder();

bool stderr_is_terminal();

/// From here on Ctrl-C and a polite kill set `interrupted`, and a closed pipe or a file-size cap is an error.
void catch_signals();
bool interrupted();

int process_id();
bool process_is_running(int id);

/// Lets the calling thread run only when nothing else wants the core.
void lower_thread_priority();

/// A program started without a shell, found on PATH. The destructor kills it if it still runs.
class Process {
 public:
  explicit Process(const std::vector<std::string>& arguments);
  ~Process();

  /// To its standard input; false once it has stopped reading.
  bool write(std::string_view bytes);
  /// From its standard output; fewer than `count` bytes only at the end.
  std::string read(std::size_t count);
  /// Closes its input and returns its exit status. `kill` may be called from another thread meanwhile.
  int wait();
  void kill();
  /// What it wrote to standard error.
  std::string errors() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace base
