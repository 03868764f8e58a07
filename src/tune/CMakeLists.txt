iklab_library(tune PUBLIC iklab::scene)
