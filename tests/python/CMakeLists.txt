# A test for each file, which counts as skipped if all of its own are.
function(python_test name file)
  if(ZEROSET_PYTHON)
    add_test(NAME Python.${name} COMMAND ${Python_EXECUTABLE} -m pytest --quiet -rs -p no:cacheprovider
             ${CMAKE_CURRENT_SOURCE_DIR}/test_${file}.py ${ARGN})
  else()
    add_test(NAME Python.${name} COMMAND ${CMAKE_COMMAND} -E echo "ZEROSET_PYTHON is off:\n1 skipped")
  endif()
  set_tests_properties(Python.${name} PROPERTIES SKIP_REGULAR_EXPRESSION "\n[0-9]+ skipped( in |\n)"
    ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python;ZEROSET_PROGRAM=$<TARGET_FILE:zeroset>")
endfunction()

python_test(Formulas formulas)
python_test(Sage sage)
python_test(Scenes scenes)
python_test(Geometry geometry)
python_test(Pictures/cpu pictures --backend=cpu)
python_test(Pictures/cuda pictures --backend=cuda)
python_test(Interruption interruption)
python_test(Notebook notebook)
