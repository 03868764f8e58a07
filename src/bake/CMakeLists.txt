iklab_library(bake PUBLIC iklab::export iklab::os
                   PRIVATE iklab::store iklab::rig_import iklab::image iklab_assets nlohmann_json::nlohmann_json)
