#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace os {

using Path = std::filesystem::path;

/// Paths are UTF-8 in messages, scenes and arguments on every system.
Path to_path(std::string_view utf8);
std::string to_text(const Path& path);

/// The folder that holds the file itself, at the end of any symbolic links.
Path real_folder(const Path& file);

/// The way to `file` from the real folder of `holder`, with forward slashes, as a scene at `holder` names it.
/// A file on another drive or share has no such way, and keeps its whole path.
std::string path_from(const Path& holder, const Path& file);

/// In lower case, with its dot.
std::string extension(const Path& path);

/// Refuses a file of more than `max_megabytes` (of 2^20 bytes) without reading it.
std::string read_file(const Path& path, std::size_t max_megabytes);

/// All or nothing: on failure an earlier file stays as it was.
void write_file(const Path& path, std::string_view bytes);

/// `path` if it is free; otherwise "name-2.ext", "name-3.ext" and so on.
Path unused_path(const Path& path);

/// Removes the hidden files and folders that programs which no longer run left beside `file`.
void remove_abandoned(const Path& file);

/// A hidden file beside its destination that replaces it on `commit`, and is otherwise removed.
class PendingFile {
 public:
  explicit PendingFile(const Path& destination);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  const Path& path() const { return path_; }
  void append(std::string_view bytes);
  void commit();

 private:
  Path destination_;
  Path path_;
};

/// The same for many files that are to appear together: a hidden folder beside the first of them.
class PendingFolder {
 public:
  explicit PendingFolder(const Path& first_destination);
  PendingFolder(const PendingFolder&) = delete;
  PendingFolder& operator=(const PendingFolder&) = delete;
  ~PendingFolder();

  /// The destinations must share one folder.
  void write(const Path& destination, std::string_view bytes);
  void commit(const Path& destination);

 private:
  Path path_;
};

}  // namespace os
