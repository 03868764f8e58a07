#pragma once

// Keeps a session's results in step with its scene and with time. All solving is done in jobs.

#include <map>

#include "edit/latest.hpp"
#include "export/engines.hpp"
#include "lesson/grade.hpp"
#include "picture/map_image.hpp"
#include "play/player.hpp"
#include "tune/advice.hpp"
#include "tune/survey.hpp"
#include "tune/sweep.hpp"

namespace edit {

struct Session;

struct AdviceAnswer {
  std::shared_ptr<const scene::World> world;
  std::string chain;
  tune::Request request;
  tune::Advice advice;
};

struct ExportRequest {
  std::shared_ptr<const scene::World> world;
  std::string chain;
  exporter::Engine engine = exporter::Engine::godot;
  double time = 0;
  bool operator==(const ExportRequest&) const = default;
};

/// The jobs of one document, and what each was asked. Dropping it cancels them.
struct SceneEvaluator {
  std::map<std::string, double> levels;  ///< From 0 to 1: how far each chain's IK switch has eased on.
  bool easing = false;
  bool begun = false;
  play::Player player;

  bool fading = false;  ///< Some control's preview.

  /// What the variations and the answers below depend on.
  struct Basis {
    std::shared_ptr<const scene::World> world;
    std::optional<scene::Sweep> sweep;
    std::string chain;
    double bound = 0;
    bool operator==(const Basis&) const = default;
  };
  Basis varied;
  std::shared_ptr<const std::vector<play::Variation>> variations;
  Latest<Basis, tune::Surveys> surveys;
  Latest<Basis, tune::Chart> chart;
  Latest<Basis, tune::SliderCurves> slider_curves;

  std::optional<std::pair<tune::MapRequest, scene::MapValue>> mapped;
  int map_side = 0;  ///< Of the map under way. Coarse ones come first.
  base::Running<picture::MapImage> map_job;

  base::Running<AdviceAnswer> advice_job;

  std::optional<ExportRequest> exporting;
  base::Running<exporter::Export> export_job;
  base::Running<std::string> bake_job;

  std::optional<std::pair<std::string, scene::Homework>> graded;
  base::Running<lesson::Grade> grade_job;
};

/// Moves the timeline on. It waits for a scene that is too heavy for real time.
void tick(Session& session, double seconds);

/// Starts whatever the scene now needs, and takes what is ready, or is within `patience` seconds. A job's
/// exception becomes a notice.
void refresh(Session& session, base::Scheduler& scheduler, double patience);

/// The same for advice, an export and a bake.
void refresh_author_jobs(Session& session, base::Scheduler& scheduler);

/// Whether the picture will change with no input.
bool is_active(const Session& session);

}  // namespace edit
