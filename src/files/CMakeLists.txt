# The files library: formats, loading and export. It reaches the core through its public header alone.
find_package(PkgConfig REQUIRED)
pkg_check_modules(IO_LIBRARIES REQUIRED IMPORTED_TARGET
  libpng libtiff-4>=4.5 libexif libjpeg libisal zlib stb jansson libxxhash)
# OpenEXR's package files bring in its C++ libraries, and warn of Python modules on Debian.
find_path(OPENEXR_HEADERS openexr.h PATH_SUFFIXES OpenEXR REQUIRED)
find_library(OPENEXR_CORE OpenEXRCore REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)

if(WIN32)
  set(system windows)
else()
  set(system posix)
endif()

# Helpers of which the files library and each program hold their own hidden copy.
file(GLOB support_sources CONFIGURE_DEPENDS ../base/error.c ../base/float_mode.c ../base/text.c
  ../os/*.c ../os/${system}/*.c ../text/*.c ${threads_source})
add_library(ridgewarp_support STATIC ${support_sources})
target_include_directories(ridgewarp_support PUBLIC .. ${PROJECT_SOURCE_DIR}/include)
target_include_directories(ridgewarp_support SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(ridgewarp_support PUBLIC ${threads_library} m)

file(GLOB_RECURSE files_sources CONFIGURE_DEPENDS ../formats/*.c ../load/*.c ../export/*.c *.c)
add_library(ridgewarp_files_objects OBJECT ${files_sources})
target_include_directories(ridgewarp_files_objects SYSTEM PRIVATE ${OPENEXR_HEADERS})
target_link_libraries(ridgewarp_files_objects PUBLIC
  ridgewarp_support ${OPENEXR_CORE} PkgConfig::IO_LIBRARIES meshoptimizer::meshoptimizer)

add_library(ridgewarp_files SHARED)
add_library(ridgewarp::files ALIAS ridgewarp_files)
target_link_libraries(ridgewarp_files PUBLIC ridgewarp PRIVATE ridgewarp_files_objects)
set_target_properties(ridgewarp_files PROPERTIES OUTPUT_NAME ridgewarp-files EXPORT_NAME files
  VERSION ${PROJECT_VERSION} SOVERSION 0 LINKER_LANGUAGE C
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(WIN32)
  target_compile_definitions(ridgewarp_support PUBLIC
    _FILE_OFFSET_BITS=64 _POSIX_THREAD_SAFE_FUNCTIONS) # the second for localtime_r
  target_compile_options(ridgewarp_support PUBLIC
    -include ${PROJECT_SOURCE_DIR}/src/os/windows/libc.h)
  target_link_libraries(ridgewarp_support PUBLIC ridgewarp bcrypt shlwapi)
  target_link_options(ridgewarp_support INTERFACE LINKER:--stack,8388608) # as Linux gives
  target_compile_definitions(ridgewarp_files_objects PRIVATE RW_BUILDING)
  target_link_libraries(ridgewarp_files_objects PUBLIC stdc++) # for meshoptimizer
  target_link_options(ridgewarp_files PRIVATE LINKER:--wrap=localeconv) # see os/windows/habits.c
else()
  target_link_options(ridgewarp_files PRIVATE
    LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
endif()

# The same objects with their inner names in view, for white-box tests.
add_library(ridgewarp_io STATIC EXCLUDE_FROM_ALL)
target_link_libraries(ridgewarp_io PUBLIC ridgewarp_files_objects)
