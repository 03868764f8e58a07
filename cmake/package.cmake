# What `cmake --install` and the .deb hold, beside the library that src/ik installs.
install(TARGETS iklab)
install(FILES assets/iklab.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES assets/iklab.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES third_party/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR}/third_party)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
set_target_properties(iklab PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
# A package always holds the web player.
set(CPACK_INSTALL_COMMANDS "\"${PROJECT_SOURCE_DIR}/scripts/web\" \"${PROJECT_BINARY_DIR}\"")
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The iklab authors")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# SDL loads OpenGL at run time, where dpkg-shlibdeps cannot see it. The fonts' packages carry their licences.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, libegl1, libgl1-mesa-dri, fonts-inter, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ffmpeg)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS libglm-dev)
include(CPack)
