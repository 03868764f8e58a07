iklab_library(edit CORE OPTIMISE g LINK PUBLIC iklab::picture iklab::export)
