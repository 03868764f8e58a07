iklab_library(base CORE OPTIMISE 1 LINK PUBLIC fmt::fmt PRIVATE iklab_utfcpp)
