iklab_library(rig_import PUBLIC iklab::rig iklab::os
                         PRIVATE iklab::image assimp::assimp nlohmann_json::nlohmann_json JPEG::JPEG PkgConfig::glib)
