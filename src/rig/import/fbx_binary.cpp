#include <zlib.h>

#include "rig/import/fbx_records.hpp"
#include "rig/import/numbers.hpp"

namespace rig::fbx {
namespace {

constexpr std::size_t max_deflate_ratio = 1032;  // The most that the method can reach.

struct ByteReader {
  std::string_view bytes;
  std::size_t at = 0;
  std::endian order = std::endian::little;
  bool wide = false;  ///< From version 7.5, a record's sizes have 64 bits.
  Allowance allowance = number_allowance;
};

[[noreturn]] void fail_at(const ByteReader& reader, std::string_view cause) {
  base::fail("the file is damaged at byte {}: {}", reader.at, cause);
}

std::string_view take_bytes(ByteReader& reader, std::uint64_t count) {
  if (count > reader.bytes.size() - reader.at)
    base::fail("the file is truncated: what begins at byte {} runs past its end", reader.at);
  reader.at += count;
  return reader.bytes.substr(reader.at - count, count);
}

template <class Number>
Number take(ByteReader& reader) {
  return load<Number>(take_bytes(reader, sizeof(Number)).data(), reader.order);
}

std::uint64_t take_size(ByteReader& reader) {
  return reader.wide ? take<std::uint64_t>(reader) : take<std::uint32_t>(reader);
}

template <class Number>
std::vector<double> take_array(ByteReader& reader) {
  const std::size_t count = take<std::uint32_t>(reader), size = count * sizeof(Number);
  const bool deflated = take<std::uint32_t>(reader) != 0;
  std::string_view bytes = take_bytes(reader, take<std::uint32_t>(reader));
  if (size > bytes.size() * (deflated ? max_deflate_ratio : 1)) fail_at(reader, "an array is too short");
  spend(reader.allowance, count);
  std::string inflated;
  if (deflated && size > 0) {
    inflated.resize(size);
    uLongf length = size;
    const int status = uncompress(reinterpret_cast<Bytef*>(inflated.data()), &length,
                                  reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
    if (status != Z_OK || length != size) fail_at(reader, "an array cannot be decompressed");
    bytes = inflated;
  }
  std::vector<double> array(count);
  for (std::size_t i = 0; i < count; ++i)
    array[i] = static_cast<double>(load<Number>(&bytes[i * sizeof(Number)], reader.order));
  return array;
}

Value take_value(ByteReader& reader) {
  spend(reader.allowance, value_cost);
  switch (take<char>(reader)) {
    case 'B':
    case 'C':
    case 'Z': return std::int64_t{take<std::uint8_t>(reader)};
    case 'Y': return std::int64_t{take<std::int16_t>(reader)};
    case 'I': return std::int64_t{take<std::int32_t>(reader)};
    case 'L': return take<std::int64_t>(reader);
    case 'F': return double{take<float>(reader)};
    case 'D': return take<double>(reader);
    case 'R':
    case 'S': return take_bytes(reader, take<std::uint32_t>(reader));
    case 'b':
    case 'c': return take_array<std::uint8_t>(reader);
    case 'i': return take_array<std::int32_t>(reader);
    case 'l': return take_array<std::int64_t>(reader);
    case 'f': return take_array<float>(reader);
    case 'd': return take_array<double>(reader);
    default: fail_at(reader, "a value is of no known type");
  }
}

/// Up to byte `limit`, or to the record of zeros that ends a list.
std::vector<Record> take_records(ByteReader& reader, std::size_t limit, int depth) {
  if (depth > max_nesting) fail_at(reader, "records are nested past the limit of 64");
  std::vector<Record> records;
  while (reader.at < limit) {
    const std::uint64_t end = take_size(reader), count = take_size(reader), length = take_size(reader);
    const std::string_view name = take_bytes(reader, take<std::uint8_t>(reader));
    if (end == 0) break;
    if (end > reader.bytes.size())
      base::fail("the file is truncated: it has {} of at least {} bytes", reader.bytes.size(), end);
    if (end > limit || end < reader.at || length > end - reader.at)
      fail_at(reader, "a record has a wrong size");
    spend(reader.allowance, record_cost);
    Record& record = records.emplace_back(Record{name});
    const std::size_t values_end = reader.at + length;
    for (std::uint64_t i = 0; i < count && reader.at < values_end; ++i)
      record.values.push_back(take_value(reader));
    if (reader.at > values_end) fail_at(reader, "a value runs past its record");
    reader.at = values_end;
    record.children = take_records(reader, end, depth + 1);
    reader.at = end;
  }
  return records;
}

}  // namespace

bool is_binary(std::string_view bytes) { return bytes.starts_with("Kaydara FBX Binary"); }

File parse_binary(std::string_view bytes) {
  ByteReader reader{bytes};
  if (take_bytes(reader, 23).back() != 0) reader.order = std::endian::big;
  File file{.binary = true, .version = take<std::uint32_t>(reader)};
  check_version(file.version);
  reader.wide = file.version >= 7500;
  file.top.children = take_records(reader, bytes.size(), 0);
  return file;
}

}  // namespace rig::fbx
