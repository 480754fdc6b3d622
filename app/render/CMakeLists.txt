add_subdirectory(type)

zeroset_library(render
  SOURCES
    atlas_store.cpp charting.cpp
    autotune.cpp
    cell_choice.cpp cell_plan.cpp light_plan.cpp pass.cpp sheet_caster.cpp soundings.cpp stretches.cpp world_store.cpp
    footing.cpp optics.cpp skies.cpp
    color_maps.cpp color_scale.cpp dyes.cpp legend.cpp legends.cpp
    dashes.cpp hidden_lines.cpp ink.cpp
    frame_timer.cpp
    marks.cpp
    page.cpp
    renderer.cpp
    stamper.cpp
    strokes.cpp
    studio.cpp
    tuning_file.cpp
    view_space.cpp
    annotations.cpp dots.cpp label_layout.cpp page_view.cpp ruled_axes.cpp sightlines.cpp stamp_store.cpp hidden_marks.cpp
  USES zeroset_compile zeroset_geometry zeroset_type)
target_link_libraries(zeroset_render PRIVATE PkgConfig::TOMLPLUSPLUS)
