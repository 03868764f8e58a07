find_package(Eigen3 REQUIRED NO_MODULE)
find_package(orocos_kdl REQUIRED)

add_executable(ik_bench main.cpp kdl_solver.cpp)
# The workloads and the textbook baselines are the tests' own.
target_include_directories(ik_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests/ik)
target_link_libraries(ik_bench PRIVATE iklab::ik benchmark::benchmark Eigen3::Eigen ${orocos_kdl_LIBRARIES})
iklab_configure(ik_bench)
