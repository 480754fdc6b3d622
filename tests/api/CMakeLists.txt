zeroset_test(api SOURCES animation_test.cpp framing_test.cpp open_test.cpp gpu_loss_test.cpp picture_test.cpp study_test.cpp
  overrides_test.cpp
  USES zeroset_api zeroset_test_support GTest::gmock)
zeroset_test(imported_pictures SOURCES imported_pictures_test.cpp
  USES zeroset_api zeroset_test_support GTest::gmock)
zeroset_test(figures SOURCES figures_test.cpp USES zeroset_api zeroset_test_support GTest::gmock)
