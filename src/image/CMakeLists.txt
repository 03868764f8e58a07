iklab_library(image PUBLIC iklab::base PRIVATE PNG::PNG PkgConfig::glib)
