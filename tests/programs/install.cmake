# test_install builds these against an installed copy; here they get the project's warnings.
file(GLOB example_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/library/*.c)
if(NOT RIDGEWARP_VULKAN)
  list(FILTER example_sources EXCLUDE REGEX /vulkan.c$)
endif()
add_library(example_objects OBJECT ${example_sources})
target_link_libraries(example_objects PRIVATE ridgewarp)
set_property(TEST test_install test_released_header APPEND PROPERTY ENVIRONMENT CC=${CMAKE_C_COMPILER})
