iklab_library(gl PUBLIC iklab::picture PRIVATE iklab_glad iklab_assets)
