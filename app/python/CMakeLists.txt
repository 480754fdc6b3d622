execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
                OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
find_package(nanobind CONFIG REQUIRED)

set(CMAKE_UNITY_BUILD OFF) # For nanobind's own files.
nanobind_add_module(zeroset_python STABLE_ABI NB_SUPPRESS_WARNINGS
  module.cpp meshes.cpp pictures.cpp scenes.cpp)
target_link_libraries(zeroset_python PRIVATE zeroset_api)
target_compile_definitions(zeroset_python PRIVATE ZEROSET_VERSION="${PROJECT_VERSION}")
# Another extension may hold another copy of the CUDA runtime.
target_link_options(zeroset_python PRIVATE LINKER:--exclude-libs,ALL)

# With build/python in PYTHONPATH, the package runs from the checkout's own files.
set(package ${PROJECT_BINARY_DIR}/python/pyzeroset)
set_target_properties(zeroset_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package} UNITY_BUILD ON)
file(MAKE_DIRECTORY ${package})
file(GLOB files CONFIGURE_DEPENDS pyzeroset/*.*)
foreach(file IN LISTS files)
  cmake_path(GET file FILENAME name)
  file(CREATE_LINK ${file} ${package}/${name} SYMBOLIC)
endforeach()

if(SKBUILD)
  install(TARGETS zeroset_python LIBRARY DESTINATION pyzeroset)
  # Of the compiled-in parts that no system package speaks for.
  set(licences ${SKBUILD_METADATA_DIR}/licenses)
  file(GLOB nanobind_licence ${nanobind_DIR}/../../nanobind-*.dist-info/licenses/LICENSE)
  install(FILES ${nanobind_licence} DESTINATION ${licences}/nanobind)
  file(READ ${nanobind_DIR}/../ext/robin_map/include/tsl/robin_map.h header)
  string(FIND "${header}" "#ifndef" length)
  string(SUBSTRING "${header}" 0 ${length} notice)
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/LICENSE.robin-map "${notice}")
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/LICENSE.robin-map DESTINATION ${licences}/nanobind)
  if(ZEROSET_HAS_CUDA)
    file(REAL_PATH ${CMAKE_CUDA_COMPILER} nvcc)
    cmake_path(GET nvcc PARENT_PATH programs)
    file(GLOB cuda_licence ${programs}/../EULA.txt ${programs}/../*/nvidia_cuda_runtime*/licenses/*
                           /usr/share/doc/cuda-cudart-dev-*/copyright /usr/share/doc/nvidia-cuda-dev/copyright)
    install(FILES ${cuda_licence} DESTINATION ${licences}/cuda-runtime)
  endif()
endif()
