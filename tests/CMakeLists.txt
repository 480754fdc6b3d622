find_package(GTest REQUIRED)
include(GoogleTest)

foreach(part support base algebra scene formats geometry kernels exact render api mesh cli bench fuzz released build python)
  add_subdirectory(${part})
endforeach()
if(ZEROSET_VIEWER)
  add_subdirectory(viewer)
endif()
