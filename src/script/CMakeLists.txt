iklab_core_library(script PUBLIC iklab::ik iklab::base PRIVATE iklab_lua iklab_assets)
