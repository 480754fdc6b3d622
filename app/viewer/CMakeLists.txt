find_package(glfw3 3.3 REQUIRED)
find_program(GLAD_PROGRAM glad REQUIRED)

# Dear ImGui has no build of its own. Some package it for CMake; Debian does for pkg-config, with the back ends apart.
find_package(imgui CONFIG QUIET)
if(NOT TARGET imgui::imgui)
  pkg_check_modules(IMGUI REQUIRED IMPORTED_TARGET imgui)
  target_include_directories(PkgConfig::IMGUI INTERFACE ${IMGUI_INCLUDEDIR}/backends)
  add_library(imgui::imgui ALIAS PkgConfig::IMGUI)
endif()

# All that needs no window.
zeroset_library(viewer_core
  SOURCES core/builder.cpp core/chores.cpp core/curve_finder.cpp core/document.cpp core/drafts.cpp core/editor.cpp
          core/explorer.cpp core/framer.cpp core/gallery.cpp core/new_rows.cpp core/notices.cpp core/opening.cpp
          core/painter.cpp core/player.cpp core/refinement.cpp core/scout.cpp core/session.cpp core/settings.cpp
          core/soft_wrap.cpp core/system.cpp core/typing.cpp core/worker.cpp
          core/label_watch.cpp
  USES zeroset_api fmt::fmt PNG::PNG Threads::Threads)
target_link_libraries(zeroset_viewer_core PRIVATE PkgConfig::TOMLPLUSPLUS)
target_compile_definitions(zeroset_viewer_core PRIVATE ZEROSET_VIEWER_VERSION="${PROJECT_VERSION}")

# The OpenGL loader is generated offline, from the specification that comes with glad.
set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
if(NOT EXISTS ${glad}/src/gl.c)
  execute_process(COMMAND ${GLAD_PROGRAM} --quiet --reproducible --api gl:core=3.3 --extensions= --out-path ${glad} c
                  COMMAND_ERROR_IS_FATAL ANY)
endif()
add_library(zeroset_glad STATIC ${glad}/src/gl.c)
target_include_directories(zeroset_glad SYSTEM PUBLIC ${glad}/include)

foreach(stage vert frag)
  set(shader ${PROJECT_SOURCE_DIR}/shaders/present.${stage})
  file(READ ${shader} present_${stage})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shader})
endforeach()
configure_file(window/shaders.hpp.in generated/shaders.hpp @ONLY)

zeroset_library(viewer
  SOURCES viewer.cpp
          window/cuda_interop.cpp window/fonts.cpp window/input.cpp window/pacer.cpp window/pixel_buffer.cpp
          window/screen.cpp window/theme.cpp window/window.cpp
          panels/bars.cpp panels/color_panel.cpp
          panels/commands.cpp panels/dialogs.cpp panels/export_panel.cpp panels/file_dialog.cpp
          panels/formula_box.cpp panels/formula_panel.cpp panels/gallery_panel.cpp panels/gizmo.cpp panels/help.cpp
          panels/icons.cpp panels/interface.cpp panels/keypad.cpp panels/kiosk.cpp panels/look_panel.cpp
          panels/ink_controls.cpp panels/light_controls.cpp
          panels/mesh_export.cpp panels/parameters_panel.cpp panels/picture_panel.cpp panels/points_panel.cpp
          panels/report.cpp panels/row_note.cpp panels/rows.cpp panels/shape_panel.cpp panels/tiling.cpp
          panels/timings.cpp panels/tuning_panel.cpp panels/widgets.cpp panels/labels_panel.cpp
  USES zeroset_viewer_core zeroset_glad imgui::imgui glfw ${CMAKE_DL_LIBS})
target_include_directories(zeroset_viewer PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_compile_definitions(zeroset_viewer PRIVATE GLFW_INCLUDE_NONE)
if(ZEROSET_HAS_CUDA)
  # Only this file's flags depend on CUDA, so little is rebuilt when a GPU turns up.
  target_link_libraries(zeroset_viewer INTERFACE $<LINK_ONLY:CUDA::cudart_static>)
  list(TRANSFORM CUDAToolkit_INCLUDE_DIRS PREPEND -isystem OUTPUT_VARIABLE cuda_includes)
  set_source_files_properties(window/cuda_interop.cpp PROPERTIES
    COMPILE_DEFINITIONS ZEROSET_HAS_CUDA COMPILE_OPTIONS "${cuda_includes}")
endif()

# From version 3.4, GLFW chooses between Wayland and X11 when it starts, if it was built for both.
if(glfw3_VERSION VERSION_GREATER_EQUAL 3.4)
  include(CheckLibraryExists)
  check_library_exists(glfw glfwGetWaylandWindow "" ZEROSET_HAS_WAYLAND)
endif()
if(ZEROSET_HAS_WAYLAND)
  pkg_check_modules(WAYLAND REQUIRED IMPORTED_TARGET wayland-client)
  target_link_libraries(zeroset_viewer PRIVATE PkgConfig::WAYLAND)
  set_source_files_properties(window/pacer.cpp PROPERTIES COMPILE_DEFINITIONS ZEROSET_HAS_WAYLAND)
endif()

foreach(library zeroset_viewer_core zeroset_viewer)
  target_compile_options(${library} PRIVATE $<$<CONFIG:Release>:-Og>) # None of it is hot, and this builds faster.
endforeach()
set_source_files_properties(window/cuda_interop.cpp window/pacer.cpp window/window.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
