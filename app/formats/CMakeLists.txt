zeroset_library(formats
  SOURCES
    jsurf/formula.cpp
    jsurf/properties.cpp
    jsurf/reader.cpp
    load.cpp
    mesh/glb.cpp
    mesh/three_mf.cpp
    mesh/writers.cpp
    npy.cpp
    pic/canvas.cpp
    pic/interpreter.cpp
    pic/lexer.cpp
    pic/value.cpp
    pic/variables.cpp
    pic/view.cpp
    picture/jpeg.cpp
    picture/picture_file.cpp
    png/text_chunk.cpp
    png/writer.cpp
    save.cpp
    toml/reader.cpp
    toml/setting.cpp
    toml/table.cpp
    toml/tree.cpp
    toml/updater.cpp
    toml/writer.cpp
  USES zeroset_scene)
target_link_libraries(zeroset_formats PRIVATE PkgConfig::TOMLPLUSPLUS PkgConfig::ISAL PNG::PNG JPEG::JPEG)
target_link_libraries(zeroset_formats PRIVATE ${MINIZIP_LINK_LIBRARIES})
set_source_files_properties(picture/jpeg.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # libjpeg's macros have common names.
