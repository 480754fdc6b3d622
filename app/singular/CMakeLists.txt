zeroset_library(singular
  SOURCES descent.cpp findings.cpp jet.cpp local_shape.cpp neighbourhoods.cpp patch.cpp precise_surface.cpp
          region.cpp sieve.cpp singular_locus.cpp subdivision.cpp support.cpp tracer.cpp written_form.cpp
  USES zeroset_scene zeroset_flint)
