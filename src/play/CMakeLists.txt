iklab_library(play CORE LINK PUBLIC iklab::scene)
