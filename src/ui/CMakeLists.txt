iklab_library(ui PUBLIC iklab::picture PRIVATE iklab_imgui SDL2::SDL2)
