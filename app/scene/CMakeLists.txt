zeroset_library(scene
  SOURCES
    camera.cpp
    coloring.cpp
    formula_text.cpp
    loaded_scene.cpp
    model.cpp
    model_builder.cpp
    page.cpp
    parameter.cpp
    pasted.cpp
    pieces.cpp
    presets.cpp
    slider_range.cpp
    transform.cpp
    validate.cpp
  USES zeroset_algebra glm::glm)
