iklab_library(print PUBLIC iklab::picture PRIVATE iklab_cairo Freetype::Freetype)
