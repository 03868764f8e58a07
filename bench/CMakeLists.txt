find_package(benchmark REQUIRED)

add_subdirectory(ik)
if(IKLAB_APP)
  add_executable(play_bench play/main.cpp)
  target_link_libraries(play_bench PRIVATE iklab::store)
  iklab_configure(play_bench)

  add_executable(app_bench app/main.cpp)
  target_link_libraries(app_bench PRIVATE iklab::app SDL2::SDL2)
  target_compile_definitions(app_bench PRIVATE IKLAB_PROGRAM="$<TARGET_FILE:iklab>")
  add_dependencies(app_bench iklab)
  iklab_configure(app_bench)
endif()
