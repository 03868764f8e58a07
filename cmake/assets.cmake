# Makes the library iklab_assets, which holds the given files by their names.
function(iklab_assets)
  foreach(file IN LISTS ARGN)
    cmake_path(GET file FILENAME name)
    if(file MATCHES "/projects/([^/]+)/[^/]+$")
      set(name ${CMAKE_MATCH_1}-${name})
    endif()
    string(MAKE_C_IDENTIFIER asset_${name} symbol)
    add_custom_command(OUTPUT ${symbol}.cpp DEPENDS ${file} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.cmake VERBATIM
                       COMMAND ${CMAKE_COMMAND} -DINPUT=${file} -DOUTPUT=${symbol}.cpp -DSYMBOL=${symbol}
                               -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.cmake)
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
  target_include_directories(iklab_assets PUBLIC ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../assets)
  target_compile_features(iklab_assets PUBLIC cxx_std_20)
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/index.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  set_target_properties(iklab_assets PROPERTIES UNITY_BUILD ON EXPORT_COMPILE_COMMANDS OFF)
endfunction()
