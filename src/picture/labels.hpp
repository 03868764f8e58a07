#pragma once

#include "picture/text.hpp"
#include "picture/theme.hpp"

namespace picture {

struct Label {
  Vec2 anchor;
  Vec2 side;  ///< The direction in which it would rather stand.
  std::string text;
  Color color;
  double gap = 10;
  Font font;
  std::optional<Vec2> offset;   ///< Of its middle from the anchor, where it was placed by hand.
  std::optional<Hotspot> spot;  ///< Lets the pointer take it. Placing fills in where.
  bool leader = false;          ///< A line runs from it to the anchor.
  bool ringed = false;
  bool authored = false;  ///< Then it is shown even where there is no room.
};

/// Places labels so that none meets another, and as few as possible cross a bone.
class Labels {
 public:
  void keep_clear(const Rect& box) { taken_.push_back(box); }
  void avoid(const Vec2& from, const Vec2& to, double radius);
  void add(Label label);

  /// Those placed by hand come first, and the rest in the order added. One that has no room is left out. A
  /// `plate` behind each dims the lines that cross it.
  void place(Picture& picture, const Rect& area, const Theme& theme, bool plate);

 private:
  std::optional<Rect> find_room(const Label& label, const Vec2& half, const Rect& area) const;

  std::vector<Rect> taken_;
  std::vector<Capsule> avoided_;
  std::vector<Label> waiting_;
};

}  // namespace picture
