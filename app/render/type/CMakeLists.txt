zeroset_library(type
  SOURCES installed_fonts.cpp line.cpp markup.cpp ticks.cpp typeface.cpp typesetter.cpp
  USES zeroset_scene)
target_link_libraries(zeroset_type PRIVATE Freetype::Freetype Fontconfig::Fontconfig ICU::uc)
