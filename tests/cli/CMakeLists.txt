zeroset_test(cli SOURCES commands_test.cpp failure_test.cpp mesh_test.cpp pastes_test.cpp program.cpp stand_ins_test.cpp
  USES zeroset_test_support GTest::gmock nlohmann_json::nlohmann_json)
target_compile_definitions(test_cli PRIVATE
  ZEROSET_PROGRAM="$<TARGET_FILE:zeroset>" ZEROSET_STAND_INS="${PROJECT_BINARY_DIR}/libexec/zeroset")
add_dependencies(test_cli zeroset)

add_test(NAME Install.GivesAProgramWithItsGalleryAndManual
  COMMAND ${CMAKE_COMMAND} -DBUILD=${PROJECT_BINARY_DIR} -DPREFIX=${CMAKE_CURRENT_BINARY_DIR}/prefix
          -DVIEWER=${ZEROSET_VIEWER} -P ${CMAKE_CURRENT_SOURCE_DIR}/install_test.cmake)
