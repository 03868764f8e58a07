# Embeds scenes, lessons, styles, Lua, engine projects, shaders and fonts, so that the program runs from anywhere.
file(GLOB files CONFIGURE_DEPENDS scenes/*.json lessons/*.json styles/*.style lua/*.lua projects/*/* ${PROJECT_SOURCE_DIR}/shaders/*)
foreach(file IN LISTS files IKLAB_FONT_Regular IKLAB_FONT_SemiBold IKLAB_FONT_Code)
  cmake_path(GET file FILENAME name)
  if(file MATCHES "/projects/([^/]+)/[^/]+$")
    set(name ${CMAKE_MATCH_1}-${name})
  endif()
  string(MAKE_C_IDENTIFIER asset_${name} symbol)
  add_custom_command(OUTPUT ${symbol}.cpp DEPENDS ${file} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake VERBATIM
                     COMMAND ${CMAKE_COMMAND} -DINPUT=${file} -DOUTPUT=${symbol}.cpp -DSYMBOL=${symbol}
                             -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
  list(APPEND sources ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.cpp)
  string(APPEND declarations "std::string_view ${symbol}();\n")
  string(APPEND entries "{\"${name}\", ${symbol}()},\n")
endforeach()

file(CONFIGURE OUTPUT index.cpp @ONLY CONTENT [[
#include "assets.hpp"
@declarations@
const std::map<std::string_view, std::string_view>& assets::files() {
  static const std::map<std::string_view, std::string_view> all{@entries@};
  return all;
}
]])
add_library(iklab_assets STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/index.cpp)
target_include_directories(iklab_assets PUBLIC .)
target_compile_features(iklab_assets PUBLIC cxx_std_20)
set_target_properties(iklab_assets PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
