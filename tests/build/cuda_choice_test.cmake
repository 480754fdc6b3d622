# Runs the choice of a CUDA build against stand-ins for nvidia-smi and nvcc, which it writes into the current folder.
cmake_minimum_required(VERSION 3.22)
include(${CMAKE_CURRENT_LIST_DIR}/../../cmake/CudaChoice.cmake)

set(programs ${CMAKE_BINARY_DIR}/stand-ins)
set(ENV{PATH} ${programs})
set(ENV{CUDAARCHS} "")
set(CMAKE_CUDA_COMPILER ${programs}/nvcc)
set(ZEROSET_CUDA ON)

function(stand_in name script)
  file(WRITE ${programs}/${name} "#!/bin/sh\n${script}\n")
  file(CHMOD ${programs}/${name} PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endfunction()

function(toolkit version capabilities compiling)
  stand_in(nvcc "case $1 in
    --version) echo 'Cuda compilation tools, release ${version}, V${version}.1' ;;
    --list-gpu-code) printf 'sm_%s\\n' ${capabilities} ;;
    *) ${compiling} ;;
  esac")
endfunction()

# `expected` is a pattern for the architectures, or else for the reason.
function(expect gpus ZEROSET_GPUS expected)
  if(gpus)
    stand_in(nvidia-smi "printf '%s\\n' ${gpus}")
  else()
    stand_in(nvidia-smi "echo 'NVML library version: 580.9'; exit 18")
  endif()
  choose_cuda()
  set(outcome "${ZEROSET_CUDA_ARCHITECTURES}${ZEROSET_WHY_NO_CUDA}")
  if(NOT outcome MATCHES "${expected}")
    message(SEND_ERROR "With GPUs '${gpus}' and ${ZEROSET_GPUS}: '${outcome}' is not '${expected}'")
  endif()
endfunction()

toolkit(13.0 "75 80 86 89 90 100 120" true)
expect("" present "no NVIDIA GPU")
expect("" any "^75-real;80-real;90;120-real$")
expect("8.6" present "^86$")
expect("8.6 12.0 8.6 6.1" any "^86;120$")
expect("7.0" present "CUDA 13.0 cannot build .* 7.0, but CUDA 12 can$")
expect("6.1" present "needs compute capability 7.0, and this GPU has 6.1$")
expect("6.1" any "^75-real;")
expect("8.6" none "failed to build")

toolkit(12.4 "50 61 70 75 80 86 89 90" true)
expect("5.2" present "this GPU has 5.2$")
expect("6.1" present "this GPU has 6.1$")
expect("6.1" any "^75-real;")
expect("6.1 7.0" present "^70$")
expect("12.0" present "^90-virtual$")
expect("" any "^75-real;80-real;90$")
set(CMAKE_CUDA_ARCHITECTURES 70 89)
expect("" present "^70;89$")
set(CMAKE_CUDA_ARCHITECTURES 89 61-real)
expect("" present "architecture 61-real was asked for$")
unset(CMAKE_CUDA_ARCHITECTURES)

toolkit(12.8 "75 90" "echo 'In file a.h:'; echo 'a.h(7): error: cospi; \"x\" differs'; exit 1")
expect("7.5" present "^CUDA 12.8 cannot compile .*\\(error: cospi; \"x\" differs\\)$")
toolkit(12.8 "75 90" "exit 3")
expect("" any "status 3")
toolkit(11.8 "75 90" true)
expect("7.5" present "11.8 is too old")
stand_in(nvcc "exit 127")
expect("7.5" present "does not run")
