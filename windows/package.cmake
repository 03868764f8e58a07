# The Windows program's resources, its twin for the command line, and the zip.

find_program(IKLAB_RSVG rsvg-convert REQUIRED)
find_program(IKLAB_ICOTOOL icotool REQUIRED)
foreach(size 16 32 48 256)
  list(APPEND steps COMMAND ${IKLAB_RSVG} -w ${size} -o icon-${size}.png ${PROJECT_SOURCE_DIR}/assets/iklab.svg)
endforeach()
add_custom_command(OUTPUT iklab.ico DEPENDS assets/iklab.svg VERBATIM ${steps}
                   COMMAND ${IKLAB_ICOTOOL} -c -o iklab.ico icon-16.png icon-32.png icon-48.png --raw=icon-256.png)
enable_language(RC)
configure_file(windows/iklab.rc.in iklab.rc @ONLY)
set_source_files_properties(${PROJECT_BINARY_DIR}/iklab.rc PROPERTIES
                            OBJECT_DEPENDS "${PROJECT_BINARY_DIR}/iklab.ico;${PROJECT_SOURCE_DIR}/windows/iklab.manifest")
add_library(iklab_resources OBJECT ${PROJECT_BINARY_DIR}/iklab.rc)

# A shell does not wait for a windowed program, and a console program opens a console when it is double-clicked.
# So there is one of each. A shell that is given "iklab" takes the .com first.
add_executable(iklab_console src/app/main/main.cpp)
iklab_configure(iklab_console)
set_target_properties(iklab_console PROPERTIES OUTPUT_NAME iklab SUFFIX .com)
set_target_properties(iklab PROPERTIES WIN32_EXECUTABLE ON)
foreach(program iklab iklab_console)
  target_link_libraries(${program} PRIVATE iklab::app iklab_resources)
endforeach()
target_link_options(iklab_console PRIVATE -municode)

install(TARGETS iklab iklab_console DESTINATION . COMPONENT zip)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION . COMPONENT zip)
install(FILES third_party/README.md DESTINATION third_party COMPONENT zip)
install(DIRECTORY docs examples DESTINATION . COMPONENT zip)
install(DIRECTORY build-web/licences DESTINATION . COMPONENT zip)
foreach(package fonts-dejavu-core fonts-inter gcc-mingw-w64-base libassimp-dev libcairo2-dev libcli11-dev libdraco-dev libfmt-dev libfreetype-dev
                libgif-dev libglm-dev libimgui-dev libjpeg62-turbo-dev liblua5.4-dev libpixman-1-dev libpng-dev libsdl2-dev
                libmeshoptimizer-dev libminizip-dev libtinyxml2-dev libwebp-dev
                libutfcpp-dev libz-mingw-w64-dev mingw-w64-common nlohmann-json3-dev python3-glad)
  string(REGEX REPLACE "-dev$" "" name ${package})
  install(FILES /usr/share/doc/${package}/copyright DESTINATION licences RENAME ${name}.txt COMPONENT zip)
endforeach()
# Debian's files name these without quoting them.
foreach(name Apache-2.0 GPL-3 LGPL-2.1 MPL-1.1)
  install(FILES /usr/share/common-licenses/${name} DESTINATION licences RENAME ${name}.txt COMPONENT zip)
endforeach()

set(CPACK_GENERATOR ZIP)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_FILE_NAME iklab-${PROJECT_VERSION}-windows)
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} iklab zip /)
include(CPack)
