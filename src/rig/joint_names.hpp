#pragma once

// What a joint's name says about it.

#include <string>
#include <string_view>
#include <vector>

namespace rig {

enum class BodyPart {
  unknown,
  girdle,  ///< A collarbone or a hip bone, between the trunk and a limb.
  leg,
  foot,
  arm,
  hand,
  wing,
  neck,
  head,
  tail,
  twist,  ///< It only spreads a twist along a bone.
  extra,  ///< An accessory, a held item or a control bone.
};

struct NameHint {
  BodyPart part = BodyPart::unknown;
  int side = 0;      ///< 1 for left, -1 for right.
  std::string stem;  ///< The name without its side.
};

/// In lower case and without a namespace: "rig:LeftUpLeg_02" gives left, up, leg and 02.
std::vector<std::string> words_of(std::string_view name);

NameHint hint_of(std::string_view name);

}  // namespace rig
