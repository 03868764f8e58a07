#include "app/stills.hpp"

#include <glm/common.hpp>

#include "app/figure_renderer.hpp"
#include "base/error.hpp"
#include "image/data_uri.hpp"
#include "image/png.hpp"
#include "os/encodings.hpp"
#include "picture/skins.hpp"
#include "picture/svg.hpp"
#include "print/pdf.hpp"
#include "store/images.hpp"
#include "store/pdf_scene.hpp"

namespace app {
namespace {

/// The picture with each mesh as an image, at twice the figure's resolution.
picture::Picture without_skins(const picture::FrameSequence& sequence) {
  constexpr double longest_side = 4096;
  const scene::Figure& figure = sequence.scene().figure;
  if (figure.ui) base::fail("only a PNG or a recording can hold the panels");
  const picture::Picture picture = sequence.picture();
  return with_bitmaps(picture, std::min(2 * figure.width / picture.size.x,
                                        longest_side / std::max(picture.size.x, picture.size.y)));
}

}  // namespace

std::string embedded_scene(const scene::Scene& source, const os::Path& path,
                           std::vector<std::string>& notes) {
  for (const std::string& sentence : store::unseen_contents(source, path))
    notes.push_back(sentence + " `iklab render --no-embed` leaves the scene out.");
  return store::image_text(source, path);
}

std::string svg_of(const picture::FrameSequence& sequence, std::string_view scene_json) {
  scene::Scene scene = sequence.scene();
  const scene::Figure figure = scene.figure;
  picture::SvgOptions options{{figure.width, figure.height}, "", scene_json, image::data_uri};
  if (figure.print_width)
    std::tie(options.size, options.unit) =
        std::pair(options.size * (*figure.print_width / figure.width), "mm");
  if (scene.style.font_bytes)
    options.font_uri = "data:font/otf;base64," + os::base64(*scene.style.font_bytes);
  scene.figure.theme = scene::ThemeName::dark;
  std::optional<picture::Picture> dark;
  if (figure.theme == scene::ThemeName::automatic)
    options.dark = &dark.emplace(picture::compose(scene, sequence.shot(), sequence.findings()));
  return picture::to_svg(without_skins(sequence), options);
}

std::string still_of(const picture::FrameSequence& sequence, std::string_view extension,
                     std::string_view scene_json, const GetPainter& painter) {
  constexpr double points_a_pixel = 0.75;
  const scene::Figure& figure = sequence.scene().figure;
  if (extension == ".svg") return svg_of(sequence, scene_json);
  if (extension == ".png")
    return image::encode_png(
        FigureRenderer(painter()).shoot(sequence), scene_json,
        figure.print_width && !figure.ui ? 1000 * figure.width / *figure.print_width : 0);
  const double width =
      figure.print_width ? *figure.print_width * picture::points_a_millimetre : figure.width * points_a_pixel;
  return store::with_scene(print::to_pdf(without_skins(sequence), width), scene_json);
}

}  // namespace app
