zeroset_test(api SOURCES animation_test.cpp picture_test.cpp study_test.cpp
  USES zeroset_api zeroset_test_support GTest::gmock)
