iklab_library(app PUBLIC iklab::ui iklab::gl iklab::capture PRIVATE iklab::bake iklab::print iklab::web iklab_assets SDL2::SDL2 CLI11::CLI11)
target_compile_definitions(iklab_app PRIVATE IKLAB_VERSION="${PROJECT_VERSION}" SDL_MAIN_HANDLED)
# CLI11 is large, and parsing a command line needs no speed.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>
                                                        SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(iklab main/main.cpp)
target_link_libraries(iklab PRIVATE iklab::app)
if(MINGW)
  target_link_options(iklab PRIVATE -municode)
endif()
set_target_properties(iklab PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
iklab_configure(iklab)
