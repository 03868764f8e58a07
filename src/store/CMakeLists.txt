iklab_library(store PUBLIC iklab::lesson iklab::os PRIVATE iklab::rig_import iklab::image iklab_assets)
