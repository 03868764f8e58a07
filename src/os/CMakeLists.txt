iklab_library(os PUBLIC iklab::base Threads::Threads PRIVATE "$<IF:$<PLATFORM_ID:Windows>,crypt32;shlwapi,PkgConfig::glib>")
# The systems' own headers must not reach the other files.
set_source_files_properties(platform_posix.cpp platform_windows.cpp encodings_windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
