iklab_core_library(rig PUBLIC iklab::ik iklab::base)
