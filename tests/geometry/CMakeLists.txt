zeroset_test(geometry SOURCES curves_test.cpp extent_test.cpp points_test.cpp subdivision_test.cpp
  USES zeroset_geometry zeroset_formats)
zeroset_test(gallery SOURCES gallery_test.cpp USES zeroset_api)
