iklab_core_library(play PUBLIC iklab::scene)
