iklab_library(store OPTIMISE g LINK PUBLIC iklab::lesson iklab::os PRIVATE iklab::web iklab::rig_import iklab::image iklab_assets)
