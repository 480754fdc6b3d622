option(ZEROSET_WERROR "Treat compiler warnings as errors" OFF)

# Many small files share the same headers, so in batches they build and lint several times as fast.
option(CMAKE_UNITY_BUILD "Compile files in batches" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 9)

# The libraries also go into a shared one. Hidden symbols keep calls between them as direct as in a program.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_CUDA_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

# Include paths start at the repository's root: "app/scene/scene.hpp", "kernels/backend.hpp".
add_library(zeroset_options INTERFACE)
target_include_directories(zeroset_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(zeroset_options INTERFACE
  $<$<COMPILE_LANGUAGE:CXX>:-Wall -Wextra -Wshadow $<$<BOOL:${ZEROSET_WERROR}>:-Werror>>)

# GCC 12 warns of impossible overlaps inside std::string's own operator+.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  target_compile_options(zeroset_options INTERFACE $<$<COMPILE_LANGUAGE:CXX>:-Wno-restrict>)
endif()
# The hot loops are vectorised by hand, so -O3 would only slow the build.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

# zeroset_library(NAME SOURCES file... [USES target...]) makes the static library zeroset_NAME.
function(zeroset_library name)
  cmake_parse_arguments(ARG "" "" "SOURCES;USES" ${ARGN})
  add_library(zeroset_${name} STATIC ${ARG_SOURCES})
  target_link_libraries(zeroset_${name} PUBLIC zeroset_options ${ARG_USES})
endfunction()

# zeroset_test(NAME SOURCES file... [USES target...]) makes the GoogleTest program test_NAME.
function(zeroset_test name)
  cmake_parse_arguments(ARG "" "" "SOURCES;USES" ${ARGN})
  add_executable(test_${name} ${ARG_SOURCES})
  target_link_libraries(test_${name} PRIVATE zeroset_options GTest::gtest_main ${ARG_USES})
  target_compile_definitions(test_${name} PRIVATE ZEROSET_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # Tests spend their time in the libraries; optimising their own code only slows the build.
  target_compile_options(test_${name} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-O0>)
  gtest_discover_tests(test_${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()
