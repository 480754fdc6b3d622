zeroset_library(base
  SOURCES
    atomic_file.cpp
    child_process.cpp
    folders.cpp
    input_error.cpp
    input_file.cpp
    paths.cpp
    progress.cpp
    text.cpp
    unicode.cpp
  USES fmt::fmt)
target_link_libraries(zeroset_base PRIVATE ICU::i18n ICU::uc)

# The program finds its gallery relative to itself, so an installation can be moved.
file(RELATIVE_PATH installed_gallery ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/zeroset/scenes)
set_source_files_properties(folders.cpp PROPERTIES COMPILE_DEFINITIONS ZEROSET_INSTALLED_GALLERY="${installed_gallery}")
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/scenes ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/gallery SYMBOLIC)
