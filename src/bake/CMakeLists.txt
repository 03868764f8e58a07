iklab_library(bake OPTIMISE g LINK PUBLIC iklab::export iklab::os
              PRIVATE iklab::store iklab::rig_import iklab::image iklab_assets nlohmann_json::nlohmann_json)
