iklab_core_library(base PUBLIC fmt::fmt PRIVATE iklab_utfcpp)
