zeroset_test(formats SOURCES files_test.cpp import_test.cpp save_test.cpp toml_test.cpp
  USES zeroset_formats zeroset_test_support GTest::gmock)
