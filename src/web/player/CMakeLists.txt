# The program has no use for it. It is built here for its tests.
iklab_library(web_player CORE SEPARATE OPTIMISE g LINK PUBLIC iklab::web iklab::edit PRIVATE nlohmann_json::nlohmann_json)
