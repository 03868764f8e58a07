#include "print/pdf.hpp"

#include <cairo-ft.h>
#include <cairo-pdf.h>

#include <map>

#include "base/error.hpp"
#include "base/text.hpp"
#include "picture/font.hpp"
#include "picture/formula.hpp"

namespace print {
namespace {

using picture::Color, picture::Vec2;

template <auto destroy>
struct Destroyer {
  template <class T>
  void operator()(T* owned) const {
    destroy(owned);
  }
};
using Surface = std::unique_ptr<cairo_surface_t, Destroyer<cairo_surface_destroy>>;

/// Cairo's caches hold on to a face, so each is opened once and kept.
cairo_font_face_t* face_of(std::string_view file) {
  static FT_Library library = nullptr;
  static auto& faces = *new std::map<const char*, cairo_font_face_t*>;
  cairo_font_face_t*& known = faces[file.data()];
  if (known) return known;
  FT_Face face = nullptr;
  if ((!library && FT_Init_FreeType(&library) != 0) ||
      FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(file.data()),
                         static_cast<FT_Long>(file.size()), 0, &face) != 0)
    base::fail("cannot open a font for the PDF");
  return known = cairo_ft_font_face_create_for_ft_face(face, FT_LOAD_NO_HINTING);
}

struct Page {
  cairo_t* cairo;

  void ink(Color color) const {
    cairo_set_source_rgba(cairo, color.r / 255.0, color.g / 255.0, color.b / 255.0, color.a / 255.0);
  }
  void trace(const std::vector<Vec2>& points) const {
    for (const Vec2& point : points) cairo_line_to(cairo, point.x, point.y);
  }
  void fill(Color color) const {
    ink(color);
    cairo_fill(cairo);
  }
  void stroke(Color color, double width, double dash = 0, cairo_line_cap_t cap = CAIRO_LINE_CAP_BUTT) const {
    ink(color);
    cairo_set_line_width(cairo, width);
    cairo_set_line_cap(cairo, cap);
    cairo_set_dash(cairo, &dash, dash > 0 ? 1 : 0, 0);
    cairo_stroke(cairo);
  }

  void draw(const picture::Capsule& capsule) const {
    if (capsule.from == capsule.to) {
      cairo_arc(cairo, capsule.from.x, capsule.from.y, capsule.radius, 0, 2 * ik::pi);
      return fill(capsule.color);
    }
    trace({capsule.from, capsule.to});
    stroke(capsule.color, 2 * capsule.radius, 0, CAIRO_LINE_CAP_ROUND);
  }

  void draw(const picture::Ring& ring) const {
    cairo_arc(cairo, ring.center.x, ring.center.y, ring.radius, 0, 2 * ik::pi);
    stroke(ring.color, ring.width);
  }

  void draw(const picture::Line& line) const {
    trace(line.points);
    if (line.points.front() == line.points.back()) cairo_close_path(cairo);
    stroke(line.color, line.width, line.dash);
  }

  void draw(const picture::Polygon& polygon) const {
    trace(polygon.points);
    fill(polygon.color);
  }

  /// Each glyph is tied to its character, so that the text can be selected.
  void draw(const picture::Text& text) const {
    const picture::Font& font = text.font;
    const cairo_matrix_t shape{font.size, 0, font.italic ? -picture::italic_slant * font.size : 0,
                               font.size, 0, 0};
    const std::u32string letters = picture::letters_of(text.text);
    double x = text.origin.x;
    for (std::size_t next = 0; next < letters.size();) {
      const picture::GlyphPlace first = picture::find_glyph(letters[next], font);
      std::vector<cairo_glyph_t> glyphs;
      std::vector<cairo_text_cluster_t> clusters;
      std::string words;
      for (; next < letters.size(); ++next) {
        const picture::GlyphPlace place = picture::find_glyph(letters[next], font);
        if (place.file.data() != first.file.data()) break;
        const std::string letter = base::to_utf8(letters.substr(next, 1));
        words += letter;
        glyphs.push_back({place.index, x, text.origin.y});
        clusters.push_back({static_cast<int>(letter.size()), 1});
        x += picture::advance(letters[next], font);
      }
      const auto count = static_cast<int>(glyphs.size());
      cairo_set_font_face(cairo, face_of(first.file));
      cairo_set_font_matrix(cairo, &shape);
      ink(text.color);
      cairo_show_text_glyphs(cairo, words.data(), static_cast<int>(words.size()), glyphs.data(), count,
                             clusters.data(), count, {});
      if (!first.thickened) continue;
      cairo_glyph_path(cairo, glyphs.data(), count);
      stroke(text.color, picture::thickening * font.size);
    }
  }

