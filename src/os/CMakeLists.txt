# The systems' own headers must not reach the other files.
iklab_library(os OPTIMISE g ALONE platform_posix.cpp platform_windows.cpp encodings_windows.cpp
              LINK PUBLIC iklab::base Threads::Threads PRIVATE "$<IF:$<PLATFORM_ID:Windows>,crypt32$<SEMICOLON>shlwapi,PkgConfig::glib>")
