iklab_library(lesson CORE OPTIMISE g LINK PUBLIC iklab::play)
