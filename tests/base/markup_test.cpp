#include "base/markup.hpp"

#include <gmock/gmock.h>

#include "base/error.hpp"

namespace base {
namespace {

TEST(Markup, DollarsAndStarsInOlderScenesStayAsTheyAre) {
  for (const char* text : {"costs $5 or $6", "US$5-US$10", "$HOME_DIR/$USER", "$x$", "$\\nothing$", "a \\$ b",
                           "$", "$$", "2**3 and 4**5", "** a **"})
    EXPECT_EQ(marked(text, false), text);
  EXPECT_EQ(marked("an angle $\\theta_1$.", false), "an angle " + tex("\\theta_1") + ".");
  EXPECT_EQ(doubtful_formula("$5 or $6, and $x$"), "$x$");
}

TEST(Markup, WithMathsEveryPairIsAFormula) {
  EXPECT_EQ(marked("$x$ for \\$5", true), tex("x") + " for $5");
  const std::string text = marked("a **b $c$** d", true);
  const std::vector<Span> spans = spans_of(text);
  ASSERT_EQ(spans.size(), 4U);
  EXPECT_TRUE(spans[2].bold && spans[2].maths && spans[2].text == "c");
  EXPECT_FALSE(spans[3].bold);
  EXPECT_EQ(plain_text(tex(R"(\alpha_i^2 \le \frac{\sqrt{x}}{a+b}, 90^\circ)")), "α_i^2 ≤ √x/(a+b), 90°");
}

TEST(Markup, ABadFormulaIsRefusedByItsCause) {
  const std::pair<std::string, std::string> cases[]{{"\\frob", "unknown command \\frob"},
                                                    {"\\frac{a}", "missing"},
                                                    {"{a", "\"}\" is missing"},
                                                    {"a}", "closes"},
                                                    {"a^1^2", "need braces"},
                                                    {"\\left( a", "\\right"},
                                                    {"\\begin{cases}", "cases"},
                                                    {"a^", "missing"},
                                                    {std::string(100, '{'), "nested"}};
  for (const auto& bad : cases)
    EXPECT_THAT([&] { check_formulas(tex(bad.first)); },
                testing::ThrowsMessage<Error>(testing::HasSubstr(bad.second)))
        << bad.first;
}

}  // namespace
}  // namespace base
