zeroset_library(api
  SOURCES
    animation.cpp
    excerpt.cpp
    film.cpp
    framing.cpp
    mesh.cpp
    open.cpp
    overrides.cpp
    picture.cpp
    staleness.cpp
    bands.cpp
    study.cpp
  USES zeroset_render zeroset_formats zeroset_mesh)
