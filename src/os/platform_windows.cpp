#ifdef _WIN32

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <thread>

#include "base/text.hpp"
#include "os/error_log.hpp"
#include "os/platform.hpp"

namespace os {
namespace {

std::atomic<bool> interrupt_seen = false;
bool errors_unseen = false;

struct CloseIt {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, CloseIt>;

std::error_code last_error() { return {static_cast<int>(GetLastError()), std::system_category()}; }

BOOL WINAPI note_interrupt(DWORD /*event*/) {
  interrupt_seen = true;
  return TRUE;
}

/// The name of its file, without the extension.
std::string program_of(HANDLE process) {
  std::wstring file(32'768, L'\0');
  auto size = static_cast<DWORD>(file.size());
  file.resize(QueryFullProcessImageNameW(process, 0, file.data(), &size) ? size : 0);
  return base::lower(to_text(Path(file).stem()));
}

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

std::vector<std::string> drives() {
  std::vector<std::string> roots;
  for (char letter = 'A'; letter <= 'Z'; ++letter) {
    if ((GetLogicalDrives() >> (letter - 'A') & 1) != 0) roots.push_back({letter, ':', '\\'});
  }
  return roots;
}

Path whole_path(const Path& file, const Path& folder) {
  const auto is_slash = [&](std::size_t i) { return file.native()[i] == L'\\' || file.native()[i] == L'/'; };
  const bool on_share = file.native().size() > 2 && is_slash(0) && is_slash(1);
  std::wstring joined = file.native();
  if (!on_share && !file.has_root_name() && !folder.empty())
    joined.insert(0, file.has_root_directory() ? to_path(volume_of(whole_path(folder))).native()
                                               : folder.native() + L'\\');
  std::wstring whole(32'768, L'\0');
  whole.resize(GetFullPathNameW(joined.c_str(), static_cast<DWORD>(whole.size()), whole.data(), nullptr));
  return whole.empty() ? joined : whole;
}

Path real_path(const Path& file, const Path& folder) { return whole_path(file, folder); }

std::string volume_of(const Path& whole) {
  const std::string text = to_text(whole);
  if (!text.starts_with("\\\\")) return to_text(whole.root_name());
  const std::size_t share = text.find('\\', 2);
  return text.substr(0, share == std::string::npos ? share : text.find('\\', share + 1));
}

std::error_code when_free(const Path& file, const std::function<std::error_code()>& step) {
  constexpr int tries = 40;
  constexpr DWORD pause = 50;  // Milliseconds.
  const auto is_held = [&] {
    const Handle alone(
        CreateFileW(file.c_str(), GENERIC_READ | DELETE, 0, nullptr, OPEN_EXISTING, 0, nullptr));
    return alone.get() == INVALID_HANDLE_VALUE && GetLastError() == ERROR_SHARING_VIOLATION;
  };
  for (int tried = 0; tried < tries; ++tried) {
    if (!step()) return {};
    if (!is_held()) return step();  // It may have been let go just now.
    Sleep(pause);
  }
  return std::make_error_code(std::errc::device_or_resource_busy);
}

std::error_code sync_file(const Path& path) {
  const Handle file(
      CreateFileW(path.c_str(), GENERIC_WRITE, FILE_SHARE_READ, nullptr, OPEN_EXISTING, 0, nullptr));
  return file.get() != INVALID_HANDLE_VALUE && FlushFileBuffers(file.get()) ? std::error_code()
                                                                            : last_error();
}

void open_console() {
  // A windowed program has streams only if they were redirected.
  const auto is_open = [](DWORD stream) { return GetFileType(GetStdHandle(stream)) != FILE_TYPE_UNKNOWN; };
  const bool has_output = is_open(STD_OUTPUT_HANDLE);
  const bool has_errors = is_open(STD_ERROR_HANDLE);
  const bool attached = !(has_output && has_errors) && AttachConsole(ATTACH_PARENT_PROCESS);
  if (!has_output) std::freopen(attached ? "CONOUT$" : "NUL", "wb", stdout);
  if (!has_errors) std::freopen(attached ? "CONOUT$" : "NUL", "wb", stderr);
  errors_unseen = !has_errors && !attached;
  for (std::FILE* stream : {stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  // The code page belongs to the console, which outlives the program.
  static const UINT page_before = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::atexit([] {
    std::fflush(nullptr);
    SetConsoleOutputCP(page_before);
  });
}

void show_error(const std::string& text) {
  std::fputs(text.c_str(), stderr);
  if (errors_unseen) MessageBoxW(nullptr, to_path(base::valid_utf8(text)).c_str(), L"iklab", MB_ICONERROR);
}

bool stderr_is_terminal() {
  DWORD mode = 0;
  return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode);
}

/// For cmd. A name holds no quote there, and a percent sign is safe only outside quotes.
std::string shell_word(std::string name) {
  if (name.starts_with('-')) name.insert(0, ".\\");
  std::string word = "\"";
  for (const char letter : name) word += letter == '%' ? std::string("\"^%\"") : std::string(1, letter);
  return word + '"';
}

void catch_signals() { SetConsoleCtrlHandler(note_interrupt, TRUE); }

base::Stop interruption() { return {&interrupt_seen}; }

void keep_freed_memory() {}

int process_id() { return static_cast<int>(GetCurrentProcessId()); }

bool process_is_running(int id) {
  // Windows soon gives an id to another program.
  const Handle process(OpenProcess(SYNCHRONIZE | PROCESS_QUERY_LIMITED_INFORMATION, FALSE, id));
  return process && WaitForSingleObject(process.get(), 0) == WAIT_TIMEOUT &&
         program_of(process.get()) == program_of(GetCurrentProcess());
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
