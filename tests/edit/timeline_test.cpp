// Takes, keys made by editing, and edits of the whole timeline.

#include "edit/timeline.hpp"

#include <random>

#include "edit/commands.hpp"
#include "edit/gestures.hpp"
#include "edit/references.hpp"
#include "edit/thinning.hpp"
#include "os/pool.hpp"
#include "picture/pointer.hpp"
#include "scene/tracks.hpp"
#include "support/scenes.hpp"

namespace edit {
namespace {

class Timeline : public testing::Test {
 protected:
  scene::Chain& chain(std::size_t index) { return session.scene().world.chains[index]; }

  void show_frame() {
    session.open.document.settle();
    do {
      refresh(session, pool, 60);
    } while (session.open.solving);
  }

  /// Plays as the window does, with `act(fraction)` on each of its frames.
  void perform(double seconds, const std::function<void(double)>& act = nullptr) {
    const int frames = static_cast<int>(seconds * 60);
    for (int k = 1; k <= frames; ++k) {
      tick(session, 1.0 / 60);
      session.open.pointed_at.reset();
      if (act) act(1.0 * k / frames);
      show_frame();
      session.open.take->sample(session.scene(), session.open.pointed_at);
      seen.emplace_back(session.open.take->seconds(), session.open.shot->frame.chains[0].shown.joints);
    }
  }

  void record_take() {
    show_frame();
    begin_take(session);
    perform(0.5);
    perform(1, [&](double f) {
      chain(0).pole = ik::Vec3(-0.1 + f, 1.35 + f * f, 0);
      session.open.pointed_at = {.on = "chains.arm.pole", .down = true};
    });
    toggle_play(session);
    perform(1, [&](double f) { chain(0).tuning.weight = std::round(100 - 50 * f) / 100; });
    toggle_play(session);
    perform(0.5);
    end_take(session);
    show_frame();
  }

  void go_to(double time) {
    session.scene().view.paused = true;
    seek(session, time);
    show_frame();
  }

  std::vector<ik::Vec3> arm_at(double time) {
    return play::frame_of(session.scene().world, time).chains[0].shown.joints;
  }

  os::Pool pool;
  Session session{{.stamp = [](const std::string&) { return Stamp(); }}, support::written("demo"), "demo"};
  std::vector<std::pair<double, std::vector<ik::Vec3>>> seen;
};

TEST_F(Timeline, ATakePlaysWhatWasSeenFromAFewKeys) {
  record_take();
  EXPECT_NEAR(session.scene().world.duration, 3, 0.11);
  for (const auto& [time, joints] : seen)
    ASSERT_LT(support::largest_move(arm_at(time), joints), 0.05) << time;
  ASSERT_EQ(session.scene().world.tracks.size(), 3);
  for (const scene::FieldTrack& track : session.scene().world.tracks)
    EXPECT_LE(track.keys.size(), 12) << track.field;
}

TEST_F(Timeline, ThePointerIsOnItsHandleFromAnySide) {
  record_take();
  go_to(1);
  session.scene().view.camera->yaw = 50;
  const picture::Projection projection = picture::scene_projection(session.scene(), {{0, 0}, {333, 777}});
  const auto pointer = picture::pointer_of(session.scene(), session.open.shot->frame, projection, nullptr);
  ASSERT_TRUE(pointer && pointer->down);
  EXPECT_LT(glm::distance(pointer->tip, projection(*chain(0).pole)), 1e-9);
}

TEST_F(Timeline, CuttingAndRetimingKeepThePoses) {
  record_take();
  const std::vector<ik::Vec3> pose = arm_at(2);
  go_to(1);
  cut_before(session);
  EXPECT_LT(support::largest_move(arm_at(1), pose), 1e-3);
  go_to(1.5);
  cut_after(session.scene());
  retime(session.scene(), 2);
  show_frame();
  EXPECT_NEAR(session.scene().world.duration, 3, 0.04);
  EXPECT_LT(support::largest_move(arm_at(2), pose), 1e-3);
}

TEST_F(Timeline, ChangingAKeyedFieldMakesAKeyAndSaysSo) {
  put_key(session.scene(), "chains.arm.weight", 0);
  go_to(2);
  chain(0).tuning.weight = 0.5;
  show_frame();
  EXPECT_THAT(session.notice.text, testing::HasSubstr("a key at 2.00 s"));
  const int steps = session.open.document.steps();
  go_to(1);
  EXPECT_EQ(chain(0).tuning.weight, 0.75);
  EXPECT_EQ(session.open.document.steps(), steps);
  session.open.document.undo();
  EXPECT_EQ(chain(0).tuning.weight, 1);
}

TEST_F(Timeline, AKeyedSolveMakesRoomForItself) {
  const std::vector<ik::Vec3> later = arm_at(3);
  go_to(1);
  toggle_stepper(session);
  show_frame();
  insert_steps(session);
  show_frame();
  const double added = session.scene().world.duration - 8;
  EXPECT_GT(added, 1);
  EXPECT_LT(support::largest_move(arm_at(3 + added), later), 1e-4);
  go_to(2);
  EXPECT_EQ(session.scene().view.step->index, 2);
  go_to(1.1 + added);
  EXPECT_FALSE(session.scene().view.step);
}

TEST_F(Timeline, TracksAndSweepsFollowTheirChains) {
  record_take();
  session.scene().sweep = {{"chains.arm.weight", {{"0"}, {"1"}}}};
  show_frame();
  rename_chain(session.scene(), 0, "limb");
  show_frame();
  EXPECT_EQ(session.scene().world.tracks[0].field, "chains.limb.pole");
  EXPECT_EQ(session.scene().sweep->variable.field, "chains.limb.weight");
  session.open.document.undo();
  EXPECT_EQ(session.scene().sweep->variable.field, "chains.arm.weight");
  remove_chain(session.scene(), 0);
  show_frame();
  EXPECT_EQ(session.scene().world.tracks.size(), 1);
}

TEST(Thinning, AStrokeThatComesInFitsIsOneSpan) {
  std::vector<Sample> samples;
  for (int frame = 0; frame <= 60; ++frame) samples.push_back({frame / 60.0, 0, {5.0 * (frame - frame % 3)}});
  EXPECT_GT(thin(samples).size(), 20);
  EXPECT_EQ(thin(samples, 0.05).size(), 2);
}

TEST(Thinning, NoSampleIsFurtherThanItsSlackFromTheKeys) {
  std::mt19937 random(7);
  std::vector<Sample> samples{{0, 0, {0}}};
  for (double speed = 0; samples.size() < 2000;) {
    if (random() % 40 == 0) speed = static_cast<double>(random() % 5) - 2;
    samples.push_back({samples.back().time + 0.02,
                       0,
                       {samples.back().numbers[0] + speed + (random() % 200 == 0 ? 50 : 0)}});
  }
  base::Track<double> keys;
  for (const auto& [time, sample, ease] : thin(samples))
    keys.push_back({time, samples[sample].numbers[0], ease});
  EXPECT_LT(keys.size(), 120);
  for (const Sample& sample : samples) ASSERT_NEAR(value_at(keys, sample.time), sample.numbers[0], 1 + 1e-9);
}

}  // namespace
}  // namespace edit
