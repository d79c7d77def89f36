# With UndefinedBehaviorSanitizer's reports, the kernels take twice as long to compile, and every
# program spends its start relocating 5 MB of their descriptions. So there the same checks end in
# SIGILL instead; ASAN_OPTIONS=handle_sigill=1 shows where.
if(RIDGEWARP_SANITIZE MATCHES undefined)
  file(GLOB kernels ${PROJECT_SOURCE_DIR}/src/cpu/kernels_*.c)
  set_property(SOURCE ${kernels} TARGET_DIRECTORY ridgewarp_objects
    APPEND PROPERTY COMPILE_OPTIONS -fsanitize-undefined-trap-on-error)
endif()
