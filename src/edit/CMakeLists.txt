iklab_core_library(edit PUBLIC iklab::picture iklab::export)
