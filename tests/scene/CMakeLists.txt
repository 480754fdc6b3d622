zeroset_test(scene SOURCES scene_test.cpp
  USES zeroset_scene zeroset_test_support GTest::gmock)