  void draw(const picture::Bitmap& bitmap) const {
    const base::Image& image = *bitmap.image;
    const Vec2 x = bitmap.across / static_cast<double>(image.width);
    const Vec2 y = bitmap.down / static_cast<double>(image.height);
    if (x.x * y.y == x.y * y.x) return;  // Seen edge on.
    const Surface surface(cairo_image_surface_create(CAIRO_FORMAT_ARGB32, image.width, image.height));
    auto* pixels = reinterpret_cast<std::uint32_t*>(cairo_image_surface_get_data(surface.get()));
    if (!pixels) throw std::bad_alloc();
    for (std::size_t i = 0; i < image.rgba.size(); i += 4) {
      const std::uint32_t alpha = image.rgba[i + 3];
      const auto part = [&](std::size_t channel) { return (image.rgba[i + channel] * alpha + 127) / 255; };
      pixels[i / 4] = alpha << 24 | part(0) << 16 | part(1) << 8 | part(2);
    }
    cairo_surface_mark_dirty(surface.get());
    const cairo_matrix_t place{x.x, x.y, y.x, y.y, bitmap.origin.x, bitmap.origin.y};
    cairo_save(cairo);
    cairo_transform(cairo, &place);
    cairo_set_source_surface(cairo, surface.get(), 0, 0);
    cairo_paint(cairo);
    cairo_restore(cairo);
  }

  void draw(const picture::Pane& pane) const {
    cairo_reset_clip(cairo);
    cairo_rectangle(cairo, pane.area.low.x, pane.area.low.y, pane.area.size().x, pane.area.size().y);
    cairo_clip(cairo);
    ink(pane.fill);
    if (pane.fill.a > 0) cairo_paint(cairo);
  }

  void draw(const picture::Skin&) const {}
  void draw(const picture::Group&) const {}
};

}  // namespace

std::string to_pdf(const picture::Picture& picture, double width) {
  std::string bytes;
  const auto append = [](void* into, const unsigned char* data, unsigned size) {
    static_cast<std::string*>(into)->append(reinterpret_cast<const char*>(data), size);
    return CAIRO_STATUS_SUCCESS;
  };
  const double scale = width / picture.size.x;
  const Surface surface(cairo_pdf_surface_create_for_stream(append, &bytes, width, picture.size.y * scale));
  cairo_pdf_surface_set_metadata(surface.get(), CAIRO_PDF_METADATA_CREATOR, "iklab");
  cairo_pdf_surface_set_metadata(surface.get(), CAIRO_PDF_METADATA_CREATE_DATE, "2000-01-01T00:00:00Z");
  const std::unique_ptr<cairo_t, Destroyer<cairo_destroy>> cairo(cairo_create(surface.get()));
  const Page page{cairo.get()};
  cairo_scale(page.cairo, scale, scale);
  cairo_set_miter_limit(page.cairo, 2);
  page.draw(picture::Pane{{{}, picture.size}, picture.background});
  for (const picture::Shape& shape : picture.shapes)
    std::visit([&](const auto& any) { page.draw(any); }, shape);
  cairo_surface_finish(surface.get());
  for (const cairo_status_t status : {cairo_status(page.cairo), cairo_surface_status(surface.get())}) {
    if (status != CAIRO_STATUS_SUCCESS) base::fail("cannot make the PDF: {}", cairo_status_to_string(status));
  }
  return bytes;
}

}  // namespace print
