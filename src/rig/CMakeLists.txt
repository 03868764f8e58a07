iklab_library(rig CORE LINK PUBLIC iklab::ik iklab::base)
