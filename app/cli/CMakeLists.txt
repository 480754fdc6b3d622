find_package(CLI11 REQUIRED)

add_executable(zeroset
  animate.cpp arguments.cpp bench.cpp check.cpp convert.cpp drawing.cpp main.cpp mesh.cpp render.cpp signals.cpp
  singularities.cpp source.cpp surf.cpp terminal.cpp view.cpp)
target_link_libraries(zeroset PRIVATE zeroset_api CLI11::CLI11 Threads::Threads)
set_source_files_properties(arguments.cpp PROPERTIES COMPILE_DEFINITIONS ZEROSET_VERSION="${PROJECT_VERSION}")
# It runs once, and is slow to compile. Without any optimisation, it adds a millisecond to each start.
set_source_files_properties(arguments.cpp PROPERTIES COMPILE_OPTIONS -O1)

# Under these names, the program stands in for surf and SURFER. The links are relative, so an installation can be moved.
file(RELATIVE_PATH installed_program ${CMAKE_INSTALL_FULL_LIBEXECDIR}/zeroset ${CMAKE_INSTALL_FULL_BINDIR}/zeroset)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/zeroset)
foreach(name surf surfer)
  file(CREATE_LINK ../../zeroset ${PROJECT_BINARY_DIR}/libexec/zeroset/${name} SYMBOLIC)
  file(CREATE_LINK ${installed_program} ${CMAKE_CURRENT_BINARY_DIR}/${name} SYMBOLIC)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name} DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/zeroset)
endforeach()

if(TARGET zeroset_viewer)
  target_link_libraries(zeroset PRIVATE zeroset_viewer)
  set_source_files_properties(view.cpp PROPERTIES COMPILE_DEFINITIONS ZEROSET_HAS_VIEWER)
endif()
