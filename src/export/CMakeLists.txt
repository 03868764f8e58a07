iklab_core_library(export PUBLIC iklab::play PRIVATE iklab::tune)
