iklab_library(rig PUBLIC iklab::ik iklab::base
                  PRIVATE iklab::capture assimp::assimp nlohmann_json::nlohmann_json JPEG::JPEG)
