# The editor's model needs no window. Like the viewer, it sees only the public libraries.
pkg_check_modules(EDITOR_LIBRARIES REQUIRED IMPORTED_TARGET libpng libxxhash)
set(model_sources base dialog document export_choice figure framing mask rescue saving stash steps
  templates typed)
list(TRANSFORM model_sources REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/src/view/model/\\1.c")
target_sources(test_editor_model PRIVATE ${model_sources} support/folder.c)
target_include_directories(test_editor_model PRIVATE .)
set_property(TARGET test_editor_model PROPERTY LINK_LIBRARIES
  ridgewarp_support ridgewarp_files PkgConfig::CMOCKA PkgConfig::EDITOR_LIBRARIES)

set(tile_sources base camera eye framing outlook tile_tree)
list(TRANSFORM tile_sources REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/src/view/model/\\1.c")
target_sources(test_tile_tree PRIVATE ${tile_sources})
get_target_property(model_libraries test_editor_model LINK_LIBRARIES)
set_property(TARGET test_tile_tree PROPERTY LINK_LIBRARIES ${model_libraries})

if(TARGET ridgewarp-view)
  pkg_check_modules(XLIB REQUIRED IMPORTED_TARGET x11)
  add_executable(view_drop view/view_drop.c)
  target_link_libraries(view_drop PRIVATE PkgConfig::XLIB)
  add_library(view_keep MODULE view/view_keep.c)
  add_library(view_outdate MODULE view/view_outdate.c)
  target_link_libraries(view_outdate PRIVATE ${CMAKE_DL_LIBS})
  add_library(view_refuse MODULE view/view_refuse.c)
  target_link_libraries(view_refuse PRIVATE ${CMAKE_DL_LIBS})
else()
  set_tests_properties(test_view test_view_editor test_view_files test_view_scatter test_view_water
    test_view_world PROPERTIES DISABLED ON)
endif()
