set(packaging ${PROJECT_SOURCE_DIR}/packaging)

install(TARGETS zeroset)
install(DIRECTORY scenes/ DESTINATION ${CMAKE_INSTALL_DATADIR}/zeroset/scenes)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC FILES_MATCHING PATTERN *.md PATTERN *.png PATTERN *.jpg PATTERN *.svg PATTERN *.ipynb)

configure_file(${packaging}/zeroset.1.in zeroset.1 @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/zeroset.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

if(ZEROSET_VIEWER)
  install(FILES ${packaging}/zeroset.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
  install(FILES ${packaging}/zeroset.png DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/256x256/apps)
  install(FILES ${packaging}/zeroset.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The zeroset project")
set(CPACK_PACKAGE_DESCRIPTION
  "zeroset draws the real zero set of a polynomial in x, y and z, in a viewer or\nfrom the command line, on an NVIDIA GPU or on the CPU.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, fonts-stix")
if(ZEROSET_VIEWER)
  # OpenGL is loaded at run time, where dpkg-shlibdeps does not see it.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS libgl1)
  string(APPEND CPACK_DEBIAN_PACKAGE_RECOMMENDS ", fonts-inter, fonts-dejavu-core")
endif()
include(CPack)
