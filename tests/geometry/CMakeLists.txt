zeroset_test(geometry SOURCES curves_test.cpp extent_test.cpp points_test.cpp subdivision_test.cpp
  USES zeroset_geometry zeroset_formats)
zeroset_test(singular SOURCES completeness_test.cpp everywhere_test.cpp types_test.cpp
  USES zeroset_geometry zeroset_formats zeroset_test_support)
zeroset_test(gallery SOURCES gallery_test.cpp USES zeroset_api)
zeroset_test(tracing SOURCES tracing_test.cpp USES zeroset_curves zeroset_formats GTest::gmock)
