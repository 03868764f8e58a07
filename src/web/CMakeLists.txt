iklab_core_library(web PUBLIC iklab::edit PRIVATE nlohmann_json::nlohmann_json)
