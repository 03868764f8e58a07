iklab_library(tune CORE OPTIMISE 1 LINK PUBLIC iklab::play)
