iklab_library(export CORE OPTIMISE g LINK PUBLIC iklab::play PRIVATE iklab::tune)
