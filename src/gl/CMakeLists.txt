iklab_library(gl LINK PUBLIC iklab::picture PRIVATE iklab_glad iklab_assets)
