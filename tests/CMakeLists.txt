# In any folder, test_NAME.c is a cmocka program; test_NAME.py is a unittest module that
# drives the programs. Paths in a folder's .cmake files are relative to this one.
find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources} $<TARGET_OBJECTS:ridgewarp_objects>)
target_link_libraries(test_support PUBLIC ridgewarp_objects PkgConfig::CMOCKA)
target_include_directories(test_support PUBLIC .)

file(GLOB c_tests CONFIGURE_DEPENDS */test_*.c)
foreach(source ${c_tests})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name})
endforeach()

find_program(RIDGEWARP_PYTHON python3 HINTS /usr/bin REQUIRED)
file(GLOB python_tests CONFIGURE_DEPENDS */test_*.py)
foreach(source ${python_tests})
  get_filename_component(name ${source} NAME_WE)
  get_filename_component(folder ${source} DIRECTORY)
  add_test(NAME ${name} COMMAND ${RIDGEWARP_PYTHON} -B -m unittest ${name}
    WORKING_DIRECTORY ${folder})
  set_property(TEST ${name} PROPERTY ENVIRONMENT
    RIDGEWARP_BUILD=${PROJECT_BINARY_DIR} PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}
    RIDGEWARP_SANITIZE=${RIDGEWARP_SANITIZE})
endforeach()

# What single tests need besides: more libraries, helper programs, link options.
file(GLOB extras CONFIGURE_DEPENDS */*.cmake)
foreach(extra ${extras})
  include(${extra})
endforeach()
include(../bench/bench.cmake)

# The longest start first, so that no core idles at the end.
set_tests_properties(test_conformance test_extremes test_verify test_view test_view_files
  vectors_1_erosion vectors_1_presets vectors_2_regions test_vulkan test_vulkan_adopted
  PROPERTIES COST 100)
