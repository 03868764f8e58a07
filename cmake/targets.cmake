# How every iklab target is built.

function(iklab_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF COMPILE_WARNING_AS_ERROR ${IKLAB_WERROR})
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /utf-8)
  else()
    # Designated initializers leave out members on purpose.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                                             -fno-math-errno)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict)  # It reports overlaps inside std::string that cannot be.
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_UNITY_BUILD)
    target_compile_options(${target} PRIVATE -Wno-subobject-linkage)  # It takes the sources of a unit for headers.
  endif()
  if(IKLAB_FUZZ)
    target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
  endif()
  if(IKLAB_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=address,undefined,float-cast-overflow
                                             -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
    target_link_options(${target} PUBLIC -fsanitize=address,undefined)
  endif()
  if(IKLAB_SANITIZE_THREADS)
    target_compile_options(${target} PRIVATE -fsanitize=thread)
    target_link_options(${target} PUBLIC -fsanitize=thread)
  endif()
endfunction()

# Makes iklab::NAME from the sources in and below the current folder; further arguments go to target_link_libraries.
function(iklab_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX /main.cpp$)
  if(name STREQUAL rig)
    list(FILTER sources EXCLUDE REGEX /import/[^/]*$)  # A library of its own.
  endif()
  add_library(iklab_${name} STATIC ${sources})
  add_library(iklab::${name} ALIAS iklab_${name})
  target_include_directories(iklab_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
  target_link_libraries(iklab_${name} ${ARGN})
  iklab_configure(iklab_${name})
endfunction()

# The same for a part of the portable core, which is checked as soon as it is built.
function(iklab_core_library name)
  iklab_library(${name} ${ARGN})
  if(PROJECT_IS_TOP_LEVEL AND CMAKE_NM AND NOT MSVC)
    add_custom_command(TARGET iklab_${name} POST_BUILD VERBATIM
                       COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DLIBRARY=$<TARGET_FILE:iklab_${name}>
                               -P ${PROJECT_SOURCE_DIR}/cmake/check_portable.cmake)
  endif()
endfunction()
