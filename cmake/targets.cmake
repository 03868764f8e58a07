# How every iklab target is built.

# ccache sees paths from the checkout, so that another checkout shares its results. Huge pages speed up the compiler.
find_program(IKLAB_CCACHE ccache)
if(IKLAB_CCACHE AND PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1
      CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
      GLIBC_TUNABLES=glibc.malloc.hugetlb=1 ${IKLAB_CCACHE})
endif()

function(iklab_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF COMPILE_WARNING_AS_ERROR ${IKLAB_WERROR})
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /utf-8)
  else()
    # Designated initializers leave out members on purpose.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                                             -fno-math-errno -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict)  # It reports overlaps inside std::string that cannot be.
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_UNITY_BUILD)
    target_compile_options(${target} PRIVATE -Wno-subobject-linkage  # It takes the sources of a unit for headers.
                                             --param=ggc-min-heapsize=800000)  # kB before it collects its garbage.
  endif()
  if(IKLAB_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=address,undefined,float-cast-overflow
                                             -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
    target_link_options(${target} PUBLIC -fsanitize=address,undefined)
  endif()
  if(IKLAB_FUZZ)
    # Clang 14 fails to assemble some code with both the coverage and UBSan's check of function pointers.
    target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link -fno-sanitize=function)
  endif()
  if(IKLAB_SANITIZE_THREADS)
    target_compile_options(${target} PRIVATE -fsanitize=thread)
    target_link_options(${target} PUBLIC -fsanitize=thread)
  endif()
endfunction()

# Makes a target that only precompiles HEADERS, with the OPTIONS and the LINK libraries that its users have.
function(iklab_precompile target)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" "HEADERS;OPTIONS;LINK")
  file(CONFIGURE OUTPUT ${target}.cpp CONTENT "")
  add_library(${target} OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp)
  target_link_libraries(${target} PRIVATE ${given_LINK})
  target_compile_options(${target} PRIVATE ${given_OPTIONS})
  target_precompile_headers(${target} PRIVATE ${given_HEADERS})
  iklab_configure(${target})
endfunction()

# Makes iklab::NAME from the sources in and below the current folder, but for a folder that is a library of its own.
#   CORE        It is part of the portable core, which is checked as soon as it is built.
#   OPTIMISE N  -ON, where more would cost build time and gain nothing.
#   ALONE       Sources that are compiled by themselves.
#   SEPARATE    It stays a library even with IKLAB_LARGE_UNITS.
#   DEFINE      Its own macros.
#   LINK        What target_link_libraries is given.
function(iklab_library name)
  cmake_parse_arguments(PARSE_ARGV 1 given "CORE;SEPARATE" "OPTIMISE" "ALONE;DEFINE;LINK")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  list(FILTER sources EXCLUDE REGEX "^(main|import|player)/")
  set(library iklab_${name})
  if(IKLAB_LARGE_UNITS AND NOT given_SEPARATE)
    set(library iklab_busy)
    if(given_OPTIMISE STREQUAL g)
      set(library iklab_idle)
    else()
      unset(given_OPTIMISE)
    endif()
    add_library(iklab_${name} INTERFACE)
    target_link_libraries(iklab_${name} INTERFACE ${library})
    list(TRANSFORM given_LINK REPLACE ^PRIVATE$ PUBLIC)
  endif()
  if(NOT TARGET ${library})
    add_library(${library} STATIC)
    set_target_properties(${library} PROPERTIES LINK_INTERFACE_MULTIPLICITY 3)
    target_include_directories(${library} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
    iklab_configure(${library})
    if(given_OPTIMISE AND NOT MSVC AND NOT IKLAB_SANITIZE AND NOT IKLAB_SANITIZE_THREADS)
      target_compile_options(${library} PRIVATE $<$<CONFIG:Release>:-O${given_OPTIMISE}>)
    endif()
  endif()
  add_library(iklab::${name} ALIAS iklab_${name})
  target_sources(${library} PRIVATE ${sources})
  target_compile_definitions(${library} PRIVATE ${given_DEFINE})
  target_link_libraries(${library} ${given_LINK})

  foreach(source IN LISTS given_ALONE)
    set_source_files_properties(${source} TARGET_DIRECTORY ${library} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  endforeach()
  if(TARGET iklab_headers)
    target_compile_options(${library} PRIVATE -pthread)
    target_precompile_headers(${library} REUSE_FROM iklab_headers)
  endif()
  if(given_CORE AND PROJECT_IS_TOP_LEVEL AND CMAKE_NM AND NOT MSVC AND library STREQUAL iklab_${name})
    add_custom_command(TARGET ${library} POST_BUILD VERBATIM
                       COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DLIBRARY=$<TARGET_FILE:${library}>
                               -P ${PROJECT_SOURCE_DIR}/cmake/check_portable.cmake)
  endif()
endfunction()
