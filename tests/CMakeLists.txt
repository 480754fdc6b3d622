find_package(GTest REQUIRED)
include(GoogleTest)

foreach(part algebra scene singular kernels exact render export cli viewer bench fuzz)
  add_subdirectory(${part})
endforeach()
