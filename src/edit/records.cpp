#include "edit/records.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "edit/controls.hpp"
#include "lesson/exercises.hpp"
#include "lesson/pages.hpp"
#include "scene/patch.hpp"

namespace edit {

Record find_record(std::span<const Record> records, std::string_view lesson, std::string_view ask) {
  for (const Record& record : records) {
    if (record.lesson == lesson && record.ask == ask) return record;
  }
  // The first release kept every untitled lesson's progress under one name.
  Record first = lesson.starts_with(lesson::untitled_prefix) ? find_record(records, "", ask)
                                                             : Record{.ask = std::string(ask)};
  first.lesson = lesson;
  return first;
}

Record& record_for(Records& records, const std::string& lesson, const std::string& ask) {
  for (Record& record : records) {
    if (record.lesson == lesson && record.ask == ask) return record;
  }
  return records.emplace_back(find_record(records, lesson, ask));
}

void merge_records(Records& records, std::span<const Record> before, std::span<const Record> changed) {
  for (const Record& now : changed) {
    const Record old = find_record(before, now.lesson, now.ask);
    if (now == old) continue;
    Record& record = record_for(records, now.lesson, now.ask);
    record.done |= now.done;
    if (now.code != old.code) record.code = now.code;
    if (now.file != old.file) record.file = now.file;
  }
}

std::vector<StudentScript> student_scripts(const scene::Scene& shown) {
  std::vector<StudentScript> scripts;
  const scene::Page* page = lesson::open_page(shown);
  for (std::size_t i = 0; page && i < shown.world.chains.size(); ++i) {
    const scene::Chain& chain = shown.world.chains[i];
    if (!is_scripted(chain.tuning) || !chain.tuning.script) continue;
    const auto offers_it = [&](const std::string& path) {
      return scene::into_chain(shown.world, path) == std::pair(i, std::string_view("script"));
    };
    if (page->exercise && page->exercise->grade == chain.name) {
      scripts.push_back({chain.name, lesson::id_of(*page->exercise)});
    } else if (std::ranges::any_of(page->controls, offers_it)) {
      const std::string title = page->title.empty() ? std::to_string(shown.lesson->page) : page->title;
      scripts.push_back({chain.name, fmt::format("{}: {}", title, chain.name)});
    }
  }
  return scripts;
}

}  // namespace edit
