#include "os/files.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <fstream>
#include <random>

#include "base/error.hpp"
#include "base/text.hpp"
#include "os/platform.hpp"

namespace os {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view hidden_prefix = ".iklab-";

std::string last_cause() { return std::generic_category().message(errno); }

[[noreturn]] void cannot_read(const Path& path, std::string_view cause) {
  base::fail("{}: cannot read: {}", to_text(path), cause);
}

[[noreturn]] void cannot_write(const Path& path, std::string_view cause) {
  base::fail("{}: cannot write: {}", to_text(path), cause);
}

/// The file that a write to `destination` replaces or creates: the end of any symbolic links.
Path writable_target(const Path& destination) {
  std::error_code error;
  const fs::file_status status = fs::status(destination, error);
  if (!fs::status_known(status)) cannot_write(destination, error.message());
  if (fs::is_directory(status) || !destination.has_filename()) cannot_write(destination, "it is a folder");
  if (fs::exists(status)) {
    if (!fs::is_regular_file(status)) cannot_write(destination, "it is not a regular file");
    if ((status.permissions() & fs::perms::owner_write) == fs::perms::none) {
      cannot_write(destination, "it is read-only");
    }
  }
  Path target = destination;
  while (fs::is_symlink(target, error)) target = target.parent_path() / fs::read_symlink(target, error);
  return target;
}

Path hidden_beside(const Path& path) {
  std::random_device random;
  return path.parent_path() /
         fmt::format("{}{}-{:08x}{:08x}", hidden_prefix, process_id(), random(), random());
}

void write_when_free(const Path& file, const Path& destination,
                     const std::function<std::error_code()>& step) {
  const std::error_code error = when_free(file, step);
  if (error == std::errc::device_or_resource_busy) cannot_write(destination, "another program has it open");
  if (error) cannot_write(destination, error.message());
}

void append_to(const Path& hidden, std::string_view bytes, const Path& destination) {
  std::ofstream file;
  write_when_free(hidden, destination, [&] {
    file.open(hidden, std::ios::binary | std::ios::app);
    return file ? std::error_code() : std::error_code(errno, std::generic_category());
  });
  file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  if (file) file.close();
  if (!file) cannot_write(destination, last_cause());
}

void move_into_place(const Path& hidden, const Path& destination) {
  const Path target = writable_target(destination);
  std::error_code ignored;  // Some file systems keep no permissions.
  const fs::file_status earlier = fs::status(target, ignored);
  if (fs::exists(earlier)) fs::permissions(hidden, earlier.permissions(), ignored);
  write_when_free(hidden, destination, [&] { return sync_file(hidden); });
  // Either of the two may be held.
  write_when_free(target, destination, [&] {
    return when_free(hidden, [&] {
      std::error_code error;
      fs::rename(hidden, target, error);
      return error;
    });
  });
}

}  // namespace

Path to_path(std::string_view utf8) { return std::u8string(utf8.begin(), utf8.end()); }

std::string to_text(const Path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

Path real_folder(const Path& file) { return real_path(file).parent_path(); }

std::string path_from(const Path& holder, const Path& file) {
  const Path folder = real_folder(holder);
  const Path real = real_path(file);
  const std::string volume = volume_of(real);
  const auto inside = [&](const Path& path) { return to_path("/" + to_text(path).substr(volume.size())); };
  const bool near = base::lower(volume) == base::lower(volume_of(folder));
  std::string path = to_text(near ? inside(real).lexically_relative(inside(folder)) : real);
  std::ranges::replace(path, static_cast<char>(Path::preferred_separator), '/');
  return path;
}

std::string extension(const Path& path) { return base::lower(to_text(path.extension())); }

std::string read_file(const Path& path, std::size_t max_megabytes) {
  const auto check_size = [&](std::uintmax_t size) {
    if (size > max_megabytes << 20)
      base::fail("{}: larger than the limit of {} MB", to_text(path), max_megabytes);
  };
  std::error_code no_size;  // A pipe has none, and is checked as it is read.
  if (fs::is_directory(path, no_size)) cannot_read(path, "it is a folder");
  std::ifstream file(path, std::ios::binary);
  if (!file) cannot_read(path, last_cause());
  std::string bytes;
  if (const std::uintmax_t size = fs::file_size(path, no_size); !no_size) {
    check_size(size);
    bytes.reserve(size);
  }
  std::array<char, 1 << 16> block{};
  while (file.read(block.data(), block.size()).gcount() > 0) {
    check_size(bytes.size() + file.gcount());
    bytes.append(block.data(), file.gcount());
  }
  if (file.bad()) cannot_read(path, last_cause());
  return bytes;
}

void write_file(const Path& path, std::string_view bytes) {
  PendingFile file(path);
  file.append(bytes);
  file.commit();
}

Path unused_path(const Path& path) {
  Path candidate = path;
  std::error_code ignored;
  for (int number = 2; fs::exists(fs::symlink_status(candidate, ignored)); ++number) {
    candidate.replace_filename(
        to_path(fmt::format("{}-{}{}", to_text(path.stem()), number, to_text(path.extension()))));
  }
  return candidate;
}

void remove_abandoned(const Path& file) {
  std::error_code error;
  for (fs::directory_iterator item(real_folder(file), error); !error && item != fs::directory_iterator();
       item.increment(error)) {
    const std::string name = to_text(item->path().filename());
    if (!name.starts_with(hidden_prefix)) continue;
    int owner = 0;
    const char* end =
        std::from_chars(name.data() + hidden_prefix.size(), name.data() + name.size(), owner).ptr;
    if (std::error_code ignored; *end == '-' && owner > 0 && !process_is_running(owner))
      fs::remove_all(item->path(), ignored);
  }
}

PendingFile::PendingFile(const Path& destination)
    : destination_(destination), path_(hidden_beside(writable_target(destination))) {
  append("");
}

PendingFile::~PendingFile() {
  std::error_code ignored;
  fs::remove(path_, ignored);
}

void PendingFile::append(std::string_view bytes) { append_to(path_, bytes, destination_); }

void PendingFile::commit() { move_into_place(path_, destination_); }

PendingFolder::PendingFolder(const Path& first_destination)
    : path_(hidden_beside(writable_target(first_destination))) {
  std::error_code error;
  fs::create_directory(path_, error);
  if (error) cannot_write(first_destination, error.message());
}

PendingFolder::~PendingFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

void PendingFolder::write(const Path& destination, std::string_view bytes) {
  writable_target(destination);  // Refuse now, not halfway through the commits.
  append_to(path_ / destination.filename(), bytes, destination);
}

void PendingFolder::commit(const Path& destination) {
  move_into_place(path_ / destination.filename(), destination);
}

}  // namespace os
