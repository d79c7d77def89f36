cmake_minimum_required(VERSION 3.21)
project(ridgewarp VERSION 0.2.0 LANGUAGES C
  DESCRIPTION "Terrain generator that gives the same bits on any GPU or CPU")

include(CMakeDependentOption)
option(RIDGEWARP_VULKAN "Build the Vulkan back end" ON)
option(RIDGEWARP_PROGRAMS "Build the ridgewarp program" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(RIDGEWARP_VIEWER "Build the preview window" ON
  "RIDGEWARP_PROGRAMS;RIDGEWARP_VULKAN" OFF)
cmake_dependent_option(RIDGEWARP_TESTS "Build the tests" ON RIDGEWARP_PROGRAMS OFF)
option(RIDGEWARP_INSTALL "Add the install and package rules" ${PROJECT_IS_TOP_LEVEL})
option(RIDGEWARP_WERROR "Treat warnings as errors" OFF)
set(RIDGEWARP_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, RelWithDebInfo or Debug" FORCE)
  endif()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()
include(cmake/compiler.cmake)
include(cmake/threads.cmake)

# The library's objects, which white-box tests also link directly.
file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS
  ref/*.c src/base/*.c src/model/*.c src/recipe/*.c src/water/*.c src/plan/*.c src/cpu/*.c src/api/*.c
  src/os/processors.c ${threads_source})
find_file(RIDGEWARP_XXHASH xxhash.h PATHS /usr/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
configure_file(${RIDGEWARP_XXHASH} generated/xxhash.h COPYONLY) # alone, for a cross compiler
add_library(ridgewarp_objects OBJECT ${library_sources})
target_include_directories(ridgewarp_objects PUBLIC . include src shaders)
target_include_directories(ridgewarp_objects SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/generated)
target_compile_definitions(ridgewarp_objects PRIVATE RW_BUILDING RW_VERSION="${PROJECT_VERSION}")
# GCC's vectorizer can emit fused operations.
target_compile_options(ridgewarp_objects PRIVATE ${gnu}-fno-tree-vectorize)
# Those come from lanes that do different sums, and this file has none.
set_source_files_properties(src/water/tally.c PROPERTIES
  COMPILE_OPTIONS "${gnu}-ftree-vectorize;${gnu}-fno-math-errno;${gnu}-fno-trapping-math")
if(CMAKE_C_SIMULATE_ID STREQUAL "MSVC" AND CMAKE_C_COMPILER_ARCHITECTURE_ID STREQUAL x64)
  # Before version 19, Clang declares an intrinsic there only if the whole file may use it.
  set_source_files_properties(src/cpu/kernels_avx2.c PROPERTIES COMPILE_OPTIONS -mavx2)
  set_source_files_properties(src/cpu/kernels_avx512.c PROPERTIES
    COMPILE_OPTIONS "-mavx512f;-mavx512dq;-mavx512bw;-mavx512vl")
endif()
target_link_libraries(ridgewarp_objects PUBLIC ${threads_library} ${math_library})
include(cmake/presets.cmake)
include(cmake/vulkan.cmake)

if(CMAKE_SYSTEM_NAME STREQUAL "WASI")
  add_library(ridgewarp STATIC) # it has no shared libraries
else()
  add_library(ridgewarp SHARED)
endif()
add_library(ridgewarp::ridgewarp ALIAS ridgewarp)
target_link_libraries(ridgewarp PRIVATE ridgewarp_objects)
target_include_directories(ridgewarp PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
set_target_properties(ridgewarp PROPERTIES
  OUTPUT_NAME ridgewarp VERSION ${PROJECT_VERSION} SOVERSION 0 LINKER_LANGUAGE C)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  target_link_options(ridgewarp PRIVATE
    LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
endif()

if(RIDGEWARP_PROGRAMS)
  add_subdirectory(src/files)
  include(cmake/color_names.cmake)
  add_subdirectory(src/options)
  add_subdirectory(src/cli)
endif()
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  include(cmake/static.cmake)
endif()
if(RIDGEWARP_VIEWER)
  add_subdirectory(src/view)
endif()
if(RIDGEWARP_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(RIDGEWARP_PROGRAMS AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  add_subdirectory(bindings/python)
endif()
if(RIDGEWARP_TESTS OR (PROJECT_IS_TOP_LEVEL AND CMAKE_SYSTEM_NAME STREQUAL WASI))
  add_subdirectory(bindings/javascript)
endif()
if(RIDGEWARP_INSTALL)
  include(cmake/install.cmake)
endif()
