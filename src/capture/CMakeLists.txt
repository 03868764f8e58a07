# PNG::PNG brings zlib with it.
iklab_library(capture LINK PUBLIC iklab::os iklab::image PRIVATE PNG::PNG GIF::GIF)
