find_package(glm REQUIRED)
iklab_library(ik PUBLIC glm::glm)
