iklab_library(app OPTIMISE g ALONE command_line.cpp DEFINE IKLAB_VERSION="${PROJECT_VERSION}" SDL_MAIN_HANDLED
              LINK PUBLIC iklab::ui iklab::gl iklab::capture
                   PRIVATE iklab::bake iklab::print iklab::web iklab_assets SDL2::SDL2 CLI11::CLI11)

add_executable(iklab main/main.cpp)
target_link_libraries(iklab PRIVATE iklab::app)
if(MINGW)
  target_link_options(iklab PRIVATE -municode)
endif()
set_target_properties(iklab PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
iklab_configure(iklab)
