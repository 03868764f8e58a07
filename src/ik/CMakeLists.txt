if(NOT TARGET glm::glm)
  find_package(glm REQUIRED)
endif()
iklab_library(ik CORE SEPARATE LINK PUBLIC glm::glm)
if(NOT IKLAB_SANITIZE AND NOT IKLAB_SANITIZE_THREADS)
  target_compile_definitions(iklab_ik PRIVATE GLM_FORCE_INLINE)  # It takes a sixth off a short solve.
endif()

# For find_package(iklab): the public headers, the library and its target. The headers in subfolders are private.
include(CMakePackageConfigHelpers)
set_target_properties(iklab_ik PROPERTIES EXPORT_NAME ik)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/iklab)
write_basic_package_version_file(iklab-config-version.cmake COMPATIBILITY SameMajorVersion)

file(GLOB public_headers CONFIGURE_DEPENDS *.hpp)
install(FILES ${public_headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/ik)
install(TARGETS iklab_ik EXPORT iklab-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT iklab-targets NAMESPACE iklab:: DESTINATION ${package_folder})
install(FILES iklab-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/iklab-config-version.cmake
        DESTINATION ${package_folder})
