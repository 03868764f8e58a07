// A record is `Name: value, value { records }`, an array is `*3 { a: 1,2,3 }`, and `;` begins a comment.

#include <algorithm>
#include <limits>
#include <utility>

#include "base/text.hpp"
#include "rig/import/fbx_records.hpp"
#include "rig/import/numbers.hpp"

namespace rig::fbx {
namespace {

struct TextReader {
  std::string_view bytes;
  std::size_t at = 0;
  Allowance allowance = number_allowance;
};

[[noreturn]] void fail_on_line(const TextReader& reader, std::string_view cause) {
  base::fail("the file is {} on line {}: {}",
             reader.at < reader.bytes.size() ? "damaged or not FBX" : "truncated",
             std::ranges::count(reader.bytes.substr(0, reader.at), '\n') + 1, cause);
}

bool is_gap(char letter) { return static_cast<unsigned char>(letter) <= ' ' || letter == ','; }

/// The next letter that matters, which is not taken; 0 at the end.
char peek(TextReader& reader) {
  while (reader.at < reader.bytes.size()) {
    const char letter = reader.bytes[reader.at];
    if (letter != ';' && !is_gap(letter)) return letter;
    reader.at =
        letter == ';' ? std::min(reader.bytes.find('\n', reader.at), reader.bytes.size()) : reader.at + 1;
  }
  return 0;
}

bool accept(TextReader& reader, char letter) {
  if (peek(reader) != letter) return false;
  ++reader.at;
  return true;
}

std::string_view take_word(TextReader& reader) {
  peek(reader);
  const std::string_view rest = reader.bytes.substr(reader.at);
  const auto end = std::ranges::find_if(
      rest, [](char c) { return is_gap(c) || c == ':' || c == '{' || c == '}' || c == '"' || c == ';'; });
  if (end == rest.begin()) fail_on_line(reader, "a name or a value is missing");
  reader.at += end - rest.begin();
  return {rest.begin(), end};
}

std::string_view take_quoted(TextReader& reader) {
  const std::size_t start = reader.at, end = reader.bytes.find('"', start);
  if (end == std::string_view::npos) fail_on_line(reader, "a quotation is never closed");
  reader.at = end + 1;
  return reader.bytes.substr(start, end - start);
}

/// Windows prints what is not finite as "1.#INF" or "-1.#IND".
std::optional<double> parse_real(std::string_view word) {
  if (word.find(".#") != std::string_view::npos) return std::numeric_limits<double>::quiet_NaN();
  return parse_number<double>(word);
}

std::vector<double> take_listed_array(TextReader& reader) {
  take_word(reader);  // The count, which the list itself gives.
  if (!accept(reader, '{')) fail_on_line(reader, "an array has no opening brace");
  if (accept(reader, 'a') && !accept(reader, ':')) fail_on_line(reader, "an array has no colon");
  std::vector<double> array;
  while (!accept(reader, '}')) {
    const std::optional<double> real = parse_real(take_word(reader));
    if (!real) fail_on_line(reader, "an array holds something other than a number");
    spend(reader.allowance, 1);
    array.push_back(*real);
  }
  return array;
}

/// None at a brace, or at the name of the next record.
std::optional<Value> take_written_value(TextReader& reader) {
  if (const char next = peek(reader); next == 0 || next == '{' || next == '}') return std::nullopt;
  spend(reader.allowance, value_cost);
  if (accept(reader, '"')) return take_quoted(reader);
  if (accept(reader, '*')) return take_listed_array(reader);
  const std::size_t start = reader.at;
  const std::string_view word = take_word(reader);
  if (accept(reader, ':')) {
    reader.at = start;
    return std::nullopt;
  }
  if (const auto whole = parse_number<std::int64_t>(word)) return *whole;
  if (const auto real = parse_real(word)) return *real;
  return word;
}

Record take_record(TextReader& reader, int depth) {
  if (depth > max_nesting) fail_on_line(reader, "records are nested past the limit of 64");
  spend(reader.allowance, record_cost);
  Record record{take_word(reader)};
  if (!accept(reader, ':')) fail_on_line(reader, "a name has no colon after it");
  while (std::optional<Value> value = take_written_value(reader)) record.values.push_back(std::move(*value));
  if (accept(reader, '{')) {
    while (!accept(reader, '}')) record.children.push_back(take_record(reader, depth + 1));
  }
  return record;
}

}  // namespace

File parse_text(std::string_view bytes) {
  TextReader reader{base::without_bom(bytes)};
  File file;
  while (peek(reader) != 0) {
    const Record& record = file.top.children.emplace_back(take_record(reader, 0));
    // At once, since an older version's syntax differs further on.
    if (const Record& version = child(record, "FBXVersion"); !version.values.empty()) {
      file.version = integer(version);
      check_version(file.version);
    }
  }
  return file;
}

}  // namespace rig::fbx
