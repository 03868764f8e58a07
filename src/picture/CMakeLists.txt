iklab_core_library(picture PUBLIC iklab::tune iklab::lesson PRIVATE iklab_assets Freetype::Freetype)
