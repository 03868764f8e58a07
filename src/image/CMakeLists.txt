iklab_library(image LINK PUBLIC iklab::base PRIVATE PNG::PNG iklab::os)
