iklab_library(rig PUBLIC iklab::ik iklab::base PRIVATE assimp::assimp PNG::PNG JPEG::JPEG)
