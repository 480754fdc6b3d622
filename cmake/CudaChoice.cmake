# Decides whether GPU code can be built, and for which GPUs. It comes before enable_language(CUDA), which would end
# the whole configuration over a toolkit that does not work. It needs no project, so that tests can run it as a script.

# Compute capabilities are whole numbers here: 86 for 8.6. See kernels/platform/portable.hpp for the least.
set(least_capability 70)

function(find_present_gpus result)
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader TIMEOUT 30
                  OUTPUT_VARIABLE answer RESULT_VARIABLE failed ERROR_QUIET)
  set(capabilities)
  if(NOT failed)
    string(REGEX MATCHALL "[0-9]+\\.[0-9]" capabilities "${answer}")
    string(REPLACE "." "" capabilities "${capabilities}")
  endif()
  set(${result} "${capabilities}" PARENT_SCOPE)
endfunction()

# Both lists hold capabilities. A GPU newer than the toolkit gets PTX, which its driver translates; an older one, nothing.
function(architectures_for present known result)
  list(SORT known COMPARE NATURAL ORDER DESCENDING)
  set(architectures)
  foreach(gpu IN LISTS present)
    foreach(capability IN LISTS known)
      if(capability LESS least_capability)
        break()
      elseif(capability EQUAL gpu)
        list(APPEND architectures ${capability})
        break()
      elseif(capability LESS gpu)
        list(APPEND architectures ${capability}-virtual)
        break()
      endif()
    endforeach()
  endforeach()
  list(REMOVE_DUPLICATES architectures)
  set(${result} "${architectures}" PARENT_SCOPE)
endfunction()

# Builds a small program with the options that CMake will use. Gives the first error, or nothing.
function(try_nvcc nvcc capability result)
  separate_arguments(options UNIX_COMMAND "$ENV{CUDAFLAGS} ${CMAKE_CUDA_FLAGS}")
  if(CMAKE_CUDA_HOST_COMPILER)
    list(APPEND options -ccbin ${CMAKE_CUDA_HOST_COMPILER})
  elseif(NOT "$ENV{CUDAHOSTCXX}" STREQUAL "")
    list(APPEND options -ccbin $ENV{CUDAHOSTCXX})
  endif()
  set(folder ${CMAKE_BINARY_DIR}/CMakeFiles)
  file(WRITE ${folder}/probe.cu [[
#include <cmath>
#include <type_traits>
__global__ void kernel(float* x) { *x = std::sqrt(*x); }
int main() { kernel<<<1, 1>>>(nullptr); }
]])
  execute_process(COMMAND ${nvcc} ${options} -std=c++20 -Wno-deprecated-gpu-targets -arch=sm_${capability}
                          probe.cu -o probe
                  WORKING_DIRECTORY ${folder} RESULT_VARIABLE failed OUTPUT_VARIABLE said ERROR_VARIABLE said)
  set(error "")
  if(failed)
    string(REGEX MATCH "(error|fatal)[^\n]*" error "${said}")
    if(NOT error)
      string(REGEX MATCH "[^\n]+" error "${said}\nit ended with status ${failed}")
    endif()
  endif()
  set(${result} "${error}" PARENT_SCOPE)
endfunction()

macro(without_cuda)
  string(CONCAT reason ${ARGN})
  set(ZEROSET_WHY_NO_CUDA "${reason}" PARENT_SCOPE)
  return()
endmacro()

# Sets ZEROSET_NVCC and ZEROSET_CUDA_ARCHITECTURES, or else ZEROSET_WHY_NO_CUDA.
function(choose_cuda)
  if(NOT ZEROSET_CUDA)
    without_cuda("ZEROSET_CUDA is off")
  elseif(ZEROSET_GPUS STREQUAL "none")
    without_cuda("the GPU code failed to build (./run test tries it again)")
  endif()

  set(architectures ${CMAKE_CUDA_ARCHITECTURES})
  if(NOT architectures)
    set(architectures $ENV{CUDAARCHS})
  endif()
  find_present_gpus(present)
  if(NOT architectures AND NOT present AND ZEROSET_GPUS STREQUAL "present")
    without_cuda("no NVIDIA GPU with a working driver was found")
  endif()

  find_program(nvcc NAMES ${CMAKE_CUDA_COMPILER} $ENV{CUDACXX} nvcc NO_CACHE
               HINTS ENV CUDA_PATH PATHS /usr/local/cuda /opt/cuda PATH_SUFFIXES bin)
  if(NOT nvcc)
    without_cuda("no CUDA Toolkit was found (https://developer.nvidia.com/cuda-downloads)")
  endif()
  execute_process(COMMAND ${nvcc} --version OUTPUT_VARIABLE answer ERROR_QUIET)
  if(NOT answer MATCHES "release ([0-9]+\\.[0-9]+)")
    without_cuda("${nvcc} does not run")
  endif()
  set(version ${CMAKE_MATCH_1})
  if(version VERSION_LESS 12)
    without_cuda("CUDA ${version} is too old, as 12 is the first with C++20")
  endif()

  execute_process(COMMAND ${nvcc} --list-gpu-code OUTPUT_VARIABLE answer ERROR_QUIET)
  string(REGEX MATCHALL "[0-9]+" known "${answer}")
  if(NOT architectures)
    architectures_for("${present}" "${known}" architectures)
  endif()
  if(NOT architectures AND ZEROSET_GPUS STREQUAL "present")
    list(GET present 0 gpu)
    string(REGEX REPLACE "([0-9])$" ".\\1" capability ${gpu})
    if(gpu LESS least_capability)
      without_cuda("the GPU code needs compute capability 7.0, and this GPU has ${capability}")
    endif()
    without_cuda("CUDA ${version} cannot build for this GPU of compute capability ${capability}, but CUDA 12 can")
  elseif(NOT architectures)
    # Code for 8.0 also runs on 8.6 and 8.9; the driver translates the PTX of 9.0 for anything newer.
    set(architectures 75-real 80-real 90)
    if(120 IN_LIST known)
      list(APPEND architectures 120-real)
    endif()
  endif()

  foreach(architecture IN LISTS architectures)
    if(architecture MATCHES "^[0-9]+" AND CMAKE_MATCH_0 LESS least_capability)
      without_cuda("the GPU code needs compute capability 7.0, and architecture ${architecture} was asked for")
    endif()
  endforeach()

  # The list may also be a word, such as "native".
  string(REGEX MATCH "[0-9]+" capability "${architectures};90")
  try_nvcc(${nvcc} ${capability} error)
  if(error)
    # Not through the macro, which would split the compiler's words at each semicolon.
    set(ZEROSET_WHY_NO_CUDA "CUDA ${version} cannot compile a trial program on this system (${error})" PARENT_SCOPE)
    return()
  endif()
  set(ZEROSET_NVCC ${nvcc} PARENT_SCOPE)
  set(ZEROSET_CUDA_ARCHITECTURES "${architectures}" PARENT_SCOPE)
endfunction()
