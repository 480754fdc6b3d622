zeroset_library(exact
  SOURCES arithmetic.cpp audit.cpp line_restriction.cpp parallel.cpp rays.cpp real_roots.cpp reference.cpp
  USES zeroset_api zeroset_flint fmt::fmt Threads::Threads)

# What the tests here and the benchmark need to get from a file to a judged picture.
zeroset_library(exact_harness SOURCES harness.cpp light_audit.cpp random_scene.cpp USES zeroset_exact zeroset_api)
target_compile_definitions(zeroset_exact_harness PRIVATE ZEROSET_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

zeroset_test(reference SOURCES reference_test.cpp USES zeroset_exact)
zeroset_test(exact SOURCES renderer_test.cpp USES zeroset_exact_harness)
