# The Vulkan back end, with embedded SPIR-V for each pass that a MODULE_passes.h lists.
if(NOT RIDGEWARP_VULKAN)
  target_sources(ridgewarp_objects PRIVATE src/gpu/absent.c)
  set_source_files_properties(src/api/gpu/interop.c PROPERTIES HEADER_FILE_ONLY ON)
  return()
endif()

find_program(RIDGEWARP_GLSLANG NAMES glslangValidator glslang REQUIRED)
find_program(RIDGEWARP_SPIRV_OPT spirv-opt REQUIRED)
find_program(RIDGEWARP_SPIRV_VAL spirv-val REQUIRED)

set(shader_sources ${PROJECT_SOURCE_DIR}/shaders)
set(shader_output ${PROJECT_BINARY_DIR}/spirv)

# These headers suit any target. They are copied out alone, so that a cross compiler can use the
# host's without seeing its C library.
set(vulkan_headers ${PROJECT_BINARY_DIR}/vulkan-headers)
function(ridgewarp_find_header variable header)
  find_path(${variable} ${header} HINTS $ENV{VULKAN_SDK}/include PATHS /usr/include
    PATH_SUFFIXES volk NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  list(TRANSFORM ARGN PREPEND ${${variable}}/)
  file(COPY ${ARGN} DESTINATION ${vulkan_headers} FILES_MATCHING REGEX "\\.[ch]$")
endfunction()
ridgewarp_find_header(RIDGEWARP_VOLK_DIR volk.c volk.c volk.h)
ridgewarp_find_header(RIDGEWARP_VULKAN_DIR vulkan/vulkan.h vulkan vk_video)
ridgewarp_find_header(RIDGEWARP_SPIRV_DIR spirv/unified1/spirv.h spirv)

# The strictness tool runs during the build, so a cross build makes it with the host's compiler.
set(strict_source ${PROJECT_SOURCE_DIR}/cmake/spirv/strict.c)
if(CMAKE_CROSSCOMPILING)
  find_program(RIDGEWARP_HOST_CC NAMES cc gcc clang NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  set(strict ${shader_output}/spirv_strict)
  add_custom_command(OUTPUT ${strict} DEPENDS ${strict_source}
    COMMAND ${RIDGEWARP_HOST_CC} -O2 -I${vulkan_headers} ${strict_source} -o ${strict} VERBATIM)
else()
  set(strict ridgewarp_spirv_strict)
  add_executable(${strict} ${strict_source})
  target_include_directories(${strict} SYSTEM PRIVATE ${vulkan_headers})
  set_target_properties(${strict} PROPERTIES
    OUTPUT_NAME spirv_strict RUNTIME_OUTPUT_DIRECTORY ${shader_output})
endif()

# Decorating comes before spirv-opt, which would otherwise fuse. Its unroller drops decorations from
# the copies it makes, so unrolling is a step of its own, and the result is decorated again.
set(unrolling --merge-return --inline-entry-points-exhaustive --eliminate-dead-functions
  --scalar-replacement=0 --ssa-rewrite --ccp --eliminate-dead-code-aggressive --loop-unroll)
function(ridgewarp_add_module name form)
  set(source ${shader_output}/${name}.comp)
  set(stem ${shader_output}/${name}_${form})
  string(TOUPPER ${form}_FORM definition)
  add_custom_command(OUTPUT ${stem}.inc BYPRODUCTS ${stem}.spv
    COMMAND ${RIDGEWARP_GLSLANG} --quiet --target-env vulkan1.1 -I${shader_sources}
            -D${definition} --depfile ${stem}.d -o ${stem}.inc ${source}
    COMMAND ${CMAKE_COMMAND} -E rename ${stem}.inc ${stem}.loose
    COMMAND ${strict} decorate ${stem}.loose ${stem}.strict
    COMMAND ${RIDGEWARP_SPIRV_OPT} --target-env=vulkan1.1 ${unrolling}
            ${stem}.strict -o ${stem}.loose
    COMMAND ${strict} decorate ${stem}.loose ${stem}.strict
    COMMAND ${RIDGEWARP_SPIRV_OPT} --target-env=vulkan1.1 -O --strip-debug --compact-ids
            ${stem}.strict -o ${stem}.spv
    COMMAND ${RIDGEWARP_SPIRV_VAL} --target-env vulkan1.1 ${stem}.spv
    COMMAND ${strict} embed ${stem}.spv ${stem}.inc
    DEPENDS ${source} ${strict} DEPFILE ${stem}.d
    COMMENT "Compiling shader ${name}_${form}" VERBATIM)
endfunction()

function(ridgewarp_add_shader name arguments header)
  configure_file(${shader_sources}/entry.comp.in ${shader_output}/${name}.comp @ONLY)
  foreach(form cell quad)
    ridgewarp_add_module(${name} ${form})
    list(APPEND shader_words ${shader_output}/${name}_${form}.inc)
    string(APPEND shader_arrays
      "static const uint32_t ${name}_${form}[] = {\n#include \"${name}_${form}.inc\"\n};\n")
  endforeach()
  set(shader_words ${shader_words} PARENT_SCOPE)
  set(shader_arrays "${shader_arrays}" PARENT_SCOPE)
endfunction()

set(shader_words "")
set(shader_arrays "")
ridgewarp_add_shader(pack PackPass pack.glsl)
file(GLOB pass_lists CONFIGURE_DEPENDS ${shader_sources}/kernels/*_passes.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pass_lists})
set(pass_pattern "[ )]X\\(([a-z0-9_]+), ([A-Za-z0-9]+)\\)")
foreach(pass_list ${pass_lists})
  string(REGEX REPLACE ".*/(.*)_passes.h" "kernels/\\1.h" pass_header ${pass_list})
  file(READ ${pass_list} pass_text)
  string(REGEX MATCHALL "${pass_pattern}" pass_entries "${pass_text}")
  foreach(pass_entry ${pass_entries})
    string(REGEX MATCH "${pass_pattern}" pass_entry "${pass_entry}")
    ridgewarp_add_shader(${CMAKE_MATCH_1} ${CMAKE_MATCH_2} ${pass_header})
  endforeach()
endforeach()
file(CONFIGURE OUTPUT ${shader_output}/spirv_arrays.inc CONTENT "${shader_arrays}" @ONLY)
add_custom_target(ridgewarp_shaders DEPENDS ${shader_words})
add_dependencies(ridgewarp_objects ridgewarp_shaders)

file(GLOB gpu_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/gpu/*.c)
list(FILTER gpu_sources EXCLUDE REGEX "/absent.c$")
target_sources(ridgewarp_objects PRIVATE ${gpu_sources})
set_source_files_properties(src/gpu/shaders.c PROPERTIES
  OBJECT_DEPENDS "${shader_words}" INCLUDE_DIRECTORIES ${shader_output})
target_include_directories(ridgewarp_objects SYSTEM PUBLIC ${vulkan_headers})
target_link_libraries(ridgewarp_objects PUBLIC ${CMAKE_DL_LIBS})
