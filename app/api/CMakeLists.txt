zeroset_library(api
  SOURCES
    animation.cpp
    bands.cpp
    camera_control.cpp
    curve_marks.cpp
    edited_scene.cpp
    excerpt.cpp
    film.cpp
    flat_view.cpp
    framing.cpp
    json.cpp
    mesh.cpp
    open.cpp
    overrides.cpp
    picture.cpp
    script_pictures.cpp
    staleness.cpp
    study.cpp
  USES zeroset_render zeroset_formats zeroset_mesh)
target_link_libraries(zeroset_api PRIVATE nlohmann_json::nlohmann_json)
set_source_files_properties(json.cpp PROPERTIES COMPILE_OPTIONS -O0) # It runs once, and is slow to compile.
