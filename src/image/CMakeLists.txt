iklab_library(image PUBLIC iklab::base PRIVATE PNG::PNG iklab::os)
