pkg_check_modules(ISAL REQUIRED IMPORTED_TARGET libisal)
find_package(tomlplusplus REQUIRED)

zeroset_library(export
  SOURCES animation.cpp autotune.cpp child_process.cpp film.cpp folders.cpp frame_timer.cpp paths.cpp picture.cpp
          png_writer.cpp progress.cpp strips.cpp tuning_file.cpp
  USES zeroset_render zeroset_singular zeroset_scene fmt::fmt)
target_link_libraries(zeroset_export PRIVATE PkgConfig::ISAL tomlplusplus::tomlplusplus)

# The program finds its gallery relative to itself, so an installation can be moved.
file(RELATIVE_PATH installed_gallery ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/zeroset/scenes)
set_source_files_properties(folders.cpp PROPERTIES COMPILE_DEFINITIONS ZEROSET_INSTALLED_GALLERY="${installed_gallery}")
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/scenes ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/gallery SYMBOLIC)
