iklab_core_library(web PUBLIC iklab::edit PRIVATE iklab_assets nlohmann_json::nlohmann_json)
