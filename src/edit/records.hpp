#pragma once

// A student's ticks and code. They vary a lesson's page as it is shown, and are no part of its document.

#include <span>

#include "scene/scene.hpp"

namespace edit {

/// What a student has done on one exercise.
struct Record {
  std::string lesson;  ///< Its id.
  std::string ask;     ///< The exercise's id.
  bool done = false;
  std::string code;  ///< As they typed it.
  std::string file;  ///< A script of theirs that runs in place of `code`.
  bool operator==(const Record&) const = default;

  bool has_script() const { return !code.empty() || !file.empty(); }
};

using Records = std::vector<Record>;

/// An empty one if there is none yet.
Record find_record(std::span<const Record> records, std::string_view lesson, std::string_view ask);

/// Made if need be.
Record& record_for(Records& records, const std::string& lesson, const std::string& ask);

/// Brings `changed` into `records`: each tick, and each script that is not as it was in `before`. So a window
/// or a tab passes on only what was done in it.
void merge_records(Records& records, std::span<const Record> before, std::span<const Record> changed);

/// A chain whose script is the student's to write, and the `ask` of its record.
struct StudentScript {
  std::string chain;
  std::string ask;
};

/// The script that the open page grades, and any that it offers for editing.
std::vector<StudentScript> student_scripts(const scene::Scene& shown);

}  // namespace edit
