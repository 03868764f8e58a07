# The web player: the portable core under Emscripten, bundled with the page's scripts into iklab.js. scripts/player runs this.
cmake_minimum_required(VERSION 3.25)
project(iklab_player LANGUAGES C CXX)

set(IKLAB_LUA "" CACHE PATH "The src folder of Lua 5.4")
set(IKLAB_HEADERS "" CACHE PATH "A folder with the headers of glm, {fmt}, nlohmann/json and utfcpp, and none of the system's")
cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH root)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
add_compile_options(-Oz -DNDEBUG -fwasm-exceptions -ffp-contract=off -ffile-prefix-map=${root}/=)
add_compile_definitions(FMT_HEADER_ONLY FMT_STATIC_THOUSANDS_SEPARATOR=0)  # The second leaves out the locales.
include_directories(${root}/src ${root}/assets)
include_directories(SYSTEM ${IKLAB_HEADERS} ${IKLAB_LUA})

include(${root}/cmake/assets.cmake)
file(GLOB scripts ${root}/assets/lua/*.lua)
iklab_assets(${scripts})

file(GLOB lua ${IKLAB_LUA}/*.c)
list(FILTER lua EXCLUDE REGEX "/(lua|luac|linit|liolib|loslib|loadlib|ldblib|onelua)\\.c$")
add_library(lua STATIC ${lua})

add_executable(module main.cpp font.cpp)
# Two units, which have much in common within each.
set(playing ik base script rig scene play)
set(showing lesson tune export picture edit web)
foreach(part playing showing)
  list(TRANSFORM ${part} REPLACE ".+" "${root}/src/\\0/*.cpp")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${${part}})
  list(FILTER sources EXCLUDE REGEX "/rig/import/[^/]*$|/picture/font.cpp$")
  add_library(${part} OBJECT ${sources})
  set_target_properties(${part} PROPERTIES UNITY_BUILD ON)
  target_link_libraries(module PRIVATE ${part})
endforeach()
target_link_libraries(module PRIVATE lua iklab_assets)
# conda-forge's wasm-opt is too old for its compiler, and -O1 does not run it.
target_link_options(module PRIVATE -O1 -Wl,--strip-all,--compress-relocations -fwasm-exceptions --no-entry -sMODULARIZE -sEXPORT_NAME=createModule
                    -sENVIRONMENT=web,worker -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB
                    -sEXPORTED_FUNCTIONS=_iklab_call,_free -sEXPORTED_RUNTIME_METHODS=stringToNewUTF8,UTF8ToString,HEAPU8
                    --js-library=${CMAKE_CURRENT_SOURCE_DIR}/imports.js)

file(GLOB page CONFIGURE_DEPENDS page/*)
add_custom_command(OUTPUT iklab.js DEPENDS module bundle.mjs ${page} VERBATIM
                   COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/bundle.mjs ${CMAKE_CURRENT_BINARY_DIR})
add_custom_target(bundle ALL DEPENDS iklab.js)

# The licences of the runtime that is linked in, for the packages.
configure_file(${EMSCRIPTEN_ROOT_PATH}/LICENSE licences/emscripten.txt COPYONLY)
configure_file(${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT licences/musl.txt COPYONLY)
configure_file(${EMSCRIPTEN_ROOT_PATH}/system/lib/libcxx/LICENSE.TXT licences/libc++.txt COPYONLY)
