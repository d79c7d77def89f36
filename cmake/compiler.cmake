# Settings for all of the project's targets. They do not reach a project that includes this one.
if(MSVC OR NOT CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  message(FATAL_ERROR "ridgewarp needs GCC or Clang, for their vector types; on Windows use MinGW")
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_definitions(_GNU_SOURCE)

# Every float operation rounds once, as written. Clang's first option resets the second.
add_compile_options(-fno-fast-math -ffp-contract=off)
# Clang 14's vectorizer of straight-line code changes results, and -fno-tree-vectorize leaves it on.
add_compile_options($<$<C_COMPILER_ID:Clang,AppleClang>:-fno-slp-vectorize>)
if(CMAKE_SYSTEM_NAME STREQUAL WASI)
  add_compile_options(-msimd128)
endif()

add_compile_options(-Wall -Wextra -Wconversion -Wshadow
  "$<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes;-Wstrict-prototypes>")
if(RIDGEWARP_WERROR)
  add_compile_options(-Werror)
endif()

if(MINGW)
  # Its isfinite macro narrows a double in a branch that is never taken, and formats are checked
  # against Microsoft's old printf although MinGW's own is linked.
  add_compile_options(-Wno-float-conversion -Wno-format)
  # GCC spills AVX vectors as if aligned, but on Windows it cannot align the stack (its bug 54412).
  add_compile_options($<$<C_COMPILER_ID:GNU>:-Wa,-muse-unaligned-vector-move>)
  # The DLL then needs no other DLL of MinGW's.
  add_link_options(-static)
endif()

# An including project that names no build type would otherwise get unoptimized kernels.
add_compile_options($<$<CONFIG:>:-O2>)

if(RIDGEWARP_SANITIZE)
  add_compile_options(-fsanitize=${RIDGEWARP_SANITIZE} -fno-sanitize-recover=all
    -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${RIDGEWARP_SANITIZE})
endif()
