zeroset_library(compile
  SOURCES
    axis_factors.cpp
    compile.cpp
    compile_expanded.cpp
    compile_written.cpp
    decay.cpp
    geometry.cpp
    kernel_tables.cpp
    tape.cpp
  USES zeroset_scene zeroset_kernels)
