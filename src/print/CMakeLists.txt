iklab_library(print PUBLIC iklab::picture PRIVATE PkgConfig::cairo Freetype::Freetype)
