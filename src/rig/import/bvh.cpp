#include <algorithm>
#include <cmath>
#include <utility>

#include "base/text.hpp"
#include "rig/import/allowance.hpp"
#include "rig/import/formats.hpp"
#include "rig/import/numbers.hpp"

namespace rig {
namespace bvh {
namespace {

constexpr int max_depth = 1024;

struct Text {
  std::string_view rest;
  int line = 1;
};

struct Channel {
  enum Kind { position, rotation, scale };
  int node = 0;
  Kind kind = position;
  int axis = 0;
};

/// The colon of "Frames:" counts as a space.
bool is_space(char letter) { return static_cast<unsigned char>(letter) <= ' ' || letter == ':'; }

void skip_spaces(Text& text) {
  for (; !text.rest.empty() && is_space(text.rest[0]); text.rest.remove_prefix(1)) {
    if (text.rest[0] == '\n' || (text.rest[0] == '\r' && !text.rest.starts_with("\r\n"))) ++text.line;
  }
}

/// A brace is a word by itself. Empty at the end of the file.
std::string_view take_word(Text& text) {
  skip_spaces(text);
  const auto end =
      std::ranges::find_if(text.rest, [](char c) { return is_space(c) || c == '{' || c == '}'; });
  const std::string_view word = text.rest.substr(0, std::max<std::size_t>(end - text.rest.begin(), 1));
  text.rest.remove_prefix(word.size());
  return word;
}

[[noreturn]] void fail_expecting(const Text& text, std::string_view wanted, std::string_view found) {
  if (text.rest.empty()) base::fail("line {}: the file is truncated where {} should be", text.line, wanted);
  base::fail(R"(line {}: expected {}, and found "{}")", text.line, wanted, found.substr(0, 40));
}

void expect(Text& text, std::string_view wanted) {
  const std::string_view word = take_word(text);
  if (base::lower(word) != base::lower(wanted)) fail_expecting(text, fmt::format(R"("{}")", wanted), word);
}

template <class Number>
Number take_number(Text& text, std::string_view meaning) {
  const std::string_view word = take_word(text);
  const std::optional<Number> number = parse_number<Number>(word);
  if (!number || !std::isfinite(*number)) fail_expecting(text, meaning, word);
  return *number;
}

/// All up to the brace or the line's end, since a name may hold spaces.
std::string take_name(Text& text) {
  skip_spaces(text);
  const std::string_view name = text.rest.substr(0, text.rest.find_first_of("{\r\n"));
  text.rest.remove_prefix(name.size());
  expect(text, "{");
  return std::string(name.substr(0, name.find_last_not_of(" \t") + 1));
}

Channel take_channel(Text& text, int node) {
  const std::string_view word = take_word(text);
  const std::string name = base::lower(word);
  if (!name.empty() && name[0] >= 'x' && name[0] <= 'z') {
    const std::string kind = name.substr(1);
    const int axis = name[0] - 'x';
    if (kind == "position" || kind == "translation") return {node, Channel::position, axis};
    if (kind == "rotation") return {node, Channel::rotation, axis};
    if (kind == "scale" || kind == "scaling") return {node, Channel::scale, axis};
  }
  fail_expecting(text, "a channel such as Xposition, Yrotation or Zscale", word);
}

/// Reads up to MOTION or the file's end, and returns the channels in the order of a frame's numbers.
std::vector<Channel> read_hierarchy(Text& text, Rig& rig) {
  std::vector<ik::Node>& nodes = rig.skeleton.nodes;
  std::vector<Channel> channels;
  for (int open = -1, depth = 0;;) {
    const std::string_view word = take_word(text);
    const std::string keyword = base::lower(word);
    const bool end_site = open >= 0 && (keyword == "end" || keyword == "endsite");
    if (end_site || keyword == "root" || keyword == "joint") {
      if (++depth > max_depth) base::fail("line {}: joints are nested past the limit of 1,024", text.line);
      const std::string name = take_name(text);
      nodes.push_back({end_site ? "EndSite_" + nodes[open].name : name, open});
      open = static_cast<int>(nodes.size()) - 1;
      if (!end_site) rig.joints.push_back(open);
    } else if (open < 0) {
      if (!nodes.empty() && (keyword.empty() || keyword == "motion")) return channels;
      if (keyword != "hierarchy") fail_expecting(text, "HIERARCHY, ROOT or MOTION", word);
    } else if (keyword == "offset") {
      for (int axis = 0; axis < 3; ++axis)
        nodes[open].rest.translation[axis] = take_number<double>(text, "a number of the OFFSET");
    } else if (keyword == "channels") {
      for (auto left = take_number<unsigned>(text, "the number of channels"); left > 0; --left)
        channels.push_back(take_channel(text, open));
    } else if (keyword == "}") {
      open = nodes[open].parent;
      --depth;
    } else {
      fail_expecting(text, "OFFSET, CHANNELS, JOINT, End Site or }", word);
    }
  }
}

/// Every number to the file's end. A frame may run over several lines, but lines that neither hold whole
/// frames nor add up to them would put each number on the wrong joint.
std::vector<double> read_numbers(Text& text, std::size_t width, std::size_t frames) {
  std::vector<double> numbers;
  std::size_t on_first_line = 0, lines = 0;
  skip_spaces(text);
  const int first_line = text.line;
  for (int line = 0; !text.rest.empty(); skip_spaces(text)) {
    if (std::exchange(line, text.line) != text.line) ++lines;
    if (lines == 1) ++on_first_line;
    if (text.rest == "-") break;  // Cut inside a number.
    numbers.push_back(take_number<double>(text, "a number of the motion"));
  }
  if (lines > 1 && lines == frames && on_first_line != width && numbers.size() != width * frames) {
    base::fail("line {}: a frame has {} numbers, but the joints have {} channels", first_line, on_first_line,
               width);
  }
  return numbers;
}

template <class Value>
Value& key_at(base::Track<Value>& keys, double time, const Value& start, Allowance& allowance) {
  if (keys.empty() || keys.back().time != time) {
    spend(allowance, 1);
    keys.push_back({time, start});
  }
  return keys.back().value;
}

/// A position channel replaces that part of the OFFSET. Rotations are in degrees, outermost first.
Clip make_clip(const ik::Skeleton& skeleton, std::span<const Channel> channels,
               std::span<const double> numbers, double frame_time) {
  Clip clip{.name = "Motion", .tracks = std::vector<Track>(skeleton.nodes.size())};
  Allowance allowance = key_allowance;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const auto& [node, kind, axis] = channels[i % channels.size()];
    const std::size_t frame = i / channels.size();
    const double time = frame_time * static_cast<double>(frame);
    const ik::Transform& rest = skeleton.nodes[node].rest;
    Track& track = clip.tracks[node];
    track.node = node;
    if (kind == Channel::position) {
      key_at(track.translations, time, rest.translation, allowance)[axis] = numbers[i];
    } else if (kind == Channel::scale) {
      key_at(track.scales, time, rest.scale, allowance)[axis] = numbers[i];
    } else {
      key_at(track.rotations, time, ik::no_turn, allowance) *=
          ik::turn_about(glm::dmat3(1)[axis], ik::radians(numbers[i]));
    }
  }
  std::erase_if(clip.tracks, [](const Track& track) {
    return track.translations.empty() && track.rotations.empty() && track.scales.empty();
  });
  return clip;
}

void read_motion(Text& text, std::span<const Channel> channels, Rig& rig) {
  skip_spaces(text);
  if (text.rest.empty() || channels.empty()) return;
  expect(text, "Frames");
  const std::size_t declared = take_number<unsigned>(text, "a whole number of frames");
  skip_spaces(text);
  if (text.rest.empty() && declared == 0) return;
  expect(text, "Frame");
  expect(text, "Time");
  auto frame_time = take_number<double>(text, "the frame time");
  if (frame_time <= 0 && declared > 1) {
    rig.warnings.push_back(
        fmt::format("its frame time is {}, so it plays at 30 frames a second", frame_time));
    frame_time = 1.0 / 30;
  }
  std::vector<double> numbers = read_numbers(text, channels.size(), declared);
  const std::size_t frames = std::min(declared, numbers.size() / channels.size());
  if (frames < declared) {
    rig.warnings.push_back(fmt::format("its motion is truncated: it has {} of {} frames", frames, declared));
  } else if (const std::size_t extra = numbers.size() - frames * channels.size(); extra > 0) {
    rig.warnings.push_back(fmt::format("{} numbers after its {} frames are left out", extra, frames));
  }
  numbers.resize(frames * channels.size());
  if (frames > 0) rig.clips.push_back(make_clip(rig.skeleton, channels, numbers, frame_time));
}

}  // namespace
}  // namespace bvh

Rig read_bvh(std::string_view bytes) {
  bvh::Text text{base::without_bom(bytes)};
  Rig rig;
  const std::vector<bvh::Channel> channels = bvh::read_hierarchy(text, rig);
  bvh::read_motion(text, channels, rig);
  return rig;
}

}  // namespace rig
