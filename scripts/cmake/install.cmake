# What `cmake --install` installs, and the Debian package of it.

include(GNUInstallDirs)
set(desktop "${PROJECT_SOURCE_DIR}/resources/desktop")
set(data "${CMAKE_INSTALL_DATAROOTDIR}")

# The programs lie together, as in the build tree. Only a link is on the PATH.
set(programs "${CMAKE_INSTALL_LIBEXECDIR}/cglens")
install(TARGETS cglens cglens-layout cglens-import DESTINATION "${programs}" COMPONENT viewer)
file(RELATIVE_PATH link "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBEXECDIR}/cglens/cglens")
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/install")
file(CREATE_LINK "${link}" "${PROJECT_BINARY_DIR}/install/cglens" SYMBOLIC)
install(FILES "${PROJECT_BINARY_DIR}/install/cglens" TYPE BIN COMPONENT viewer)
if(NOT CGLENS_VIEWER)
  install(TARGETS cglens-record cglens-record-probes DESTINATION "${programs}" COMPONENT recorder)
  # For `cglens recorder add`.
  set(copy "${programs}/recorder-source")
  install(FILES CMakeLists.txt DESTINATION "${copy}" COMPONENT recorder)
  install(FILES app/recorder_main.cpp DESTINATION "${copy}/app" COMPONENT recorder)
  install(DIRECTORY engine/trace engine/input engine/edits engine/record DESTINATION "${copy}/engine"
    COMPONENT recorder)
  install(DIRECTORY scripts/cmake DESTINATION "${copy}/scripts" COMPONENT recorder)
  install(DIRECTORY targets DESTINATION "${copy}" COMPONENT recorder)
endif()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME viewer)
install(FILES "${desktop}/cglens.desktop" DESTINATION "${data}/applications")
install(FILES "${desktop}/cglens.xml" DESTINATION "${data}/mime/packages")
install(FILES resources/icons/cglens.svg DESTINATION "${data}/icons/hicolor/scalable/apps")
install(FILES README.md DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(FILES "${desktop}/notices.txt" DESTINATION "${CMAKE_INSTALL_DOCDIR}" RENAME copyright)
install(DIRECTORY docs resources/plugin DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(DIRECTORY resources/examples resources/lessons DESTINATION "${data}/cglens")

set(manual "${PROJECT_BINARY_DIR}/install/cglens.1.gz")
add_custom_command(OUTPUT "${manual}" DEPENDS "${desktop}/cglens.1"
  COMMAND gzip -9nc "${desktop}/cglens.1" > "${manual}" VERBATIM)
add_custom_target(cglens_manual ALL DEPENDS "${manual}")
install(FILES "${manual}" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")

# Each library's own notice, as the system's package of it has it.
set(linked libfmt-dev libgraphviz-dev libmsgpack-cxx-dev libzstd-dev qt6-base-dev qt6-svg-dev zlib1g-dev)
if(NOT CGLENS_VIEWER)
  list(APPEND linked libclang-22-dev libmimalloc-dev libseccomp-dev llvm-22-dev)
endif()
foreach(package IN LISTS linked)
  file(REAL_PATH "/usr/share/doc/${package}/copyright" notice)
  string(REGEX REPLACE "^lib|(1g)?-dev$" "" library "${package}")
  install(FILES "${notice}" DESTINATION "${CMAKE_INSTALL_DOCDIR}/licences" RENAME "${library}.txt" OPTIONAL)
endforeach()

# dpkg-shlibdeps finds the libraries. These are the programs and plugins that it cannot see.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, qt6-wayland, fonts-inter, fonts-jetbrains-mono, fonts-dejavu-core")
set(CPACK_PACKAGE_DESCRIPTION
  "Steps forwards and backwards through what LLVM's back end did inside its\npasses: scheduling, edits of the control-flow graph, register allocation\nand the ranges of variables.")
if(CGLENS_VIEWER)
  set(CPACK_PACKAGE_NAME cglens-viewer)
  set(CPACK_DEBIAN_PACKAGE_CONFLICTS cglens)
  set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "viewer of recordings of LLVM's code generator")
else()
  set(CPACK_DEBIAN_PACKAGE_CONFLICTS cglens-viewer)
  set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "time-travel debugger for LLVM's code generator")
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", clang-22, llvm-22")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "lld-22, qemu-user")
endif()
set(CPACK_DEBIAN_PACKAGE_REPLACES "${CPACK_DEBIAN_PACKAGE_CONFLICTS}")
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The cglens project")
set(CPACK_STRIP_FILES ${CGLENS_VIEWER}) # Rules are named from the recorder's symbol table.
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
include(CPack)
