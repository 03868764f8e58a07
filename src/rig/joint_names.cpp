#include "rig/joint_names.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace rig {
namespace {

const std::unordered_map<std::string, BodyPart>& vocabulary() {
  static const auto known = [] {
    using enum BodyPart;
    const std::pair<BodyPart, std::string_view> lists[]{
        {girdle, "clavicle collar collarbone shoulder scapula pelvis buttock"},
        {leg, "leg upleg upperleg lowerleg thigh shin calf knee femur tibia"},
        {foot, "foot ankle paw frontpaw hindpaw hoof"},
        {arm, "arm upperarm lowerarm forearm elbow shldr humerus"},
        {hand, "hand wrist palm fist"},
        {wing, "wing"},
        {neck, "neck"},
        {head, "head skull"},
        {tail, "tail abdomen sting"},
        {twist, "twist roll"},
        {extra,
         "ik pole target ctrl ctl control helper socket slot handslot attach weapon sword shield gun prop "
         "item hair "
         "ponytail bangs skirt dress cape cloak coat cloth sleeve scarf ribbon ear antenna horn antler bust "
         "breast "
         "whisker feather saddle"}};
    std::unordered_map<std::string, BodyPart> words;
    for (const auto& [part, list] : lists) {
      for (const std::string& word : words_of(list)) words.emplace(word, part);
    }
    return words;
  }();
  return known;
}

}  // namespace

std::vector<std::string> words_of(std::string_view name) {
  name.remove_prefix(name.find_last_of(":|") + 1);
  const auto is_upper = [&](std::size_t i) { return name[i] >= 'A' && name[i] <= 'Z'; };
  const auto is_digit = [&](std::size_t i) { return name[i] >= '0' && name[i] <= '9'; };
  const auto is_lower = [&](std::size_t i) {
    return i < name.size() &&
           ((name[i] >= 'a' && name[i] <= 'z') || static_cast<unsigned char>(name[i]) > 127);
  };
  std::vector<std::string> words;
  bool in_word = false;
  for (std::size_t i = 0; i < name.size(); ++i) {
    const bool follows = std::exchange(in_word, is_upper(i) || is_digit(i) || is_lower(i));
    if (!in_word) continue;
    if (!follows || is_digit(i) != is_digit(i - 1) || (is_upper(i) && (is_lower(i - 1) || is_lower(i + 1))))
      words.emplace_back();
    words.back() += is_upper(i) ? static_cast<char>(name[i] - 'A' + 'a') : name[i];
  }
  return words;
}

NameHint hint_of(std::string_view name) {
  NameHint hint;
  std::vector<std::string> words;
  for (const std::string& word : words_of(name)) {
    const std::size_t cut = word.starts_with("left") ? 4 : word.starts_with("right") ? 5 : word.size();
    words.push_back(word.substr(0, cut));
    if (cut < word.size()) words.push_back(word.substr(cut));
  }
  for (const std::string& word : words) {
    const int side = word == "l" || word == "left" ? 1 : word == "r" || word == "right" ? -1 : 0;
    if (side != 0) hint.side = side;
    if (side == 0) hint.stem += word;
    // The later of two parts is the more telling, as in "leg_twist" or "foot_ik".
    if (const auto found = vocabulary().find(word); found != vocabulary().end())
      hint.part = std::max(hint.part, found->second);
  }
  return hint;
}

}  // namespace rig
