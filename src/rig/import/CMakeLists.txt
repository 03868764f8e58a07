iklab_library(rig_import OPTIMISE 1
              LINK PUBLIC iklab::rig iklab::os PRIVATE iklab::image draco::draco nlohmann_json::nlohmann_json JPEG::JPEG ZLIB::ZLIB)
