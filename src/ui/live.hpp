#pragma once

#include <map>

#include "ui/session.hpp"

namespace ui {

/// Keeps a session's results in step with its scene and with time. All solving is done on other threads.
class Live {
 public:
  /// Moves the timeline on. It waits for a scene that is too heavy for real time.
  void tick(Session& session, double seconds);

  /// Asks for whatever the scene now needs, and takes what is ready, or is within `patience` seconds.
  void refresh(Session& session, double patience);

  /// Whether the picture will change with no input.
  bool active(const Session& session) const;

 private:
  std::shared_ptr<const scene::World> eased(const std::shared_ptr<const scene::World>& world);
  void refresh_surveys(Session& session);
  void refresh_map(Session& session);
  void refresh_advice(Session& session);

  std::map<std::string, double> levels_;  ///< From 0 to 1: how far each chain's IK switch has eased on.
  bool easing_ = false;
  std::pair<std::shared_ptr<const scene::World>, std::string> surveyed_;
  std::optional<std::pair<tune::MapRequest, scene::MapValue>> mapped_;
  bool advising_ = false;

  scene::Latest<tune::Surveys> surveys_;
  scene::Latest<picture::MapImage> map_;
  scene::Latest<AdviceAnswer> advice_;
  scene::Player player_;
  scene::Worker survey_worker_{scene::Worker::Priority::spare_time};
  scene::Worker map_worker_{scene::Worker::Priority::spare_time};
  scene::Worker advice_worker_{scene::Worker::Priority::spare_time};
};

}  // namespace ui
