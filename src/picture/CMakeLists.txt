iklab_library(picture CORE OPTIMISE 1 LINK PUBLIC iklab::tune iklab::lesson PRIVATE iklab_assets Freetype::Freetype)
