iklab_library(script CORE LINK PUBLIC iklab::ik iklab::base PRIVATE iklab_lua iklab_assets)
