option(ZEROSET_FUZZ "Build everything with sanitizers, and add the libFuzzer targets (needs Clang)" OFF)

zeroset_test(fuzz_inputs SOURCES inputs_test.cpp targets.cpp USES zeroset_api)

if(NOT ZEROSET_FUZZ)
  return()
endif()
if(NOT CMAKE_CXX_COMPILER_ID MATCHES Clang)
  message(FATAL_ERROR "ZEROSET_FUZZ needs Clang; tests/fuzz/run sets it up")
endif()

set(sanitizers -fsanitize=address,undefined,float-cast-overflow,fuzzer-no-link -fno-sanitize-recover=all)
target_compile_options(zeroset_options INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:${sanitizers};-D_GLIBCXX_ASSERTIONS>")
target_link_options(zeroset_options INTERFACE ${sanitizers})

zeroset_library(fuzz_targets SOURCES targets.cpp USES zeroset_api)
add_custom_target(fuzzers)
foreach(reader formula toml jsurf pic)
  # libFuzzer brings main(), and calls this one function.
  file(CONFIGURE OUTPUT ${reader}_entry.cpp CONTENT [[
#include "tests/fuzz/targets.hpp"
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    zeroset::fuzz_@reader@({data, size});
    return 0;
}
]] @ONLY)
  add_executable(fuzz_${reader} ${CMAKE_CURRENT_BINARY_DIR}/${reader}_entry.cpp)
  target_link_libraries(fuzz_${reader} PRIVATE zeroset_fuzz_targets -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_${reader})
endforeach()
