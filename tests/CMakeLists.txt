find_package(GTest REQUIRED)
include(GoogleTest)

foreach(part algebra scene singular kernels exact render export cli bench fuzz)
  add_subdirectory(${part})
endforeach()
if(ZEROSET_VIEWER)
  add_subdirectory(viewer)
endif()
