cmake_minimum_required(VERSION 3.25)
project(reach LANGUAGES CXX)

set(IKLAB_GIT_URL "" CACHE STRING "Where to fetch iklab from; empty finds an installed one")
if(IKLAB_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(iklab GIT_REPOSITORY ${IKLAB_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(iklab)
else()
  find_package(iklab REQUIRED)
endif()

add_executable(reach main.cpp)
target_link_libraries(reach PRIVATE iklab::ik)
