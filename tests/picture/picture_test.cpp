#include "image/data_uri.hpp"
#include "picture/frame_sequence.hpp"
#include "picture/svg.hpp"
#include "picture/text.hpp"
#include "support/scenes.hpp"

namespace picture {
namespace {

using support::built_in, support::scene_with;
using testing::Contains;
using testing::HasSubstr;

Picture still(const scene::Scene& scene) {
  FrameSequence sequence(scene);
  sequence.wind(0);
  return sequence.picture();
}

std::vector<std::string> words_in(const Picture& picture) {
  std::vector<std::string> words;
  for (const Shape& shape : picture.shapes) {
    if (const auto* text = std::get_if<Text>(&shape)) words.push_back(text->text);
  }
  return words;
}

void expect_clear_text(const Picture& picture) {
  std::vector<std::pair<Rect, std::string>> boxes;
  for (const Shape& shape : picture.shapes) {
    const auto* text = std::get_if<Text>(&shape);
    if (!text) continue;
    const Rect box{text->origin - Vec2{0, 0.75 * text->font.size},
                   text->origin + Vec2{text_width(text->text, text->font) - 1e-6, 0}};
    const Rect whole{{}, picture.size};
    EXPECT_TRUE(whole.contains(box.low) && whole.contains(box.high)) << text->text << " is cut off";
    for (const auto& [other, words] : boxes)
      EXPECT_FALSE(box.overlaps(other)) << text->text << " meets " << words;
    boxes.emplace_back(box, text->text);
  }
}

TEST(MatrixCard, ANarrowCardShowsAllSixColumnsOfARobot) {
  const Picture picture = still(built_in("ur5", {"show.jacobian=true", "figure.width=360"}));
  EXPECT_THAT(words_in(picture), testing::Not(Contains(testing::StartsWith("+"))));
  expect_clear_text(picture);
}

TEST(MatrixCard, SaysThatATreesChainHasOnlyItsOwnJoints) {
  const auto says = Contains(HasSubstr("This chain's joints only"));
  EXPECT_THAT(words_in(still(built_in("lesson-12-trees", {"show.jacobian=true"}))), says);
  EXPECT_THAT(words_in(still(built_in("demo", {"show.jacobian=true"}))), testing::Not(says));
}

TEST(Labels, NeverCollideOrLeaveThePictureInAnyBuiltInScene) {
  for (const store::BuiltIn& entry : store::built_ins()) {
    const auto lesson = built_in(entry.name).lesson;
    for (std::size_t page = 1; page <= (lesson ? lesson->pages.size() : 1); ++page) {
      SCOPED_TRACE(entry.name + " page " + std::to_string(page));
      scene::Scene scene = built_in(entry.name, lesson ? std::vector{"lesson.page=" + std::to_string(page)}
                                                       : std::vector<std::string>{});
      scene.map.reset();
      scene.figure.fps = 1;
      FrameSequence sequence(scene, 3.5);
      for (int index = 0; index < sequence.length(); ++index) {
        sequence.wind(index);
        expect_clear_text(sequence.picture());
      }
    }
  }
}

TEST(Labels, KeepApartInPlotsStripsAndNarration) {
  for (const std::string content : {"scene", "scene-and-plots", "plots", "strip"}) {
    for (const std::string chain : {"fabrik", "ccd", "dls"}) {
      SCOPED_TRACE(content + chain);
      expect_clear_text(
          still(built_in("compare", {"duration=1", "figure.content=" + content, "step.chain=" + chain,
                                     "step.index=2", "show.angles=true"})));
    }
  }
}

TEST(Projection, ProjectsAndUnprojectsFromAnySide) {
  const Projection projection =
      projection_for({{1e6, 2, 3}, {4, 3}, 130, -40}, scene::Up::y, {{10, 20}, {810, 320}});
  EXPECT_DOUBLE_EQ(projection.scale, 100);
  EXPECT_LT(glm::distance(projection(projection.under({55, 66})), Vec2(55, 66)), 1e-6);
  EXPECT_LT(glm::distance(glm::cross(projection.right, projection.up), projection.toward), 1e-12);
}

TEST(Projection, ASceneWithNoCameraIsFramedWhateverItsPlaceAndSize) {
  for (const double size : {1e-3, 1.0, 1e4}) {
    scene::Scene scene = support::scene_with(
        fmt::format(R"({{"joints": [[1e6, 1e6], [{0}, 1e6]], "target": [1e6, {0}]}})", 1e6 + size));
    ensure_camera(scene);
    const Projection projection = scene_projection(scene, {{}, {960, 540}});
    EXPECT_NEAR(projection.scale * size, 222, 1);
    EXPECT_NEAR(projection(Vec3{1e6, 1e6, 0}).x, 480, 0.01);
  }
}

TEST(Picking, TheTargetWinsOverTheBoneUnderIt) {
  scene::Scene scene = built_in("demo");
  ensure_camera(scene);
  const play::Frame frame = play::frame_of(scene.world, 0);
  const Editing editing;
  const Rect area{{}, {960, 540}};
  Picture picture;
  draw_scene(picture, area, {.scene = scene, .frame = frame, .theme = theme_of({}), .editing = &editing});
  const Projection projection = scene_projection(scene, area);
  const auto& arm = frame.chains[0].shown.joints;
  EXPECT_EQ(pick(picture.hotspots, projection(arm[2]))->handle, (Handle{Handle::Kind::target, 0}));
  EXPECT_EQ(pick(picture.hotspots, projection(arm[0]))->handle.kind, Handle::Kind::root);
  EXPECT_EQ(pick(picture.hotspots, projection(*scene.world.chains[0].pole))->handle.kind, Handle::Kind::pole);
  EXPECT_FALSE(pick(picture.hotspots, {5, 5}));
}

TEST(Drawing, NotesShowLiveMeasurements) {
  const Picture picture =
      still(built_in("demo", {"chains.0.target=[1, 0.8]", "chains.0.pole=[1, -1]", R"(notes=[
      {"type": "angle", "chain": "arm", "joint": 1, "text": "elbow"}, {"type": "length", "chain": "arm"},
      {"type": "caption", "text": "Reach {arm.reach}"}])"}));
  for (const char* words : {"elbow 90.0°", "1.00 m", "Reach 1.80 m"})
    EXPECT_THAT(words_in(picture), Contains(words));
}

TEST(Drawing, ALimbOfNaNVanishesWithoutSpoilingTheFile) {
  const std::string svg =
      to_svg(still(built_in("demo", {"chains.0.mistake=unclamped-acos", "chains.0.target=[0, 1.9]"})),
             {{96, 54}, "", "", image::data_uri});
  EXPECT_THAT(svg, testing::Not(HasSubstr("nan")));
  EXPECT_THAT(svg, testing::Not(HasSubstr("stroke=\"#f2f4f8\"")));
}

std::vector<std::string> shortcomings_of(const scene::Scene& scene) {
  FrameSequence sequence(scene);
  sequence.wind(0);
  return shortcomings(sequence);
}

scene::Scene strip_with(std::vector<std::string> more) {
  more.insert(
      more.begin(),
      {"figure.content=strip", "figure.stride=move", "step.chain=fabrik", "time=1",
       R"(notes=[{"type": "caption", "text": "Figure 3"}, {"type": "label", "chain": "fabrik", "text": "root"}])"});
  return built_in("compare", more);
}

TEST(Figures, SayWhatTheyLeaveOut) {
  const auto strip_of = [](const std::string& name, const std::string& chain) {
    return shortcomings_of(
        support::built_in(name, {"figure.content=strip", "step.chain=" + chain, "strip.moves=[0, 1]"}));
  };
  EXPECT_THAT(strip_of("obstacle", "arm"), Contains(HasSubstr("obstacles")));
  EXPECT_THAT(strip_of("demo", "arm"), Contains(HasSubstr("pole")));
  scene::Scene crowd = support::built_in("demo");
  for (int i = 0; i < 12; ++i)
    crowd.world.chains.emplace_back(scene::Chain(crowd.world.chains[0])).name = std::to_string(i);
  EXPECT_THAT(shortcomings_of(crowd), Contains(HasSubstr("titles are left out")));
}

TEST(Strip, SaysWhatItSkipsAndKeepsItsNotesAndItsCircles) {
  const Picture picture = still(strip_with({}));
  const std::vector<std::string> words = words_in(picture);
  EXPECT_EQ(std::ranges::count(words, "root"), 12);
  EXPECT_THAT(words, testing::AllOf(Contains("Figure 3"), Contains(HasSubstr("moves later"))));
  EXPECT_THAT(shortcomings_of(strip_with({})), testing::ElementsAre(HasSubstr("skips from move 10")));
  Rect pane;
  for (const Shape& shape : picture.shapes) {
    if (const auto* next = std::get_if<Pane>(&shape)) pane = next->area;
    const auto* line = std::get_if<Line>(&shape);
    for (std::size_t i = 0; line && line->dash == 0 && i < line->points.size(); ++i)
      ASSERT_TRUE(pane.contains(line->points[i]));
  }
}

TEST(Strip, HasTheChosenMovesNumbersAndCaptions) {
  const std::string strip =
      R"(strip={"moves": [0, 1, 9999], "numbering": "letters", "captions": ["Before"]})";
  const auto words = words_in(still(strip_with({strip, "show.from_one=true", "notes=[]"})));
  EXPECT_THAT(words, testing::IsSupersetOf({"(a) ", "Before", "5"}));
  EXPECT_THAT(words, testing::AllOf(Contains(HasSubstr("(b) Iteration 1")), testing::Not(Contains("0"))));
  EXPECT_THAT(shortcomings_of(strip_with({strip})), testing::ElementsAre(HasSubstr("strip.moves.2")));
  EXPECT_THAT(
      words_in(still(strip_with({strip, "show.explanation=false", "show.joint_numbers=false", "notes=[]"}))),
      testing::SizeIs(4));
}

TEST(Print, AllTextOfEveryBuiltInSceneFitsOneColumn) {
  for (const store::BuiltIn& entry : store::built_ins()) {
    SCOPED_TRACE(entry.name);
    scene::Scene scene = built_in(entry.name, {"figure.print_width=84"});
    scene.map.reset();
    make_room(scene);
    EXPECT_NEAR(Font().size * figure_scale(scene) / scene.figure.width * 84 * points_a_millimetre, 8, 1e-9);
    EXPECT_THAT(shortcomings_of(scene), testing::IsEmpty());
    expect_clear_text(still(scene));
  }
}

TEST(Text, ACharacterThatNoFontHasIsNamed) {
  EXPECT_THAT(shortcomings_of(built_in("demo", {"chains.0.title=Jᵀ p₁"})), testing::IsEmpty());
  EXPECT_THAT(shortcomings_of(built_in("demo", {"chains.0.title=腕腕"})),
              testing::ElementsAre(HasSubstr("U+8155")));
}

TEST(Multiples, EachChainHasAPanelAndATargetToDrag) {
  const scene::Scene scene = built_in("compare");
  const play::Frame frame = play::frame_of(scene.world, 0);
  const Editing editing;
  Picture picture{{960, 540}};
  draw_scene(picture, {{}, picture.size},
             {.scene = scene, .frame = frame, .theme = theme_of({}), .editing = &editing});
  std::vector<Vec2> targets;
  for (const Hotspot& spot : picture.hotspots) {
    if (spot.handle.kind != Handle::Kind::target) continue;
    EXPECT_LT(glm::distance(scene_projection(scene, {{}, picture.size}, spot.from)(spot.place), spot.from),
              1e-9);
    for (const Vec2& other : targets) EXPECT_GT(glm::distance(other, spot.from), 100);
    targets.push_back(spot.from);
  }
  EXPECT_EQ(targets.size(), 5U);
}

TEST(FrameSequence, WithNoCameraItHoldsEveryPose) {
  const scene::Scene scene = scene_with(
      R"({"joints": [[0, 0], [0.3, 0.7], [0.9, 1.1], [1.6, 1.1]], "target": {"orbit": {"center": [1.2, 0.5], "radius": 0.5, "period": 4}}})",
      R"("duration": 4, "show": {"reach": false}, )");
  FrameSequence sequence(scene, std::nullopt);
  const Rect area{{}, {960, 540}};
  for (int index = 0; index < sequence.length(); ++index) {
    sequence.wind(index);
    for (const Vec2& joint :
         scene_projection(sequence.scene(), area)(sequence.shot().frame.chains[0].shown.joints))
      ASSERT_TRUE(area.inset(20).contains(joint)) << index;
  }
}

TEST(Svg, UsersTextStaysText) {
  const std::string svg = to_svg(still(built_in("demo", {R"(chains.0.title="<b>&\u0001")"})),
                                 {{960, 540}, "", "</metadata>", image::data_uri});
  EXPECT_THAT(svg, HasSubstr(">&lt;b&gt;&amp; </text>"));
  EXPECT_THAT(svg, HasSubstr("&lt;/metadata&gt;</metadata>"));
}

TEST(FrameSequence, EachPictureOfALapCarriesASceneThatGivesItAgain) {
  for (const char* name : {"double", "spider"}) {
    FrameSequence sequence(built_in(name, {"duration=2"}), std::nullopt);
    ASSERT_EQ(sequence.length(), 60);
    sequence.wind(50);
    EXPECT_EQ(to_svg(still(store::read_scene(store::scene_text(sequence.source(), "x"))),
                     {{96, 54}, "", "", image::data_uri}),
              to_svg(sequence.picture(), {{96, 54}, "", "", image::data_uri}))
        << name;
  }
}

TEST(FrameSequence, StepsGoThroughTheWholeSolve) {
  FrameSequence sequence(built_in("compare", {"figure.content=steps", "figure.stride=move", "figure.fps=10"}),
                         std::nullopt);
  sequence.wind(0);
  EXPECT_THAT(words_in(sequence.picture()), Contains("Start"));
  sequence.wind(sequence.length() - 1);
  EXPECT_EQ(sequence.scene().view.step->index, std::ssize(sequence.shot().frame.chains[0].trace.steps));
}

TEST(Font, ShortensAtWholeLetters) {
  const std::string cut = shorten("θθθθθθθθθθθθθθθθθθθθ", {}, 50);
  EXPECT_LE(text_width(cut, {}), 50);
  EXPECT_TRUE(cut.ends_with("θ…"));
  EXPECT_EQ(wrap("one two\nthree", {}, 30), (std::vector<std::string>{"one", "two", "three"}));
}

TEST(Loupe, ItsRingIsTheToleranceAtTheScaleOfTheMiss) {
  const scene::Scene scene = built_in(
      "demo", {"show.loupe=true", "time=0.9", "chains.tail.tolerance=0.004", "chains.tail.iterations=1"});
  const double error = play::frame_of(scene.world, 0.9).chains[1].result.error;
  const Picture picture = still(scene);
  auto shape = std::ranges::find_if(picture.shapes, [](const Shape& any) {
    return std::holds_alternative<Group>(any) && std::get<Group>(any).role == "loupe";
  });
  const Ring* ring = nullptr;
  const Capsule* tip = nullptr;
  for (; shape != picture.shapes.end() && !tip; ++shape) {
    if (!ring) ring = std::get_if<Ring>(&*shape);
    if (const auto* disc = std::get_if<Capsule>(&*shape); ring && disc) tip = disc;
  }
  ASSERT_TRUE(tip);
  EXPECT_NEAR(glm::distance(tip->from, ring->center) / ring->radius, error / 0.004, 1e-9);
  EXPECT_THAT(words_in(picture), Contains("tolerance 4 mm"));
}

TEST(Loupe, InASweepALargerToleranceLooksLarger) {
  const auto rings = [](const std::string& values) {
    const Picture picture =
        still(built_in("demo", {"time=0.9", "chains.tail.iterations=100",
                                R"(sweep={"field": "chains.tail.tolerance", "values": [)" + values + "]}"}));
    std::vector<double> radii;
    bool in_loupe = false;
    for (const Shape& shape : picture.shapes) {
      if (const auto* group = std::get_if<Group>(&shape)) in_loupe = group->role == "loupe";
      if (const auto* ring = std::get_if<Ring>(&shape); ring && std::exchange(in_loupe, false))
        radii.push_back(ring->radius);
    }
    return radii;
  };
  const std::vector<double> close = rings("0.001, 0.004");
  ASSERT_EQ(close.size(), 2);
  EXPECT_NEAR(close[1] / close[0], 4, 1e-9);
  const std::vector<double> apart = rings("0.0001, 0.002, 0.1");
  ASSERT_EQ(apart.size(), 3);
  EXPECT_TRUE(std::ranges::is_sorted(apart));
  EXPECT_NEAR(apart[2] / apart[0], 5, 1e-9);
}

TEST(Loupe, AWarmStartWithNothingToDoShowsTheSolveFromTheInputPose) {
  const std::vector<std::string> held{"chains.tail.target=[4.5,0.9]", "time=2", "show.loupe=true",
                                      "figure.content=scene-and-plots"};
  const scene::Scene scene = built_in("demo", held);
  EXPECT_EQ(std::ranges::count(words_in(still(scene)), "from the input pose"), 2);
  const play::Frame traced = play::frame_of(scene.world, 2, tracing_for(scene));
  const play::ChainFrame cold = play::frame_of(scene.world, 0, {.errors = true}).chains[1];
  EXPECT_EQ(play::studied(traced.chains[1]).trace.errors, cold.trace.errors);
  EXPECT_EQ(traced.chains[1].solved.joints, play::frame_of(scene.world, 2).chains[1].solved.joints);
}

TEST(Titles, ABlendIsMeasuredOnThePoseThatIsShown) {
  const scene::Scene scene = built_in("demo", {"chains.arm.weight=0.5", "time=0.9"});
  const play::ChainFrame arm = play::frame_of(scene.world, 0.9).chains[0];
  EXPECT_THAT(words_in(still(scene)),
              Contains(fmt::format("blend 0.50 · {:.2f} m off",
                                   glm::distance(arm.shown.joints[2], arm.goal.target))));
}

TEST(Sweeps, EachWayOfShowingOneNamesItsValues) {
  for (const auto& [as, name] :
       {std::pair("panels", "Tolerance 20 mm"), {"overlay", "20 mm"}, {"chart", "20 mm"}}) {
    const Picture picture = still(built_in(
        "demo",
        {"time=0.9",
         fmt::format(
             R"(sweep={{"field": "chains.tail.tolerance", "values": [0.001, 0.02, 0.1], "as": "{}"}})",
             as)}));
    EXPECT_THAT(words_in(picture), Contains(name)) << as;
    expect_clear_text(picture);
  }
}

TEST(Sweeps, AnyFieldCanBeSweptInPanels) {
  for (const char* sweep :
       {R"("time", "values": [0, 2])", R"("rate", "values": [10, 120])", R"("camera.yaw", "values": [0, 50])",
        R"("show.grid", "values": [true, false])", R"("chains.tail.target", "values": [[4, 1], [5, 0]])",
        R"("chains.arm", "values": [null, {"joints": [[0, 0], [1, 0]], "target": [0, 1]}])"}) {
    const Picture picture = still(built_in("demo", {"time=1", R"(camera={"center": [2, 0], "span": [8, 4]})",
                                                    fmt::format(R"(sweep={{"field": {}}})", sweep)}));
    EXPECT_EQ(std::ranges::count_if(picture.shapes,
                                    [](const Shape& any) {
                                      return std::holds_alternative<Group>(any) &&
                                             std::get<Group>(any).role == "frame";
                                    }),
              2)
        << sweep;
  }
}

}  // namespace
}  // namespace picture
