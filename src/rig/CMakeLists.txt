iklab_library(rig PUBLIC iklab::ik iklab::base
                  PRIVATE assimp::assimp nlohmann_json::nlohmann_json PNG::PNG JPEG::JPEG)
