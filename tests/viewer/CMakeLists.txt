zeroset_test(viewer SOURCES camera_test.cpp document_test.cpp following_test.cpp session_test.cpp settings_test.cpp
  USES zeroset_viewer_core zeroset_test_support GTest::gmock)

zeroset_test(window SOURCES driver.cpp uses_test.cpp window_test.cpp
  USES zeroset_api zeroset_test_support GTest::gmock)
target_compile_definitions(test_window PRIVATE
  ZEROSET_PROGRAM="$<TARGET_FILE:zeroset>" ZEROSET_HAS_WAYLAND=$<BOOL:${ZEROSET_HAS_WAYLAND}>)
add_dependencies(test_window zeroset)
