# Sets ZEROSET_HAS_CUDA and enables the language, or else sets ZEROSET_WHY_NO_CUDA to a clause for the user.
include(${CMAKE_CURRENT_LIST_DIR}/CudaChoice.cmake)

set(ZEROSET_HAS_CUDA OFF)
choose_cuda()
if(NOT ZEROSET_WHY_NO_CUDA)
  set(CMAKE_CUDA_COMPILER ${ZEROSET_NVCC} CACHE FILEPATH "The CUDA compiler")
  find_package(CUDAToolkit QUIET)
  if(NOT TARGET CUDA::cudart_static)
    set(ZEROSET_WHY_NO_CUDA "CMake does not find the libraries that belong to ${ZEROSET_NVCC}")
  endif()
endif()
file(WRITE ${PROJECT_BINARY_DIR}/why-no-cuda.txt "${ZEROSET_WHY_NO_CUDA}") # For ./run.
if(ZEROSET_WHY_NO_CUDA)
  message(STATUS "Building for the CPU alone: ${ZEROSET_WHY_NO_CUDA}")
  return()
endif()

# Not cached, so that the next configuration looks at the GPUs afresh.
set(CMAKE_CUDA_ARCHITECTURES ${ZEROSET_CUDA_ARCHITECTURES})
message(STATUS "Building for CUDA architectures ${CMAKE_CUDA_ARCHITECTURES}")
enable_language(CUDA)
set(ZEROSET_HAS_CUDA ON)
# CMake 3.25.1 has no flag for CUDA_STANDARD 20.
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
set(CMAKE_CUDA_STANDARD 20)
target_compile_options(zeroset_options INTERFACE
  $<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr -Wno-deprecated-gpu-targets -Xcompiler=-Wall,-Wextra
    $<$<BOOL:${ZEROSET_WERROR}>:--Werror=all-warnings>>)
