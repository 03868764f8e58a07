#pragma once

#include "picture/picture.hpp"

namespace picture {

enum class Align { left, center, right };

/// Text whose middle height is at `at`. Returns its box.
Rect write(Picture& picture, const Vec2& at, std::string text, const Font& font, Color color,
           Align align = Align::left);

struct Label {
  Vec2 anchor;
  Vec2 side;  ///< The direction in which it would rather stand.
  std::string text;
  Color color;
  double gap = 10;
  Font font;
};

/// Places labels so that none meets another, and as few as possible cross a bone.
class Labels {
 public:
  void keep_clear(const Rect& box) { taken_.push_back(box); }
  void avoid(const Vec2& from, const Vec2& to, double radius);
  void add(Label label);

  /// In the order added. One that has no room is left out. A `plate` behind each dims the lines that cross
  /// it.
  void place(Picture& picture, const Rect& area, std::optional<Color> plate = std::nullopt);

 private:
  std::vector<Rect> taken_;
  std::vector<Capsule> avoided_;
  std::vector<Label> waiting_;
};

}  // namespace picture
