add_test(NAME Build.ChoosesCudaOnlyWhereItCanWork
  COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/cuda_choice_test.cmake)
add_test(NAME Build.RunFollowsTheGpuAndOutlivesItsCode COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run_test)
