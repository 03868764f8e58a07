iklab_library(scene CORE OPTIMISE 1 ALONE tables.cpp LINK PUBLIC iklab::rig iklab::script PRIVATE nlohmann_json::nlohmann_json)
