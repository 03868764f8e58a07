iklab_library(base PUBLIC fmt::fmt Threads::Threads PRIVATE iklab_utfcpp)
set_source_files_properties(platform_posix.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
