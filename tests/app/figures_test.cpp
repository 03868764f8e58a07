// Figures as other programs read them.

#include <nlohmann/json.hpp>
#include <regex>

#include "app/program.hpp"
#include "image/png.hpp"
#include "picture/font.hpp"

namespace support {
namespace {

using testing::AllOf, testing::HasSubstr, testing::Not;

class Figures : public ProgramTest {
 protected:
  void SetUp() override {
    if (!installed("pdftotext") || !installed("rsvg-convert"))
      GTEST_SKIP() << "poppler-utils and librsvg2-bin are not installed";
  }

  std::string tool(const Words& words) const {
    const Outcome outcome = run(Words{"env", "-C", os::to_text(scratch.path())} + words);
    EXPECT_EQ(outcome.errors, "");
    return outcome.output;
  }

  /// The mean difference of two images' channels, of 255.
  double difference(const std::string& first, const std::string& second) const {
    const base::Image a = image::decode_png(read(first)), b = image::decode_png(read(second));
    EXPECT_EQ(a.rgba.size(), b.rgba.size());
    double sum = 0;
    for (std::size_t i = 0; i < std::min(a.rgba.size(), b.rgba.size()); ++i)
      sum += std::abs(a.rgba[i] - b.rgba[i]);
    return sum / static_cast<double>(a.rgba.size());
  }
};

TEST_F(Figures, APdfHasItsWidthItsFontsAndTextOfEightPoints) {
  succeed({"render", "compare", "-o", "a.pdf", "--print-width", "3.3in"});
  EXPECT_THAT(tool({"pdfinfo", "a.pdf"}), HasSubstr(" 237.6 x "));
  EXPECT_THAT(tool({"pdffonts", "a.pdf"}), AllOf(HasSubstr("Inter"), Not(HasSubstr(" no "))));
  EXPECT_THAT(tool({"pdftotext", "a.pdf", "-"}),
              AllOf(HasSubstr("Error per iteration"), HasSubstr("Transpose")));
  EXPECT_THAT(tool({"pdfimages", "-list", "a.pdf"}), Not(HasSubstr(" image ")));
  const std::string xml = tool({"pdftohtml", "-xml", "-stdout", "-zoom", "3", "a.pdf"});
  const std::regex size(R"re(<fontspec [^>]*size="(\d+)")re");
  int fonts = 0;
  for (std::sregex_iterator found(xml.begin(), xml.end(), size); found != std::sregex_iterator();
       ++found, ++fonts)
    EXPECT_EQ((*found)[1], "24");
  EXPECT_GT(fonts, 0);

  succeed({"render", "a.pdf", "-o", "a.pdf", "--check"});
  expect_failure(1, "stale", {"render", "a.pdf", "-o", "a.pdf", "--check", "--time", "2"});
  succeed({"render", "a.pdf", "-o", "b.pdf", "--no-embed"});
  expect_failure(1, "holds no scene", {"solve", "b.pdf"});
  for (const char* width : {"3.3", "wide", "0in", "nanmm"})
    expect_failure(2, "--print-width", {"render", "-o", "c.pdf", "--print-width", width});
}

TEST_F(Figures, PdfAndSvgLookLikeThePngMeshAndFormulasIncluded) {
  const Words scene{"render", "character",
                    "--size", "640x360",
                    "--set",  R"(notes=[{"type": "caption", "text": "$\\frac{\\sqrt{J^T}}{\\beta}$"}])",
                    "-o"};
  for (const char* name : {"a.png", "a.pdf", "a.svg"}) succeed(scene + Words{name});
  succeed(scene + Words{"bare.png", "--set", "show.mesh=false"});
  tool({"pdftoppm", "-r", "96", "-png", "-singlefile", "a.pdf", "pdf"});
  tool({"rsvg-convert", "a.svg", "-o", "svg.png"});
  for (const char* name : {"pdf.png", "svg.png"}) {
    EXPECT_LT(difference("a.png", name), 1.5) << name;
    EXPECT_LT(difference("a.png", name), difference("bare.png", name) - 0.2) << name;
  }
}

TEST_F(Figures, AStyleFileBringsItsColoursAndItsFont) {
  std::filesystem::create_directory(scratch / "house");
  os::write_file(scratch / "house/mono.ttf", picture::font_file({.code = true}));
  os::write_file(scratch / "house/style.json",
                 "\uFEFF{\"light\": {\"background\": \"#FED\"}, \"dark\": {\"background\": "
                 "\"#102030\"},\r\n\"font\": \"mono.ttf\"}");
  const Words styled{"render", "--style", "house/style.json", "--size", "320x180", "-o"};
  succeed(styled + Words{"a.pdf"});
  EXPECT_THAT(tool({"pdffonts", "a.pdf"}), AllOf(HasSubstr("DejaVu"), Not(HasSubstr("Inter"))));
  succeed(styled + Words{"a.svg", "--theme", "auto"});
  EXPECT_THAT(read("a.svg"), AllOf(HasSubstr("fill=\"#ffeedd\""), HasSubstr("prefers-color-scheme:dark"),
                                   HasSubstr("{fill:#102030;"), HasSubstr("@font-face"),
                                   HasSubstr(R"(<g id="chain-arm" class="chain">)")));
  succeed({"render", "a.svg", "-o", "a.svg", "--check"});
}

TEST_F(Figures, ABadStyleIsRefusedWithItsPlaceAndTheEarlierFileStays) {
  os::write_file(scratch / "a.pdf", "earlier");
  const std::pair<const char*, const char*> cases[]{
      {R"({"light": {"target": "green"}})", "style.json: light.target"},
      {R"({"dark": {"targit": "#000000"}})", "\"target\""},
      {R"({"font": "gone.ttf"})", "style.json: font"},
      {R"({"font": "style.json"})", "not a TrueType"},
      {R"({"text_size": 0})", "text_size"},
      {"{\n\"light\"", "line 2"}};
  for (const auto& [json, message] : cases) {
    os::write_file(scratch / "style.json", json);
    expect_failure(1, message, {"render", "-o", "a.pdf", "--style", "style.json"});
  }
  expect_failure(1, "colour-blind", {"render", "-o", "a.pdf", "--style", "plaid"});
  EXPECT_EQ(read("a.pdf"), "earlier");
}

TEST_F(Figures, AGifIsMadeAndCheckedWithNoOtherProgram) {
  const Words gif{"render", "-o", "a.gif", "--size", "160x90", "--duration", "0.3"};
  EXPECT_EQ(iklab(gif, {"PATH=/nowhere"}).status, 0);
  EXPECT_EQ(iklab(gif + Words{"--check"}, {"PATH=/nowhere"}).status, 0);
  expect_failure(1, "stale", gif + Words{"--check", "--time", "1"}, {"PATH=/nowhere"});
}

TEST_F(Figures, TheCsvHasEachCurvesErrorAfterEachIteration) {
  succeed({"render", "compare", "-o", "a.csv"});
  const std::string csv = read("a.csv");
  EXPECT_THAT(
      csv,
      HasSubstr(
          R"(,iteration,"fabrik_error_m","ccd_error_m","transpose_error_m","dls_error_m","robust_error_m")"));
  EXPECT_EQ(std::ranges::count(csv, '\n'), 601);
  EXPECT_EQ(std::ranges::count(csv, ','), 601 * 21);
}

TEST_F(Figures, TheCsvHasRowsForPinnedSettingsToo) {
  succeed({"render", "demo", "-o", "a.csv", "--set", "chains.tail.pinned.iterations=1"});
  EXPECT_THAT(read("a.csv"), HasSubstr("\n\"tail\",pinned,0,"));
}

TEST_F(Figures, PlotsForPrintAreLightAndNameTheirChain) {
  succeed({"render", "compare", "--content", "plots", "--print-width", "3.3in", "-o", "a.svg"});
  EXPECT_THAT(read("a.svg"), HasSubstr("FABRIK"));
  EXPECT_THAT(read("a.svg"), HasSubstr("light"));
}

TEST_F(Figures, ASweepPrintsALineForEachCombinationAndRefusesTooMany) {
  const Words sweep{"sweep", "demo", "--chain", "tail", "--vary"};
  const std::string lines =
      iklab(sweep + Words{"chains.tail.target=[4,1], [9,0]", "--vary", "chains.tail.solver=ccd,dls"}).output;
  EXPECT_EQ(std::ranges::count(lines, '\n'), 4);
  const auto last = nlohmann::json::parse(lines.substr(lines.rfind('\n', lines.size() - 2)));
  EXPECT_EQ(last["set"],
            nlohmann::json::parse(R"({"chains.tail.target": [9, 0], "chains.tail.solver": "dls"})"));
  EXPECT_EQ(last["unreachable"], 480);
  EXPECT_EQ(last["reached"], 0);
  std::string many = "=1";
  for (int i = 2; i <= 101; ++i) many += fmt::format(",{}", i);
  expect_failure(2, "limit of 10000", sweep + Words{"rate" + many, "--vary", "duration" + many});
  expect_failure(2, "out of range", sweep + Words{"chains.tail.weight=1,2"});
  expect_failure(2, "missing", sweep + Words{"chains.tail.weight=1,,0"});
}

}  // namespace
}  // namespace support
