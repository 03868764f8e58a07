iklab_core_library(tune PUBLIC iklab::play)
