zeroset_test(render SOURCES fallback_test.cpp frames_test.cpp layers_test.cpp lighting_test.cpp lines_test.cpp pieces_test.cpp support.cpp ties_test.cpp tuning_test.cpp
  stretches_test.cpp world_light_test.cpp
  USES zeroset_exact_harness zeroset_test_support GTest::gmock)
zeroset_test(marks SOURCES marks_test.cpp USES zeroset_api)
zeroset_test(physical SOURCES physical_test.cpp support.cpp USES zeroset_exact_harness zeroset_test_support)
zeroset_test(colors SOURCES colors_test.cpp support.cpp USES zeroset_exact_harness GTest::gmock)
zeroset_test(ink SOURCES dashes_test.cpp ink_test.cpp stamper_test.cpp support.cpp USES zeroset_exact_harness)
zeroset_test(type SOURCES type_test.cpp USES zeroset_render GTest::gmock)
