iklab_library(os PUBLIC iklab::base Threads::Threads)
set_source_files_properties(platform_posix.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
