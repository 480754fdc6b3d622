zeroset_test(base SOURCES atomic_file_test.cpp unicode_test.cpp
  USES zeroset_base zeroset_test_support GTest::gmock)
