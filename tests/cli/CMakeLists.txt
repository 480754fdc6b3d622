find_package(nlohmann_json REQUIRED)

zeroset_test(cli SOURCES commands_test.cpp failure_test.cpp program.cpp
  USES zeroset_test_support GTest::gmock nlohmann_json::nlohmann_json)
target_compile_definitions(test_cli PRIVATE ZEROSET_PROGRAM="$<TARGET_FILE:zeroset>")
add_dependencies(test_cli zeroset)
