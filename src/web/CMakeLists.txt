iklab_library(web CORE OPTIMISE g LINK PUBLIC iklab::picture PRIVATE nlohmann_json::nlohmann_json)
