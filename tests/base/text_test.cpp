#include "base/text.hpp"

#include <gtest/gtest.h>

namespace base {
namespace {

TEST(Text, LowersOnlyAsciiLetters) { EXPECT_EQ(lower("FABRIK-É2"), "fabrik-É2"); }

TEST(Text, BytesThatAreNotUtf8AreMarked) {
  EXPECT_EQ(valid_utf8("t\352te 骨"), "t\uFFFDte 骨");
  EXPECT_EQ(code_points("é\377骨"), U"é\uFFFD骨");
}

TEST(Text, FindsTheNearestName) {
  const std::vector<std::string> names{"two-bone", "fabrik", "ccd", "dls"};
  EXPECT_EQ(nearest("FABRIC", names), "fabrik");
  EXPECT_EQ(nearest("dsl", names), "dls");
  EXPECT_EQ(nearest("fa", names), "fabrik");
  EXPECT_EQ(nearest("ccd", {}), "");
}

}  // namespace
}  // namespace base
