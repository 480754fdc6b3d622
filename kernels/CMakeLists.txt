set(CMAKE_UNITY_BUILD OFF) # These few files take long, and should share the cores.

set(stage_sources cpu/cell_stages.cpp cpu/dye_stages.cpp cpu/light_stages.cpp cpu/physical_stages.cpp
  cpu/ray_stages.cpp cpu/tile_stages.cpp cpu/world_stages.cpp)

# The baseline build comes first, so that the linker keeps its copies of inline library functions.
zeroset_library(kernels
  SOURCES cpu/cpu_backend.cpp cpu/page_steps.cpp cpu/single_ray.cpp cpu/single_value.cpp cpu/worker_pool.cpp ${stage_sources}
  USES Threads::Threads xsimd)

# Scratch memory holds floats and doubles in turn. Exactness rests on IEEE arithmetic: never add -ffast-math.
set(kernel_flags -O2 -ffp-contract=fast -fno-math-errno -fno-strict-aliasing)
target_compile_options(zeroset_kernels PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${kernel_flags}>")

function(add_instruction_set name)
  add_library(zeroset_${name} OBJECT ${stage_sources})
  target_link_libraries(zeroset_${name} PRIVATE zeroset_options xsimd)
  target_compile_definitions(zeroset_${name} PRIVATE ZS_TARGET=${name})
  target_compile_options(zeroset_${name} PRIVATE ${kernel_flags} ${ARGN})
  target_sources(zeroset_kernels PRIVATE $<TARGET_OBJECTS:zeroset_${name}>)
endfunction()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_instruction_set(avx2 -mavx2 -mfma)
  # GCC 12 warns of the placeholder values in its own AVX-512 headers.
  add_instruction_set(avx512 -mavx512f -mavx512cd -mavx512dq -mavx512bw -mfma -Wno-uninitialized $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
endif()

if(ZEROSET_HAS_CUDA)
  target_sources(zeroset_kernels PRIVATE cuda/cuda_backend.cpp cuda/sampling_kernel.cu cuda/cell_kernels.cu cuda/tile_kernel.cu
    cuda/brick_rays.cu cuda/chart_rays.cu cuda/dye_kernel.cu cuda/few_rays.cu cuda/thread_rays.cu cuda/warp_rays.cu
    cuda/light_kernels.cu cuda/page_kernels.cu cuda/patch_kernel.cu cuda/world_kernels.cu)
  target_link_libraries(zeroset_kernels PUBLIC CUDA::cudart_static)
  # These touch float alone, and the error bounds allow for them.
  target_compile_options(zeroset_kernels PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:--prec-div=false --prec-sqrt=false>)
  # This only drops the care for tiny and huge numbers, and reorders nothing.
  set_source_files_properties(cuda/tile_kernel.cu cuda/light_kernels.cu PROPERTIES COMPILE_OPTIONS --use_fast_math)
else()
  target_sources(zeroset_kernels PRIVATE cpu/no_cuda.cpp)
endif()
