#pragma once

#include <string_view>

#include "picture/picture.hpp"

namespace print {

/// One page, `width` points wide, with its fonts embedded. The same picture gives the same bytes. A Skin must
/// have been turned into a Bitmap. Throws base::Error.
std::string to_pdf(const picture::Picture& picture, double width);

}  // namespace print
