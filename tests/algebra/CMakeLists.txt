zeroset_test(algebra
  SOURCES branches_test.cpp dialects_test.cpp errors_test.cpp numbers_test.cpp pastes_test.cpp properties_test.cpp simple_roots_test.cpp surface_test.cpp
  USES zeroset_algebra)
zeroset_test(numeric SOURCES numeric_test.cpp USES zeroset_numeric)
