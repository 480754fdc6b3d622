add_executable(zeroset_bench EXCLUDE_FROM_ALL
  main.cpp report.cpp frame_sections.cpp framing_section.cpp growth_section.cpp light_sections.cpp mesh_section.cpp
  process_sections.cpp singular_section.cpp speed_section.cpp)
target_link_libraries(zeroset_bench PRIVATE zeroset_exact_harness zeroset_api zeroset_mesh_inspection zeroset_test_support)

# The baselines load their kernels with calls that came with CUDA 12.8.
if(ZEROSET_HAS_CUDA AND CUDAToolkit_VERSION VERSION_GREATER_EQUAL 12.8 AND TARGET CUDA::nvrtc AND TARGET CUDA::cublas)
  target_sources(zeroset_bench PRIVATE
    baselines/baselines.cpp baselines/device.cpp baselines/frustum_tensor.cpp baselines/kernel_source.cpp)
  target_link_libraries(zeroset_bench PRIVATE CUDA::cudart_static CUDA::nvrtc CUDA::cublas)
  target_compile_definitions(zeroset_bench PRIVATE ZEROSET_HAS_BASELINES)
endif()
