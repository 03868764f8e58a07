// Feeds any bytes to the scene reader and to the readers of scenes in images. docs/architecture.md says how
// to run it.

#include <cstdlib>

#include "image/data_uri.hpp"
#include "image/png.hpp"
#include "picture/frame_sequence.hpp"
#include "picture/svg.hpp"
#include "scene/xml.hpp"
#include "store/files.hpp"

namespace {

/// A scene that is accepted must be saved, read again, played and drawn.
void exercise(std::string_view json) {
  if (json.find("\"file\"") != std::string_view::npos &&
      json.find("\"builtin:character\"") == std::string_view::npos)
    return;
  scene::Scene scene = store::read_scene(json);
  try {
    store::read_scene(store::scene_text(store::read_written(json), "scene.json"));
  } catch (const base::Error&) {
    std::abort();
  }
  scene.world.duration = std::min(scene.world.duration, 3 / scene.world.rate);
  scene.view.time = scene.world.duration;
  scene.map.reset();
  for (scene::Chain& chain : scene.world.chains) {
    chain.tuning.iterations = std::min(chain.tuning.iterations, 20);
    if (chain.pinned) chain.pinned->iterations = chain.tuning.iterations;
  }
  picture::FrameSequence sequence(scene);
  sequence.wind(0);
  picture::to_svg(sequence.picture(), {{64, 64}, "", "", image::data_uri});
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  try {
    const auto embedded =
        bytes.starts_with("\x89PNG") ? image::scene_in_png(bytes) : scene::scene_in_svg(bytes);
    exercise(embedded ? *embedded : bytes);
  } catch (const base::Error&) {
    // A refusal is the right answer to most inputs.
  }
  return 0;
}
