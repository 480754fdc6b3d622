cmake_minimum_required(VERSION 3.22)
project(zeroset VERSION 0.1.0 DESCRIPTION "An exact, fast ray caster for algebraic surfaces" LANGUAGES C CXX)

option(ZEROSET_CUDA "Build the CUDA back end if a CUDA Toolkit is found" ON)
option(ZEROSET_TESTS "Build the tests" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(cmake/Targets.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Cuda.cmake)

add_subdirectory(kernels)
foreach(part algebra scene singular render export viewer cli)
  add_subdirectory(app/${part})
endforeach()

if(ZEROSET_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
