#ifndef _WIN32

#include <fcntl.h>
#include <pthread.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <thread>
#include <utility>

#include "os/error_log.hpp"
#include "os/platform.hpp"

extern char** environ;

namespace os {
namespace {

std::atomic<bool> interrupt_seen = false;

/// Repeats a system call for as long as signals cut it short.
template <class Call>
auto retry(const Call& call) {
  auto result = call();
  while (result < 0 && errno == EINTR) result = call();
  return result;
}

void close_once(int& descriptor) {
  if (descriptor >= 0) close(std::exchange(descriptor, -1));
}

struct Pipe {
  int reader = -1;
  int writer = -1;

  Pipe() {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) base::fail("cannot open a pipe: {}", std::generic_category().message(errno));
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
    reader = ends[0];
    writer = ends[1];
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() {
    close_once(reader);
    close_once(writer);
  }

  std::string read(std::size_t count) const {
    std::string bytes(count, '\0');
    std::size_t filled = 0;
    while (filled < count) {
      const ssize_t got = retry([&] { return ::read(reader, bytes.data() + filled, count - filled); });
      if (got <= 0) break;
      filled += got;
    }
    bytes.resize(filled);
    return bytes;
  }
};

/// With default signal handling, and in a process group of its own so that Ctrl-C reaches only us.
pid_t spawn(std::vector<std::string> arguments, int input, int output, int errors) {
  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  pointers.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);

  sigset_t all, none;
  sigfillset(&all);
  sigemptyset(&none);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);

  pid_t id = 0;
  const int error =
      posix_spawnp(&id, arguments.at(0).c_str(), &actions, &attributes, pointers.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error == ENOENT) throw MissingProgram(arguments[0]);
  if (error != 0) base::fail("cannot start {}: {}", arguments[0], std::generic_category().message(error));
  return id;
}

Path from_environment(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

}  // namespace

Path config_folder() {
  if (const Path chosen = from_environment("XDG_CONFIG_HOME"); chosen.is_absolute()) return chosen / "iklab";
#ifdef __APPLE__
  return "/" / from_environment("HOME") / "Library/Application Support/iklab";
#else
  return "/" / from_environment("HOME") / ".config/iklab";
#endif
}

std::vector<std::string> drives() { return {}; }

Path whole_path(const Path& file, const Path& folder) {
  std::error_code ignored;  // Reading or writing the file will name the cause.
  return std::filesystem::absolute(folder / file, ignored).lexically_normal();
}

Path real_path(const Path& file, const Path& folder) {
  std::error_code error;
  const Path real = std::filesystem::weakly_canonical(std::filesystem::absolute(folder / file, error), error);
  return error ? whole_path(file, folder) : real;
}

std::string volume_of(const Path& /*whole*/) { return ""; }

std::error_code when_free(const Path& /*file*/, const std::function<std::error_code()>& step) {
  return step();
}

std::error_code sync_file(const Path& path) {
  int file = open(path.c_str(), O_WRONLY | O_CLOEXEC);
  const int error = file < 0 || retry([&] { return fsync(file); }) != 0 ? errno : 0;
  close_once(file);
  return {error, std::generic_category()};
}

void open_console() {}

void show_error(const std::string& text) { std::fputs(text.c_str(), stderr); }

std::string shell_word(std::string name) {
  if (name.starts_with('-')) name.insert(0, "./");
  if (name.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./") ==
      std::string::npos)
    return name;
  std::string word = "'";
  for (const char letter : name) word += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  return word + '\'';
}

bool stderr_is_terminal() { return isatty(STDERR_FILENO) == 1; }

void catch_signals() {
  struct sigaction action {};
  action.sa_handler = [](int) { interrupt_seen = true; };
  action.sa_flags = SA_RESTART;
  for (const int number : {SIGINT, SIGTERM}) sigaction(number, &action, nullptr);
  // Under nohup a hang-up is already ignored, and stays so.
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) sigaction(SIGHUP, &action, nullptr);
  for (const int number : {SIGPIPE, SIGXFSZ}) std::signal(number, SIG_IGN);
}

base::Stop interruption() { return {&interrupt_seen}; }

void keep_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 8 << 20);
  mallopt(M_TRIM_THRESHOLD, 32 << 20);
#endif
}

int process_id() { return getpid(); }

bool process_is_running(int id) { return id > 0 && (kill(id, 0) == 0 || errno == EPERM); }

void lower_thread_priority() {
#ifdef __APPLE__
  pthread_set_qos_class_self_np(QOS_CLASS_BACKGROUND, 0);
#else
  const sched_param none{};
  pthread_setschedparam(pthread_self(), SCHED_IDLE, &none);
#endif
}

struct Process::State {
  Pipe input, output, errors;
  pid_t id = 0;
  std::mutex reaping;  ///< Keeps `kill` away from an id that has been given back.
  std::optional<int> status;
  ErrorLog log;
  std::thread log_reader;
};

Process::Process(const std::vector<std::string>& arguments) : state_(std::make_unique<State>()) {
  std::signal(SIGPIPE, SIG_IGN);
  State& state = *state_;
  state.id = spawn(arguments, state.input.reader, state.output.writer, state.errors.writer);
  for (int* end : {&state.input.reader, &state.output.writer, &state.errors.writer}) close_once(*end);
  state.log_reader = std::thread([&state] {
    for (std::string more; !(more = state.errors.read(256)).empty();) state.log.add(more);
  });
}

Process::~Process() {
  kill();
  wait();
}

bool Process::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = retry([&] { return ::write(state_->input.writer, bytes.data(), bytes.size()); });
    if (sent < 0) return false;
    bytes.remove_prefix(sent);
  }
  return true;
}

std::string Process::read(std::size_t count) { return state_->output.read(count); }

int Process::wait() {
  State& state = *state_;
  if (state.status) return *state.status;
  close_once(state.input.writer);
  siginfo_t end{};
  const int failed = retry([&] { return waitid(P_PID, state.id, &end, WEXITED | WNOWAIT); });
  state.log_reader.join();
  const std::lock_guard lock(state.reaping);
  waitpid(state.id, nullptr, 0);
  state.status = failed ? -1 : end.si_status + (end.si_code == CLD_EXITED ? 0 : 128);
  return *state.status;
}

void Process::kill() {
  const std::lock_guard lock(state_->reaping);
  if (!state_->status) killpg(state_->id, SIGKILL);
}

std::string Process::errors() const { return state_->log.text(); }

}  // namespace os

#endif
