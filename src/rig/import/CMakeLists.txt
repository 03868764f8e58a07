iklab_library(rig_import OPTIMISE 1
              LINK PUBLIC iklab::rig iklab::os
                   PRIVATE iklab::image draco::draco nlohmann_json::nlohmann_json JPEG::JPEG ZLIB::ZLIB iklab_assimp iklab_libwebp
                           iklab_meshoptimizer iklab_tinyxml2)
