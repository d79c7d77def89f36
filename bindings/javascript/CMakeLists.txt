# ridgewarp.wasm, which build.sh asks for once tools/abi.ts has listed its exports. Any other build
# only tells clang-tidy how these files are compiled.
add_executable(ridgewarp_javascript EXCLUDE_FROM_ALL host.c no_reference.c)
target_link_libraries(ridgewarp_javascript PRIVATE ridgewarp_objects)
if(NOT CMAKE_SYSTEM_NAME STREQUAL WASI)
  return()
endif()

# A page downloads all of it, so only what takes the time is optimized for speed.
set_target_properties(ridgewarp_objects PROPERTIES POSITION_INDEPENDENT_CODE OFF)
target_compile_options(ridgewarp_objects PUBLIC -Oz -flto)
# Every engine with SIMD has these, which replace loops and branches with one instruction.
target_compile_options(ridgewarp_objects PUBLIC -mbulk-memory -mnontrapping-fptoint -msign-ext)
set(root ${PROJECT_SOURCE_DIR})
file(GLOB_RECURSE hot ${root}/src/cpu/*.c ${root}/src/water/tally.c)
file(GLOB_RECURSE reference ${root}/ref/*.c ${root}/src/api/reference.c)
set(of_the_library TARGET_DIRECTORY ridgewarp_objects APPEND PROPERTY)
set_property(SOURCE ${hot} ${of_the_library} COMPILE_OPTIONS -O2)
set_property(SOURCE ${root}/src/cpu/kernels_baseline.c ${of_the_library} COMPILE_OPTIONS -fno-lto)
set_property(SOURCE ${reference} ${of_the_library} HEADER_FILE_ONLY ON)

set(exports ${PROJECT_BINARY_DIR}/exports.txt)
set_target_properties(ridgewarp_javascript PROPERTIES OUTPUT_NAME ridgewarp SUFFIX .wasm
  POSITION_INDEPENDENT_CODE OFF LINK_DEPENDS ${exports})
math(EXPR stack_bytes "1 << 20")
math(EXPR most_bytes "1 << 31")
target_link_options(ridgewarp_javascript PRIVATE -mexec-model=reactor @${exports}
  LINKER:--strip-all,--compress-relocations,--max-memory=${most_bytes}
  # A stack that comes first traps when it overflows, and overwrites nothing.
  LINKER:--stack-first,-z,stack-size=${stack_bytes})
