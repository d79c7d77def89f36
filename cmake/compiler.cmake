# Settings for all of the project's targets. They do not reach a project that includes this one.
if(NOT CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  message(FATAL_ERROR
    "ridgewarp needs GCC or Clang, for their vector types; on Windows use clang-cl or MinGW")
endif()

# What goes before one of GCC's options. Without it clang-cl would ignore the option, or misread it.
set(gnu "")
if(MSVC)
  set(gnu /clang:)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_definitions(_GNU_SOURCE)
set(math_library m)
if(CMAKE_C_SIMULATE_ID STREQUAL "MSVC")
  add_compile_definitions(_USE_MATH_DEFINES _CRT_SECURE_NO_WARNINGS)
  set(math_library "")
endif()

# Every float operation rounds once, as written. Clang's first option resets the second.
add_compile_options(${gnu}-fno-fast-math ${gnu}-ffp-contract=off)
# Clang 14's vectorizer of straight-line code changes results, and -fno-tree-vectorize leaves it on.
add_compile_options($<$<C_COMPILER_ID:Clang,AppleClang>:${gnu}-fno-slp-vectorize>)
if(CMAKE_SYSTEM_NAME STREQUAL "WASI")
  if(CMAKE_C_COMPILER_VERSION VERSION_LESS 19) # with 14, diamond-square fails its vectors
    message(FATAL_ERROR "WebAssembly needs Clang 19 or later, to give the same bits")
  endif()
  add_compile_options(-msimd128)
endif()

add_compile_options($<IF:$<BOOL:${MSVC}>,/W4,-Wall> -Wextra -Wconversion -Wshadow
  "$<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes;-Wstrict-prototypes>")
# Named constants are enumerators here, and recent versions of Clang warn of them in float sums.
add_compile_options($<$<C_COMPILER_ID:Clang,AppleClang>:-Wno-enum-float-conversion>)
if(CMAKE_C_SIMULATE_ID STREQUAL "MSVC")
  add_compile_options(-Wno-sign-conversion -Wno-sign-compare) # every enumeration is signed there
endif()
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
