iklab_library(ui OPTIMISE g LINK PUBLIC iklab::edit iklab::store PRIVATE iklab::bake iklab::rig_import iklab_imgui SDL2::SDL2)
