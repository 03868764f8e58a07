iklab_core_library(lesson PUBLIC iklab::play)
