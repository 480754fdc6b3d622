find_package(PNG REQUIRED)

zeroset_library(test_support SOURCES support.cpp USES PNG::PNG)
zeroset_test(export SOURCES animation_test.cpp picture_test.cpp tuning_test.cpp
  USES zeroset_api zeroset_test_support GTest::gmock)
