find_package(GTest REQUIRED)
include(GoogleTest)

# Makes NAME_tests from the sources in tests/NAME; further arguments are the libraries under test.
function(iklab_tests name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  if(NOT sources)
    return()
  endif()
  add_executable(${name}_tests ${sources})
  target_link_libraries(${name}_tests PRIVATE ${ARGN} GTest::gmock_main)
  target_include_directories(${name}_tests PRIVATE .)
  target_compile_definitions(${name}_tests PRIVATE IKLAB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  iklab_configure(${name}_tests)
  gtest_discover_tests(${name}_tests TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES TIMEOUT 600)
endfunction()

iklab_tests(ik iklab::ik)
if(IKLAB_APP)
  iklab_tests(base iklab::base)
  iklab_tests(rig iklab::rig)
  iklab_tests(capture iklab::capture)
endif()
