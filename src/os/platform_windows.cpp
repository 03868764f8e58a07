#ifdef _WIN32

#define NOMINMAX
#include <io.h>
#include <windows.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <thread>

#include "os/error_log.hpp"
#include "os/platform.hpp"

namespace os {
namespace {

std::atomic<bool> interrupt_seen = false;

using Handle = std::unique_ptr<void, decltype([](HANDLE handle) { CloseHandle(handle); })>;

std::error_code last_error() { return {static_cast<int>(GetLastError()), std::system_category()}; }

struct Pipe {
  Handle reader, writer;

  Pipe() {
    HANDLE read_end, write_end;
    if (!CreatePipe(&read_end, &write_end, nullptr, 0))
      base::fail("cannot open a pipe: {}", last_error().message());
    reader.reset(read_end);
    writer.reset(write_end);
  }

  std::string read(std::size_t count) const {
    std::string bytes(count, '\0');
    std::size_t filled = 0;
    for (DWORD got = 0; filled < count; filled += got) {
      if (!ReadFile(reader.get(), bytes.data() + filled, static_cast<DWORD>(count - filled), &got, nullptr))
        break;
    }
    bytes.resize(filled);
    return bytes;
  }
};

HANDLE inherited(const Handle& handle) {
  SetHandleInformation(handle.get(), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  return handle.get();
}

/// Quoted by the C runtime's rule: backslashes are doubled only before a quote.
std::wstring command_line(const std::vector<std::string>& arguments) {
  std::string line;
  for (const std::string& argument : arguments) {
    line += '"';
    std::size_t backslashes = 0;
    for (const char letter : argument) {
      if (letter == '"') line.append(backslashes + 1, '\\');
      backslashes = letter == '\\' ? backslashes + 1 : 0;
      line += letter;
    }
    line.append(backslashes, '\\').append("\" ");
  }
  return to_path(line).native();
}

}  // namespace

Path config_folder() {
  const wchar_t* folder = _wgetenv(L"APPDATA");
  return Path(folder ? folder : L"\\") / "iklab";
}

std::error_code sync_file(const Path& path) {
  const Handle file(
      CreateFileW(path.c_str(), GENERIC_WRITE, FILE_SHARE_READ, nullptr, OPEN_EXISTING, 0, nullptr));
  return file.get() != INVALID_HANDLE_VALUE && FlushFileBuffers(file.get()) ? std::error_code()
                                                                            : last_error();
}

bool stderr_is_terminal() { return _isatty(2) != 0; }

void catch_signals() {
  for (const int number : {SIGINT, SIGTERM}) std::signal(number, [](int) { interrupt_seen = true; });
}

bool interrupted() { return interrupt_seen; }

void keep_freed_memory() {}

int process_id() { return static_cast<int>(GetCurrentProcessId()); }

bool process_is_running(int id) {
  const Handle process(OpenProcess(SYNCHRONIZE, FALSE, id));
  return process && WaitForSingleObject(process.get(), 0) == WAIT_TIMEOUT;
}

void lower_thread_priority() { SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_IDLE); }

struct Process::State {
  Pipe input, output, errors;
  Handle process;
  ErrorLog log;
  std::thread log_reader;
};

Process::Process(const std::vector<std::string>& arguments) : state_(std::make_unique<State>()) {
  State& state = *state_;
  STARTUPINFOW startup{.cb = sizeof(STARTUPINFOW),
                       .dwFlags = STARTF_USESTDHANDLES,
                       .hStdInput = inherited(state.input.reader),
                       .hStdOutput = inherited(state.output.writer),
                       .hStdError = inherited(state.errors.writer)};
  PROCESS_INFORMATION started{};
  if (!CreateProcessW(nullptr, command_line(arguments).data(), nullptr, nullptr, TRUE,
                      CREATE_NEW_PROCESS_GROUP | CREATE_NO_WINDOW, nullptr, nullptr, &startup, &started)) {
    const std::error_code error = last_error();
    if (error.value() == ERROR_FILE_NOT_FOUND) throw MissingProgram(arguments.at(0));
    base::fail("cannot start {}: {}", arguments.at(0), error.message());
  }
  CloseHandle(started.hThread);
  state.process.reset(started.hProcess);
  for (Handle* end : {&state.input.reader, &state.output.writer, &state.errors.writer}) end->reset();
  state.log_reader = std::thread([&state] {
    for (std::string more; !(more = state.errors.read(256)).empty();) state.log.add(more);
  });
}

Process::~Process() {
  kill();
  wait();
}

bool Process::write(std::string_view bytes) {
  DWORD sent = 0;
  return WriteFile(state_->input.writer.get(), bytes.data(), static_cast<DWORD>(bytes.size()), &sent,
                   nullptr);
}

std::string Process::read(std::size_t count) { return state_->output.read(count); }

int Process::wait() {
  state_->input.writer.reset();
  WaitForSingleObject(state_->process.get(), INFINITE);
  if (state_->log_reader.joinable()) state_->log_reader.join();
  DWORD status = 1;
  GetExitCodeProcess(state_->process.get(), &status);
  return static_cast<int>(status);
}

void Process::kill() { TerminateProcess(state_->process.get(), 1); }

std::string Process::errors() const { return state_->log.text(); }

}  // namespace os

#endif
