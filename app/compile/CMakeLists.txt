zeroset_library(compile
  SOURCES
    axis_factors.cpp
    compile.cpp
    compile_function.cpp
    compile_expanded.cpp
    compile_written.cpp
    decay.cpp
    geometry.cpp
    kernel_tables.cpp
    surface_points.cpp
    tape.cpp
    value_spread.cpp
  USES zeroset_scene zeroset_kernels)
