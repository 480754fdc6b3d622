find_package(GTest REQUIRED)
include(GoogleTest)

foreach(part support algebra scene singular kernels exact render api cli bench fuzz)
  add_subdirectory(${part})
endforeach()
if(ZEROSET_VIEWER)
  add_subdirectory(viewer)
endif()
