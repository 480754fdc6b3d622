# Sets ZEROSET_HAS_CUDA, and enables the language if a toolkit is there.
set(ZEROSET_HAS_CUDA OFF)
if(ZEROSET_CUDA)
  find_program(CMAKE_CUDA_COMPILER nvcc HINTS ENV CUDA_PATH PATHS /usr/local/cuda /opt/cuda PATH_SUFFIXES bin)
  find_package(CUDAToolkit 12 QUIET)
endif()
if(NOT ZEROSET_CUDA OR NOT CMAKE_CUDA_COMPILER OR NOT CUDAToolkit_FOUND)
  message(STATUS "Building without CUDA. For the GPU back end, install CUDA Toolkit 12 or newer: "
                 "https://developer.nvidia.com/cuda-downloads")
  return()
endif()

if(NOT CMAKE_CUDA_ARCHITECTURES)
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                  OUTPUT_VARIABLE present RESULT_VARIABLE failed ERROR_QUIET)
  execute_process(COMMAND ${CMAKE_CUDA_COMPILER} --list-gpu-code OUTPUT_VARIABLE known)
  string(REPLACE "." "" present "${present}")
  string(REGEX MATCHALL "[0-9]+" present "${present}")
  set(architectures)
  foreach(capability IN LISTS present)
    if(NOT failed AND known MATCHES "sm_${capability}\n")
      list(APPEND architectures ${capability})
    endif()
  endforeach()
  if(NOT architectures)
    # Code for 8.0 also runs on 8.6 and 8.9; the driver translates the PTX of 9.0 for anything newer.
    set(architectures 75-real 80-real 90)
    if(known MATCHES "sm_120\n")
      list(APPEND architectures 120-real)
    endif()
  endif()
  list(REMOVE_DUPLICATES architectures)
  set(CMAKE_CUDA_ARCHITECTURES ${architectures} CACHE STRING "GPU generations to build for")
endif()

enable_language(CUDA)
set(ZEROSET_HAS_CUDA ON)
# CMake 3.25.1 has no flag for CUDA_STANDARD 20.
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
set(CMAKE_CUDA_STANDARD 20)
target_compile_options(zeroset_options INTERFACE
  $<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr -Xcompiler=-Wall,-Wextra
    $<$<BOOL:${ZEROSET_WERROR}>:--Werror=all-warnings>>)
