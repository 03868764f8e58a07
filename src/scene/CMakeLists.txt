iklab_core_library(scene PUBLIC iklab::rig iklab::script PRIVATE nlohmann_json::nlohmann_json)
# Tables of labels: optimising them costs build time and gains nothing.
set_source_files_properties(tables.cpp PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O1>
                                                  SKIP_UNITY_BUILD_INCLUSION ON)
