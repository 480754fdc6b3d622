find_package(PNG REQUIRED)
find_package(Iconv REQUIRED)
pkg_check_modules(TOMLPLUSPLUS REQUIRED IMPORTED_TARGET tomlplusplus>=3.0)

zeroset_library(scene
  SOURCES
    atomic_file.cpp extent.cpp framing.cpp input_file.cpp landmarks.cpp load.cpp local_polynomial.cpp model.cpp
    png_text.cpp presets.cpp save.cpp text.cpp validate.cpp view_space.cpp
    toml_reader.cpp toml_table.cpp toml_tree.cpp toml_updater.cpp toml_writer.cpp
    jsurf/formula.cpp jsurf/properties.cpp jsurf/reader.cpp
    pic/canvas.cpp pic/interpreter.cpp pic/lexer.cpp pic/value.cpp pic/variables.cpp pic/view.cpp
  USES zeroset_algebra glm::glm fmt::fmt)
target_link_libraries(zeroset_scene PRIVATE PkgConfig::TOMLPLUSPLUS PNG::PNG Iconv::Iconv)
