find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(zeroset
  animate.cpp arguments.cpp bench.cpp check.cpp convert.cpp drawing.cpp json.cpp main.cpp mesh.cpp render.cpp signals.cpp
  singularities.cpp source.cpp terminal.cpp view.cpp)
target_link_libraries(zeroset PRIVATE zeroset_api CLI11::CLI11 nlohmann_json::nlohmann_json Threads::Threads)
set_source_files_properties(arguments.cpp PROPERTIES COMPILE_DEFINITIONS ZEROSET_VERSION="${PROJECT_VERSION}")
# These two run once, and are slow to compile. Without any optimisation, the first adds a millisecond to each start.
set_source_files_properties(arguments.cpp PROPERTIES COMPILE_OPTIONS -O1)
set_source_files_properties(json.cpp PROPERTIES COMPILE_OPTIONS -O0)

if(TARGET zeroset_viewer)
  target_link_libraries(zeroset PRIVATE zeroset_viewer)
  set_source_files_properties(view.cpp PROPERTIES COMPILE_DEFINITIONS ZEROSET_HAS_VIEWER)
endif()
