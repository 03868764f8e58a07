# PNG::PNG brings zlib with it.
iklab_library(capture PUBLIC iklab::base PRIVATE PNG::PNG)
