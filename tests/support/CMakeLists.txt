zeroset_library(test_support SOURCES files.cpp USES PNG::PNG)
