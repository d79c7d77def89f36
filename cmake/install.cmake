# What `cmake --install` and CPack deliver. The installed tree may be moved as a whole.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/ridgewarp)
file(RELATIVE_PATH library_to_header ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})

function(ridgewarp_install_target target name description requires libraries)
  install(TARGETS ${target} EXPORT ridgewarp INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  configure_file(packaging/ridgewarp.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

# The archive gets a pkg-config name of its own, since -l would find the shared library beside it.
function(ridgewarp_install_library target description requires)
  get_target_property(name ${target} OUTPUT_NAME)
  install(FILES include/${target}.h TYPE INCLUDE)
  ridgewarp_install_target(${target} ${name} "${description}" "${requires}" "-L\${libdir} -l${name}")
  if(TARGET ${target}_static)
    get_target_property(links ${target}_static INTERFACE_LINK_LIBRARIES)
    list(FILTER links INCLUDE REGEX "^-")
    list(JOIN links " " links)
    list(TRANSFORM requires REPLACE ".+" "\\0-static")
    ridgewarp_install_target(${target}_static ${name}-static "${description} (static)" "${requires}"
      "-L\${libdir} -l:lib${name}.a ${links}")
  endif()
endfunction()

ridgewarp_install_library(ridgewarp "${PROJECT_DESCRIPTION}" "")
install(FILES include/ridgewarp_game.h TYPE INCLUDE)
if(RIDGEWARP_PROGRAMS)
  ridgewarp_install_library(ridgewarp_files "Loads ridgewarp recipes and exports terrain" ridgewarp)
  # A build's own RPATH would end in an empty entry, which loads libraries from the current folder.
  set_target_properties(ridgewarp_files PROPERTIES
    INSTALL_RPATH $ORIGIN BUILD_WITH_INSTALL_RPATH ON)
endif()
install(EXPORT ridgewarp NAMESPACE ridgewarp:: FILE ridgewarpConfig.cmake
  DESTINATION ${package_folder})
write_basic_package_version_file(ridgewarpConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/ridgewarpConfigVersion.cmake DESTINATION ${package_folder})

install(FILES LICENSE TYPE DOC RENAME copyright)
install(FILES README.md packaging/THIRD-PARTY.md TYPE DOC)
install(DIRECTORY docs examples presets TYPE DOC USE_SOURCE_PERMISSIONS)
set(embedded_packages libxxhash-dev)
if(RIDGEWARP_VULKAN)
  install(FILES include/ridgewarp_vulkan.h TYPE INCLUDE)
  list(APPEND embedded_packages libvulkan-volk-dev)
endif()

if(RIDGEWARP_PROGRAMS)
  set(programs ridgewarp_program)
  list(APPEND embedded_packages x11-common)
  if(RIDGEWARP_VIEWER)
    list(APPEND programs ridgewarp-view)
    list(APPEND embedded_packages libimgui-dev fonts-inter)
  endif()
  file(RELATIVE_PATH program_to_library ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_target_properties(${programs} PROPERTIES
    INSTALL_RPATH "$ORIGIN;$ORIGIN/${program_to_library}" BUILD_WITH_INSTALL_RPATH ON)
  install(TARGETS ${programs})
endif()

if(RIDGEWARP_PROGRAMS AND WIN32)
  find_path(RIDGEWARP_DEPENDENCIES licenses/libexif DOC "What dependencies.sh has built" REQUIRED)
  install(DIRECTORY ${RIDGEWARP_DEPENDENCIES}/bin/ TYPE BIN FILES_MATCHING PATTERN *.dll)
  install(DIRECTORY ${RIDGEWARP_DEPENDENCIES}/licenses TYPE DOC)
  install(FILES packaging/windows/THIRD-PARTY-WINDOWS.md TYPE DOC)
  list(APPEND embedded_packages libstb-dev libz-mingw-w64-dev)
elseif(RIDGEWARP_PROGRAMS)
  add_custom_command(OUTPUT ridgewarp.1
    DEPENDS ${programs} packaging/manual.cmake packaging/ridgewarp.1.in
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:ridgewarp_program> -DVERSION=${PROJECT_VERSION}
      -DVIEWER=${RIDGEWARP_VIEWER} -P ${PROJECT_SOURCE_DIR}/packaging/manual.cmake VERBATIM)
  add_custom_target(manual ALL DEPENDS ridgewarp.1)
  install(FILES ${PROJECT_BINARY_DIR}/ridgewarp.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES packaging/completion.bash RENAME ridgewarp
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()

if(MINGW)
  list(APPEND embedded_packages mingw-w64-common gcc-mingw-w64-base)
endif()
foreach(package ${embedded_packages})
  install(FILES /usr/share/doc/${package}/copyright OPTIONAL RENAME ${package}
    DESTINATION ${CMAKE_INSTALL_DOCDIR}/licenses)
endforeach()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_PACKAGE_CONTACT "The ridgewarp authors")
  set(CPACK_PACKAGE_DESCRIPTION
    "Generates, erodes and exports terrain for game engines and GIS tools.")
  set(CPACK_PACKAGE_FILE_NAME ridgewarp-${PROJECT_VERSION}-${CMAKE_SYSTEM_PROCESSOR})
  if(WIN32)
    set(CPACK_GENERATOR ZIP)
    string(APPEND CPACK_PACKAGE_FILE_NAME -windows)
  endif()
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libvulkan1, mesa-vulkan-drivers | vulkan-icd, gdal-bin")
  include(CPack)
endif()
