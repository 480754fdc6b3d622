zeroset_test(singular SOURCES curves_test.cpp gallery_test.cpp marks_test.cpp points_test.cpp USES zeroset_api)
