#pragma once

// Every call that differs between operating systems.

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "base/error.hpp"
#include "base/stop.hpp"
#include "os/files.hpp"

namespace os {

/// The folder for iklab's settings, which may not exist yet.
Path config_folder();

/// The top folder of each drive, on a system that has more than one.
std::vector<std::string> drives();

/// `file`, taken from `folder` unless it is whole by itself, as a path from the top with no "." or "..".
/// MinGW's std::filesystem does not know a network share, so whole paths are made only here.
Path whole_path(const Path& file, const Path& folder = {});

/// The same, at the end of any symbolic links.
Path real_path(const Path& file, const Path& folder = {});

/// The drive or the network share that a whole path is on. Empty on a system that has one tree.
std::string volume_of(const Path& whole);

/// Runs `step`, and again for a moment while another program holds `file`, as a virus scanner may.
std::error_code when_free(const Path& file, const std::function<std::error_code()>& step);

/// Returns once the file's contents are on the disk.
std::error_code sync_file(const Path& path);

/// Makes the standard streams carry UTF-8 with plain line ends, to the shell that started the program if
/// there is one.
void open_console();

/// On standard error or, if nobody could read that, in a message box.
void show_error(const std::string& text);

bool stderr_is_terminal();

/// A file's name as one word of the system's shell, which no name can turn into an option or another command.
std::string shell_word(std::string name);

/// From here on Ctrl-C, a hang-up and a polite kill request `interruption`, and a closed pipe or a file-size
/// cap is an error.
void catch_signals();
base::Stop interruption();

int process_id();
bool process_is_running(int id);

/// Lets the calling thread run only when nothing else wants the core.
void lower_thread_priority();

/// Has the allocator keep some freed memory. A software GL driver frees and takes megabytes on every frame.
void keep_freed_memory();

/// What `Process` throws when its program is not on PATH.
struct MissingProgram : base::Error {
  explicit MissingProgram(const std::string& name) : base::Error(name + " was not found on PATH") {}
};

/// A program started without a shell, found on PATH. The destructor kills it if it still runs.
class Process {
 public:
  explicit Process(const std::vector<std::string>& arguments);
  ~Process();

  /// To its standard input; false once it has stopped reading.
  bool write(std::string_view bytes);
  /// From its standard output; fewer than `count` bytes only at the end.
  std::string read(std::size_t count);
  /// Closes its input and returns its exit status, or 128 plus the signal that ended it. `kill` may be
  /// called from another thread meanwhile.
  int wait();
  void kill();
  /// What it wrote to standard error, up to the last 64 kB; complete after `wait`.
  std::string errors() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace os
