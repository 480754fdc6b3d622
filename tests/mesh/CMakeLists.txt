zeroset_library(mesh_inspection SOURCES inspection.cpp thickness.cpp USES zeroset_formats)
zeroset_test(mesh SOURCES body_test.cpp box_tree_test.cpp files_test.cpp gallery_test.cpp sheet_test.cpp
  USES zeroset_api zeroset_mesh_inspection zeroset_test_support GTest::gmock nlohmann_json::nlohmann_json)
