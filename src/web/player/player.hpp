#pragma once

#include <map>

#include "web/player/figure.hpp"

namespace web {

/// All the figures of a page, behind one function. web/types.d.ts lists the requests and the replies.
class Player {
 public:
  /// JSON in, JSON out. A failure is a reply with an "error".
  std::string call(std::string_view request);

 private:
  struct Entry {
    Figure figure;
    std::shared_ptr<const scene::World> sent_world;
    std::vector<edit::Record> known_records;
  };

  std::map<int, Entry> figures_;
  picture::Picture painted_;  ///< The last reply points into its bitmaps.
};

}  // namespace web
