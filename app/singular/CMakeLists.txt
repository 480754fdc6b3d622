zeroset_library(singular
  SOURCES findings.cpp jet.cpp local_shape.cpp neighbourhoods.cpp patch.cpp precise_surface.cpp region.cpp rounding.cpp
          sieve.cpp singular_locus.cpp subdivision.cpp support.cpp tracer.cpp
  USES zeroset_scene zeroset_flint)
