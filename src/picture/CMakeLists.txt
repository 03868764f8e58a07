iklab_library(picture PUBLIC iklab::tune PRIVATE iklab::capture iklab_assets Freetype::Freetype)
