iklab_library(capture PUBLIC iklab::base PRIVATE PNG::PNG)
