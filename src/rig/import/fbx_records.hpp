#pragma once

// An FBX file's syntax: a tree of named records, the same whether it is stored as binary or as text.

#include <cstdint>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include "rig/import/allowance.hpp"

namespace rig::fbx {

inline constexpr int max_nesting = 64;

/// Counted in doubles, of which a record or a lone value takes the room of several.
inline constexpr Allowance number_allowance{"numbers", 150};
inline constexpr std::size_t value_cost = 4, record_cost = 8;

/// Text is a view of the file's bytes.
using Value = std::variant<std::int64_t, double, std::string_view, std::vector<double>>;

struct Record {
  std::string_view name;
  std::vector<Value> values;
  std::vector<Record> children;
};

struct File {
  Record top;
  bool binary = false;
  std::int64_t version = 0;  ///< 7400 for FBX 7.4; 0 if a text file does not say.
};

bool is_binary(std::string_view bytes);
File parse_binary(std::string_view bytes);
File parse_text(std::string_view bytes);

/// Throws base::Error, saying what to do, unless the version is one that can be read.
void check_version(std::int64_t version);

// What is absent, or of another type, reads as empty or as `otherwise`.

const Record& child(const Record& record, std::string_view name);
std::string_view text(const Record& record, std::size_t place = 0);
std::int64_t integer(const Record& record, std::size_t place = 0, std::int64_t otherwise = 0);
double number(const Record& record, std::size_t place = 0, double otherwise = 0);
std::span<const double> numbers(const Record& record);

}  // namespace rig::fbx
