#include "rig/import/fbx_records.hpp"

#include <algorithm>
#include <cmath>

namespace rig::fbx {
namespace {

template <class Type>
const Type* value_as(const Record& record, std::size_t place) {
  return place < record.values.size() ? std::get_if<Type>(&record.values[place]) : nullptr;
}

}  // namespace

void check_version(std::int64_t version) {
  if (version >= 7000 && version < 8000) return;
  base::fail("it is FBX {}.{}, and only FBX 7 can be read; export it again as FBX 2011 or later, or as glTF",
             version / 1000, version % 1000 / 100);
}

const Record& child(const Record& record, std::string_view name) {
  static const Record none;
  const auto found = std::ranges::find(record.children, name, &Record::name);
  return found == record.children.end() ? none : *found;
}

std::string_view text(const Record& record, std::size_t place) {
  const auto* found = value_as<std::string_view>(record, place);
  return found ? *found : std::string_view();
}

std::int64_t integer(const Record& record, std::size_t place, std::int64_t otherwise) {
  if (const auto* whole = value_as<std::int64_t>(record, place)) return *whole;
  const auto* real = value_as<double>(record, place);
  return real && std::abs(*real) < 1e18 ? static_cast<std::int64_t>(*real) : otherwise;
}

double number(const Record& record, std::size_t place, double otherwise) {
  if (const auto* whole = value_as<std::int64_t>(record, place)) return static_cast<double>(*whole);
  const auto* real = value_as<double>(record, place);
  return real ? *real : otherwise;
}

std::span<const double> numbers(const Record& record) {
  const auto* found = value_as<std::vector<double>>(record, 0);
  return found ? *found : std::span<const double>();
}

}  // namespace rig::fbx
