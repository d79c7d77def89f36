if(NOT RIDGEWARP_VIEWER)
  return()
endif()
enable_language(CXX)
find_package(PkgConfig REQUIRED)
pkg_check_modules(VIEWER_LIBRARIES REQUIRED IMPORTED_TARGET imgui glfw3 vulkan jansson libpng libxxhash)
find_program(RIDGEWARP_GLSLANG glslangValidator REQUIRED)
find_path(RIDGEWARP_FONTS Inter-Medium.otf PATHS /usr/share/fonts /usr/local/share/fonts
  PATH_SUFFIXES opentype/inter rsms-inter-fonts inter REQUIRED)

set(shader_folder ${PROJECT_SOURCE_DIR}/shaders/view)
file(GLOB shader_includes CONFIGURE_DEPENDS ${shader_folder}/*.glsl)
file(GLOB shaders CONFIGURE_DEPENDS ${shader_folder}/*.vert ${shader_folder}/*.frag
  ${shader_folder}/*.comp)
foreach(shader ${shaders})
  get_filename_component(name ${shader} NAME)
  set(binary ${CMAKE_CURRENT_BINARY_DIR}/${name}.spv)
  add_custom_command(OUTPUT ${binary} DEPENDS ${shader} ${shader_includes}
    COMMAND ${RIDGEWARP_GLSLANG} --quiet -V ${shader} -o ${binary} VERBATIM)
  list(APPEND shader_binaries ${binary})
endforeach()

# A compiler cache cannot see the files that the assembler includes, so their bytes become source.
set(assets ${shader_binaries} ${RIDGEWARP_FONTS}/Inter-Medium.otf ${RIDGEWARP_FONTS}/Inter-Bold.otf)
add_custom_command(OUTPUT assets.c DEPENDS ${assets} embed.cmake
  COMMAND ${CMAKE_COMMAND} "-DFILES=${assets}" -DOUTPUT=assets.c
    -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake VERBATIM)

file(GLOB_RECURSE viewer_sources CONFIGURE_DEPENDS *.c *.cpp)
add_executable(ridgewarp-view ${viewer_sources} ${CMAKE_CURRENT_BINARY_DIR}/assets.c)
set_target_properties(ridgewarp-view PROPERTIES CXX_STANDARD 11 WIN32_EXECUTABLE ON)
target_link_libraries(ridgewarp-view PRIVATE ridgewarp_options ridgewarp_files PkgConfig::VIEWER_LIBRARIES m)
