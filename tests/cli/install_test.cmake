# Installs BUILD into PREFIX, and draws a scene of the installed gallery with the installed program.
file(REMOVE_RECURSE ${PREFIX})
execute_process(COMMAND ${CMAKE_COMMAND} --install ${BUILD} --prefix ${PREFIX} OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)

file(GLOB_RECURSE gallery ${PREFIX}/share/zeroset/scenes/*.toml)
list(LENGTH gallery count)
if(count LESS 40)
  message(FATAL_ERROR "The installed gallery has ${count} scenes")
endif()
list(GET gallery 0 scene)
execute_process(COMMAND ${PREFIX}/bin/zeroset render ${scene} -o picture.png --size 8x8 --samples 1
                WORKING_DIRECTORY ${PREFIX} COMMAND_ERROR_IS_FATAL ANY)

file(WRITE ${PREFIX}/script "surface = x; draw_surface; filename = \"saved.jpg\"; save_color_image;")
execute_process(COMMAND ${PREFIX}/libexec/zeroset/surf script WORKING_DIRECTORY ${PREFIX} COMMAND_ERROR_IS_FATAL ANY)

set(expected picture.png saved.jpg libexec/zeroset/surfer share/man/man1/zeroset.1 share/doc/zeroset/docs/command-line.md)
if(VIEWER)
  list(APPEND expected share/applications/zeroset.desktop share/icons/hicolor/256x256/apps/zeroset.png)
endif()
foreach(file IN LISTS expected)
  if(NOT EXISTS ${PREFIX}/${file})
    message(FATAL_ERROR "${file} is missing")
  endif()
endforeach()
file(REMOVE_RECURSE ${PREFIX})
