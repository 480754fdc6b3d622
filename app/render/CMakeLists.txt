zeroset_library(render
  SOURCES axis_factors.cpp cell_plan.cpp compile.cpp compile_expanded.cpp compile_written.cpp geometry.cpp kernel_tables.cpp marks.cpp renderer.cpp
          stage.cpp strokes.cpp tape.cpp view_space.cpp
  USES zeroset_singular zeroset_scene zeroset_algebra zeroset_kernels fmt::fmt)
