zeroset_test(scene SOURCES files_test.cpp framing_test.cpp import_test.cpp save_test.cpp toml_test.cpp
  USES zeroset_api zeroset_test_support GTest::gmock)
zeroset_test(imported_pictures SOURCES imported_pictures_test.cpp
  USES zeroset_api zeroset_test_support GTest::gmock)
