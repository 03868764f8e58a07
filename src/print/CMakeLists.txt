iklab_library(print OPTIMISE g LINK PUBLIC iklab::picture PRIVATE iklab_cairo Freetype::Freetype)
